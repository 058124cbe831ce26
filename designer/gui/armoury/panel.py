"""The sidebar: search, the filter by game, and the weapons."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.core.work import Work
from designer.gui.armoury.model import ArmouryModel
from designer.gui.armoury.table import WeaponTable
from designer.gui.state.jobs import Job
from designer.gui.state.pins import Pins
from designer.gui.state.session import Session
from designer.gui.widgets.boxes import column, fill_as_panel, row
from designer.gui.widgets.inputs import combo_box, give_manners, offer
from designer.gui.widgets.text import describe
from designer.storage.documents import WeaponDocument
from designer.systems import NAMES


class ArmouryPanel(QWidget):
    def __init__(self, session: Session, pins: Pins, views: QWidget, new_button: QWidget) -> None:
        super().__init__()
        self._session = session
        self.model = ArmouryModel(session)
        self.table = WeaponTable(session, self.model, pins)
        self.search = QLineEdit(placeholderText="Search names, tags, parts", clearButtonEnabled=True)
        describe(self.search, "search", "Search the armoury")
        give_manners(self.search)
        self.search.textChanged.connect(self._search)
        self._games = combo_box()
        describe(self._games, "game-filter", "Show one game's weapons")
        offer(self._games, {"": "All games", **NAMES})
        self._games.setMinimumWidth(60)
        self._games.currentIndexChanged.connect(self._filter)
        top = column(views, self.search, row((self._games, 1), new_button))
        top.setContentsMargins(8, 4, 8, 0)
        self.setLayout(column(top, (self.table, 1)))
        fill_as_panel(self)
        self._system_when_listed = ""
        self.loading = Job(self)
        session.listed.connect(self.model.take_in)
        session.changed.connect(self.model.follow_session)

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def clear_filters(self) -> None:
        """If they hide the current weapon."""
        if self._session.current not in self.model.rows:
            self.search.clear()
            self._games.setCurrentIndex(0)

    def load_presets(self) -> None:
        self.loading.start(self._presets())

    def _presets(self) -> Work[None]:
        for system in NAMES:
            self._session.presets.of(system)
            self.model.preset_systems.append(system)
            yield
        self.model.regroup()

    def show_figures(self, shown: bool) -> None:
        """The columns are one game's, so the table starts with that game's weapons."""
        if shown != self.model.figures:
            wanted = (self.model.system or self._session.game.id) if shown else self._system_when_listed
            self._system_when_listed = self.model.system
            self._games.setCurrentIndex(self._games.findData(wanted))
            self.model.show_figures(shown)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """From the search box, Down or Enter goes to the first match and Escape clears it."""
        if event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        elif event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Return) and self.search.hasFocus():
            first = next((place for place, each in enumerate(self.model.rows) if isinstance(each, WeaponDocument)), 0)
            self.table.setFocus()
            self.table.selectRow(first)
        else:
            super().keyPressEvent(event)

    def _search(self, text: str) -> None:
        self.model.query = text
        self.model.refilter()

    def _filter(self) -> None:
        self.model.system = self._games.currentData()
        self.model.follow_session()
        self.model.refilter()
