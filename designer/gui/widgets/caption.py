"""Small print that never changes the layout."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from designer.gui.widgets.text import tooltip
from designer.gui.widgets.theme import SMALL, colours, font


class Caption(QWidget):
    """What does not fit its lines ends in an ellipsis, and all of it is in the tooltip."""

    def __init__(self, lines: int = 1) -> None:
        super().__init__()
        self.text = ""
        self._lines = lines
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(QFontMetrics(font(SMALL)).lineSpacing() * lines + 1)

    def set_text(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.setToolTip(tooltip(text))
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setFont(font(SMALL))
        painter.setPen(colours().muted)
        # Wrapping wastes the end of each line but the last.
        room = self.width() * self._lines - 70 * (self._lines - 1)
        text = painter.fontMetrics().elidedText(self.text, Qt.TextElideMode.ElideRight, room)
        painter.drawText(self.rect(), Qt.TextFlag.TextWordWrap, text)
