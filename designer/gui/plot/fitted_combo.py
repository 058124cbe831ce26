"""A drop-down list for the middle of a sentence."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtWidgets import QComboBox

from designer.gui.widgets.input_filter import filter_input
from designer.gui.widgets.theme import scaled

_WIDEST_TEXT, _ARROW = 190, 32


class FittedCombo(QComboBox):
    """As wide as the item that is picked, rather than as the longest."""

    def __init__(self) -> None:
        super().__init__(maxVisibleItems=30)
        self._offered: Mapping[str, str] = {}
        filter_input(self)
        self.currentTextChanged.connect(self.updateGeometry)

    def offer(self, options: Mapping[str, str], picked: object) -> None:
        """Sends no signal. If `picked` is not among their keys, the first is."""
        if list(options.items()) == list(self._offered.items()) and picked == self.currentData():
            return
        self._offered = options
        with QSignalBlocker(self):
            self.clear()
            for key, text in options.items():
                self.addItem(text, key)
            self.setCurrentIndex(max(self.findData(picked), 0))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        text_width = min(self.fontMetrics().horizontalAdvance(self.currentText()), scaled(_WIDEST_TEXT))
        return QSize(text_width + scaled(_ARROW), super().sizeHint().height())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + scaled(_ARROW), self.window().width()))
        super().showPopup()
