"""Small print that never changes the layout."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from designer.gui.widgets.text import tooltip
from designer.gui.widgets.theme import SMALL, font


class Caption(QLabel):
    """One muted line, whose text ends in an ellipsis if need be; all of it is then in the tooltip."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.full_text = ""
        self.setFont(font(SMALL))
        self.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(self.fontMetrics().lineSpacing() + 1)

    def set_text(self, text: str) -> None:
        self.full_text = text
        self.setAccessibleName(text)
        shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width())
        self.setText(shown)
        self.setToolTip(tooltip(text) if shown != text else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_text(self.full_text)
