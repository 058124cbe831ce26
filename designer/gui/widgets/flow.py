"""Rows of controls beside a heading each, wrapped to the width."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from designer.gui.widgets.layouts import column, row
from designer.gui.widgets.text import label, label_for, no_shortcut
from designer.gui.widgets.theme import SMALL, font, scaled

WidgetGroup = Sequence[QWidget]
"""Widgets that stay on one line together if they can, such as a label and its box."""

_GAP, _LABEL_GAP, _ROW_GAP = 5, 8, 8
_NARROWEST_TEXT, _NARROWEST_LABELLED, _NARROWEST_CONTROLS, _WIDEST_HEADING = 130, 74, 250, 100


class Labelled(QWidget):
    """Controls under their label."""

    def __init__(self, text: str, *controls: QWidget) -> None:
        super().__init__()
        self.controls = controls
        title = label_for(controls[-1], text)
        title.setFont(font(SMALL))
        title.setContentsMargins(0, 0, _LABEL_GAP, 0)
        for control in controls:
            control.setMinimumWidth(max(control.minimumWidth(), scaled(_NARROWEST_LABELLED)))
        if _stretches(controls[-1]):
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            line = row(*controls, spacing=_GAP)
        else:
            line = row(*controls, None, spacing=_GAP)
        self.setLayout(column(title, line, spacing=1))


class _Row(NamedTuple):
    title: QLabel | None
    groups: list[WidgetGroup]


class FlowForm(QWidget):
    """Rows of controls, each beside its heading, or under it where the form is narrow, and wrapped to the width.

    Controls that expand share the rest of their line, and one of these inside another takes a whole line. It places
    its children itself, because a wrapping `QLayout` in Python is asked for its size many times a change.
    """

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[_Row] = []
        self._by_heading: dict[str, _Row] = {}
        self._sizes: dict[QWidget, QSize] = {}
        self._height = 0
        self._is_stale = False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)

    def add(self, heading: str, group: WidgetGroup) -> None:
        """To the row with that heading. With none, to the last row if that has none either."""
        if not heading and self._rows and self._rows[-1].title:
            self._by_heading.pop("", None)
        if heading not in self._by_heading:
            self._by_heading[heading] = _Row(self._title(heading) if heading else None, [])
            self._rows.append(self._by_heading[heading])
        self._by_heading[heading].groups.append(group)
        for widget in group:
            widget.setParent(self)
            widget.show()

    def remove(self, group: WidgetGroup) -> None:
        for _, groups in self._rows:
            if group in groups:
                groups.remove(group)

    def is_blank(self) -> bool:
        return not any(_visible(groups) for _, groups in self._rows)

    def rearrange(self) -> None:
        """Call after adding, removing, resizing, showing or hiding anything. Out of sight, it waits to be shown."""
        parent = self.parent()
        if isinstance(parent, FlowForm):
            parent.rearrange()
            return
        self._is_stale = bool(self._height) and not self.isVisible()
        if self._is_stale:
            return
        height = self._arrange(self.width())
        if height != self._height:
            self._height = height
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(scaled(300), self._height)

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(200), self._height)

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self.rearrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width() and not isinstance(self.parent(), FlowForm):
            self.rearrange()

    def _title(self, heading: str) -> QLabel:
        title = label(no_shortcut(heading), muted=True, wrap=True)
        title.setParent(self)
        return title

    def _arrange(self, width: int) -> int:
        """Places everything, and returns the height that it takes."""
        self._sizes.clear()
        margins = self.contentsMargins()
        rows = [_Row(title, _visible(groups)) for title, groups in self._rows]
        edge, right, top = margins.left(), width - margins.right(), margins.top()
        left = edge + self._heading_width(rows)
        beside = right - left >= scaled(_NARROWEST_CONTROLS)
        for title, groups in rows:
            if title:
                title.setVisible(bool(groups))
            if not groups:
                continue
            if title and not beside:
                title.setGeometry(edge, top, right - edge, title.heightForWidth(right - edge))
                top += title.height() + 2
            start = left if title and beside else edge
            lines = self._wrap(groups, right - start)
            for line in lines:
                top += self._place(line, start, right, top) + _GAP
            top += _ROW_GAP - _GAP
            if title:
                _attach(title, lines[0][0], start - edge - _GAP if beside else 0, edge)
        return max(top - _ROW_GAP, 0) + margins.bottom()

    def _heading_width(self, rows: list[_Row]) -> int:
        advance = self.fontMetrics().horizontalAdvance
        widest = max((advance(title.text()) for title, groups in rows if title and groups), default=0)
        return min(widest, scaled(_WIDEST_HEADING)) + _LABEL_GAP + 2 if widest else 0

    def _size(self, widget: QWidget) -> QSize:
        if widget not in self._sizes:
            size = widget.sizeHint().boundedTo(widget.maximumSize()).expandedTo(widget.minimumSize())
            control = widget.controls[-1] if isinstance(widget, Labelled) else widget
            if isinstance(control, QLineEdit | QPlainTextEdit):
                size.setWidth(scaled(_NARROWEST_TEXT))
            self._sizes[widget] = size
        return self._sizes[widget]

    def _width_of(self, widgets: WidgetGroup) -> int:
        return sum(self._size(widget).width() + _GAP for widget in widgets) - _GAP

    def _wrap(self, groups: list[WidgetGroup], room: int) -> list[list[WidgetGroup]]:
        pieces: list[WidgetGroup] = []
        for group in groups:
            pieces += [group] if self._width_of(group) <= room else [(widget,) for widget in group]
        lines: list[list[WidgetGroup]] = []
        used = room
        for group in pieces:
            whole_line = isinstance(group[0], FlowForm) or (isinstance(group[0], QLabel) and group[0].wordWrap())
            width = room if whole_line else self._width_of(group)
            used += _GAP + _lead(group) + width
            if used > room:
                lines.append([])
                used = width
            lines[-1].append(group)
        return lines

    def _place(self, line: list[WidgetGroup], left: int, right: int, top: int) -> int:
        first = line[0][0]
        if isinstance(first, FlowForm):
            first.setGeometry(left, top, right - left, first._arrange(right - left))
            return first.height()
        if isinstance(first, QLabel) and first.wordWrap():
            first.setGeometry(left, top, right - left, first.heightForWidth(right - left))
            return first.height()
        widgets = [widget for group in line for widget in group]
        spare = max(right - left - self._width_of(widgets) - sum(map(_lead, line[1:])), 0)
        stretchy = sum(self._size(widget).width() for widget in widgets if _stretches(widget))
        x = left - _lead(line[0])
        for group in line:
            x += _lead(group)
            for widget in group:
                width, height = self._size(widget).width(), self._size(widget).height()
                if _stretches(widget):
                    share = spare * width // stretchy
                    spare, stretchy, width = spare - share, stretchy - width, width + share
                width = min(width, right - x, widget.maximumWidth())
                widget.resize(width, widget.heightForWidth(width) if widget.hasHeightForWidth() else height)
                widget.move(x, widget.y())
                x += width + _GAP
        height = max(widget.height() for widget in widgets)
        # Beside a control under a label, the others line up with the control.
        at_foot = any(isinstance(widget, Labelled) for widget in widgets)
        for widget in widgets:
            slack = height - widget.height()
            widget.move(widget.x(), top + (slack if at_foot else slack // 2))
        return height


def _attach(title: QLabel, group: WidgetGroup, width: int, left: int) -> None:
    """Makes it the label of the row's first control and, given a width, puts it level with that."""
    first = group[-1] if isinstance(group[0], QLabel) else group[0]
    title.setBuddy(first)
    if not width:
        return
    top, height = first.y(), first.height()
    if isinstance(first, Labelled):
        height = first.controls[-1].sizeHint().height()
        top += first.height() - height
    elif height > scaled(44):
        height = scaled(30)
    needed = max(title.heightForWidth(width), height)
    title.setGeometry(left, max(top - (needed - height) // 2, 0), width, needed)


def _visible(groups: list[WidgetGroup]) -> list[WidgetGroup]:
    shown = [list(filter(_takes_room, group)) for group in groups]
    return [group for group in shown if group]


def _takes_room(widget: QWidget) -> bool:
    if isinstance(widget, FlowForm) and widget.is_blank():
        widget.resize(0, 0)
        return False
    return not widget.isHidden()


def _stretches(widget: QWidget) -> bool:
    return widget.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Expanding


def _lead(group: WidgetGroup) -> int:
    """Extra room before a labelled control, so that its label is not read with its neighbour."""
    return _LABEL_GAP if len(group) > 1 else 0
