"""The table of compared figures."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy

from designer.gui.widgets.figure_table import FigureTable
from designer.gui.widgets.layouts import plain_scrolling
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import scaled

_NO_LIMIT = 2**24 - 1  # Qt's QWIDGETSIZE_MAX, which PySide lacks.


class CompareTable(FigureTable):
    """Takes the height that it is given, and scrolls its rows under the weapons' names."""

    def __init__(self) -> None:
        super().__init__()
        describe(self, "comparison", "Comparison")
        plain_scrolling(self)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMaximumHeight(_NO_LIMIT)
        self.setMinimumHeight(scaled(90))

    def sizeHint(self) -> QSize:
        """Beside wrapped text, a layout takes this for the least height."""
        return self.minimumSize()

    def _set_height(self, height: int, scrolls: bool) -> None:
        policy = Qt.ScrollBarPolicy.ScrollBarAlwaysOn if scrolls else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        self.setHorizontalScrollBarPolicy(policy)
