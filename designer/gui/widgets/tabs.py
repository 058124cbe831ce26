"""Tabs drawn as words with a line under the current one."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar

from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import colours, font


class Tabs(QTabBar):
    """A tab bar with no pages of its own. `name` is its object name."""

    def __init__(self, name: str, accessible: str, *titles: str) -> None:
        super().__init__(drawBase=False, expanding=False, usesScrollButtons=False)
        describe(self, name, accessible)
        for title in titles:
            self.addTab(title)

    def tabSizeHint(self, index: int) -> QSize:
        metrics = QFontMetrics(font(bold=True))
        return QSize(metrics.horizontalAdvance(self.tabText(index)) + 20, metrics.height() + 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, painter = colours(), QPainter(self)
        for index in range(self.count()):
            rect, current = self.tabRect(index), index == self.currentIndex()
            if current:
                if self.hasFocus():
                    painter.fillRect(rect, theme.tint)
                painter.fillRect(rect.left() + 6, rect.bottom() - 1, rect.width() - 12, 2, theme.accent)
            painter.setFont(font(bold=current))
            painter.setPen(theme.text if current else theme.muted)
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self.tabText(index))
