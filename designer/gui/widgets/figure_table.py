"""A small table of figures, any of which can be opened with the pointer or the keyboard."""

from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFontMetrics, QKeyEvent, QResizeEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableView

from designer.gui.widgets.text import tooltip
from designer.gui.widgets.theme import SMALL, Colours, colours, font

_PADDING, _NARROWEST = 11, 24
_OPENING_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_STYLE = """
QTableView, QHeaderView {{ background: transparent; border: none; outline: none }}
QTableView::item {{ border: none; border-bottom: 1px solid {rule}; padding-left: 4px }}
QTableView::item:hover {{ background: {tint} }}
QTableView::item:focus {{ background: {tint}; border: 1px solid {text}; border-radius: 5px; padding-left: 3px }}
QHeaderView::section {{ background: transparent; border: none; border-bottom: 1px solid {border}; padding-left: 7px }}
"""


class TableCell(NamedTuple):
    """The text of one cell and how it looks. With no `ink` it has the usual colour."""

    text: str
    ink: QColor | None = None
    bold: bool = False
    help: str = ""


class FigureTable(QTableView):
    """A table that is as tall as its `rows`, of which the first is the headings; the first column is the names.

    `opened` counts rows and columns from the first figure. The table is never shorter than `least_rows`, so that one
    more row does not shift everything under it.
    """

    opened = Signal(int, int)

    def __init__(self, least_rows: int = 0) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.rows: list[list[TableCell]] = []
        self._least_rows = least_rows
        self._theme: Colours | None = None
        self._row_height = self.fontMetrics().height() + 6
        self._model = QStandardItemModel(self)
        self.setModel(self._model)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(0)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        headings, names = self.horizontalHeader(), self.verticalHeader()
        for header in (headings, names):
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(False)
        headings.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        headings.setTextElideMode(Qt.TextElideMode.ElideRight)
        headings.setFixedHeight(self._row_height)
        # The names are shown in the first column; this header is what a screen reader gives with each cell.
        names.setDefaultSectionSize(self._row_height)
        names.hide()
        self.clicked.connect(self._open)

    def show_rows(self, rows: list[list[TableCell]]) -> None:
        """Only the cells that differ are touched."""
        theme = colours()
        if theme is not self._theme:
            self._theme, self.rows = theme, []
            inks = {"rule": theme.window, "border": theme.border, "tint": theme.tint, "text": theme.text}
            self.setStyleSheet(_STYLE.format(**{name: ink.name() for name, ink in inks.items()}))
        if rows == self.rows:
            return
        same_columns = rows and self.rows and len(rows[0]) == len(self.rows[0])
        old = self.rows if same_columns else []
        self.rows = rows
        self._model.setRowCount(max(len(rows) - 1, 0))
        self._model.setColumnCount(len(rows[0]) if rows else 0)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if row >= len(old) or cell != old[row][column]:
                    self._set_cell(row, column, cell, theme)
        self.setFixedHeight(self._row_height * max(len(rows), self._least_rows) if rows else 0)
        self._fit_columns()

    def cell_rect(self, row: int, column: int) -> QRect:
        """Where `rows[row][column]` is in the viewport."""
        return self.visualRect(self._model.index(row - 1, column))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.currentIndex().isValid():
            self.setCurrentIndex(self._model.index(0, 1))
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _OPENING_KEYS:
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _open(self, index: QModelIndex) -> None:
        if index.column() > 0:
            self.opened.emit(index.row(), index.column() - 1)

    def _set_cell(self, row: int, column: int, cell: TableCell, theme: Colours) -> None:
        item = QStandardItem(cell.text)
        item.setToolTip(tooltip(f"{cell.text}\n{cell.help}".strip()))
        item.setFont(font(bold=cell.bold) if row else font(SMALL))
        item.setForeground(cell.ink or (theme.text if row else theme.muted))
        if row == 0:
            self._model.setHorizontalHeaderItem(column, item)
            return
        self._model.setItem(row - 1, column, item)
        if column == 0:
            self._model.setVerticalHeaderItem(row - 1, QStandardItem(cell.text))

    def _fit_columns(self) -> None:
        heading_width = QFontMetrics(font(SMALL)).horizontalAdvance
        text_width = {bold: QFontMetrics(font(bold=bold)).horizontalAdvance for bold in (False, True)}
        needed, wanted = [], []
        for heading, *cells in zip(*self.rows, strict=True):
            widest = max((text_width[cell.bold](cell.text) for cell in cells), default=0)
            needed.append(max(widest, _NARROWEST) + _PADDING)
            wanted.append(max(heading_width(heading.text) + _PADDING, needed[-1]))
        for column, width in enumerate(_share(self.width(), needed, wanted)):
            self.setColumnWidth(column, width)


def _share(room: int, needed: list[int], wanted: list[int]) -> list[int]:
    """Spare room is shared evenly. With too little, the headings give it up, then the widest columns."""
    if room >= sum(wanted):
        return [width + (room - sum(wanted)) // len(wanted) for width in wanted]
    if room >= sum(needed):
        fraction = (room - sum(needed)) / (sum(wanted) - sum(needed))
        return [least + int((most - least) * fraction) for least, most in zip(needed, wanted, strict=True)]
    widths = list(needed)
    while sum(widths) > room and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 4
    return widths
