"""Rows of controls under a heading each, wrapped to the width."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from designer.gui.widgets.theme import SMALL, colours, font

WidgetGroup = Sequence[QWidget]
"""Widgets that stay on one line together, such as a label and its box."""

_GAP, _LABEL_GAP, _ROW_GAP = 4, 8, 7
_NARROWEST_TEXT, _INDENT = 130, 10


class FlowForm(QWidget):
    """Places its children itself: a wrapping `QLayout` in Python is asked for its size many times a change.

    A text box takes the rest of its line, and a `FlowForm` inside another takes a whole line.
    """

    def __init__(self) -> None:
        super().__init__()
        self._rows: dict[str, list[WidgetGroup]] = {}
        self._headings: list[tuple[QRect, str]] = []
        self._sizes: dict[QWidget, QSize] = {}
        self._height, self._ruled = 0, False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)

    def add(self, heading: str, unit: WidgetGroup) -> None:
        self._rows.setdefault(heading, []).append(unit)
        for widget in unit:
            widget.setParent(self)
            widget.show()

    def remove(self, unit: WidgetGroup) -> None:
        for units in self._rows.values():
            if unit in units:
                units.remove(unit)
        for widget in unit:
            self._sizes.pop(widget, None)

    def set_apart(self) -> None:
        """With a rule down its left side, for a form inside another."""
        self._ruled = True
        self.setContentsMargins(_INDENT, 0, 0, 0)

    def in_order(self) -> list[QWidget]:
        return [widget for units in self._rows.values() for unit in units for widget in unit]

    def rearrange(self) -> None:
        """Call after adding, removing, showing or hiding anything."""
        if isinstance(parent := self.parent(), FlowForm):
            parent.rearrange()
        else:
            self._fit()

    def sizeHint(self) -> QSize:
        return QSize(300, self._height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width() and not isinstance(self.parent(), FlowForm):
            self._fit()

    def _fit(self) -> None:
        height = self._arrange(self.width())
        if height != self._height:
            self._height = height
            self.updateGeometry()

    def _arrange(self, width: int) -> int:
        margins = self.contentsMargins()
        metrics = QFontMetrics(font(SMALL, bold=True))
        rows = {name: [unit for unit in units if _takes_room(unit[-1])] for name, units in self._rows.items()}
        widest = max([metrics.horizontalAdvance(name) for name, units in rows.items() if units], default=0)
        left, right = margins.left() + (min(widest, 110) + _LABEL_GAP if widest else 0), width - margins.right()
        headings, top = [], margins.top()
        for name, units in rows.items():
            lines = self._wrap(units, left, right)
            for line in lines:
                height = self._place(line, left, right, top)
                if line is lines[0]:
                    first = min(height, 34 if height <= 40 else 24)
                    headings.append((QRect(margins.left(), top, left - margins.left() - _GAP, first), name))
                top += height + (_ROW_GAP if line is lines[-1] else _GAP)
        if headings != self._headings:
            self._headings = headings
            self.update(0, 0, left, max(top, self.height()))
        return max(top - _ROW_GAP, 0) + margins.bottom()

    def _size(self, widget: QWidget) -> QSize:
        if widget not in self._sizes:
            size = widget.sizeHint().boundedTo(widget.maximumSize()).expandedTo(widget.minimumSize())
            self._sizes[widget] = QSize(_NARROWEST_TEXT, size.height()) if _stretches(widget) else size
        return self._sizes[widget]

    def _wrap(self, units: list[WidgetGroup], left: int, right: int) -> list[list[WidgetGroup]]:
        lines: list[list[WidgetGroup]] = []
        x = right
        for unit in units:
            whole_line = isinstance(unit[0], FlowForm)
            width = right - left if whole_line else sum(self._size(widget).width() + _GAP for widget in unit) - _GAP
            if not lines or x + _lead(unit) + width > right:
                lines.append([])
                x = left - _lead(unit)
            lines[-1].append(unit)
            x += _lead(unit) + width + _GAP
        return lines

    def _place(self, line: list[WidgetGroup], left: int, right: int, top: int) -> int:
        if isinstance(inner := line[0][0], FlowForm):
            # Out in the margin, because it may have headings of its own to make room for.
            left = self.contentsMargins().left()
            inner.setGeometry(left, top, right - left, inner._arrange(right - left))
            return inner.height()
        widgets = [widget for unit in line for widget in unit]
        height = max(self._size(widget).height() for widget in widgets)
        used = sum(self._size(widget).width() + _GAP for widget in widgets) - _GAP + sum(map(_lead, line[1:]))
        spare = max(right - left - used, 0) // max(sum(map(_stretches, widgets)), 1)
        x = left - _lead(line[0])
        for unit in line:
            x += _lead(unit)
            for widget in unit:
                size = self._size(widget)
                width = min(size.width() + spare * _stretches(widget), right - x)
                widget.setGeometry(x, top + (height - size.height()) // 2, width, size.height())
                x += width + _GAP
        return height

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._ruled:
            QPainter(self).fillRect(0, 0, 2, self.height(), colours().accent)
        if headings := [(rect, name) for rect, name in self._headings if rect.intersects(event.rect())]:
            painter = QPainter(self)
            painter.setFont(font(SMALL, bold=True))
            painter.setPen(colours().muted)
            for rect, name in headings:
                text = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, rect.width())
                painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, text)


def _takes_room(widget: QWidget) -> bool:
    if isinstance(widget, FlowForm) and not any(map(_takes_room, widget.in_order())):
        widget.resize(0, 0)
        return False
    return not widget.isHidden()


def _stretches(widget: QWidget) -> bool:
    return isinstance(widget, QLineEdit | QPlainTextEdit)


def _lead(unit: WidgetGroup) -> int:
    """Extra room before a labelled control, so that its label is not read with its neighbour."""
    return _LABEL_GAP if len(unit) > 1 else 0
