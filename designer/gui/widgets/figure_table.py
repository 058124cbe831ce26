"""A small table of figures, any of which can be opened with the pointer or the keyboard."""

from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFontMetrics, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from designer.gui.widgets.layouts import draw_box
from designer.gui.widgets.text import tooltip
from designer.gui.widgets.theme import SMALL, colours, font

_PAD = 8
_ARROWS = {Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0), Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1)}


class TableCell(NamedTuple):
    text: str
    ink: QColor | None = None
    bold: bool = False
    help: str = ""


class FigureTable(QWidget):
    """The first row is the headings and the first column the names. Painted whole, which is far quicker than a view.

    It is never shorter than `least_rows`, so that one more row does not shift everything under it.
    """

    opened = Signal(int, int)

    def __init__(self, least_rows: int = 0) -> None:
        super().__init__()
        self.rows: list[list[TableCell]] = []
        self._least_rows = least_rows
        self._row_height = self.fontMetrics().height() + 6
        self._wanted: list[int] = []
        self._needed: list[int] = []
        self._hovered: tuple[int, int] | None = None
        self._focused = (1, 1)
        self.setFixedHeight(0)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_rows(self, rows: list[list[TableCell]]) -> None:
        if rows == self.rows:
            return
        self.rows = rows
        heading, plain, bold = (QFontMetrics(each).horizontalAdvance for each in (font(SMALL), font(), font(bold=True)))
        columns = list(zip(*rows, strict=True))
        self._needed = [
            max([24, *((bold if cell.bold else plain)(cell.text) for cell in cells)]) + _PAD + 2
            for _, *cells in columns
        ]
        self._wanted = [
            max(heading(top.text) + _PAD + 2, needed) for (top, *_), needed in zip(columns, self._needed, strict=True)
        ]
        self.setAccessibleDescription("; ".join(", ".join(cell.text for cell in cells) for cells in rows))
        if (height := self._row_height * (max(len(rows), self._least_rows) if rows else 0)) != self.maximumHeight():
            self.setFixedHeight(height)
        self.update()

    def cell_rect(self, row: int, column: int) -> QRect:
        edges = self._edges()
        return QRect(edges[column], row * self._row_height, edges[column + 1] - edges[column], self._row_height)

    def _edges(self) -> list[int]:
        """Spare room is shared evenly. With too little, the headings give it up, then the widest columns."""
        widths, spare = list(self._wanted), self.width() - sum(self._wanted)
        if spare < 0:
            slack, left = sum(widths) - sum(self._needed), max(self.width() - sum(self._needed), 0)
            widths = [
                least + (most - least) * left // max(slack, 1) for least, most in zip(self._needed, widths, strict=True)
            ]
            spare = self.width() - sum(widths)
        while spare < 0 and max(widths, default=0) > 24:
            widths[widths.index(max(widths))] -= 4
            spare += 4
        return list(accumulate((width + spare // len(widths) for width in widths), initial=0))

    def _cell_at(self, point: QPoint) -> tuple[int, int] | None:
        row, column = point.y() // self._row_height, sum(edge <= point.x() for edge in self._edges()) - 1
        return (row, column) if 0 <= row < len(self.rows) and 0 <= column < len(self._wanted) else None

    def paintEvent(self, event: QPaintEvent) -> None:
        c, painter, edges, height = colours(), QPainter(self), self._edges(), self._row_height
        for place, edge in ((self._hovered, c.tint), (self._focused if self.hasFocus() else None, c.text)):
            if place and min(place) > 0 and place[0] < len(self.rows) and place[1] < len(self._wanted):
                draw_box(painter, QRectF(self.cell_rect(*place)), c.tint, edge)
        for row, cells in enumerate(self.rows):
            top = row * height
            if top > event.rect().bottom() or top + height < event.rect().top():
                continue
            painter.fillRect(_PAD, top + height - 1, self.width() - _PAD, 1, c.window if row else c.border)
            baseline, last = top + (height + self.fontMetrics().ascent()) // 2 - 2, None
            for column, (text, ink, bold, _) in enumerate(cells):
                if (ink, bold) != last:
                    last = ink, bold
                    painter.setFont(font(bold=bold) if row else font(SMALL))
                    painter.setPen(ink or (c.text if row else c.muted))
                room = edges[column + 1] - edges[column]
                if room < self._wanted[column]:
                    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room - _PAD)
                painter.drawText(edges[column] + _PAD, baseline, text)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            cell = self.rows[place[0]][place[1]] if (place := self._cell_at(event.pos())) else TableCell("")
            QToolTip.showText(event.globalPos(), tooltip(f"{cell.text}\n{cell.help}".strip()), self)
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._cell_at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _hover(self, place: tuple[int, int] | None) -> None:
        if place != self._hovered:
            self._hovered = place
            self.setCursor(Qt.CursorShape.PointingHandCursor if place and min(place) else Qt.CursorShape.ArrowCursor)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (place := self._cell_at(event.position().toPoint())) and min(place) > 0:
            self.opened.emit(place[0] - 1, place[1] - 1)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        down, right = _ARROWS.get(Qt.Key(event.key()), (0, 0))
        row = min(max(self._focused[0] + down, 1), len(self.rows) - 1)
        column = min(max(self._focused[1] + right, 1), len(self._wanted) - 1)
        self._focused = row, column
        self.update()
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter) and min(row, column) > 0:
            self.opened.emit(row - 1, column - 1)
        elif not (down or right):
            super().keyPressEvent(event)


Cell = TableCell
