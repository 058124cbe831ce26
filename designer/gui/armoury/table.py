"""The view of the weapons, as a list or a table."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from designer.gui.armoury.delegate import RowDelegate, heading_height, row_height
from designer.gui.armoury.model import ArmouryModel, Index
from designer.gui.armoury.sections import Heading
from designer.gui.state.session import Session
from designer.gui.widgets.layouts import plain_scrolling
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import colours, scaled
from designer.storage.documents import WeaponDocument

_NAME_WIDTH = 150
_TAGS_WIDTH = 60
_ROWS_MEASURED = 40
_FLAT_HEADINGS = """
QHeaderView::section {{ color: {ink}; background: {paper}; padding: 5px 0 5px 4px }}
QHeaderView::section {{ border: none; border-bottom: 1px solid {edge} }}
QHeaderView::section:first {{ padding-left: 12px }}
"""


class WeaponTable(QTableView):
    """The armoury's view. Its current row is the session's weapon, and its selection survives a rearrangement."""

    def __init__(self, session: Session, model: ArmouryModel) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._session = session
        self._model = model
        self._syncing = False
        self._selected_before_reset: list[WeaponDocument] = []
        self._shown: WeaponDocument | None = None
        describe(self, "armoury", "Weapons")
        plain_scrolling(self)
        self.setModel(model)
        self.setItemDelegate(RowDelegate(model, self))
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self._set_up_headers()
        self.clicked.connect(self._toggle_heading)
        model.modelAboutToBeReset.connect(self._save_selection)
        model.modelReset.connect(self._restore_selection)
        session.changed.connect(self._follow_session)
        self._size_rows()
        self._follow_session()

    def _set_up_headers(self) -> None:
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.hide()
        # With the view's own selection, each repaint of the header would ask about every selected row.
        header.setSelectionModel(QItemSelectionModel(self._model, header))
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft)
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        self._style_headings()
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)

    def selected(self) -> list[WeaponDocument]:
        """The usable weapons selected, in the list's order. With no weapon's row selected, the current one."""
        numbers: set[int] = set()
        for span in self.selectionModel().selection().toList():
            numbers.update(range(span.top(), span.bottom() + 1))
        rows = [self._model.rows[number] for number in sorted(numbers)]
        weapons = [row for row in rows if isinstance(row, WeaponDocument)] or [self._session.current]
        return [weapon for weapon in weapons if weapon.design]

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if self._syncing or not current.isValid():
            return
        row = self._model.rows[current.row()]
        if isinstance(row, WeaponDocument):
            self._syncing = True
            self._session.select(row)
            self._syncing = False
            if row.fault:
                self._session.notices.post("files", f"This cannot be used, and is left as it is:\n{row.fault}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return) and self.currentIndex().isValid():
            self._toggle_heading(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._style_headings()

    def _style_headings(self) -> None:
        """A style sheet does not follow the palette."""
        theme = colours()
        style = _FLAT_HEADINGS.format(ink=theme.muted.name(), paper=theme.panel.name(), edge=theme.border.name())
        self.horizontalHeader().setStyleSheet(style)

    def _follow_session(self) -> None:
        current = self._session.current
        if current is self._shown:
            return
        self._shown = current
        if not self._syncing:
            self._select([current])

    def _toggle_heading(self, index: QModelIndex) -> None:
        number = index.row()
        row = self._model.rows[number]
        if isinstance(row, Heading):
            scrolled = self.verticalScrollBar().value()
            self._model.toggle_section(row.key)
            self._move_cursor(number)
            self.verticalScrollBar().setValue(scrolled)

    def _save_selection(self) -> None:
        self._selected_before_reset = self.selected()

    def _restore_selection(self) -> None:
        current = self._session.current
        self._size_rows()
        self.updateGeometries()  # Scrolling to the current row needs the new length of the list.
        self._select(self._selected_before_reset if current in self._selected_before_reset else [current])
        self._size_columns()

    def _select(self, weapons: list[WeaponDocument]) -> None:
        model = self._model
        numbers = sorted(model.row_numbers[weapon] for weapon in weapons if weapon in model.row_numbers)
        selection = QItemSelection()
        for first, last in _runs(numbers):
            selection.select(model.index(first, 0), model.index(last, model.columnCount() - 1))
        if self._session.current in model.row_numbers:
            self._move_cursor(model.row_numbers[self._session.current])
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _move_cursor(self, number: int) -> None:
        """Without changing the selection or the session's weapon."""
        was_syncing = self._syncing
        self._syncing = True
        self.selectionModel().setCurrentIndex(self._model.index(number, 0), QItemSelectionModel.SelectionFlag.NoUpdate)
        self._syncing = was_syncing

    def _size_rows(self) -> None:
        header = self.verticalHeader()
        header.setDefaultSectionSize(heading_height())  # Only a change of default resets the sizes given before.
        header.setDefaultSectionSize(row_height(with_summary=not self._model.shows_figures))
        for number, row in enumerate(self._model.rows):
            if isinstance(row, Heading):
                header.resizeSection(number, heading_height())

    def _size_columns(self) -> None:
        """Figures get the room that they need, and the name and the tags share the rest."""
        model = self._model
        self.horizontalHeader().setVisible(model.shows_figures)
        if not model.shows_figures:
            self.setColumnWidth(0, 0)  # The last column stretches.
            return
        widths = [self._width_of(column) for column in range(1, model.columnCount() - 1)]
        spare = max(self.viewport().width() - sum(widths) - scaled(_NAME_WIDTH + _TAGS_WIDTH), 0)
        widths = [scaled(_NAME_WIDTH) + spare // 2, *widths, scaled(_TAGS_WIDTH)]
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)

    def _width_of(self, column: int) -> int:
        """Judged by the first rows and the last, which hold the presets."""
        rows, metrics = self._model.rows, self.fontMetrics()
        texts = [self._model.text(row, column) for row in {*rows[:_ROWS_MEASURED], *rows[-_ROWS_MEASURED:]}]
        widest = max(map(metrics.horizontalAdvance, texts), default=0)
        heading = metrics.horizontalAdvance(str(self._model.headerData(column, Qt.Orientation.Horizontal)))
        return max(min(widest, scaled(_NAME_WIDTH)) + scaled(14), heading + scaled(24))


def _runs(numbers: list[int]) -> Iterator[tuple[int, int]]:
    """The first and last of each run of consecutive numbers, which must be rising."""
    present = set(numbers)
    firsts = [number for number in numbers if number - 1 not in present]
    lasts = [number for number in numbers if number + 1 not in present]
    return zip(firsts, lasts, strict=True)
