"""The view of the weapons, as a list or a table."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from designer.gui.armoury.model import MINE, ArmouryModel, Heading, Index
from designer.gui.state.pins import Pins
from designer.gui.state.session import Session
from designer.gui.widgets.boxes import draw_box, plain_scrolling
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import SMALL, colours, font
from designer.storage.documents import WeaponDocument
from designer.systems import MAIN_SYSTEM, NAMES

_NAME_LETTERS = 22
_MIDDLE = Qt.AlignmentFlag.AlignVCenter
_RIGHT = _MIDDLE | Qt.AlignmentFlag.AlignRight


class _Painter(QStyledItemDelegate):
    """Reads the rows directly: the stock delegate asks the model for eight roles a cell."""

    def __init__(self, model: ArmouryModel, pins: Pins, parent: QTableView) -> None:
        super().__init__(parent)
        self._model, self._pins = model, pins

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        c, row, column = colours(), self._model.rows[index.row()], index.column()
        rect, state = option.rect, option.state
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, c.tint)
            if column == 0:
                focused = state & QStyle.StateFlag.State_HasFocus
                painter.fillRect(QRectF(rect.left(), rect.top(), 5 if focused else 3, rect.height()), c.accent)
        room = rect.adjusted(8 if column or isinstance(row, Heading) else 16, 0, -6, 0)
        text, aside = self._model.text(row, column), ""
        if isinstance(row, Heading):
            text = "" if column else f"{'▾' if row.open else '▸'} {text}  ({row.size:,})"
            room.setWidth(room.width() * (3 if self._model.figures else 1))
        elif column == 0:
            text, aside = self._marked(row, text), _game_name(row)
            if row in self._pins:
                draw_box(painter, QRectF(rect.left() + 7, rect.center().y() - 2, 6, 6), c.accent, c.accent)
        if aside:
            painter.setFont(font(SMALL))
            painter.setPen(c.muted)
            aside = painter.fontMetrics().elidedText(aside, Qt.TextElideMode.ElideRight, room.width() * 2 // 5)
            painter.drawText(room, _RIGHT, aside)
            room.setRight(room.right() - painter.fontMetrics().horizontalAdvance(aside) - 6)
        painter.setFont(font(SMALL, bold=True) if isinstance(row, Heading) else font())
        painter.setPen(c.muted if isinstance(row, Heading) else c.bad if column == 0 and text != row.name else c.text)
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, _MIDDLE | Qt.TextFlag.TextSingleLine, text)

    def _marked(self, entry: WeaponDocument, name: str) -> str:
        illegal = entry.design and not self._model.summary(entry, entry.design).legal
        return f"✕ {name}" if entry.fault or illegal else name


def _game_name(entry: WeaponDocument) -> str:
    system = entry.design.system if entry.design and not entry.preset else MAIN_SYSTEM
    return "" if system == MAIN_SYSTEM else NAMES[system]


class WeaponTable(QTableView):
    """Its current row is the session's weapon, and its selection survives the rows being rebuilt."""

    def __init__(self, session: Session, model: ArmouryModel, pins: Pins) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._session, self._model = session, model
        self._following = False
        self._kept: list[WeaponDocument] = []
        self._shown: WeaponDocument | None = None
        describe(self, "armoury", "Weapons")
        self.setModel(model)
        self.setItemDelegate(_Painter(model, pins, self))
        pins.changed.connect(lambda: self.viewport().update())
        plain_scrolling(self)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        header = self.horizontalHeader()
        header.hide()
        header.setHighlightSections(False)
        header.setDefaultAlignment(_MIDDLE | Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self.clicked.connect(self._open_or_close)
        model.modelAboutToBeReset.connect(self._keep_selection)
        model.modelReset.connect(self._restore_selection)
        session.changed.connect(self.follow_session)

    def selected(self) -> list[WeaponDocument]:
        """The usable weapons selected. With no weapon's row selected, the current one."""
        spans = sorted((span.top(), span.bottom()) for span in self.selectionModel().selection().toList())
        rows = (row for top, bottom in spans for row in self._model.rows[top : bottom + 1])
        entries = dict.fromkeys(row for row in rows if isinstance(row, WeaponDocument))
        return [entry for entry in entries or [self._session.current] if entry.design]

    def follow_session(self) -> None:
        if self._shown is not self._session.current:
            self._shown = current = self._session.current
            group = self._session.design.system if current.preset else MINE
            if group in self._model.closed:
                self._model.closed.remove(group)
                self._model.refilter()
            if not self._following:
                self._select([current], scroll=True)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if (
            not self._following
            and current.isValid()
            and isinstance(row := self._model.rows[current.row()], WeaponDocument)
        ):
            self._following = True
            self._session.select(row)
            self._following = False
            if row.fault:
                self._session.notices.post("files", f"This cannot be used, and is left as it is:\n{row.fault}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return) and self.currentIndex().isValid():
            self._open_or_close(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _open_or_close(self, index: QModelIndex) -> None:
        if isinstance(row := self._model.rows[index.row()], Heading):
            place = index.row()
            self._model.closed ^= {row.group}
            self._model.refilter()
            self.selectionModel().setCurrentIndex(
                self._model.index(place, 0), QItemSelectionModel.SelectionFlag.NoUpdate
            )

    def _keep_selection(self) -> None:
        self._kept = self.selected()

    def _restore_selection(self) -> None:
        current = self._session.current
        arrived = current not in self._kept or not self.currentIndex().isValid()
        self._select(self._kept if current in self._kept else [current], scroll=arrived)
        self._size_columns()

    def _select(self, entries: list[WeaponDocument], scroll: bool) -> None:
        rows, wanted, last = self._model.rows, set(entries), self._model.columnCount() - 1
        selection, start = QItemSelection(), None
        places = [place for place, row in enumerate(rows) if row in wanted]
        for place, following in zip(places, [*places[1:], None], strict=False):
            start = place if start is None else start
            if following != place + 1:
                selection.select(self._model.index(start, 0), self._model.index(place, last))
                start = None
        was_following, self._following = self._following, True
        self.setAutoScroll(scroll)
        self.updateGeometries()
        for place in places:
            if rows[place] is self._session.current:
                self.selectionModel().setCurrentIndex(
                    self._model.index(place, 0), QItemSelectionModel.SelectionFlag.NoUpdate
                )
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.setAutoScroll(True)
        self._following = was_following

    def _size_columns(self) -> None:
        self.horizontalHeader().setVisible(self._model.figures)
        if self._model.figures:
            game, advance = self._model.game, self.fontMetrics().horizontalAdvance
            stats = [game.stat(key) for key in game.headline]
            wanted = [max(advance(stat.label) + 22, advance("0" * (15 if stat.words else 10))) for stat in stats]
            room = self.viewport().width() - advance("0" * _NAME_LETTERS)
            # The tags are the first to give way, and the name never does.
            wanted.append(min(max(room - sum(wanted), advance("0" * 6)), advance("0" * 24)))
            for place, width in enumerate(wanted, start=1):
                self.setColumnWidth(place, min(width, width * room // sum(wanted)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()
