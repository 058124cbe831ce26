"""Small print that never changes the layout."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from designer.gui.widgets.text import no_shortcut, tooltip
from designer.gui.widgets.theme import SMALL, font

_LOST_TO_WRAPPING = 11


class Caption(QLabel):
    """A muted label, `lines` high, whose text ends in an ellipsis if need be; all of it is then in the tooltip.

    With no `lines`, it is one line in whatever height it is given.
    """

    def __init__(self, lines: int = 1, parent: QWidget | None = None) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText, wordWrap=lines > 1)
        self.full_text = ""
        self._lines = max(lines, 1)
        self.setFont(font(SMALL))
        self.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if lines:
            self.setAlignment(Qt.AlignmentFlag.AlignTop)
            self.setFixedHeight(self.fontMetrics().lineSpacing() * lines + 1)

    def set_text(self, text: str) -> None:
        if text != self.full_text:
            self.full_text = text
            self.setAccessibleName(text)
            self._elide()

    def setBuddy(self, buddy: QWidget | None) -> None:
        if buddy and buddy is not self.buddy():
            super().setBuddy(buddy)
            self._elide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.full_text:
            self._elide()

    def _elide(self) -> None:
        metrics = self.fontMetrics()
        lost = metrics.averageCharWidth() * _LOST_TO_WRAPPING * (self._lines - 1)
        shown = metrics.elidedText(self.full_text, Qt.TextElideMode.ElideRight, self.width() * self._lines - lost)
        self.setText(no_shortcut(shown) if self.buddy() else shown)
        self.setToolTip(tooltip(self.full_text) if shown != self.full_text or self._lines > 1 else "")
