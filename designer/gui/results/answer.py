"""The sentences under the table of rolls."""

import math
import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from designer.gui.widgets.height import fix_height
from designer.gui.widgets.theme import text_width

_FEWEST_LINES = 2
_TAG = re.compile("<[^>]*>")


class Answer(QWidget):
    """Rich text that is as tall as its lines.

    The label is in no layout, through which each new sentence would have the whole pane laid out again.
    """

    def __init__(self) -> None:
        super().__init__()
        self._label = QLabel(self, textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._label.setObjectName("answer")
        self._label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._least_height = math.ceil(QFontMetricsF(self.font()).lineSpacing()) * _FEWEST_LINES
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
        height = self._least_height
        if self._may_wrap():
            height = max(self._label.heightForWidth(self.width()), height)
        self._label.resize(self.width(), height)
        fix_height(self, height)

    def _may_wrap(self) -> bool:
        """Asked for its height, Qt lays the text out twice more."""
        lines = self._label.text().split("<br>")
        widths = [text_width(_TAG.sub("", line), bold="<b>" in line) for line in lines]
        return len(lines) > _FEWEST_LINES or max(widths) >= self.width()
