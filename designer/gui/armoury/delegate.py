"""How the rows of the library look."""

from PySide6.QtCore import QObject, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from designer.gui.armoury.model import ArmouryModel, Index
from designer.gui.armoury.sections import Caption, Heading
from designer.gui.widgets.layouts import draw_box
from designer.gui.widgets.theme import SMALL, colours, elided, font, heading_font, line_height, scaled

MARGIN = 12
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_RIGHT = _LEFT | Qt.AlignmentFlag.AlignRight
_PADDING = 4


def row_height(with_summary: bool) -> int:
    summary = line_height(SMALL) if with_summary else 0
    return line_height() + summary + 2 * _PADDING + 2


def heading_height() -> int:
    return QFontMetrics(heading_font()).height() + 4 * _PADDING


class RowDelegate(QStyledItemDelegate):
    """Paints a `Heading`, a `Caption` or a figure. The model says the same in words to a screen reader."""

    def __init__(self, model: ArmouryModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column = self._model.rows[index.row()], index.column()
        cell = option.rect
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        if selected and not isinstance(row, Heading):
            painter.fillRect(cell, colours().tint)
        elif self._model.shows_figures:
            painter.fillRect(cell.left(), cell.bottom(), cell.width(), 1, colours().rule)
        if column == 0 and (focused or (selected and not isinstance(row, Heading))):
            painter.fillRect(cell.left(), cell.top(), 5 if focused else 3, cell.height(), colours().accent)
        room = cell.adjusted(MARGIN, 0, -8, 0)
        if column:
            _draw_text(painter, cell.adjusted(4, 0, -2, 0), self._model.text(row, column), colours().text)
        elif isinstance(row, Heading):
            _paint_heading(painter, room, row)
        else:
            _paint_caption(painter, room, self._model.caption(row), not self._model.shows_figures)


def _paint_heading(painter: QPainter, room: QRect, heading: Heading) -> None:
    room.adjust(scaled(6) * heading.depth, 0, 0, 0)
    _draw_text(painter, room, "▾" if heading.expanded else "▸", colours().muted, SMALL)
    count = painter.drawText(room, _RIGHT, f"{heading.size:,}")
    room.adjust(scaled(10), 0, -count.width() - 2, 0)
    painter.setFont(font(SMALL, bold=True) if heading.depth else heading_font())
    painter.drawText(
        room, _LEFT, painter.fontMetrics().elidedText(heading.name, Qt.TextElideMode.ElideRight, room.width())
    )


def _paint_caption(painter: QPainter, room: QRect, caption: Caption, with_summary: bool) -> None:
    theme = colours()
    if with_summary:
        room.adjust(0, _PADDING, 0, -_PADDING)
        below = room.adjusted(0, line_height() + 1, 0, 0)
        _draw_text(painter, below, caption.line, theme.muted, SMALL)
        room.setBottom(below.top())
    if caption.pinned:
        size = scaled(7)
        dot = QRectF(room.right() - size, room.center().y() - size // 2, size, size)
        draw_box(painter, dot, theme.accent, theme.accent)
        room.adjust(0, 0, -2 * size, 0)
    if caption.problem:
        _draw_text(painter, room, f"✕ {caption.name}", theme.bad)
    else:
        _draw_text(painter, room, caption.name, theme.text)


def _draw_text(painter: QPainter, room: QRect, text: str, colour: QColor, scale: float = 1.0) -> None:
    """Shortened to fit."""
    painter.setFont(font(scale))
    painter.setPen(colour)
    painter.drawText(room, _LEFT, elided(text, room.width(), scale))
