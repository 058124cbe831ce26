"""How the rows of the weapon list look."""

from PySide6.QtCore import QObject, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from designer.gui.armoury.model import ArmouryModel, Heading, Index
from designer.gui.widgets.layouts import draw_box
from designer.gui.widgets.theme import SMALL, colours, font
from designer.storage.documents import WeaponDocument

_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_RIGHT = _LEFT | Qt.AlignmentFlag.AlignRight


class WeaponDelegate(QStyledItemDelegate):
    """Styles the model's text, and marks problems and pins. The model says the same in words to a screen reader."""

    def __init__(self, model: ArmouryModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column = self._model.rows[index.row()], index.column()
        cell = option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, colours().tint)
            if column == 0:
                bar_width = 5 if option.state & QStyle.StateFlag.State_HasFocus else 3
                painter.fillRect(cell.left(), cell.top(), bar_width, cell.height(), colours().accent)
        room = cell.adjusted(8, 0, -6, 0)
        if column:
            _draw_text(painter, room, self._model.text(row, column), font(), colours().text)
        elif isinstance(row, Heading):
            self._paint_heading(painter, room, row)
        else:
            self._paint_name(painter, room, row)

    def _paint_heading(self, painter: QPainter, room: QRect, heading: Heading) -> None:
        if self._model.shows_figures:
            room.setWidth(room.width() * 3)  # The cells beside it are empty.
        arrow = "▾" if heading.expanded else "▸"
        _draw_text(
            painter, room, f"{arrow} {heading.name}  ({heading.size:,})", font(SMALL, bold=True), colours().muted
        )

    def _paint_name(self, painter: QPainter, room: QRect, weapon: WeaponDocument) -> None:
        if self._model.is_pinned(weapon):
            dot = QRectF(room.left() - 1, room.center().y() - 2, 6, 6)
            draw_box(painter, dot, colours().accent, colours().accent)
        room.adjust(8, 0, 0, 0)
        game_name = self._model.game_name(weapon)
        if game_name:
            aside = room.adjusted(room.width() * 3 // 5, 0, 0, 0)
            drawn = _draw_text(painter, aside, game_name, font(SMALL), colours().muted, _RIGHT)
            room.setRight(drawn.left() - 6)
        if self._model.summary(weapon).problem:
            _draw_text(painter, room, f"✕ {weapon.name}", font(), colours().bad)
        else:
            _draw_text(painter, room, weapon.name, font(), colours().text)


def _draw_text(painter: QPainter, room: QRect, text: str, face: QFont, colour: QColor, flags: int = _LEFT) -> QRect:
    """Shortened to fit. Returns the part of `room` that it took."""
    painter.setFont(face)
    painter.setPen(colour)
    shortened = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
    return painter.drawText(room, flags, shortened)
