"""The house-rules editor's list of tables and rows."""

from typing import NamedTuple

from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTreeWidgetItem

from designer.core.rules import RULINGS
from designer.gui.dialogs.frame import listing
from designer.gui.widgets.theme import colours, font
from designer.storage.rule_draft import RuleDraft


class Place(NamedTuple):
    """A row of a rule table; with no `row_id`, the table itself."""

    table_key: str = RULINGS
    row_id: str = ""


class RuleTree(QObject):
    """Fills `view` with a draft's tables and rows, and marks those that have house rules."""

    picked = Signal(object)
    """A `Place`. Picking a table that has rows picks its first."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.view = listing("rule-tables", "Rule tables")
        self.view.currentItemChanged.connect(self._pick)
        self._items: dict[Place, QTreeWidgetItem] = {}

    def fill(self, draft: RuleDraft) -> None:
        book = draft.game.rules
        with QSignalBlocker(self.view):
            self.view.clear()
            self._items = {Place(): QTreeWidgetItem(self.view, ["Rulings"])}
            for key, table in book.tables.items():
                parent = QTreeWidgetItem(self.view, [table.label])
                self._items[Place(key)] = parent
                if not table.single:
                    self._items |= {Place(key, row_id): QTreeWidgetItem(parent) for row_id in book.rows[key]}
        self.update_rows(draft)

    def update_rows(self, draft: RuleDraft) -> None:
        """Their names and marks."""
        for (key, row_id), item in self._items.items():
            changed = row_id in draft.overlay.get(key, {}) if row_id else key in draft.overlay
            item.setFont(0, font(bold=changed))
            item.setData(0, Qt.ItemDataRole.ForegroundRole, colours().house if changed else None)
            item.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, "has house rules" if changed else "")
            if row_id and row_id in draft.game.rules.rows[key]:
                item.setText(0, draft.game.rules.rows[key][row_id].name)

    def go_to(self, place: Place) -> None:
        """To its table, if the row is not there."""
        self.view.setCurrentItem(self._items[place if place in self._items else Place(place.table_key)])

    def _pick(self, item: QTreeWidgetItem | None) -> None:
        if item is None:
            return
        if item.childCount():
            item.setExpanded(True)
            item = item.child(0)
        self.picked.emit(next(place for place, each in self._items.items() if each is item))
