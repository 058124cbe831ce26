"""Messages for the user: banners that stay until they no longer hold, and brief confirmations."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from designer.core.errors import InvalidInput, fold
from designer.storage.documents import AnyDocument

_MOST_LINES = 4
_MOST_NAMED = 3

Offer = tuple[str, Callable[[], object]]
"""A button's text and what it does."""


class Notice(NamedTuple):
    """A banner's text, with a button for each of its `offers`."""

    text: str
    serious: bool = False
    offers: tuple[Offer, ...] = ()


class Notices(QObject):
    """The notices that are standing, by topic. A new one replaces the last on its topic."""

    changed = Signal()
    told = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.standing: dict[str, Notice] = {}
        self._states: dict[str, object] = {}

    def post(self, topic: str, text: str, *offers: Offer, serious: bool = False) -> None:
        if topic not in self.standing or self.standing[topic].text != text:
            self.standing[topic] = Notice(text, serious, offers)
            self.changed.emit()

    def follow(self, topic: str, text: str, *offers: Offer, serious: bool = False, state: object = None) -> None:
        """Posts a lasting condition, or withdraws it for no text. Once dismissed, it stays away until it changes."""
        if self._states.get(topic, ("", None)) != (text, state):
            self._states[topic] = text, state
            self.withdraw(topic)
            if text:
                self.post(topic, text, *offers, serious=serious)

    def clear(self) -> None:
        self.standing.clear()
        self._states.clear()
        self.changed.emit()

    def report(self, faults: Sequence[str]) -> None:
        """Posts what went wrong with the last thing that the user opened or wrote, if anything did."""
        if faults:
            self.post("faults", first_lines(faults), serious=True)
        else:
            self.withdraw("faults")

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Ends the block with a notice if it raises `InvalidInput`."""
        try:
            yield
        except InvalidInput as invalid:
            self.report([str(invalid)])

    def withdraw(self, topic: str) -> None:
        if self.standing.pop(topic, None):
            self.changed.emit()

    def tell(self, text: str) -> None:
        self.told.emit(text)


def first_lines(texts: Sequence[str]) -> str:
    """Keeps as many lines as a banner has room for."""
    lines = [line for text in texts for line in text.splitlines()]
    more = [f"…and {len(lines) - _MOST_LINES:,} more."] if len(lines) > _MOST_LINES else []
    return "\n".join(lines[:_MOST_LINES] + more)


def named(documents: Iterable[AnyDocument]) -> str:
    """Lists documents by name, as in "Ana, Bo, Cy and 2 more"."""
    names = sorted((document.name for document in documents), key=fold)
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED:,} more"]
    return joined(names)


def joined(parts: Sequence[str]) -> str:
    """Lists some things, as in "A, B and C"."""
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)
