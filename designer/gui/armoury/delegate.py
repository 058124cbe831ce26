"""How the rows of the library look."""

from PySide6.QtCore import QObject, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from designer.gui.armoury.model import ArmouryModel, Index
from designer.gui.armoury.sections import Caption, Heading
from designer.gui.widgets.layouts import draw_box
from designer.gui.widgets.theme import SMALL, colours, font, heading_font, scaled

MARGIN = 12
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_RIGHT = _LEFT | Qt.AlignmentFlag.AlignRight
_PADDING = 4


def row_height(with_summary: bool) -> int:
    summary = QFontMetrics(font(SMALL)).height() if with_summary else 0
    return QFontMetrics(font()).height() + summary + 2 * _PADDING + 2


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
            _draw_text(painter, cell.adjusted(4, 0, -2, 0), self._model.text(row, column), font(), colours().text)
        elif isinstance(row, Heading):
            _paint_heading(painter, room, row)
        else:
            _paint_caption(painter, room, self._model.caption(row), not self._model.shows_figures)


def _paint_heading(painter: QPainter, room: QRect, heading: Heading) -> None:
    muted = colours().muted
    room.adjust(scaled(6) * heading.depth, 0, 0, 0)
    count = _draw_text(painter, room, f"{heading.size:,}", font(SMALL), muted, _RIGHT)
    _draw_text(painter, room, "▾" if heading.expanded else "▸", font(SMALL), muted)
    room.adjust(scaled(10), 0, -count.width() - 2, 0)
    _draw_text(painter, room, heading.name, font(SMALL, bold=True) if heading.depth else heading_font(), muted)


def _paint_caption(painter: QPainter, room: QRect, caption: Caption, with_summary: bool) -> None:
    theme = colours()
    if with_summary:
        room.adjust(0, _PADDING, 0, -_PADDING)
        below = room.adjusted(0, QFontMetrics(font()).height() + 1, 0, 0)
        _draw_text(painter, below, caption.line, font(SMALL), theme.muted)
        room.setBottom(below.top())
    if caption.pinned:
        size = scaled(7)
        dot = QRectF(room.right() - size, room.center().y() - size // 2, size, size)
        draw_box(painter, dot, theme.accent, theme.accent)
        room.adjust(0, 0, -2 * size, 0)
    if caption.problem:
        _draw_text(painter, room, f"✕ {caption.name}", font(), theme.bad)
    else:
        _draw_text(painter, room, caption.name, font(), theme.text)


def _draw_text(painter: QPainter, room: QRect, text: str, face: QFont, colour: QColor, flags: int = _LEFT) -> QRect:
    """Shortened to fit. Returns the part of `room` that it took."""
    painter.setFont(face)
    painter.setPen(colour)
    shortened = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
    return painter.drawText(room, flags, shortened)
