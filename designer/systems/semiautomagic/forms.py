"""What the user chooses: the weapon itself."""

from dataclasses import dataclass
from functools import partial

from designer.core.errors import quoted
from designer.core.forms.fields import Amount, Choices, Field, Text, Whole
from designer.core.forms.form import Form, Nested, Records
from designer.core.forms.loads import Loads
from designer.core.forms.options import Choice, Option, Toggles
from designer.core.notation import PLAIN, TYPESET, Notation
from designer.core.numbers import as_number
from designer.core.rules.book import RuleRow, description
from designer.core.violations import QuickFix, RuleViolation, error
from designer.systems.semiautomagic.parts import Catalogue, Part
from designer.systems.semiautomagic.tables import MOST_LINKED, MOST_ROUNDS

_AMMUNITION, _ATTACHMENTS = "Ammunition", "Attachments"
_CALIBRE_COLUMNS = ("damage", "range_increment", "mass_empty", "recoil", "cost")
_NO_MOD = {"auto": "No auto", "size": "Standard", "accurized": "No", "lightweight": "No"}
_NO_AMMO = {"tip": "Plain", "load": "Normal", "jacket": "Lead", "blast": "No blast"}
_UNDERSLUNG: dict[str, tuple[tuple[str, ...], Choices]] = {
    "Shotgun": (("compact", "shotgun"), {"calibre": "12ga", "capacity": 3}),
    "Grenade launcher": (("compact",), {"calibre": "10ga", "ammo": ("low-powered", "blast-shrapnel")}),
    "Gas launcher": (("compact",), {"calibre": "10ga", "ammo": ("low-powered", "blast-gas")}),
    "Flamethrower": (("compact", "shotgun"), {"calibre": "12ga", "capacity": 3, "ammo": ("dragon",)}),
}
_FORMS = [
    Option("auto", "By scale", "A pistol if its scale is −1 or less after Compact or Oversized (assumed)."),
    Option("pistol", "Pistol", "Counts as a pistol, whatever its scale. No figure changes."),
    Option("longarm", "Longarm", "Counts as a longarm, whatever its scale. No figure changes."),
]


def design_form(catalogue: Catalogue) -> Form:
    types = [_part_option(part) for part in catalogue.ammo.values()]
    ammo = Toggles(
        "ammo", "Ammunition", options=types, table="ammo", priced_by="ammo_cost", none_names=_NO_AMMO, page=_AMMUNITION
    )
    fields = _gun_fields(catalogue, ammo)
    follow_on = partial(_suit_capacity, catalogue)
    gun_form = Form(*fields, follow_on=follow_on, page="Gun")
    slings = tuple(part.id for part in catalogue.mods.values() if "slings" in part.effects)[:1]
    usual = gun_form.defaults
    ready_made = {name: {**usual, **gun, "mods": (*mods, *slings)} for name, (mods, gun) in _UNDERSLUNG.items()}
    underslung = Nested(
        "underslung",
        "Underslung weapon",
        form=gun_form,
        first=ready_made["Shotgun"],
        ready_made=ready_made,
        page=_ATTACHMENTS,
        group="Underslung",
        help="A second weapon mounted under this one, on a rail or a bayonet lug. Its mass and cost are added.",
    )
    return Form(*fields, underslung, Loads.beside(ammo, _plain_load), follow_on=follow_on, page="Gun")


def _plain_load(choices: Choices) -> str:
    mods = choices["mods"]
    return "Buckshot" if isinstance(mods, tuple) and "shotgun" in mods else "Ball"


def _suit_capacity(catalogue: Catalogue, choices: Choices, changes: Choices) -> Choices:
    """Gives a new feed a capacity that suits it, unless the user has set one that it can hold."""
    if changes.keys() != {"feed"} or changes["feed"] not in catalogue.feeds:
        return changes
    feed = catalogue.feeds[str(changes["feed"])].row
    capacity = as_number(choices["capacity"])
    if capacity == 1:
        capacity = feed.whole("first_capacity")
    return {**changes, "capacity": min(capacity, feed.whole("most_rounds") or capacity)}


def _gun_fields(catalogue: Catalogue, ammo: Toggles) -> list[Field]:
    calibres = [_calibre_option(row) for row in sorted(catalogue.calibres.values(), key=lambda row: row.whole("scale"))]
    mods = [_part_option(part) for part in catalogue.mods.values()]
    feeds = [_part_option(part) for part in catalogue.feeds.values()]
    feed = "The type of magazine, which sets the reload time."
    rounds = "Rounds in the magazine. Linked guns each hold this many."
    linked = (
        "Fire-linked guns, which multiply cost, mass, recoil and rounds. "
        "Three or more gain Burst, and automatics gain a level of Auto for each doubling."
    )
    return [
        Choice(
            "calibre",
            "Calibre",
            "9mm",
            options=calibres,
            table="calibres",
            sections="Scale",
            columns=_CALIBRE_COLUMNS,
            group="Calibre",
            help="Sets the base damage, range, mass, recoil and cost.",
        ),
        Toggles("mods", "Modifications", options=mods, table="mods", none_names=_NO_MOD),
        Choice("feed", "Feed", "internal", options=feeds, table="feeds", group="Feed", help=feed),
        Whole("capacity", "Rounds", 1, least=1, most=MOST_ROUNDS, group="Feed", help=rounds),
        Whole("linked", "Linked guns", 1, least=1, most=MOST_LINKED, group="Feed", help=linked),
        ammo,
        Choice("form", "Form", "auto", options=_FORMS, buttons=True, captioned=False, group="Form"),
        _attachments_field(catalogue),
    ]


def _calibre_option(row: RuleRow) -> Option:
    help = f"Damage bonus {row.whole('damage'):+}, recoil {TYPESET.number(row.number('recoil'))}."
    return Option(row.id, row.name, help, TYPESET.amount(row.number("cost"), "$"), TYPESET.number(row.whole("scale")))


def _part_option(part: Part) -> Option:
    row = part.row
    help, effect = description(row), str(row.values.get("effect", ""))
    if "unpriced" in part.effects:
        help += " Not priced in the rules, so it costs nothing."
    if part.table == "feeds":
        return Option(part.id, part.name, help)
    # A part that a house rule has renamed must not go on showing its old name.
    short = row.text("short") if row.source("short").standing >= row.source("name").standing else ""
    return Option(part.id, part.name, help, "", row.text("group"), row.text("family"), short, effect)


@dataclass(eq=False, repr=False, kw_only=True)
class _Kind(Choice):
    """An attachment's kind, or None if it is mass and price alone."""

    def usable(self, value: object) -> tuple[object, tuple[RuleViolation, ...]]:
        if value is None or value in self.by_id:
            return value, ()
        message = f"{quoted(str(value))} is not in these rules. It is kept, but does nothing."
        return None, (error(message, QuickFix("Keep only its mass and price", {self.key: None})),)


@dataclass(eq=False, repr=False, kw_only=True)
class _Attachments(Records):
    """Records in which one with no kind always has figures of its own, and one with no name goes by its kind's."""

    def read(self, raw: object) -> tuple[Choices, ...]:
        return tuple(map(_with_figures, super().read(raw)))

    def follow_on(self, before: object, after: object) -> object:
        return tuple(map(_with_figures, self.checked(super().follow_on(before, after))))

    def _title(self, record: Choices, notation: Notation) -> str:
        return super()._title(record, notation) or self.form.fields["kind"].show(record.get("kind"), notation)


def _attachments_field(catalogue: Catalogue) -> Records:
    kinds = [_attachment_option(part) for part in catalogue.attachments.values()]
    form = Form(
        Text("name", "Name", longest=100),
        Amount("mass", "Mass", None, unit="kg", absent="Usual"),
        Amount("cost", "Cost", None, most=100_000_000, unit="$", absent="Usual"),
        _Kind("kind", "Kind", options=kinds, table="attachments"),
    )
    return _Attachments(
        "attachments",
        "Attachments",
        form=form,
        noun="attachment",
        kinds="kind",
        page=_ATTACHMENTS,
        group="Attachments",
        help="The rules list none, so these prices and effects are assumed. Your own add only their mass and price.",
    )


def _attachment_option(part: Part) -> Option:
    row = part.row
    help = f"{description(row)} Price and effect: {row.source('cost').standing.word}.".strip()
    return Option(part.id, part.name, help, PLAIN.amount(row.number("cost"), "$"), effect=row.text("effect"))


def _with_figures(record: Choices) -> Choices:
    if record.get("kind"):
        return record
    return {**record, "mass": record.get("mass") or 0, "cost": record.get("cost") or 0}
