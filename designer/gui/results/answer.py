"""The sentences under the table of rolls."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from designer.gui.widgets.height import fix_height

_FEWEST_LINES = 2


class Answer(QWidget):
    """Rich text that is as tall as its lines.

    The label is in no layout, through which each new sentence would have the whole pane laid out again.
    """

    def __init__(self) -> None:
        super().__init__()
        self._label = QLabel(self, textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._label.setObjectName("answer")
        self._label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._least_height = self.fontMetrics().lineSpacing() * _FEWEST_LINES
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(self._least_height)

    def set_text(self, text: str) -> None:
        if text != self._label.text():
            self._label.setText(text)
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit()

    def _fit(self) -> None:
        height = max(self._label.heightForWidth(self.width()), self._least_height)
        self._label.resize(self.width(), height)
        fix_height(self, height)
