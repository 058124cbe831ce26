"""The main window: the armoury at the left, and beside it the builder, the comparison or the table."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QSplitter, QWidget

from designer.gui.armoury.actions import WeaponActions
from designer.gui.armoury.folder import FolderActions
from designer.gui.armoury.importer import Importer
from designer.gui.armoury.panel import ArmouryPanel
from designer.gui.build.builder import Builder
from designer.gui.build.results import Results
from designer.gui.build.situation import SituationPanel
from designer.gui.shell.menus import Menus
from designer.gui.shell.notice_bar import NoticeBar
from designer.gui.state.pins import Pins
from designer.gui.state.preferences import Preferences
from designer.gui.state.session import Session
from designer.gui.widgets.banners import Toast
from designer.gui.widgets.boxes import column
from designer.gui.widgets.chip import button, menu_button
from designer.gui.widgets.focus import move_focus, tab_stops
from designer.gui.widgets.tabs import Tabs

if TYPE_CHECKING:
    from designer.gui.compare.page import ComparePage

BUILD, COMPARE, TABLE = range(3)
_FIRST_WIDTHS = {BUILD: [216, 474, 588, 0], COMPARE: [216, 0, 0, 1063], TABLE: [720, 0, 559, 0]}
_LEAST_WIDTHS = 206, 376, 480
_FIRST_SIZE, _SMALLEST, _TITLE_BAR = QSize(1280, 720), QSize(1064, 560), QSize(0, 30)


class Window(QMainWindow):
    started = Signal()
    """The plot is up, and the armoury is being read."""

    def __init__(self, folder: Path, rules: Path | None = None) -> None:
        super().__init__()
        self.preferences = Preferences(self)
        self.session = session = Session(folder, rules, self.preferences, self)
        self.pins = Pins(session)
        self.importer, self.folder = Importer(session, self), FolderActions(session, self)
        self.menus = Menus(self)
        self.views = Tabs("views", "View", "Build", "Compare", "Table")
        new = menu_button("new", "New", self.menus.fill_new, "Start a weapon for any of the games.")
        self.armoury = ArmouryPanel(session, self.pins, self.views, new)
        self.weapons = WeaponActions(session, self.armoury, self)
        self._game_button = menu_button("game", "Game", self.menus.fill_games, "Convert it, or start in another game.")
        self.builder = Builder(session, self.pins.chip(), self._game_button)
        self._find = button("find", "Find best…", lambda: self.open_dialog("finder"), "Search for the best build.")
        export = button("export", "Export…", lambda: self.open_dialog("export"), "Copy, save or print.", primary=True)
        self.results = Results(session, self._find, export)
        self.situation = SituationPanel(session)
        self.results.column.addWidget(self.situation)
        self.compare: ComparePage | None = None
        self._lay_out()
        self.menus.build()
        self._view, self._begun = BUILD, False
        self.views.currentChanged.connect(self._turn_to)
        self.results.plot.ready.connect(lambda: QTimer.singleShot(30, self, self._begin))
        session.changed.connect(self._retitle)
        session.notices.told.connect(self._toast.say)
        self._retitle()
        self._recall_layout()
        self.setAcceptDrops(True)
        self.armoury.table.setFocus()

    def _lay_out(self) -> None:
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        for place, pane in enumerate((self.armoury, self.builder, self.results)):
            pane.setMinimumWidth(_LEAST_WIDTHS[place])
            self._splitter.addWidget(pane)
            self._splitter.setStretchFactor(place, (0, 2, 3)[place])
        centre = QWidget(self)
        centre.setLayout(column(NoticeBar(self.session.notices, centre), (self._splitter, 1), spacing=0))
        self.setCentralWidget(centre)
        self._toast = Toast(self)

    def _begin(self) -> None:
        if not self._begun:
            self._begun = True
            self.session.start()
            self.armoury.load_presets()
            self.started.emit()

    def open_dialog(self, module: str, *arguments: object) -> QDialog | None:
        """Each module of `dialogs` has `dialog(window, …)`, which gives None if it has said why it cannot open."""
        dialog: QDialog | None = import_module(f"designer.gui.dialogs.{module}").dialog(self, *arguments)
        if dialog:
            dialog.finished.connect(dialog.deleteLater)
            dialog.show()
        return dialog

    def rename(self) -> None:
        self.views.setCurrentIndex(BUILD)
        self.builder.name_box.setFocus()
        self.builder.name_box.selectAll()

    def pin_selected(self) -> None:
        self.pins.toggle(self.weapons.selected())

    def show_tab(self, index: int) -> None:
        if self._view == COMPARE:
            self.views.setCurrentIndex(BUILD)
        self.results.tabs.setCurrentIndex(index)

    def focus_next_pane(self) -> None:
        """Quicker than tabbing through every option of the form."""
        panes = [
            pane
            for pane in (self.armoury, self.builder, self.results, self.compare, self.situation)
            if pane and pane.isVisible()
        ]
        focused = self.focusWidget()
        here = max((place for place, pane in enumerate(panes) if focused and pane.isAncestorOf(focused)), default=-1)
        if stops := tab_stops(panes[(here + 1) % len(panes)]):
            stops[0].setFocus(Qt.FocusReason.TabFocusReason)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards)

    def reset_layout(self) -> None:
        for view in _FIRST_WIDTHS:
            self.preferences.settings.set(f"widths/{view}", [])
        self._size_panes()

    def _retitle(self) -> None:
        title = f"{self.session.design.name.replace('[*]', '[*][*]')} – Weapon Designer"
        if title != self.windowTitle():
            self.setWindowTitle(title)
        self._game_button.set_title(f"{self.session.game.name} ▾")
        self._find.setVisible(self.session.game.searchable)

    def _turn_to(self, view: int) -> None:
        self._keep_widths()
        self._view = view
        if view == COMPARE and self.compare is None:
            from designer.gui.compare.page import ComparePage

            self.compare = ComparePage(self.session, self.pins, self.pin_selected)
            self._splitter.addWidget(self.compare)
            self._splitter.setStretchFactor(3, 1)
        shown = {self.builder: view == BUILD, self.results: view != COMPARE, self.compare: view == COMPARE}
        for pane, visible in sorted(shown.items(), key=lambda pair: pair[1]):
            if pane:
                pane.setVisible(visible)
        (self.compare if self.compare and view == COMPARE else self.results).column.addWidget(self.situation)
        self.armoury.show_figures(view == TABLE)
        self._size_panes()
        self._begin()

    def _size_panes(self) -> None:
        kept: list[object] = self.preferences.settings.get(f"widths/{self._view}", [])
        widths = [width for width in kept if isinstance(width, int) and 0 <= width < 100_000]
        self._splitter.setSizes(widths if len(widths) >= 3 else _FIRST_WIDTHS[self._view])

    def _keep_widths(self) -> None:
        self.preferences.settings.set(f"widths/{self._view}", self._splitter.sizes())

    def _recall_layout(self) -> None:
        settings = self.preferences.settings
        self.setMinimumSize(_SMALLEST)
        if not self.restoreGeometry(QByteArray.fromBase64(settings.get("geometry", "").encode(errors="ignore"))):
            self.resize(_FIRST_SIZE)
            room = self.screen().availableSize()
            if room.expandedTo(_SMALLEST) == room != room.expandedTo(_FIRST_SIZE + _TITLE_BAR):
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self._size_panes()
        if tab := settings.get("tab", 0):
            self.results.tabs.setCurrentIndex(tab % self.results.tabs.count())
            QTimer.singleShot(0, self, self._begin)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self._begun and self.isActiveWindow():
            self.session.rescan()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._toast.hide()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasText() or any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.importer.take(event.mimeData())
        # Never a move, which would have the file manager delete the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        saved = self.session.save_now()
        dialogs_closed = all(dialog.close() for dialog in self.findChildren(QDialog) if dialog.isVisible())
        if not (dialogs_closed and (saved or self.folder.may_leave_unsaved())):
            event.ignore()
            return
        self.session.stop()
        settings = self.preferences.settings
        self._keep_widths()
        self.pins.remember()
        settings.set("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        settings.set("tab", self.results.tabs.currentIndex())
        settings.sync()
