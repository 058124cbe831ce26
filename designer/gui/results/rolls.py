"""The table of rolls: each way of firing against each range band."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QFocusEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from designer.core.notation import Notation
from designer.core.odds import Band, Odds
from designer.core.roll_table import RollRow
from designer.core.stats import Stat
from designer.gui.plot.pens import line_sample
from designer.gui.widgets.figure_table import FlatTable
from designer.gui.widgets.layouts import draw_box
from designer.gui.widgets.text import describe, tooltip
from designer.gui.widgets.theme import SMALL, colours, font, line_height, scaled, text_width

_PADDING = 8
_ROLL_SCALE = 1.12
_CENTRED = Qt.AlignmentFlag.AlignCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class RollCell(NamedTuple):
    """One band: "3+" and "67%", with the `note` "twice on 4+" under them. `span` is how many columns it fills.

    A band with nothing to roll has only a `note`. A note that is a previewed change has its `gain`.
    """

    roll: str = ""
    value: str = ""
    note: str = ""
    span: int = 1
    help: str = ""
    gain: int | None = None


def short_value(odds: Odds, metric: Stat, notation: Notation) -> str:
    """A chance as a whole percentage, and any other number to one place."""
    value = odds.values[metric.key]
    if isinstance(value, str | bool | None):
        return notation.show(value, metric)
    unit, factor = notation.conversion(metric.unit)
    if unit == "%":
        return notation.amount(value, unit, extra_places=-1)
    return f"{notation.number(value * factor, 1)} {unit}".strip() + metric.suffix


def cells_of(row: RollRow, metric: Stat, notation: Notation) -> list[RollCell]:
    """One for each column. A band that fills several is in each, with the span that is left."""
    cells = []
    for _, same_band in groupby(row.cells, key=id):
        bands = list(same_band)
        cell = _cell(bands[0], metric, notation)
        cells += [cell._replace(span=span) for span in range(len(bands), 0, -1)]
    return cells


def _cell(band: Band | None, metric: Stat, notation: Notation) -> RollCell:
    if band is None:
        return RollCell(note="too far")
    odds = band.odds
    if odds.reason:
        return RollCell(note="no shot", help=odds.reason)
    if not odds.values["hit"]:
        return RollCell(note="can’t hit")
    value = short_value(odds, metric, notation)
    roll, extra = (odds.roll.text, odds.roll.extra) if odds.roll else ("", "")
    return RollCell(roll, value, extra, help=f"{metric.label} {value}")


def _roll_width(cell: RollCell) -> int:
    return text_width(cell.roll, _ROLL_SCALE, True)


class RollTableView(FlatTable):
    """Rows of `RollCell` in columns of one width, so that a plot can stand on them.

    `columns_moved` says that `names_width` or `columns_in_view` may have changed.
    """

    columns_moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.names: Sequence[str] = ()
        self.headings: Sequence[str] = ()
        self.cells: Sequence[Sequence[RollCell]] = ()
        self.lit = -1
        self.stacked = self.three_lines = False
        self.names_width = 0
        self._has_spans = False
        self._previewing = False
        describe(self, "rolls", "What to roll, by range")
        self.setItemDelegate(_RollDelegate(self))
        self.setMouseTracking(True)
        self.horizontalHeader().setFixedHeight(self.fontMetrics().height() + 8)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.horizontalScrollBar().valueChanged.connect(self.columns_moved)

    @property
    def columns_in_view(self) -> tuple[float, float]:
        """The left and right of what can be seen, counted in columns."""
        width, scrolled = max(self.horizontalHeader().defaultSectionSize(), 1), self.horizontalScrollBar().value()
        return scrolled / width, (scrolled + max(self.width() - self.names_width, 1)) / width

    def show_rolls(
        self, names: Sequence[str], headings: Sequence[str], cells: Sequence[Sequence[RollCell]], previewing: bool
    ) -> None:
        """Only what differs is touched. A preview never moves a row or a column."""
        if self._follow_theme():
            self.names, self.headings, self.cells = (), (), ()
        self._previewing = previewing
        if (names, headings, cells) == (self.names, self.headings, self.cells):
            return
        self._model.setRowCount(len(names))
        self._model.setColumnCount(len(headings))
        self._set_names(names)
        if headings != self.headings:
            self._set_headings(headings)
        old = self.cells if len(headings) == len(self.headings) else ()
        lines = self.stacked, self.three_lines
        self.names, self.headings, self.cells = names, headings, cells
        for row, of_row in enumerate(cells):
            for column, cell in enumerate(of_row):
                if row >= len(old) or cell != old[row][column]:
                    self._set_cell(row, column, cell)
        self._join_spans()
        self._fit()
        self.executeDelayedItemsLayout()
        if lines != (self.stacked, self.three_lines):
            self.viewport().update()

    def light(self, column: int) -> None:
        if column != self.lit:
            self.lit = column
            self._scroll_to_lit()
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
        self._scroll_to_lit()
        self.columns_moved.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.currentIndex().isValid():
            self.setCurrentIndex(self._model.index(0, min(self.lit, len(self.headings) - 1)))
        super().focusInEvent(event)

    def _scroll_to_lit(self) -> None:
        if self.lit < len(self.headings):
            self.scrollTo(self._model.index(0, self.lit))

    def _set_names(self, names: Sequence[str]) -> None:
        for row, name in enumerate(names):
            if row >= len(self.names) or name != self.names[row]:
                by_role: dict[int, object] = {
                    Qt.ItemDataRole.DisplayRole: name,
                    Qt.ItemDataRole.DecorationRole: line_sample(row, scaled(16), self.devicePixelRatio()),
                    Qt.ItemDataRole.ToolTipRole: tooltip(name),
                }
                self._set_heading(self.verticalHeader(), row, by_role)

    def _set_headings(self, headings: Sequence[str]) -> None:
        header, muted = self.horizontalHeader(), QBrush(colours().muted)
        for column, heading in enumerate(headings):
            self._set_heading(
                header, column, {Qt.ItemDataRole.DisplayRole: heading, Qt.ItemDataRole.ForegroundRole: muted}
            )

    def _set_cell(self, row: int, column: int, cell: RollCell) -> None:
        in_full = ", ".join(filter(None, (cell.roll, cell.note, cell.help)))
        by_role: dict[int, object] = {
            Qt.ItemDataRole.DisplayRole: " ".join(filter(None, (cell.roll, cell.value, cell.note))),
            Qt.ItemDataRole.AccessibleTextRole: in_full,
            Qt.ItemDataRole.ToolTipRole: tooltip(in_full),
        }
        self._set_data(row, column, by_role)

    def _join_spans(self) -> None:
        spans = [(row, column, cell.span) for row, column, cell in self._bands() if cell.span > 1]
        # Clearing them repaints every cell.
        if spans or self._has_spans:
            self.clearSpans()
        self._has_spans = bool(spans)
        for row, column, span in spans:
            self.setSpan(row, column, 1, span)

    def _bands(self) -> list[tuple[int, int, RollCell]]:
        """Each band once, with its row and its first column."""
        bands = []
        for row, cells in enumerate(self.cells):
            column = 0
            while column < len(cells):
                bands.append((row, column, cells[column]))
                column += cells[column].span
        return bands

    def _fit(self) -> None:
        """A roll and its value share a line if there is room. If even one over the other is too wide, it scrolls."""
        if self._previewing or not self.headings:
            return
        widest_name = max(text_width(name, bold=True) for name in self.names)
        self.names_width = min(max(widest_name + scaled(38), scaled(84)), self.width() * 2 // 5)
        if self.names_width != self.verticalHeader().maximumWidth():
            self.verticalHeader().setFixedWidth(self.names_width)
            # The cells do not make way for a header that is resized while the table is.
            self.scheduleDelayedItemsLayout()
        even = (self.width() - self.names_width) // len(self.headings)
        least = side_by_side = max(map(text_width, self.headings)) + _PADDING
        for cell in {cell for _, _, cell in self._bands()}:
            roll, value = _roll_width(cell), text_width(f" {cell.value}")
            least = max(least, (max(roll, value, text_width(cell.note, SMALL)) + _PADDING) // cell.span)
            side_by_side = max(side_by_side, (roll + value + _PADDING) // cell.span)
        width = max(even, least)
        self.stacked = side_by_side > width
        self.three_lines = self.stacked and any(cell.note and cell.value for _, _, cell in self._bands())
        height = line_height(_ROLL_SCALE, True) + line_height() + (line_height(SMALL) if self.three_lines else 0) + 6
        for header, size in ((self.horizontalHeader(), width), (self.verticalHeader(), height)):
            if header.defaultSectionSize() != size:
                header.setDefaultSectionSize(size)
        self._set_height(self.horizontalHeader().height() + height * len(self.names), scrolls=width > even)


class _RollDelegate(QStyledItemDelegate):
    """Paints a cell in three sizes of type, which an item's one font cannot."""

    def __init__(self, table: RollTableView) -> None:
        super().__init__(table)
        self._table = table

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        table, theme, column = self._table, colours(), index.column()
        cell, rect, state = table.cells[index.row()][column], option.rect, option.state
        if column <= table.lit < column + cell.span:
            painter.fillRect(rect, theme.marked)
        painter.fillRect(rect.left(), rect.top(), 1, rect.height(), theme.rule)
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme.rule)
        if state & (QStyle.StateFlag.State_HasFocus | QStyle.StateFlag.State_MouseOver):
            focused = state & QStyle.StateFlag.State_HasFocus
            draw_box(painter, QRectF(rect), theme.tint, theme.text if focused else theme.tint)
        if cell.note:
            painter.setFont(font(SMALL))
            painter.setPen(theme.muted if cell.gain is None else theme.of_change(cell.gain))
            if not cell.value:
                painter.drawText(rect, _CENTRED, cell.note)
                return
            line = line_height(SMALL) + 3
            painter.drawText(rect.adjusted(0, rect.height() - line - 3, 0, 0), _CENTRED, cell.note)
            rect = rect.adjusted(0, 2, 0, -line)
        if cell.note and table.stacked and not table.three_lines:
            # A previewed change takes the value's line, there being no other.
            self._paint_roll(painter, rect, cell._replace(value=""), stacked=False)
        else:
            self._paint_roll(painter, rect, cell, table.stacked)

    def _paint_roll(self, painter: QPainter, rect: QRect, cell: RollCell, stacked: bool) -> None:
        theme, large = colours(), font(_ROLL_SCALE, bold=True)
        if stacked:
            line, middle = line_height(_ROLL_SCALE, True), rect.center().y()
            roll_rect = QRect(rect.left(), middle - line + 1, rect.width(), line)
            value_rect, alignment = roll_rect.translated(0, line - 1), _CENTRED
        else:
            roll_width = _roll_width(cell) + scaled(4)
            left = (rect.width() - roll_width - text_width(cell.value)) // 2
            roll_rect = rect.adjusted(left, 0, 0, 0)
            value_rect, alignment = roll_rect.adjusted(roll_width, 1, 0, 0), _LEFT
        painter.setFont(large)
        painter.setPen(theme.text)
        painter.drawText(roll_rect, alignment, cell.roll)
        painter.setFont(font())
        painter.setPen(theme.muted)
        painter.drawText(value_rect, alignment, cell.value)
