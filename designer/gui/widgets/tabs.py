"""Tabs drawn as words with a line under the current one."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QTabBar

from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import colours, font, scaled


class Tabs(QTabBar):
    """A tab bar with no pages of its own. Short of room, its tabs close up. `name` is its object name."""

    def __init__(self, name: str, accessible: str, *titles: str) -> None:
        super().__init__(drawBase=False, expanding=False, usesScrollButtons=False)
        describe(self, name, accessible)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        for title in titles:
            self.addTab(title)

    def tabSizeHint(self, index: int) -> QSize:
        return self.minimumTabSizeHint(index) + QSize(scaled(10), 0)

    def minimumTabSizeHint(self, index: int) -> QSize:
        metrics = QFontMetrics(font(bold=True))
        return QSize(metrics.horizontalAdvance(self.tabText(index)) + 4, metrics.height() + 14)

    def minimumSizeHint(self) -> QSize:
        sizes = [self.minimumTabSizeHint(index) for index in self._visible_tabs()]
        return QSize(sum(size.width() for size in sizes), self.sizeHint().height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Leaves the wheel to scroll the form that the tabs are in."""
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, painter = colours(), QPainter(self)
        for index in self._visible_tabs():
            rect, current = self.tabRect(index), index == self.currentIndex()
            if current and self.hasFocus():
                painter.fillRect(rect, theme.tint)
            painter.setFont(font(bold=current))
            painter.setPen(theme.text if current else theme.muted)
            drawn = painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self.tabText(index))
            if current:
                painter.fillRect(drawn.left(), rect.bottom() - 1, drawn.width(), 2, theme.accent)

    def _visible_tabs(self) -> list[int]:
        return [index for index in range(self.count()) if self.isTabVisible(index)]
