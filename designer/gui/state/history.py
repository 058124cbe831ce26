"""Undo: one kind of command, which swaps the values of some documents with what they were."""

import time
from collections.abc import Callable, Collection
from typing import NamedTuple

from PySide6.QtGui import QUndoCommand

from designer.storage.armoury import Values
from designer.storage.documents import AnyDocument, LoadoutDocument, WeaponDocument

_TYPING_PAUSE_SECONDS = 1.5


class Selection(NamedTuple):
    """The weapon in hand, and the loadout that is open, if any. That is on show if `loadout_shown`."""

    weapon: WeaponDocument
    loadout: LoadoutDocument | None = None
    loadout_shown: bool = False

    @property
    def shown_loadout(self) -> LoadoutDocument | None:
        return self.loadout if self.loadout_shown else None

    @property
    def on_show(self) -> WeaponDocument | LoadoutDocument:
        return self.shown_loadout or self.weapon


class Revision(NamedTuple):
    """Some documents as they are to be, and what to show."""

    values: Values
    selection: Selection

    def changed_since(self) -> set[AnyDocument]:
        """The documents that no longer are as this revision left them."""
        return {document for document, value in self.values.items() if document.value != value}

    def without(self, documents: Collection[AnyDocument]) -> Revision:
        """Shows a weapon that was left out, if any, since that is what the user must be told about."""
        values = {document: value for document, value in self.values.items() if document not in documents}
        weapons = (document for document in documents if isinstance(document, WeaponDocument) and document.design)
        return Revision(values, next(map(Selection, weapons), self.selection))


class SwapCommand(QUndoCommand):
    """`swap` puts a revision in place and returns the one that it replaced, so undo and redo are the same act.

    What another program has changed since is left alone, and `skipped` is told. Commands with the same `typing`
    key, close together, are one step.
    """

    def __init__(
        self,
        text: str,
        revision: Revision,
        swap: Callable[[Revision], Revision],
        skipped: Callable[[set[AnyDocument]], None],
        typing: object = None,
    ) -> None:
        super().__init__(text.replace("\n", " ").replace("&", "&&"))  # A menu takes `&` for a shortcut.
        self._swap = swap
        self._skipped = skipped
        self._typing = typing
        self._in_place = Revision({}, revision.selection)
        self._other = revision
        self._made_at = time.monotonic()

    def redo(self) -> None:
        theirs = self._in_place.changed_since()
        if theirs:
            self._skipped(theirs)
        self._in_place = self._other.without(theirs)
        self._other = self._swap(self._in_place)

    def undo(self) -> None:
        self.redo()

    def id(self) -> int:
        return -1 if self._typing is None else 1

    def mergeWith(self, later: QUndoCommand) -> bool:
        if not isinstance(later, SwapCommand) or later._typing != self._typing:
            return False
        paused = later._made_at - self._made_at > _TYPING_PAUSE_SECONDS
        if paused or later._other.values != self._in_place.values:
            return False
        self._in_place = later._in_place
        self._made_at = later._made_at
        return True
