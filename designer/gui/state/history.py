"""Undo: one kind of command, which swaps part of the armoury with what it was."""

import time
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from PySide6.QtGui import QUndoCommand

from designer.core.design import Design
from designer.storage.documents import Document, WeaponDocument

_TYPING_PAUSE_SECONDS = 1.5


class State(NamedTuple):
    """Some weapons and documents as they are to be, and the weapon to show. A design of None is a deletion."""

    designs: Mapping[WeaponDocument, Design | None]
    current: WeaponDocument
    documents: Mapping[Document, bytes] = MappingProxyType({})

    def without(self, items: set[WeaponDocument | Document]) -> "State":
        """Showing a weapon that was left out, if any, since that is what the user must be told about."""
        designs = {entry: design for entry, design in self.designs.items() if entry not in items}
        documents = {each: data for each, data in self.documents.items() if each not in items}
        current = next((item for item in items if isinstance(item, WeaponDocument) and item.design), self.current)
        return State(designs, current, documents)

    def since_changed(self) -> set[WeaponDocument | Document]:
        """The items that no longer are as this state left them."""
        changed: set[WeaponDocument | Document] = {
            entry for entry, design in self.designs.items() if entry.design != design
        }
        return changed | {document for document, data in self.documents.items() if document.data != data}


class Swap(QUndoCommand):
    """`swap` puts a state in place and returns the one that it replaced, so undo and redo are the same act.

    What another program has changed since is left alone, and `skipped` is told. Commands with the same `typing`
    key, close together, are one step.
    """

    def __init__(
        self,
        text: str,
        state: State,
        swap: Callable[[State], State],
        skipped: Callable[[set[WeaponDocument | Document]], None],
        typing: object = None,
    ) -> None:
        super().__init__(text.replace("\n", " ").replace("&", "&&"))
        self._swap, self._skipped, self._typing = swap, skipped, typing
        self._left, self._other = State({}, state.current), state
        self._at = time.monotonic()

    def redo(self) -> None:
        if theirs := self._left.since_changed():
            self._skipped(theirs)
        self._left = self._other.without(theirs)
        self._other = self._swap(self._left)

    def undo(self) -> None:
        self.redo()

    def id(self) -> int:
        return -1 if self._typing is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Swap) or other._typing != self._typing or other._at - self._at > _TYPING_PAUSE_SECONDS:
            return False
        if other._other.designs != self._left.designs:
            return False
        self._left, self._at = other._left, other._at
        return True
