"""The house-rules editor."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QMenu, QMessageBox, QTreeWidgetItem, QWidget

from designer.core.errors import InvalidInput
from designer.core.rules.book import RULINGS, Table
from designer.gui.dialogs.frame import Dialog, listing
from designer.gui.dialogs.house_rules.forms import RowForm, RulingsForm
from designer.gui.dialogs.house_rules.impact import ImpactList
from designer.gui.state.rule_drafts import DraftStore
from designer.gui.state.session import Session
from designer.gui.widgets.buttons import button, menu_button
from designer.gui.widgets.inputs import ask_for_text, combo_box, set_options
from designer.gui.widgets.layouts import as_widget, column, row, scroll_area
from designer.gui.widgets.text import describe, label
from designer.gui.widgets.theme import colours, font
from designer.storage.house_rules import RuleDraft
from designer.systems import NAMES

_LONGEST_NAME = 60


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
        """Brings the rows' names and marks up to date."""
        for (key, row_id), item in self._items.items():
            changed = row_id in draft.overlay.get(key, {}) if row_id else key in draft.overlay
            item.setFont(0, font(bold=changed))
            item.setData(0, Qt.ItemDataRole.ForegroundRole, colours().house if changed else None)
            item.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, "has house rules" if changed else "")
            if row_id and row_id in draft.game.rules.rows[key]:
                item.setText(0, draft.game.rules.rows[key][row_id].name)

    def go_to(self, place: Place) -> None:
        """Selects a row, or its table if the row is not there."""
        self.view.setCurrentItem(self._items[place if place in self._items else Place(place.table_key)])

    def _pick(self, item: QTreeWidgetItem | None) -> None:
        if item is None:
            return
        if item.childCount():
            item.setExpanded(True)
            item = item.child(0)
        self.picked.emit(next(place for place, each in self._items.items() if each is item))


class HouseRulesDialog(Dialog):
    """Edits a draft for each game, starting from any that `store` has kept. Nothing is in force until Apply."""

    def __init__(self, session: Session, store: DraftStore, parent: QWidget) -> None:
        super().__init__(parent, "house-rules", "House rules", 960, 580)
        self._session = session
        self._store = store
        self._drafts = store.load()
        self._games = combo_box()
        describe(self._games, "rules-game", "Game")
        set_options(self._games, NAMES)
        self._games.setCurrentIndex(self._games.findData(next(iter(self._drafts), session.game.id)))
        self._games.currentIndexChanged.connect(lambda: self._list_tables(Place()))
        self._tree = RuleTree(self)
        self._tree.picked.connect(self._show_form)
        self._form = scroll_area()
        self._add_button = menu_button(
            "rules-add", "Add your own", self._fill_add_menu, "A new part, with its own figures."
        )
        self._revert_button = button("rules-revert", "Reset this", self._revert)
        self._apply_button = button("rules-apply", "Apply", self.apply, "Undo takes it back.", primary=True)
        self._fault = label(wrap=True, bold=True)
        self._fault.setObjectName("rules-fault")
        self.impact = ImpactList(session)
        self._lay_out()
        self._list_tables(_first_edit(self.draft))
        self._follow_drafts()
        self._tree.view.setFocus()

    def _lay_out(self) -> None:
        side = as_widget(column(self._games, self._tree.view, row(self._add_button, self._revert_button, None)))
        side.setMaximumWidth(self.fontMetrics().horizontalAdvance("0") * 31)
        self.impact.setContentsMargins(10, 0, 0, 0)
        body = row((side, 1), (column((self._form, 1), self.impact), 2))
        self._form.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        buttons = row((self._fault, 1), button("rules-cancel", "Cancel", self.reject), self._apply_button)
        self.setLayout(column((body, 1), buttons, margin=10))

    @property
    def draft(self) -> RuleDraft:
        """The draft of the game on show."""
        system = self._games.currentData()
        if system not in self._drafts:
            self._drafts[system] = RuleDraft(self._session.games[system])
        return self._drafts[system]

    def go_to(self, table_key: str, row_id: str = "") -> None:
        self._tree.go_to(Place(table_key, row_id))

    def add(self, table: Table, name: str) -> None:
        name = name.strip()[:_LONGEST_NAME]
        if name:
            row_id = self.draft.add(table, name)
            self._list_tables(Place(table.key, row_id))
            self._follow_drafts()

    def apply(self) -> None:
        session = self._session
        session.rescan_now()
        overlays = {}
        for draft in self._edited_drafts():
            system = draft.game.id
            overlays[system] = draft.on_top_of(session.games[system].rules.overlay)
        try:
            session.set_house_rules(overlays)
        except InvalidInput as invalid:
            self._fault.setText(str(invalid))
        else:
            self._store.discard()
            self.accept()

    def reject(self) -> None:
        if self._edited_drafts():
            discard = QMessageBox.StandardButton.Discard
            answers = discard | QMessageBox.StandardButton.Cancel
            if QMessageBox.question(self, "House rules", "Discard these changes?", answers) != discard:
                return
        self._store.discard()
        super().reject()

    def _edited_drafts(self) -> list[RuleDraft]:
        return [draft for draft in self._drafts.values() if draft.edited]

    def _list_tables(self, place: Place) -> None:
        self._form.takeWidget()
        self._add_button.setVisible(any(table.noun for table in self.draft.game.rules.tables.values()))
        self._tree.fill(self.draft)
        self._tree.go_to(place)

    def _show_form(self, place: Place) -> None:
        if place.table_key == RULINGS:
            self._form.setWidget(RulingsForm(self.draft, self._follow_drafts))
        else:
            table = self.draft.game.rules.tables[place.table_key]
            form = self._row_form()
            if form is None or form.table is not table:
                form = RowForm(self.draft, table, self._follow_drafts)
                self._form.setWidget(form)
            form.show_row(place.row_id)
        self._update_revert_button()

    def _row_form(self) -> RowForm | None:
        form = self._form.widget()
        return form if isinstance(form, RowForm) else None

    def _update_revert_button(self) -> None:
        form = self._row_form()
        changed = form is not None and bool(self.draft.cells(form.table, form.row_id))
        added = form is not None and self.draft.is_added(form.table, form.row_id)
        self._revert_button.setEnabled(changed)
        self._revert_button.set_title("Remove" if added else "Reset this")

    def _revert(self) -> None:
        form = self._row_form()
        if form:
            self.draft.revert(form.table, form.row_id)
            self._list_tables(Place(form.table.key, form.row_id))
            self._follow_drafts()

    def _fill_add_menu(self, menu: QMenu) -> None:
        for table in self.draft.game.rules.tables.values():
            if table.noun:
                ask = partial(ask_for_text, self, f"New {table.noun}", "Name:", partial(self.add, table))
                menu.addAction(f"{table.noun.capitalize()}…", ask)

    def _follow_drafts(self) -> None:
        drafts = self._edited_drafts()
        self._store.keep(drafts)
        fault = next((draft.fault for draft in drafts if draft.fault), "")
        self._fault.setText(fault.partition("\n")[0])
        self._apply_button.setEnabled(bool(drafts) and not fault)
        self._tree.update_rows(self.draft)
        self._update_revert_button()
        self.impact.setVisible(bool(drafts))
        self.impact.check({draft.game.id: draft.game for draft in drafts})


def _first_edit(draft: RuleDraft) -> Place:
    """Says where to open: at a row that a kept draft changes, or else at the rulings."""
    applied, edited = draft.applied.rules, draft.game.rules
    changes = applied.changes_to(edited)
    if not changes or applied.overlay.get(RULINGS) != edited.overlay.get(RULINGS):
        return Place()
    return Place(changes[0].table.key, changes[0].row_id)
