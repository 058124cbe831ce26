"""Undo: one kind of command, which swaps the values of some documents with what they were."""

import time
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QUndoCommand

from designer.storage.armoury import Armoury, Values, with_references_kept
from designer.storage.documents import AnyDocument, GameDocument, LoadoutDocument, WeaponDocument

_TYPING_PAUSE_SECONDS = 1.5


class Selection(NamedTuple):
    """The weapon in hand, and the loadout that is open, if any. That is on show if `loadout_shown`.

    With a `game`, its editor is on show instead. All of them are of one game, which is the game picked.
    """

    weapon: WeaponDocument
    loadout: LoadoutDocument | None = None
    loadout_shown: bool = False
    game: GameDocument | None = None

    @property
    def shown_loadout(self) -> LoadoutDocument | None:
        return self.loadout if self.loadout_shown else None

    @property
    def on_show(self) -> WeaponDocument | LoadoutDocument | GameDocument:
        return self.game or self.shown_loadout or self.weapon


class Revision(NamedTuple):
    """Some documents as they are to be, and what to show."""

    values: Values
    selection: Selection


class SwapCommand(QUndoCommand):
    """An undo step. `swap` puts a revision in place and returns the one replaced, so undo and redo are the same act.

    What another program has changed since is left alone, and `skipped` is told. A step with a loadout in it is then
    skipped whole, since its parts refer to each other. Steps with the same `typing` key, close together, are one.
    """

    def __init__(
        self,
        text: str,
        revision: Revision,
        armoury: Armoury,
        swap: Callable[[Revision], Revision],
        skipped: Callable[[set[AnyDocument]], None],
        typing: object = None,
    ) -> None:
        super().__init__(text.replace("\n", " ").replace("&", "&&"))  # A menu takes `&` for a shortcut.
        self._armoury = armoury
        self._swap = swap
        self._skipped = skipped
        self._typing = typing
        self._in_place: Values = {}
        self._other = revision
        self._holders = self._holders_of_deleted()
        self._made_at = time.monotonic()

    def redo(self) -> None:
        values, selection = self._other
        theirs = {document for document, value in self._in_place.items() if document.value != value}
        theirs |= self._holders_of_deleted() - self._holders
        if theirs:
            self._skipped(theirs)
            is_whole = any(isinstance(document, LoadoutDocument) for document in (*values, *theirs))
            values = {} if is_whole else {each: value for each, value in values.items() if each not in theirs}
            weapons = (each for each in theirs if isinstance(each, WeaponDocument) and each.design)
            selection = next(map(Selection, weapons), selection)
        self._in_place = with_references_kept(self._armoury, values)
        self._other = self._swap(Revision(self._in_place, selection))
        self._holders = self._holders_of_deleted()

    def _holders_of_deleted(self) -> set[LoadoutDocument]:
        """Returns the loadouts that hold a weapon which the next swap deletes."""
        return set(self._armoury.holders(*(each for each, value in self._other.values.items() if value is None)))

    def undo(self) -> None:
        self.redo()

    def id(self) -> int:
        return -1 if self._typing is None else 1

    def mergeWith(self, later: QUndoCommand) -> bool:
        if not isinstance(later, SwapCommand) or later._typing != self._typing:
            return False
        paused = later._made_at - self._made_at > _TYPING_PAUSE_SECONDS
        if paused or any(later._other.values.get(each, value) != value for each, value in self._in_place.items()):
            return False
        self._in_place = {**self._in_place, **later._in_place}
        self._other = self._other._replace(values={**later._other.values, **self._other.values})
        self._made_at = later._made_at
        return True
