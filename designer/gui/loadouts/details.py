"""The side pane of a loadout's page: its limits, its shooter and its texts."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from designer.core.forms.fields import Choices, Field, Whole
from designer.core.forms.options import Choice, Option
from designer.core.game import SHOOTER, Game
from designer.core.loadouts.bill import Bill
from designer.core.loadouts.carrying import DOTS, Carrying
from designer.core.loadouts.loadout import CHARACTER, PURPOSES, Loadout, purpose_of, with_people, with_purpose
from designer.gui.forms.editors import FormContext
from designer.gui.forms.view import CompactForm, FormView
from designer.gui.state.loadouts import Loadouts
from designer.gui.state.session import Session
from designer.gui.widgets.buttons import menu_button
from designer.gui.widgets.focus import keeping_focus
from designer.gui.widgets.layouts import as_widget, column, discard, row, rule, scroll_area
from designer.gui.widgets.text import label, natural_key, no_shortcut, section_heading
from designer.gui.widgets.theme import SMALL
from designer.storage.design_file import DESCRIPTION, NOTES
from designer.storage.documents import LoadoutDocument
from designer.storage.loadout_file import BUDGET, CARRY_LIMIT, MARKUP, PEOPLE, shooter_form

_LIMITS, _PRICED = "Limits", "priced"
_NOBODY = "With nobody here, each weapon’s odds are for the shooter set on its own page."
_SOMEBODY = "The odds and the printed rolls are for this shooter."
_DOTS_HELP = "In dots: the most that any one item may cost."
_KINDS = [Option(each.id, each.name, f"Prints a {each.paper}.") for each in PURPOSES]
_KIND = Choice("purpose", "Kind", CHARACTER.id, options=_KINDS, buttons=True)
_RESOURCES = Whole(BUDGET.key, "Resources", None, most=10, absent="None", help=_DOTS_HELP)
_LABELS = {field.key: field.label for field in (_KIND, BUDGET, CARRY_LIMIT, MARKUP, PEOPLE, DESCRIPTION, NOTES)}


class DetailsPane(QWidget):
    """Forms for all of a loadout but its name and contents. They are made again for each game."""

    def __init__(self, session: Session, loadouts: Loadouts) -> None:
        super().__init__()
        self._session = session
        self._loadouts = loadouts
        self._document: LoadoutDocument | None = None
        self._bill: Bill | None = None
        self._limits = self._shooter = FormView((), FormContext(self._choose))
        self._texts = FormView((DESCRIPTION, NOTES), FormContext(self._choose, prefix="loadout-"))
        self._who = menu_button("loadout-shooter", "Shooter", self._fill_shooters, "Who fires these weapons.")
        self._who_note = label(muted=True, wrap=True, scale=SMALL)
        self._limits_place, self._shooter_place = column(self._limits), column()
        self._kind = CompactForm((_KIND,), FormContext(self._choose, prefix="loadout-"))
        self._resized: tuple[Loadout, Loadout] | None = None
        limits = section_heading(_LIMITS), self._limits_place
        shooter = row(section_heading(SHOOTER), self._who, None, spacing=10), self._who_note, self._shooter_place
        page = column(self._kind, *limits, rule(), *shooter, rule(), self._texts, None, margin=8, spacing=10)
        self.setLayout(column(scroll_area(as_widget(page))))

    def show_bill(self, document: LoadoutDocument, bill: Bill) -> None:
        loadout, before, self._bill = bill.loadout, self._bill, bill
        if not (before and before.game is bill.game):
            with keeping_focus(self):
                self._make_forms(self._loadouts.carrying(document))
        if document is not self._document:
            self._document = document
            for form in (self._kind, self._limits, self._shooter, self._texts):
                form.forget()
        values = loadout._asdict()
        self._kind.show_values({_KIND.key: purpose_of(loadout).id})
        self._limits.show_values({**values, _PRICED: any(item.cost and item.cost.value for item in bill.items)})
        self._texts.show_values(values)
        self._shooter.show_values(bill.situation)
        self._shooter.setVisible(loadout.shooter is not None)
        self._who_note.setText(_NOBODY if loadout.shooter is None else _SOMEBODY)
        name = self._shooter_name(loadout.shooter, bill.game)
        self._who.set_title(f"{name} ▾")
        self._who.setAccessibleName(f"Shooter: {name}")

    def _make_forms(self, carrying: Carrying) -> None:
        for form in {self._limits, self._shooter}:
            discard(form)
        limits = [replace(field, group=_LIMITS) for field in _limit_fields(carrying)]
        self._limits = CompactForm(limits, FormContext(self._choose, prefix="loadout-"))
        # A loadout holds all sorts of weapon, so no field is hidden for not applying to one.
        asked = [field for field in shooter_form(carrying.game) if field.key not in carrying.counted_by_lines]
        fields = [replace(field, when=None) for field in asked]
        self._shooter = CompactForm(fields, FormContext(self._choose_for_shooter, prefix="loadout-shooter-"))
        self._limits_place.addWidget(self._limits)
        self._shooter_place.addWidget(self._shooter)
        self._limits.show()

    @property
    def _loadout(self) -> Loadout:
        assert self._bill
        return self._bill.loadout

    def _edit(self, loadout: Loadout, text: str, typing: object = None) -> None:
        if self._document and self._document.value:
            self._loadouts.edit(self._document, loadout, text, typing)

    def _choose(self, changes: Choices, merge: bool) -> None:
        """Edits one field. Its key is that of the file, which is also the name of a `Loadout`'s attribute."""
        (key,), loadout = changes, self._loadout
        if key == _KIND.key:
            edited = with_purpose(loadout, next(each for each in PURPOSES if each.id == changes[key]))
        elif key == PEOPLE.key:
            # Each keystroke starts from the counts before the first, so that 12 does not go by way of 1.
            before = self._resized[0] if self._resized and self._resized[1] == loadout else loadout
            edited = with_people(before, PEOPLE.of(changes) or 1)
            self._resized = before, edited
        else:
            edited = Loadout._make({**loadout._asdict(), **changes}.values())
        self._edit(edited, _LABELS[key], None if key == _KIND.key else key)

    def _choose_for_shooter(self, changes: Choices, merge: bool) -> None:
        self._set_shooter({**(self._loadout.shooter or {}), **changes}, tuple(changes))

    def _set_shooter(self, shooter: Choices | None, typing: object = None) -> None:
        self._edit(self._loadout._replace(shooter=shooter), SHOOTER, typing)

    def _saved(self, game: Game) -> list[tuple[str, Choices]]:
        """Lists the saved shooters by name, without any keys that the game lacks."""
        people = [each for each in self._session.people if (each.system, each.role) == (game.id, SHOOTER)]
        people.sort(key=lambda person: natural_key(person.name))
        keys = shooter_form(game).fields
        return [(each.name, {key: value for key, value in each.values.items() if key in keys}) for each in people]

    def _shooter_name(self, shooter: Choices | None, game: Game) -> str:
        if shooter is None:
            return "Nobody"
        usual, known = shooter_form(game).defaults, [*self._saved(game), ("Average", {})]
        return next((name for name, values in known if {**usual, **values} == {**usual, **shooter}), "Custom")

    def _fill_shooters(self, menu: QMenu) -> None:
        assert self._bill
        menu.addAction("Nobody", lambda: self._set_shooter(None))
        menu.addAction("Average", lambda: self._set_shooter({}))
        menu.addSeparator()
        for name, shooter in self._saved(self._bill.game):
            menu.addAction(no_shortcut(name), partial(self._set_shooter, shooter, None))


def _limit_fields(carrying: Carrying) -> list[Field]:
    """Gives the limits in the game's own units. Dots cannot be marked up."""
    carry_limit = replace(CARRY_LIMIT, unit=carrying.mass_unit, usual=10)
    if carrying.money == DOTS:
        return [_RESOURCES, carry_limit, PEOPLE]

    def has_money(values: Choices) -> bool:
        """Says whether to show the money fields: always with prices, or else once gear or a file has set some."""
        return bool(carrying.has_prices or values[_PRICED] or values[BUDGET.key] is not None or values[MARKUP.key])

    budget = replace(BUDGET, unit=carrying.money, usual=1000, when=has_money)
    return [budget, carry_limit, replace(MARKUP, when=has_money), PEOPLE]
