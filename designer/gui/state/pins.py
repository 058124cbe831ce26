"""The weapons pinned for comparison."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from designer.core.notation import counted
from designer.gui.state.session import Session
from designer.storage.documents import WeaponDocument

MOST_COMPARED = 8


class Pins(QObject):
    """A deleted weapon keeps its pin, unseen, so that undo brings it back pinned."""

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        files: list[object] = session.preferences.settings.get("pins", [])
        found = (session.presets.get(file) or session.armoury.load(file) for file in files if isinstance(file, str))
        self._entries = [entry for entry in found if entry]

    def __contains__(self, entry: WeaponDocument) -> bool:
        return entry in self._entries

    def of(self, system: str) -> list[WeaponDocument]:
        held = self._session.armoury.entries
        pinned = (entry for entry in self._entries if entry.preset or entry in held)
        return [entry for entry in pinned if entry.design and entry.design.system == system][:MOST_COMPARED]

    def toggle(self, entries: Sequence[WeaponDocument]) -> None:
        """Pins those of the current game, or unpins them if all are pinned already."""
        system, notices = self._session.game.id, self._session.notices
        pinned = self.of(system)
        entries = [entry for entry in entries if entry.design and entry.design.system == system]
        if fresh := [entry for entry in entries if entry not in pinned]:
            room = MOST_COMPARED - len(pinned)
            self._entries = [entry for entry in self._entries if entry not in fresh] + fresh[:room]
            if len(fresh) > room:
                notices.tell(f"Only {MOST_COMPARED} weapons can be pinned at once.")
            else:
                notices.tell(f"{counted(len(pinned) + len(fresh), 'weapon')} pinned. See them under Compare.")
        else:
            self._entries = [entry for entry in self._entries if entry not in entries]
        self.changed.emit()

    def remember(self) -> None:
        self._session.preferences.settings.set("pins", [entry.file for entry in self._entries if entry.design])
