"""A row of controls that goes on to another line when it is too long."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from designer.gui.widgets.height import fix_height
from designer.gui.widgets.theme import scaled

_GAP = 5
_Line = list[tuple[QWidget, QSize]]


class WrappingRow(QWidget):
    """Groups of widgets, each of which stays on one line. With `spread`, the last group goes to the right.

    It places its children itself, because Qt has no layout that wraps.
    """

    def __init__(self, *groups: Sequence[QWidget], spread: bool = False) -> None:
        super().__init__()
        self._groups: list[Sequence[QWidget]] = []
        self._spread = spread
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for group in groups:
            self.add(*group)

    def add(self, *group: QWidget) -> None:
        self._groups.append(group)
        for widget in group:
            widget.setParent(self)
            widget.show()

    def remove(self, *group: QWidget) -> None:
        self._groups.remove(group)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self._arrange()
        return super().event(event)

    def _arrange(self) -> None:
        lines = self._lines()
        top = 0
        for line in lines:
            height = max(size.height() for _, size in line)
            x = 0
            for place, (widget, size) in enumerate(line):
                if self._spread and widget in self._groups[-1]:
                    x = max(x, self.width() - _width(line[place:]))
                widget.setGeometry(x, top + (height - size.height()) // 2, size.width(), size.height())
                x += size.width() + scaled(_GAP)
            top += height + scaled(_GAP)
        fix_height(self, max(top - scaled(_GAP), 0))

    def _lines(self) -> list[_Line]:
        lines: list[_Line] = []
        for group in self._groups:
            shown = [(widget, self._size(widget)) for widget in group if not widget.isHidden()]
            if lines and _width(lines[-1] + shown) <= self.width():
                lines[-1] += shown
            elif shown:
                lines.append(shown)
        return self._closed_up(lines) if self._spread and len(lines) == 2 else lines

    def _closed_up(self, lines: list[_Line]) -> list[_Line]:
        """One line, if the first widget can give up enough of its width."""
        (first, size), *rest = *lines[0], *lines[1]
        room = self.width() - _width(rest) - scaled(_GAP)
        least = first.minimumSizeHint()
        return [[(first, QSize(room, size.height())), *rest]] if least.isValid() and room >= least.width() else lines

    def _size(self, widget: QWidget) -> QSize:
        size = widget.sizeHint().boundedTo(widget.maximumSize()).expandedTo(widget.minimumSize())
        return QSize(min(size.width(), self.width()), size.height())


def _width(line: _Line) -> int:
    return sum(size.width() + scaled(_GAP) for _, size in line) - scaled(_GAP)
