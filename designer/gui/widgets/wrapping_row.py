"""The one layout that wraps, which Qt lacks, and a row of controls that uses it."""

import math
from collections.abc import Sequence
from itertools import batched

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLayout, QLayoutItem, QWidget

from designer.gui.widgets.layouts import Item, row

WidgetGroup = Sequence[QWidget]
"""Widgets that stay on one line together, such as a label and its box."""

_GAP = 5
_Line = list[tuple[QLayoutItem, int]]
"""Groups, each with the width that it wants."""


class WrappingLayout(QLayout):
    """Sets groups side by side, and starts another line when one is full. Those that expand share what is spare.

    With no `gap` they form a bar: its lines are about equally full, and its cells equally wide if each then has room.
    If `tight`, groups shrink to their least width before they wrap. They are centred on their line, unless `by_feet`.
    """

    def __init__(self, parent: QWidget, gap: int = _GAP, tight: bool = False) -> None:
        super().__init__(parent)
        self._gap, self._tight = gap, tight
        self.by_feet, self.least_width = False, 0
        self._groups: list[QLayoutItem] = []
        self._alone: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)

    def add(self, *items: Item, alone: bool = False) -> None:
        """Adds a group, which takes a whole line if it is `alone`."""
        for emptied in [each for each in self._groups if isinstance(each, QHBoxLayout) and not each.count()]:
            self._groups.remove(emptied)
            emptied.deleteLater()
        group = row(*items, spacing=self._gap)
        if isinstance(items[0], QLabel) and len(items) > 1:
            # Or the next label would seem to belong to this box.
            group.setContentsMargins(0, 0, self._gap, 0)
        self.addChildLayout(group)
        self.addItem(group)
        if alone:
            self._alone.append(group)

    def addItem(self, item: QLayoutItem) -> None:
        self._groups.append(item)
        self.invalidate()

    def count(self) -> int:
        return len(self._groups)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._groups[index] if index < len(self._groups) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._groups.pop(index) if index < len(self._groups) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def sizeHint(self) -> QSize:
        sizes = [group.sizeHint() for group in self._groups]
        return QSize(sum(size.width() for size in sizes), max((size.height() for size in sizes), default=0))

    def minimumSize(self) -> QSize:
        return QSize(self.least_width, self.sizeHint().height())

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max(sum(_height(line) + self._gap for line in self._lines(width)) - self._gap, 0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        top = rect.top()
        for line in self._lines(rect.width()):
            left, line_height = rect.left(), _height(line)
            for group, width in line:
                height = _height([(group, width)])
                drop = line_height - height if self.by_feet else (line_height - height) // 2
                group.setGeometry(QRect(left, top + drop, width, height))
                left += width + self._gap
            top += line_height + self._gap

    def _lines(self, room: int) -> list[_Line]:
        wanted = [(group, self._wanted(group, room)) for group in self._groups if group.sizeHint().height()]
        lines = self._wrapped(wanted, room)
        if len(lines) > 1 and not self._gap:
            even = [list(line) for line in batched(wanted, math.ceil(len(wanted) / len(lines)), strict=False)]
            if all(sum(width for _, width in line) <= room for line in even):
                lines = even
        return [self._filled(line, room) for line in lines]

    def _wanted(self, group: QLayoutItem, room: int) -> int:
        size = group.minimumSize() if self._tight else group.sizeHint()
        return room if group in self._alone else min(size.width(), room)

    def _wrapped(self, wanted: _Line, room: int) -> list[_Line]:
        lines: list[_Line] = []
        used = 0
        for group, width in wanted:
            used += self._gap + width
            if used > room or not lines:
                lines.append([])
                used = width
            lines[-1].append((group, width))
        return lines

    def _filled(self, line: _Line, room: int) -> _Line:
        if not self._gap and all(width * len(line) <= room for _, width in line):
            line = [(group, 1) for group, _ in line]
        spare = room + self._gap - sum(width + self._gap for _, width in line)
        shares = [width if group.expandingDirections() & Qt.Orientation.Horizontal else 0 for group, width in line]
        filled = []
        for place, (group, width) in enumerate(line):
            extra = spare * shares[place] // max(sum(shares[place:]), 1)
            filled.append((group, width + extra))
            spare -= extra
        return filled


def _height(line: _Line) -> int:
    return max(
        each.heightForWidth(width) if each.hasHeightForWidth() else each.sizeHint().height() for each, width in line
    )


class WrappingRow(QWidget):
    """Groups of widgets that wrap to the width. With `spread`, the last group goes to the right."""

    def __init__(self, *groups: WidgetGroup, spread: bool = False) -> None:
        super().__init__()
        self.lines = WrappingLayout(self, tight=spread)
        for group in groups:
            self.add(*((None, *group) if spread and group is groups[-1] else group))

    def add(self, *group: QWidget | None, alone: bool = False) -> None:
        self.lines.add(*group, alone=alone)
