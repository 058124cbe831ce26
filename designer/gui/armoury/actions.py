"""What can be done to the selected weapons."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.notation import counted
from designer.core.work import Work
from designer.gui.armoury.panel import ArmouryPanel
from designer.gui.state.history import Selection
from designer.gui.state.notices import named
from designer.gui.state.session import Session
from designer.gui.widgets.inputs import ask_for_text
from designer.gui.widgets.progress import run_with_progress
from designer.storage.armoury import Values
from designer.storage.design_file import TAGS
from designer.storage.documents import WeaponDocument


class WeaponActions(QObject):
    """The commands that add, change or delete whole weapons. Each is one undo step, however many are selected."""

    created = Signal()
    converted = Signal()

    def __init__(self, session: Session, panel: ArmouryPanel, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._panel = panel
        self._parent = parent

    def selected(self) -> list[WeaponDocument]:
        return self._panel.table.selected()

    def designs(self) -> list[Design]:
        return [weapon.design for weapon in self.selected() if weapon.design] or [self._session.design]

    def new(self, system: str) -> None:
        session = self._session
        design = Design(system, "New weapon", session.games[system].form.defaults)
        session.add(session.renamed([design]), "New weapon")
        self._panel.reveal_current()
        self.created.emit()

    def duplicate(self) -> None:
        self._session.add(self._session.renamed(self.designs()), "Duplicate")

    def convert(self, system: str) -> None:
        with self._session.notices.reporting():
            converted = run_with_progress(self._parent, "Converting…", self._converted(system))
            if converted:
                self._session.add(converted, "Convert")
                self._panel.reveal_current()
                self.converted.emit()

    def _converted(self, system: str) -> Work[list[Design]]:
        from designer.convert import convert

        designs = [design for design in self.designs() if design.system == self._session.game.id]
        converted = []
        for design in designs:
            converted.append(convert(design, system, self._session.games))
            yield len(converted) / len(designs)
        return converted

    def delete(self) -> None:
        session = self._session
        selected = self.selected()
        deleted = [weapon for weapon in selected if not weapon.preset]
        if not deleted:
            session.notices.tell(
                "Presets cannot be deleted." if selected else "This file cannot be used, so it is left as it is."
            )
            return
        if len(deleted) == 1:
            what, pronoun = deleted[0].name, "it"
        else:
            what, pronoun = counted(len(deleted), "weapon"), "them"
        session.read_all()
        holders = session.armoury.holders(*deleted)
        self._change(f"Delete {what}", dict.fromkeys(deleted), self._shown_after_deleting(set(deleted)))
        missed = f", now missing from {named(holders)}" if holders else ""
        session.notices.tell(f"Deleted {what}{missed}. Undo brings {pronoun} back.")

    def _change(self, text: str, values: Values, show: WeaponDocument) -> None:
        session = self._session
        session.change(text, values, session.selection if show is session.current else Selection(show))

    def _shown_after_deleting(self, deleted: set[WeaponDocument]) -> WeaponDocument:
        """Returns the nearest weapon in the list that will be left: one of the user's own if possible."""
        current, model = self._session.current, self._panel.model
        if current not in deleted:
            return current
        here = model.row_numbers.get(current, 0)
        nearest_first = [*model.rows[here:], *reversed(model.rows[:here])]
        left = [row for row in nearest_first if isinstance(row, WeaponDocument) and row.design and row not in deleted]
        return min(left, key=lambda weapon: weapon.preset, default=current)

    def ask_for_tag(self) -> None:
        ask_for_text(self._parent, "Add a tag", f"Tag for {counted(len(self.selected()), 'weapon')}:", self.tag)

    def tag(self, text: str) -> None:
        """Adds tags, read as the Tags box reads them, to the selected weapons. Those for a preset go to a copy."""
        session = self._session
        try:
            tagged = run_with_progress(self._parent, "Tagging…", self._tagged(TAGS.parse(text)))
        except InvalidInput as invalid:
            session.notices.tell(f"Not tagged: the tag {invalid}.")
            return
        if tagged:
            targets = {weapon: WeaponDocument() if weapon.preset else weapon for weapon in tagged}
            designs: Values = {targets[weapon]: design for weapon, design in tagged.items()}
            self._change("Tag", designs, targets.get(session.current, session.current))

    def _tagged(self, added: tuple[str, ...]) -> Work[dict[WeaponDocument, Design]]:
        """Returns the new design of each selected weapon that lacks one of these tags."""
        tagged = {}
        for weapon in self.selected():
            if weapon.design and not set(added) <= set(weapon.design.tags):
                tagged[weapon] = weapon.design._replace(tags=TAGS.read([*weapon.design.tags, *added]))
            yield None
        return tagged
