"""The sentences under the table of rolls."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from designer.gui.widgets.height import fix_height
from designer.gui.widgets.text import label, set_ink
from designer.gui.widgets.theme import colours

_FEWEST_LINES = 2


class Answer(QWidget):
    """What to roll, what it takes to drop the target, and any caution, one under another.

    Only the first is rich text, which is slow to lay out. The labels are in no layout, through which each new sentence
    would have the whole pane laid out again.
    """

    def __init__(self) -> None:
        super().__init__()
        roll = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._labels = roll, label(wrap=True), label(wrap=True)
        for each, name in zip(self._labels, ("answer", "answer-drop", "answer-caution"), strict=True):
            each.setParent(self)
            each.setObjectName(name)
            each.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._heights = dict.fromkeys(self._labels, 0)
        self._least_height = self.fontMetrics().lineSpacing() * _FEWEST_LINES
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(self._least_height)

    def set_texts(self, roll: str, drop: str = "", caution: str = "") -> None:
        if caution:
            set_ink(self._labels[-1], colours().caution)
        for each, text in zip(self._labels, (roll, drop, caution), strict=True):
            if text != each.text():
                each.setText(text)
                self._measure(each)
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            for each in self._labels:
                self._measure(each)
            self._place()

    def _measure(self, sentence: QLabel) -> None:
        self._heights[sentence] = sentence.heightForWidth(self.width()) if sentence.text() else 0

    def _place(self) -> None:
        top = 0
        for each, height in self._heights.items():
            each.setGeometry(0, top, self.width(), height)
            top += height
        fix_height(self, max(top, self._least_height))
