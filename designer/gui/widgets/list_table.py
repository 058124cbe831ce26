"""The look that the library's table and a loadout's share."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from designer.gui.widgets.layouts import flatten_headings, plain_scrolling


class ListTable(QTableView):
    """A table of whole rows under flat headings. `heading_padding` is a style sheet for those."""

    def __init__(self, heading_padding: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._heading_padding = heading_padding
        plain_scrolling(self)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        flatten_headings(self.horizontalHeader(), heading_padding)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            flatten_headings(self.horizontalHeader(), self._heading_padding)

    def _size_columns(self) -> None:
        """Shares the table's width among its columns, whenever that changes."""
