"""What the export dialog asks, and how the answers become `Options`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

from PySide6.QtCore import QLocale

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.fields import Choices, Text
from designer.core.form import Form
from designer.core.game import Game
from designer.core.loadout import Loadout
from designer.core.notation import Notation
from designer.core.options import Choice, Option
from designer.core.purposes import OWN_LAYOUT, purpose_of
from designer.export.formats import FORMATS, LOADOUT_LAYOUTS, Format
from designer.export.items import usual_layout
from designer.export.options import PAPERS, Options
from designer.storage.folders import typed_path

CURRENT, SELECTION, ARMOURY = "current", "selection", "armoury"
SEPARATE = "separate"

# Every export starts as a Player copy, of what is selected now.
_NEVER_REMEMBERED = ("reader", "scope")
_PDF = "pdf"
_MOST_BUTTONS = 3
_LOADOUT_LAYOUT = "_loadout_layout"
_DETAILS = [Option("compact", "Compact"), Option("full", "Full", "Adds the odds, the arithmetic and the rulings.")]
_READERS = [
    Option("player", "Player", "Leaves out your notes, tags and target."),
    Option("master", "Game master", "With your notes, tags and target."),
]
_PRICES = [Option("show", "Show"), Option("hide", "Hide")]


def export_form(
    game: Game, selected: int, held: int, loadouts: Sequence[Loadout] = (), layout: str = "", mixed: bool = False
) -> Form:
    """Declares what the dialog asks.

    `loadouts` are those among the selected, and `layout` the one that suits them, if it is known.

    With `mixed`, the loadouts on offer are of several kinds.
    """
    noun = "loadout" if loadouts else "weapon"
    files = [Option("one", "One file"), Option(SEPARATE, f"One file per {noun}")]
    scopes = [Option(CURRENT, "This one")]
    if selected > 1:
        scopes.append(Option(SELECTION, f"{selected:,} selected"))
    if held:
        scopes.append(Option(ARMOURY, f"All mine ({held:,})"))
    formats = [Option(each.id, each.label) for each in FORMATS.values()]
    metrics = [Option(metric.key, metric.label) for metric in game.plottable()]
    return Form(
        Choice("scope", f"{noun.capitalize()}s", SELECTION if selected > 1 else CURRENT, options=scopes, buttons=True),
        Choice("format", "Format", _PDF, options=formats),
        *_layout_choices(loadouts, layout, mixed),
        Choice("reader", "For", "player", options=_READERS, buttons=True, when=_applies("game_master")),
        Choice("detail", "Detail", "compact", options=_DETAILS, buttons=True, when=_applies("full")),
        Choice("price", "Price", "show", options=_PRICES, buttons=True, when=_applies("price")),
        Choice("files", "Save as", "one", options=files, buttons=True, when=_several_fit_a_file),
        Choice("paper", "Paper", _local_paper(), options=_listed(PAPERS), buttons=True, when=_applies("paper")),
        Choice("metric", "Plot", "hit", options=metrics, when=_has_plot),
        Text("template", "Template", longest=4096, when=_applies("template"), help="The path of your Jinja2 file."),
    )


def are_of_several_kinds(sources: Sequence[Design | Loadout]) -> bool:
    return len({purpose_of(each).layout for each in sources if isinstance(each, Loadout)}) > 1


def with_own_layouts(values: Choices) -> Choices:
    return {**values, _PDF + _LOADOUT_LAYOUT: OWN_LAYOUT}


def worth_remembering(values: Choices) -> dict[str, object]:
    return {key: value for key, value in values.items() if key not in _NEVER_REMEMBERED and _LOADOUT_LAYOUT not in key}


def first_values(form: Form, remembered: Choices) -> Choices:
    with suppress(InvalidInput):
        asked = {key: value for key, value in worth_remembering(remembered).items() if key in form.fields}
        values, _ = form.usable(form.read(asked))
        return values
    return form.defaults


def chosen_format(values: Choices) -> Format:
    return FORMATS[str(values["format"])]


def options_for(values: Choices, notation: Notation) -> Options:
    template = str(values["template"])
    return Options(
        full=values["detail"] == "full",
        game_master=values["reader"] == "master",
        notation=notation,
        paper=str(values["paper"]),
        layout=_layout(values),
        template=typed_path(template) if template else None,
        metric=str(values["metric"]) if _has_plot(values) else Options().metric,
        price=values["price"] == "show",
    )


def _layout(values: Choices) -> str:
    format_id = values["format"]
    return str(values.get(f"{format_id}{_LOADOUT_LAYOUT}") or values.get(f"{format_id}_layout", ""))


def _has_plot(values: Choices) -> bool:
    format, layout = chosen_format(values), _layout(values)
    if "metric" not in format.options:
        return False
    if format.is_text or layout in ("page", "plot"):
        return True
    return values["detail"] == "full" and layout not in (*LOADOUT_LAYOUTS, OWN_LAYOUT)


def _layout_choices(loadouts: Sequence[Loadout], wanted: str, mixed: bool) -> Iterator[Choice]:
    """Yields each format's choice of layout.

    A loadout's layout has keys of its own and is not remembered: it depends on what the loadout is for.
    """
    for format in FORMATS.values():
        layouts = _listed(format.layouts_for(bool(loadouts)))
        if layouts:
            if loadouts:
                layouts.sort(key=lambda option: option.id not in LOADOUT_LAYOUTS)
            if mixed and format.id == _PDF:
                layouts.append(
                    Option(OWN_LAYOUT, "Each in its own layout", "Sheets, price lists and loot tables together.")
                )
            key = format.id + (_LOADOUT_LAYOUT if loadouts else "_layout")
            first = wanted if wanted in format.layouts_for(bool(loadouts)) else usual_layout(loadouts)
            yield Choice(
                key, "Layout", first, options=layouts, buttons=len(layouts) <= _MOST_BUTTONS, when=_is_format(format)
            )


def _is_format(format: Format) -> Callable[[Choices], bool]:
    return lambda values: chosen_format(values) is format


def _listed(labels: Mapping[str, str]) -> list[Option]:
    return [Option(key, label) for key, label in labels.items()]


def _local_paper() -> str:
    return "letter" if QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada) else "a4"


def _applies(option: str) -> Callable[[Choices], bool]:
    return lambda values: option in chosen_format(values).options


def _several_fit_a_file(values: Choices) -> bool:
    return values["scope"] != CURRENT and chosen_format(values).most != 1
