"""The table of a loadout's weapons, rounds and gear."""

from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QApplication

from designer.gui.loadouts.delegate import LineDelegate
from designer.gui.loadouts.lines import WEAPON, Line, without
from designer.gui.loadouts.model import (
    COST,
    FIGURES,
    ITEM,
    MASS,
    PRICE,
    QUANTITY,
    REMOVE,
    UNIT_MASS,
    LinesModel,
    is_editable,
)
from designer.gui.widgets.arithmetic import open_figure
from designer.gui.widgets.list_table import ListTable
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import colours, scaled

_WIDTHS = {FIGURES: 150, QUANTITY: 70, PRICE: 80, UNIT_MASS: 78, COST: 80, MASS: 68, REMOVE: 26}
_LEAST_NAME_WIDTH = 170
_HELP = "Enter opens a weapon or a figure's arithmetic, or edits a count. Delete removes the row."
_EMPTY = "Drag weapons here from the library, or use Add weapon."
_HEADING_PADDING = "QHeaderView::section { padding: 5px 4px 5px 6px }"


class LinesTable(ListTable):
    """A click or Enter does what a cell offers. `opened` gives the `Line` of a weapon to be shown."""

    opened = Signal(object)

    def __init__(self, model: LinesModel) -> None:
        super().__init__(_HEADING_PADDING)
        self._model = model
        self._place_before_reset = 0, 0, 0
        describe(self, "loadout-lines", "Weapons, rounds and gear")
        self.setAccessibleDescription(_HELP)
        self.setModel(model)
        self.setItemDelegate(LineDelegate(model, self))
        self.setEditTriggers(QAbstractItemView.EditTrigger.AnyKeyPressed)
        self._set_up_headers()
        self.clicked.connect(self._click)
        model.modelAboutToBeReset.connect(self._save_place)
        model.modelReset.connect(self._restore_place)

    def _set_up_headers(self) -> None:
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.setDefaultSectionSize(self.fontMetrics().height() + scaled(14))
        columns.setSectionsClickable(False)
        columns.setMinimumSectionSize(scaled(_WIDTHS[REMOVE]))

    def selected(self) -> list[Line]:
        numbers = sorted({index.row() for index in self.selectedIndexes()})
        return [self._model.lines[number] for number in numbers]

    def remove(self, lines: list[Line]) -> None:
        what = lines[0].item.name if len(lines) == 1 else f"{len(lines):,} rows"
        self._model.edited.emit(without(self._model.bill.loadout, lines), f"Remove {what}")

    def start_typing(self, row: int, column: int) -> None:
        cell = self._model.index(row, column)
        self.setFocus()
        self.setCurrentIndex(cell)
        self.edit(cell)

    def finish_typing(self) -> None:
        """Enters what is in an open cell, before a command reads the loadout."""
        editor = self.indexWidget(self.currentIndex())
        if editor:
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def moveCursor(self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Tab in an open cell goes to the next that can be typed in."""
        step = {self.CursorAction.MoveNext: 1, self.CursorAction.MovePrevious: -1}.get(action)
        current, lines, width = self.currentIndex(), self._model.lines, self._model.columnCount()
        if step is None or not current.isValid():
            return super().moveCursor(action, modifiers)
        here = current.row() * width + current.column()
        for place in range(here + step, len(lines) * width if step > 0 else -1, step):
            row, column = divmod(place, width)
            if is_editable(lines[row], column):
                return self._model.index(row, column)
        return QModelIndex()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
        if self.state() == QAbstractItemView.State.EditingState:
            event.accept()  # An open cell passes on the Enter that closes it.
        elif is_enter and self.currentIndex().isValid():
            self._activate(self.currentIndex())
        elif event.key() == Qt.Key.Key_Delete and self.selected():
            self.remove(self.selected())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.lines:
            painter = QPainter(self.viewport())
            painter.setPen(colours().muted)
            painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, _EMPTY)

    def _size_columns(self) -> None:
        """The name has what is left. Where that is too little, columns give way. Only gear needs the mass of one."""
        widths = {column: scaled(width) for column, width in _WIDTHS.items()}
        room, least = self.viewport().width(), scaled(_LEAST_NAME_WIDTH)
        if not self._model.bill.gear:
            del widths[UNIT_MASS]
        for spared in (FIGURES, MASS, COST):
            if room - sum(widths.values()) < least:
                del widths[spared]
        for column in _WIDTHS:
            self.setColumnHidden(column, column not in widths)
        widths[ITEM] = max(room - sum(widths.values()), least * 2 // 3)
        for column, width in widths.items():
            self.setColumnWidth(column, width)

    def _click(self, index: QModelIndex) -> None:
        if QApplication.keyboardModifiers() == Qt.KeyboardModifier.NoModifier:
            self._activate(index)

    def _activate(self, index: QModelIndex) -> None:
        model = self._model
        line, column = model.lines[index.row()], index.column()
        figure, stat = model.figure(line, column)
        if is_editable(line, column):
            if not self.indexWidget(index):
                self.edit(index)
        elif column == REMOVE:
            self.remove([line])
        elif figure:
            popup = open_figure(self, line.item.name, figure, stat, model.notation)
            popup.move_under(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))
        elif column == ITEM and line.kind == WEAPON and line.weapon:
            self.opened.emit(line)

    def _save_place(self) -> None:
        current = self.currentIndex()
        self._place_before_reset = current.row(), current.column(), self.verticalScrollBar().value()

    def _restore_place(self) -> None:
        row, column, scrolled = self._place_before_reset
        cell = self._model.index(min(row, len(self._model.lines) - 1), column)
        self.selectionModel().setCurrentIndex(cell, QItemSelectionModel.SelectionFlag.NoUpdate)
        self._size_columns()
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)
