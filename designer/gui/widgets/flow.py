"""Rows of controls under a heading each, wrapped to the width."""

from collections.abc import Sequence
from itertools import chain

from PySide6.QtCore import QSize
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from designer.gui.widgets.caption import Caption
from designer.gui.widgets.theme import SMALL, colours, font

WidgetGroup = Sequence[QWidget]
"""Widgets that stay on one line together, such as a label and its box."""

_GAP, _LABEL_GAP, _ROW_GAP = 4, 8, 7
_NARROWEST_TEXT, _INDENT = 130, 10
_WIDEST_HEADING = 15


class FlowForm(QWidget):
    """Rows of controls, each beside its heading and wrapped to the width.

    A text box takes the rest of its line, and one of these inside another takes a whole line. It places its children
    itself, because a wrapping `QLayout` in Python is asked for its size many times a change.
    """

    def __init__(self) -> None:
        super().__init__()
        self._rows: dict[str, list[WidgetGroup]] = {}
        self._headings: dict[str, Caption] = {}
        self._sizes: dict[QWidget, QSize] = {}
        self._height, self._ruled = 0, False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)

    def add(self, heading: str, group: WidgetGroup) -> None:
        if heading and heading not in self._headings:
            title = self._headings[heading] = Caption(lines=0, parent=self)
            title.setFont(font(SMALL, bold=True))
            title.set_text(heading)
        self._rows.setdefault(heading, []).append(group)
        for widget in group:
            widget.setParent(self)
            widget.show()

    def remove(self, group: WidgetGroup) -> None:
        for groups in self._rows.values():
            if group in groups:
                groups.remove(group)
        for widget in group:
            self._sizes.pop(widget, None)

    def set_apart(self) -> None:
        """With a rule down its left side, for a form inside another."""
        self._ruled = True
        self.setContentsMargins(_INDENT, 0, 0, 0)

    def in_order(self) -> list[QWidget]:
        groups = chain.from_iterable(self._rows.values())
        return list(chain.from_iterable(groups))

    def rearrange(self) -> None:
        """Call after adding, removing, showing or hiding anything."""
        parent = self.parent()
        if isinstance(parent, FlowForm):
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
        """Places everything, and returns the height that it takes."""
        margins = self.contentsMargins()
        rows = {heading: _visible(groups) for heading, groups in self._rows.items()}
        left = margins.left() + self._heading_width([heading for heading, groups in rows.items() if groups])
        right, top = width - margins.right(), margins.top()
        for heading, groups in rows.items():
            title = self._headings.get(heading)
            if title:
                title.setVisible(bool(groups))
            lines = self._wrap(groups, left, right)
            for line in lines:
                height = self._place(line, left, right, top)
                if title and line is lines[0]:
                    # Level with a line of buttons, but at the top of a tall box.
                    letters = self.fontMetrics().height()
                    level = height if height < 3 * letters else letters + 10
                    title.setGeometry(margins.left(), top, left - margins.left() - _GAP, level)
                    title.setBuddy(line[0][-1] if isinstance(line[0][0], QLabel) else line[0][0])
                top += height + (_ROW_GAP if line is lines[-1] else _GAP)
        return max(top - _ROW_GAP, 0) + margins.bottom()

    def _heading_width(self, headings: list[str]) -> int:
        advance = QFontMetrics(font(SMALL, bold=True)).horizontalAdvance
        widest = max(map(advance, headings), default=0)
        return min(widest, advance("0") * _WIDEST_HEADING) + _LABEL_GAP if widest else 0

    def _size(self, widget: QWidget) -> QSize:
        if widget not in self._sizes:
            size = widget.sizeHint().boundedTo(widget.maximumSize()).expandedTo(widget.minimumSize())
            self._sizes[widget] = QSize(_NARROWEST_TEXT, size.height()) if _stretches(widget) else size
        return self._sizes[widget]

    def _width_of(self, widgets: WidgetGroup) -> int:
        return sum(self._size(widget).width() + _GAP for widget in widgets) - _GAP

    def _wrap(self, groups: list[WidgetGroup], left: int, right: int) -> list[list[WidgetGroup]]:
        lines: list[list[WidgetGroup]] = []
        x = right
        for group in groups:
            whole_line = isinstance(group[0], FlowForm)
            width = right - left if whole_line else self._width_of(group)
            if not lines or x + _lead(group) + width > right:
                lines.append([])
                x = left - _lead(group)
            lines[-1].append(group)
            x += _lead(group) + width + _GAP
        return lines

    def _place(self, line: list[WidgetGroup], left: int, right: int, top: int) -> int:
        inner = line[0][0]
        if isinstance(inner, FlowForm):
            # Out in the margin, because it may have headings of its own to make room for.
            left = self.contentsMargins().left()
            inner.setGeometry(left, top, right - left, inner._arrange(right - left))
            return inner.height()
        widgets = [widget for group in line for widget in group]
        height = max(self._size(widget).height() for widget in widgets)
        used = self._width_of(widgets) + sum(map(_lead, line[1:]))
        spare = max(right - left - used, 0) // max(sum(map(_stretches, widgets)), 1)
        x = left - _lead(line[0])
        for group in line:
            x += _lead(group)
            for widget in group:
                size = self._size(widget)
                width = min(size.width() + spare if _stretches(widget) else size.width(), right - x)
                widget.setGeometry(x, top + (height - size.height()) // 2, width, size.height())
                x += width + _GAP
        return height

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._ruled:
            QPainter(self).fillRect(0, 0, 2, self.height(), colours().accent)


def _visible(groups: list[WidgetGroup]) -> list[WidgetGroup]:
    shown = [list(filter(_takes_room, group)) for group in groups]
    return [group for group in shown if group]


def _takes_room(widget: QWidget) -> bool:
    if isinstance(widget, FlowForm) and not any(map(_takes_room, widget.in_order())):
        widget.resize(0, 0)
        return False
    return not widget.isHidden()


def _stretches(widget: QWidget) -> bool:
    return isinstance(widget, QLineEdit | QPlainTextEdit)


def _lead(group: WidgetGroup) -> int:
    """Extra room before a labelled control, so that its label is not read with its neighbour."""
    return _LABEL_GAP if len(group) > 1 else 0
