"""Small tables of figures, any of which can be opened with the pointer or the keyboard."""

from operator import le
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QFocusEvent, QKeyEvent, QResizeEvent, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableView

from designer.gui.widgets.height import fix_height
from designer.gui.widgets.text import tooltip
from designer.gui.widgets.theme import SMALL, Colours, colours, font, scaled, text_width

_PADDING, _NARROWEST, _SCROLL_BAR = 8, 22, 10
_ALWAYS, _NEVER = Qt.ScrollBarPolicy.ScrollBarAlwaysOn, Qt.ScrollBarPolicy.ScrollBarAlwaysOff
_OPENING_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_STYLE = """
QTableView, QHeaderView, QTableCornerButton::section {{ background: transparent; border: none; outline: none }}
QTableView::item {{ border: none; border-bottom: 1px solid {rule}; padding-left: 1px }}
QTableView::item:hover {{ background: {tint} }}
QTableView::item:focus {{ background: {tint}; border: 1px solid {text}; border-radius: 5px; padding-left: 0 }}
QHeaderView {{ icon-size: {icon}px }}
QHeaderView::section {{ background: transparent; border: none; border-bottom: 1px solid {rule}; padding-left: 4px }}
QHeaderView::section:vertical {{ font-weight: bold }}
QScrollBar {{ background: transparent; height: {scroll_bar}px; margin: 2px }}
QScrollBar::handle {{ background: {border}; border-radius: 3px; min-width: 30px }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0 }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none }}
"""


class TableCell(NamedTuple):
    """The text of one cell and how it looks. With no `ink` it has the usual colour."""

    text: str
    ink: QColor | None = None
    bold: bool = False
    help: str = ""


class FlatTable(QTableView):
    """A read-only table that is as tall as its rows, and scrolls sideways if its columns need more room.

    `cell_opened` is sent for a click on a cell, or for Enter or Space on it.
    """

    cell_opened = Signal(QModelIndex)

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._theme: Colours | None = None
        self._model = QStandardItemModel(self)
        self.setModel(self._model)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(_NEVER)
        self.setVerticalScrollBarPolicy(_NEVER)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(0)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.clicked.connect(self.cell_opened)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _OPENING_KEYS and self.currentIndex().isValid():
            self.cell_opened.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _follow_theme(self) -> bool:
        """Says whether the theme is new, and so every cell needs its colours again."""
        theme = colours()
        if theme is self._theme:
            return False
        self._theme = theme
        inks = {"rule": theme.rule, "border": theme.border, "tint": theme.tint, "text": theme.text}
        names = {name: ink.name() for name, ink in inks.items()}
        self.setStyleSheet(_STYLE.format(scroll_bar=_SCROLL_BAR, icon=scaled(16), **names))
        return True

    def _set_data(self, row: int, column: int, by_role: dict[int, object]) -> None:
        """In place: given a new item, Qt would lay out and paint the whole table again."""
        self._model.setItemData(self._model.index(row, column), by_role)

    def _set_heading(self, header: QHeaderView, place: int, by_role: dict[int, object]) -> None:
        """Only the header is told, for the same reason."""
        with QSignalBlocker(self._model):
            for role, value in by_role.items():
                self._model.setHeaderData(place, header.orientation(), value, role)
        header.headerDataChanged(header.orientation(), place, place)

    def _set_height(self, height: int, scrolls: bool) -> None:
        policy = _ALWAYS if scrolls else _NEVER
        if policy != self.horizontalScrollBarPolicy():
            self.setHorizontalScrollBarPolicy(policy)
        fix_height(self, height + _SCROLL_BAR if scrolls else height)


class FigureTable(FlatTable):
    """A table of `rows`, of which the first is the headings; the first column is the names.

    `opened` counts rows and columns from the first figure. It is never shorter than `least_rows`.
    """

    opened = Signal(int, int)

    def __init__(self, least_rows: int = 0) -> None:
        super().__init__()
        self._least_rows = least_rows
        self.rows: list[list[TableCell]] = []
        self._previewing = False
        self._row_height = self.fontMetrics().height() + 7
        headings, names = self.horizontalHeader(), self.verticalHeader()
        headings.setSectionsClickable(False)
        headings.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        headings.setFixedHeight(self._row_height)
        # The names are shown in the first column; this header is what a screen reader gives with each cell.
        names.setDefaultSectionSize(self._row_height)
        names.hide()
        self.cell_opened.connect(self._open)

    def show_rows(self, rows: list[list[TableCell]], previewing: bool = False) -> None:
        """Only the cells that differ are touched. A preview never brings the scroll bar, which takes height."""
        if self._follow_theme():
            self.rows = []
        self._previewing = previewing
        if rows == self.rows:
            return
        same_columns = rows and self.rows and len(rows[0]) == len(self.rows[0])
        old = self.rows if same_columns else []
        self.rows = rows
        self._model.setRowCount(max(len(rows) - 1, 0))
        self._model.setColumnCount(len(rows[0]) if rows else 0)
        theme = colours()
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if row >= len(old) or cell != old[row][column]:
                    self._set_cell(row, column, cell, theme)
        self._fit_columns()
        self.executeDelayedItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.currentIndex().isValid():
            self.setCurrentIndex(self._model.index(0, 1))
        super().focusInEvent(event)

    def _open(self, index: QModelIndex) -> None:
        if index.column() > 0:
            self.opened.emit(index.row(), index.column() - 1)

    def _set_cell(self, row: int, column: int, cell: TableCell, theme: Colours) -> None:
        by_role: dict[int, object] = {
            Qt.ItemDataRole.DisplayRole: cell.text,
            Qt.ItemDataRole.ToolTipRole: tooltip(f"{cell.text}\n{cell.help}".strip()),
            Qt.ItemDataRole.FontRole: font(bold=cell.bold) if row else font(SMALL),
            Qt.ItemDataRole.ForegroundRole: QBrush(cell.ink or (theme.text if row else theme.muted)),
        }
        if row == 0:
            self._set_heading(self.horizontalHeader(), column, by_role)
            return
        self._set_data(row - 1, column, by_role)
        if column == 0:
            self._set_heading(self.verticalHeader(), row - 1, {Qt.ItemDataRole.DisplayRole: cell.text})

    def _fit_columns(self) -> None:
        """Spare room is shared evenly. No column is wider than half the table, whatever a user has named."""
        widths = []
        for heading, *cells in zip(*self.rows, strict=True):
            widest = max((text_width(cell.text, 1.0, cell.bold) for cell in cells), default=0)
            widths.append(min(max(widest, text_width(heading.text, SMALL), _NARROWEST) + _PADDING, self.width() // 2))
        spare = self.width() - sum(widths)
        # Columns stay where they are for as long as each has room, which is easier on the eye.
        now = list(map(self.columnWidth, range(len(widths))))
        settled = 0 <= self.width() - sum(now) < len(widths) and all(map(le, widths, now))
        if not settled:
            # Told of each, the table would paint itself again a moment later.
            with QSignalBlocker(self.horizontalHeader()):
                for column, width in enumerate(widths):
                    self.setColumnWidth(column, width + max(spare, 0) // len(widths))
            self.updateGeometries()
            self.viewport().update()
        scrolls = self.horizontalScrollBarPolicy() == _ALWAYS if self._previewing else spare < 0
        self._set_height(self._row_height * max(len(self.rows), self._least_rows), scrolls)
