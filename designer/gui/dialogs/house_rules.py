"""The house-rules editor."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QMessageBox, QTreeWidgetItem, QTreeWidgetItemIterator

from designer.core.errors import InvalidInput
from designer.core.rules import RULINGS, Table
from designer.gui.dialogs.frame import Dialog, listing
from designer.gui.dialogs.impact import ImpactList
from designer.gui.dialogs.rule_form import RowForm, RulingsForm
from designer.gui.widgets.boxes import boxed, column, row, scroller
from designer.gui.widgets.chip import button, menu_button
from designer.gui.widgets.inputs import ask_for_text, combo_box, offer
from designer.gui.widgets.text import describe, label
from designer.gui.widgets.theme import colours, font
from designer.storage.rule_draft import RuleDraft
from designer.systems import NAMES

if TYPE_CHECKING:
    from designer.gui.window import Window

_PLACE = Qt.ItemDataRole.UserRole


def dialog(window: "Window") -> Dialog | None:
    return HouseRulesDialog(window) if window.session.can_edit_house_rules() else None


class HouseRulesDialog(Dialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window, "house-rules", "House rules", 1000, 660)
        self._session = window.session
        self._drafts: dict[str, RuleDraft] = {}
        self._games = combo_box()
        describe(self._games, "rules-game", "Game")
        offer(self._games, NAMES)
        self._games.setCurrentIndex(self._games.findData(self._session.game.id))
        self._games.currentIndexChanged.connect(lambda: self._list_tables())
        self._tree = listing("rule-tables", "Rule tables")
        self._tree.currentItemChanged.connect(self._show_form)
        self._form = scroller()
        self._adder = menu_button("rules-add", "Add", self._fill_adder, "A part of your own.")
        self._reverter = button("rules-revert", "Reset all", self._revert)
        self.impact = ImpactList(self._session)
        self.impact.setFixedHeight(self.fontMetrics().height() * 9)
        self._fault = label(wrap=True, bold=True)
        self._fault.setObjectName("rules-fault")
        self._apply = button("rules-apply", "Apply", self.apply, "Undo takes it back.", primary=True)
        side = boxed(column(self._games, self._tree, row(self._adder, self._reverter, None)))
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 31)
        buttons = row((self._fault, 1), button("rules-cancel", "Cancel", self.reject), self._apply)
        self.setLayout(column((row(side, (self._form, 1)), 1), self.impact, buttons, margin=10))
        self._list_tables()
        self._edited()
        self._tree.setFocus()

    @property
    def draft(self) -> RuleDraft:
        system = self._games.currentData()
        if system not in self._drafts:
            self._drafts[system] = RuleDraft(self._session.games[system])
        return self._drafts[system]

    def go_to(self, table_key: str, row_id: str = "") -> None:
        self._tree.setCurrentItem(next(item for item in self._items() if _place(item) == (table_key, row_id)))

    def add(self, table: Table, name: str) -> None:
        if name := name.strip()[:60]:
            row_id = self.draft.add(table, name)
            self._list_tables((table.key, row_id))
            self._edited()

    def apply(self) -> None:
        session = self._session
        edited = {system: draft for system, draft in self._drafts.items() if draft.edited}
        session.read_house_rules()
        try:
            session.set_house_rules(
                {system: draft.on_top_of(session.games[system].rules.overlay) for system, draft in edited.items()}
            )
        except InvalidInput as invalid:
            self._fault.setText(str(invalid))
        else:
            self.accept()

    def reject(self) -> None:
        if any(draft.edited for draft in self._drafts.values()):
            choices = QMessageBox.StandardButton.Discard | QMessageBox.StandardButton.Cancel
            if (
                QMessageBox.question(self, "House rules", "Discard these changes?", choices)
                != QMessageBox.StandardButton.Discard
            ):
                return
        super().reject()

    def _items(self) -> list[QTreeWidgetItem]:
        items, walker = [], QTreeWidgetItemIterator(self._tree)
        while item := walker.value():
            items.append(item)
            walker += 1
        return items

    def _list_tables(self, place: tuple[str, str] = (RULINGS, "")) -> None:
        book = self.draft.game.rules
        self._form.takeWidget()
        self._tree.blockSignals(True)
        self._tree.clear()
        QTreeWidgetItem(self._tree, ["Rulings"]).setData(0, _PLACE, f"{RULINGS}/")
        for table in book.tables.values():
            parent = QTreeWidgetItem(self._tree, [table.label])
            parent.setData(0, _PLACE, f"{table.key}/")
            for row_id in () if table.single else book.rows[table.key]:
                QTreeWidgetItem(parent, [book.rows[table.key][row_id].name]).setData(0, _PLACE, f"{table.key}/{row_id}")
        self._tree.blockSignals(False)
        self._adder.setVisible(any(table.noun for table in book.tables.values()))
        self._mark_changed()
        self.go_to(*(place if place[1] in book.rows.get(place[0], ()) else (place[0], "")))

    def _show_form(self, item: QTreeWidgetItem | None) -> None:
        if item is None:
            return
        key, row_id = _place(item)
        form = self._form.widget()
        if key == RULINGS:
            self._form.setWidget(RulingsForm(self.draft, self._edited))
        else:
            table = self.draft.game.rules.tables[key]
            if first := item.child(0):
                item.setExpanded(True)
                row_id = _place(first)[1]
            if not (isinstance(form, RowForm) and form.table is table):
                self._form.setWidget(form := RowForm(self.draft, table, self._edited))
            form.show_row(row_id)
        self._offer_revert()

    def _offer_revert(self) -> None:
        form = self._form.widget()
        self._reverter.setEnabled(isinstance(form, RowForm) and bool(self.draft.cells(form.table, form.row_id)))
        added = isinstance(form, RowForm) and self.draft.is_added(form.table, form.row_id)
        self._reverter.set_title("Remove" if added else "Reset all")

    def _revert(self) -> None:
        if isinstance(form := self._form.widget(), RowForm):
            self.draft.revert(form.table, form.row_id)
            self._list_tables((form.table.key, form.row_id))
            self._edited()

    def _fill_adder(self, menu: QMenu) -> None:
        for table in self.draft.game.rules.tables.values():
            if table.noun:
                ask = partial(ask_for_text, self, f"New {table.noun}", "Name:", partial(self.add, table))
                menu.addAction(f"{table.noun.capitalize()}…", ask)

    def _mark_changed(self) -> None:
        overlay, rows = self.draft.overlay, self.draft.game.rules.rows
        for item in self._items():
            key, row_id = _place(item)
            changed = row_id in overlay.get(key, {}) if row_id else key in overlay
            item.setFont(0, font(bold=changed))
            item.setData(0, Qt.ItemDataRole.ForegroundRole, colours().house if changed else None)
            if row_id and row_id in rows[key]:
                item.setText(0, rows[key][row_id].name)

    def _edited(self) -> None:
        drafts = [draft for draft in self._drafts.values() if draft.edited]
        fault = next((draft.fault for draft in drafts if draft.fault), "")
        self._fault.setText(fault.partition("\n")[0])
        self._apply.setEnabled(bool(drafts) and not fault)
        self._mark_changed()
        self._offer_revert()
        self.impact.weigh({draft.game.id: draft.game for draft in drafts})


def _place(item: QTreeWidgetItem) -> tuple[str, str]:
    key, _, row_id = str(item.data(0, _PLACE)).partition("/")
    return key, row_id
