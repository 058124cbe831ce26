"""How the cells of a loadout's table look, and the boxes in which they are edited."""

from PySide6.QtCore import QAbstractItemModel, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from designer.core.errors import InvalidInput
from designer.core.fields import Whole
from designer.gui.loadouts.lines import ROUNDS, WEAPON, Line
from designer.gui.loadouts.model import COST, FIGURES, HEADINGS, ITEM, MASS, REMOVE, Index, LinesModel, is_editable
from designer.gui.widgets.layouts import draw_box
from designer.gui.widgets.number_box import NumberBox
from designer.gui.widgets.refusal import show_refusal
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import colours, font, scaled
from designer.storage.design_file import NAME

_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_RIGHT = _LEFT | Qt.AlignmentFlag.AlignRight


class LineDelegate(QStyledItemDelegate):
    """A cell that can be typed in has a box round it, and a weapon's name looks like a link."""

    def __init__(self, model: LinesModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, cell = colours(), option.rect
        line, column = self._model.lines[index.row()], index.column()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, theme.tint)
        if line.kind != ROUNDS and index.row():
            painter.fillRect(cell.left(), cell.top(), cell.width(), 1, theme.rule)
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        editable = is_editable(line, column)
        if focused or editable:
            fill = theme.control if editable else theme.tint
            draw_box(painter, QRectF(cell.adjusted(2, 3, -1, -2)), fill, theme.accent if focused else theme.border)
        indent = scaled(14) if column == ITEM and line.kind == ROUNDS else 0
        room = cell.adjusted(8 + indent, 0, -6, 0)
        painter.setFont(font())
        painter.setPen(_ink(line, column))
        text = painter.fontMetrics().elidedText(
            self._model.text(line, column), Qt.TextElideMode.ElideRight, room.width()
        )
        painter.drawText(room, _LEFT if column <= FIGURES else _RIGHT, text)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor: QWidget = QLineEdit(parent) if index.column() == ITEM else self._number_box(parent, index)
        name = self._model.lines[index.row()].item.name
        describe(editor, "loadout-cell", f"{name}: {HEADINGS[index.column()]}")
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, NumberBox) and not editor.typing:
            editor.set_number(self._model.number_at(index)[1])
            editor.selectAll()
        elif isinstance(editor, QLineEdit) and not editor.isModified():
            editor.setText(self._model.lines[index.row()].name)
            editor.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, NumberBox):
            self._model.set_number(index, editor.number() or 0)
        elif isinstance(editor, QLineEdit):
            try:
                self._model.set_name(index, NAME.parse(editor.text()) or self._model.lines[index.row()].name)
            except InvalidInput as invalid:
                show_refusal(editor.parentWidget() or editor, f"Not kept: the name {invalid}.")

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect.adjusted(1, 1, 0, 0))

    def _number_box(self, parent: QWidget, index: Index) -> NumberBox:
        field, _ = self._model.number_at(index)
        box = NumberBox()
        box.setParent(parent)
        box.setButtonSymbols(NumberBox.ButtonSymbols.NoButtons)
        box.setAlignment(Qt.AlignmentFlag.AlignRight)
        if isinstance(field, Whole):
            box.setDecimals(0)
        box.setRange(float(field.least), float(field.most))
        box.set_unit(field.unit)
        return box


def _ink(line: Line, column: int) -> QColor:
    theme = colours()
    if column == ITEM and line.kind == WEAPON:
        return theme.accent if line.weapon else theme.bad
    is_main = column in (ITEM, COST, MASS) or is_editable(line, column)
    return theme.text if is_main and line.quantity and column != REMOVE else theme.muted
