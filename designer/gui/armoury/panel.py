"""The sidebar: search, the filter by game, and the weapons."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.core.work import Work
from designer.gui.armoury.model import ArmouryModel, Groups
from designer.gui.armoury.table import WeaponTable
from designer.gui.state.jobs import Job
from designer.gui.state.session import Session
from designer.gui.widgets.inputs import combo_box, filter_input, set_options
from designer.gui.widgets.layouts import column, fill_as_panel, row
from designer.gui.widgets.text import describe
from designer.storage.documents import WeaponDocument
from designer.systems import NAMES


class ArmouryPanel(QWidget):
    """The list of weapons under its filters. `views` and `new_button` are the window's, and only placed here."""

    def __init__(self, session: Session, model: ArmouryModel, views: QWidget, new_button: QWidget) -> None:
        super().__init__()
        self._session = session
        self.model = model
        self.table = WeaponTable(session, self.model)
        self.search = QLineEdit(placeholderText="Search names, tags, parts", clearButtonEnabled=True)
        describe(self.search, "search", "Search the armoury")
        filter_input(self.search)
        self.search.textChanged.connect(self.model.set_query)
        self._games = combo_box()
        describe(self._games, "game-filter", "Show one game's weapons")
        set_options(self._games, {"": "All games", **NAMES})
        self._games.setMinimumWidth(60)
        self._games.currentIndexChanged.connect(lambda: self.model.set_system(self._games.currentData()))
        top = column(views, self.search, row((self._games, 1), new_button))
        top.setContentsMargins(8, 4, 8, 0)
        self.setLayout(column(top, (self.table, 1)))
        fill_as_panel(self)
        self._system_in_list_view = ""
        self._loading = Job(self)

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def reveal_current(self) -> None:
        """Clears the filters if they hide the current weapon."""
        if not self.model.passes_filters(self._session.current):
            self.search.clear()
            self._games.setCurrentIndex(0)

    def load_presets(self) -> None:
        self._loading.start(self._read_presets(), self.model.set_presets)

    def _read_presets(self) -> Work[Groups]:
        presets = {}
        for system in NAMES:
            presets[system] = self._session.presets.of(system)
            yield None
        return presets

    def show_figures(self, shown: bool) -> None:
        """The columns are one game's, so the table starts with that game's weapons."""
        if shown == self.model.shows_figures:
            return
        if shown:
            self._system_in_list_view = self.model.system
            system = self.model.system or self._session.game.id
        else:
            system = self._system_in_list_view
        self._games.setCurrentIndex(self._games.findData(system))
        self.model.show_figures(shown)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """From the search box, Down or Enter goes to the first match and Escape clears it."""
        if event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        elif event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Return) and self.search.hasFocus():
            self.model.finish_arranging()
            numbers = (number for number, each in enumerate(self.model.rows) if isinstance(each, WeaponDocument))
            self.table.setFocus()
            self.table.selectRow(next(numbers, 0))
        else:
            super().keyPressEvent(event)
