"""What can be done to the selected weapons."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.notation import counted
from designer.gui.armoury.panel import ArmouryPanel
from designer.gui.state.session import Session
from designer.gui.widgets.inputs import ask_for_text
from designer.gui.widgets.progress import Progress
from designer.storage.design_file import TAGS
from designer.storage.documents import WeaponDocument

if TYPE_CHECKING:
    from designer.gui.window import Window


class WeaponActions:
    def __init__(self, session: Session, panel: ArmouryPanel, window: "Window") -> None:
        self._session, self._panel, self._window = session, panel, window

    def selected(self) -> list[WeaponDocument]:
        return self._panel.table.selected()

    def designs(self) -> list[Design]:
        return [entry.design for entry in self.selected() if entry.design] or [self._session.design]

    def new(self, system: str) -> None:
        session = self._session
        session.add(session.renamed([Design(system, "New weapon", session.games[system].form.defaults)]), "New weapon")
        self._panel.clear_filters()
        self._window.rename()

    def duplicate(self) -> None:
        self._session.add(self._session.renamed(self.designs()), "Duplicate")

    def convert(self, system: str) -> None:
        from designer.convert import convert

        session, converted = self._session, []
        designs = [design for design in self.designs() if design.system == session.game.id]
        with Progress(self._window, "Converting…") as progress, session.notices.reporting():
            for design in designs:
                converted.append(convert(design, system, session.games))
                progress.report(len(converted) / len(designs))
            session.add(converted, "Convert")
            self._panel.clear_filters()
            self._window.show_tab(1)

    def delete(self) -> None:
        doomed = dict.fromkeys(entry for entry in self.selected() if not entry.preset)
        session = self._session
        if not doomed:
            session.notices.tell(
                "Presets cannot be deleted." if self.selected() else "An unusable file is left as it is."
            )
            return
        what = next(iter(doomed)).name if len(doomed) == 1 else counted(len(doomed), "weapon")
        session.change_weapons(f"Delete {what}", doomed, self._neighbour(doomed))
        session.notices.tell(f"Deleted {what}. Undo brings {'it' if len(doomed) == 1 else 'them'} back.")

    def _neighbour(self, doomed: dict[WeaponDocument, None]) -> WeaponDocument:
        """The nearest weapon in the list that will be left: one of the user's own if possible."""
        current = self._session.current
        rows = [row for row in self._panel.model.rows if isinstance(row, WeaponDocument) and row.design]
        here = rows.index(current) if current in rows else 0
        left = [row for row in (*rows[here:], *reversed(rows[:here])) if row not in doomed]
        return min(left, key=lambda row: row.preset, default=current) if current in doomed else current

    def ask_for_tag(self) -> None:
        ask_for_text(self._window, "Add a tag", f"Tag for {counted(len(self.selected()), 'weapon')}:", self.tag)

    def tag(self, text: str) -> None:
        session, changed = self._session, {}
        current = session.current
        try:
            for entry in self.selected():
                if entry.design and (tags := TAGS.read([*entry.design.tags, *text.split(",")])) != entry.design.tags:
                    target = WeaponDocument() if entry.preset else entry
                    changed[target] = entry.design._replace(tags=tags)
                    current = target if entry is session.current else current
        except InvalidInput as invalid:
            session.notices.tell(f"Not tagged: the tag {invalid}.")
        else:
            if changed:
                session.change_weapons("Tag", changed, current)

    def copy_as(self, format_id: str) -> None:
        from designer.gui.dialogs.export_clipboard import copy_as

        copy_as(self._session, self.designs(), self._window, format_id)
