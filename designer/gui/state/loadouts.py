"""The armoury's loadouts as the window works with them. Every change is one undo step of the session's."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import QObject

from designer.core.bill import Bill, Biller
from designer.core.design import Design
from designer.core.errors import InvalidInput, fold
from designer.core.fields import Choices
from designer.core.game import SHOOTER, Evaluation
from designer.core.loadout import Loadout, Rounds, WeaponLine
from designer.core.upgrade import Upgrade, upgrade
from designer.gui.state.history import Selection
from designer.gui.state.session import Session
from designer.storage.armoury import id_of
from designer.storage.documents import AnyDocument, LoadoutDocument, WeaponDocument
from designer.storage.loadout_file import COUNT, MOST_LINES
from designer.storage.loadout_sharing import packed
from designer.storage.names import FreeNames, new_id
from designer.storage.references import (
    design_with,
    following_renamed_loads,
    loadouts_using,
    stocked_weapons,
    weapon_with,
)
from designer.systems.carrying import carrying_for

_MOST_NAMED = 3


class Loadouts(QObject):
    """Bills and edits. Views listen to the session's `changed` and `loadouts_listed`, so make this before them."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._billers: dict[LoadoutDocument, Biller] = {}
        self._opened: tuple[Selection, Design] | None = None
        self._bills: dict[LoadoutDocument, Bill] = {}
        session.changed.connect(self._note_opening)
        session.changed.connect(self._forget_bills)
        session.loadouts_listed.connect(self._forget_bills)

    @property
    def all(self) -> Collection[LoadoutDocument]:
        return self._session.armoury.of_kind(LoadoutDocument)

    def weapon_of(self, line: WeaponLine) -> WeaponDocument | None:
        return weapon_with(self._session.armoury, line.id)

    def using(self, weapon: WeaponDocument) -> list[LoadoutDocument]:
        return loadouts_using(self._session.armoury, weapon)

    def stock_of(self, document: LoadoutDocument) -> list[WeaponDocument]:
        """The weapons that are listed under it rather than among the user's own."""
        return stocked_weapons(self._session.armoury, document.value) if document.value else []

    def bill(self, document: LoadoutDocument, previewed: Evaluation | None = None) -> Bill:
        """Given a preview of the weapon in hand, the bill as that would leave it."""
        if previewed:
            return self._work_out(document, previewed)
        if document not in self._bills or self._bills[document].loadout is not document.value:
            self._bills[document] = self._work_out(document, None)
        return self._bills[document]

    def price_in(self, document: LoadoutDocument, weapon: Evaluation) -> str:
        """What that loadout would charge for it."""
        biller = self._biller(document)
        cost = biller.carrying.cost(weapon.sheet)
        price = biller.marked_up(cost, _value(document).markup_percent).value if cost else None
        return self._session.preferences.notation.show(price, self.bill(document).money_stat)

    def _work_out(self, document: LoadoutDocument, previewed: Evaluation | None) -> Bill:
        session, loadout = self._session, _value(document)

        def find(id: str) -> Design | None:
            weapon = weapon_with(session.armoury, id)
            if previewed and weapon is session.current:
                return previewed.design
            return weapon.design if weapon else None

        biller = self._biller(document)
        return biller.bill(loadout, find, session.preferences.situation(biller.carrying.game))

    def upgrade(self, previewed: Evaluation | None = None) -> Upgrade | None:
        """What has been done to the weapon in hand since it was opened from its loadout."""
        session = self._session
        document = session.selection.loadout
        if not (self._opened and document):
            return None
        before = session.game.evaluate(self._opened[1], session.shown.sheet.situation)
        markup, notation = _value(document).markup_percent, session.preferences.notation
        return upgrade(before, previewed or session.shown, self._biller(document), markup, notation)

    def packed(self, document: LoadoutDocument) -> Loadout:
        """With its weapons inside it, for an export."""
        return packed(_value(document), partial(design_with, self._session.armoury))

    def create(self, loadout: Loadout, text: str = "New loadout") -> LoadoutDocument:
        """Under a name that no other has."""
        name = FreeNames(each.name for each in self.all).take_next(loadout.name)
        document = LoadoutDocument()
        self._session.change(text, {document: loadout.with_name(name)})
        return document

    def duplicate(self, documents: Sequence[LoadoutDocument]) -> None:
        """The copies name the same weapons."""
        names = FreeNames(each.name for each in self.all)
        copies = [_value(document).with_name(names.take_next(document.name)) for document in documents]
        self._session.change("Duplicate", {LoadoutDocument(): copy for copy in copies})

    def edit(self, document: LoadoutDocument, loadout: Loadout, text: str, typing: object = None) -> None:
        """A stocked weapon goes with the last line that names it."""
        if loadout != document.value:
            self._change(text, {document: loadout}, typing and (document, typing))

    def set_situation(self, changes: Choices) -> None:
        """The shooter of a weapon that was opened from a loadout is that loadout's, if it has one."""
        session = self._session
        document, game = session.selection.loadout, session.game
        shooter = {key: value for key, value in changes.items() if game.situation.fields[key].group == SHOOTER}
        if document and document.value and document.value.shooter is not None and shooter:
            loadout = document.value._replace(shooter={**document.value.shooter, **shooter})
            session.change("Shooter", {document: loadout}, session.selection, (document, tuple(shooter)))
            changes = {key: value for key, value in changes.items() if key not in shooter}
        if changes:
            session.preferences.set_situation(game, changes)

    def delete(self, documents: Sequence[LoadoutDocument], text: str) -> None:
        self._change(text, dict.fromkeys(documents))

    def add_weapons(self, document: LoadoutDocument, weapons: Sequence[WeaponDocument]) -> None:
        """One more of each for each person, with one filling of its usual load. A preset becomes the user's own.

        Raises `InvalidInput` for a weapon of another game, or past the limit of lines.
        """
        session, loadout = self._session, _value(document)
        values: dict[AnyDocument, object] = {}
        lines = list(loadout.weapons)
        for weapon, design in map(self._own, weapons):
            if design.system != loadout.system:
                raise InvalidInput.because(f"{design.name} is not a {session.games[loadout.system].name} weapon.")
            if design != weapon.design:
                values[weapon] = design
            ids = [fold(line.id) for line in lines]
            if fold(design.id) in ids:
                place = ids.index(fold(design.id))
                quantity = min(lines[place].quantity + loadout.people, int(COUNT.most))
                lines[place] = lines[place]._replace(quantity=quantity)
            else:
                lines.append(WeaponLine(design.id, loadout.people, self._one_filling(document, design), design.name))
        values[document] = _with_lines(loadout, lines)
        session.change(f"Add to {loadout.name}", values)

    def add_rounds(self, document: LoadoutDocument, places: Collection[int]) -> None:
        """One filling for the weapons at those places, in place of none."""
        lines = list(_value(document).weapons)
        for place in places:
            weapon = self.weapon_of(lines[place])
            if weapon and weapon.design:
                lines[place] = lines[place]._replace(rounds=self._one_filling(document, weapon.design))
        self.edit(document, _with_lines(_value(document), lines), "Add rounds")

    def adopt(self, weapons: Sequence[WeaponDocument]) -> None:
        """Stocked weapons join the user's own, and stay in their loadouts."""
        values: dict[AnyDocument, object] = {}
        for document in self.all:
            if set(self.stock_of(document)) & set(weapons):
                lines = list(_value(document).weapons)
                for place, line in enumerate(lines):
                    if self.weapon_of(line) in weapons:
                        lines[place] = line._replace(stocked=False)
                values[document] = _with_lines(_value(document), lines)
        self._session.change("Add to my weapons", values, self._session.selection)

    def separate(self) -> None:
        """The open loadout gets a copy of the weapon in hand, as it is now. The others get it back as it was opened."""
        session = self._session
        weapon, document, _ = session.selection
        assert document and self._opened
        design, copy = session.design, WeaponDocument()
        (own,) = session.renamed([design.with_id(new_id())])
        lines = list(_value(document).weapons)
        for place, line in enumerate(lines):
            if self.weapon_of(line) is weapon:
                lines[place] = line._replace(id=own.id, name=own.name, stocked=False)
        original = self._opened[1]
        values = following_renamed_loads(session.armoury, weapon, original, session.game)
        values.update({copy: own, weapon: original, document: _with_lines(_value(document), lines)})
        session.change("Own copy", values, Selection(copy, document))
        self._opened = session.selection, original
        session.refresh()

    def restock(self, document: LoadoutDocument, kept: Sequence[WeaponLine], designs: Sequence[Design]) -> None:
        """The loadout with only the `kept` lines, and a stocked line for each new design."""
        added = {WeaponDocument(): design.with_id(new_id()) for design in designs}
        lines = [WeaponLine(design.id, name=design.name, stocked=True) for design in added.values()]
        self._change("Stock", {document: _with_lines(_value(document), [*kept, *lines])}, added=added)

    def _change(
        self,
        text: str,
        loadouts: dict[LoadoutDocument, Loadout | None],
        typing: object = None,
        added: dict[WeaponDocument, Design] | None = None,
    ) -> None:
        values: dict[AnyDocument, object] = dict([*(added or {}).items(), *loadouts.items()])
        if any(_ids(loadout) != _ids(document.value) for document, loadout in loadouts.items()):
            self._session.read_all()  # A loadout not yet read may name a gun that would otherwise go.
            values.update(dict.fromkeys(self._left_over_stock(loadouts)))
        self._session.change(text, values, typing=typing)

    def _left_over_stock(self, changes: dict[LoadoutDocument, Loadout | None]) -> list[WeaponDocument]:
        """The stocked weapons that no loadout will name after these changes."""
        stock = {fold(id_of(weapon)): weapon for document in changes for weapon in self.stock_of(document)}
        for document in self.all if stock else ():
            loadout = changes.get(document, document.value)
            for line in loadout.weapons if loadout else ():
                stock.pop(fold(line.id), None)
        return list(stock.values())

    def _own(self, weapon: WeaponDocument) -> tuple[WeaponDocument, Design]:
        """The user's document for it, and its design with an id of its own."""
        session, design = self._session, weapon.design
        assert design
        if weapon.preset:
            same = (each for each in session.weapons if each.design and each.design.with_id("") == design)
            weapon = next(same, WeaponDocument())
        identified = session.armoury.with_ids({weapon: weapon.design or session.renamed([design])[0]})[weapon]
        assert isinstance(identified, Design)
        return weapon, identified

    def _one_filling(self, document: LoadoutDocument, design: Design) -> tuple[Rounds, ...]:
        carrying = self._biller(document).carrying
        rounds = carrying.capacity(carrying.game.sheet(design.choices))
        return (Rounds(rounds),) if rounds else ()

    def _biller(self, document: LoadoutDocument) -> Biller:
        game = self._session.games[_value(document).system]
        if document not in self._billers or self._billers[document].carrying.game is not game:
            self._billers = {each: biller for each, biller in self._billers.items() if each.value}
            self._billers[document] = Biller(carrying_for(game))
        return self._billers[document]

    def _forget_bills(self) -> None:
        self._bills.clear()

    def _note_opening(self) -> None:
        selection = self._session.selection
        if not selection.loadout or selection.loadout_shown:
            self._opened = None
        elif not self._opened or self._opened[0] != selection:
            self._opened = selection, self._session.design


def _value(document: LoadoutDocument) -> Loadout:
    assert document.value, "only a usable loadout can be worked with"
    return document.value


def _ids(loadout: Loadout | None) -> list[str]:
    return [line.id for line in loadout.weapons] if loadout else []


def _with_lines(loadout: Loadout, lines: Sequence[WeaponLine]) -> Loadout:
    if len(lines) > MOST_LINES:
        raise InvalidInput.because(f"A loadout holds at most {MOST_LINES:,} kinds of weapon.")
    return loadout._replace(weapons=tuple(lines))


def named(documents: Sequence[LoadoutDocument]) -> str:
    """As in "Ana, Bo, Cy and 2 more"."""
    names = sorted((document.name for document in documents), key=fold)
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED:,} more"]
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
