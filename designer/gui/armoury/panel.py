"""The library: search, the weapons, and the filter by game."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.gui.armoury.model import ArmouryModel
from designer.gui.armoury.sections import Heading
from designer.gui.armoury.table import WeaponTable
from designer.gui.state.session import Session
from designer.gui.widgets.inputs import combo_box, filter_input, set_options
from designer.gui.widgets.layouts import column, fill_as_panel, row
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import scaled
from designer.systems import NAMES

_SEARCH_HELP = "Finds words in names, tags, descriptions, notes, parts and attachments."


class ArmouryPanel(QWidget):
    """The list of weapons with its filters. `new_button` is the window's, and `column` takes more at the top."""

    def __init__(self, session: Session, model: ArmouryModel, new_button: QWidget) -> None:
        super().__init__()
        self._session = session
        self._settings = session.preferences.settings
        self.model = model
        self.table = WeaponTable(session, model)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        describe(self.search, "search", "Search the library", _SEARCH_HELP)
        filter_input(self.search)
        self.search.setTextMargins(4, 0, 0, 0)
        self.search.setMinimumHeight(new_button.sizeHint().height())
        self.search.textChanged.connect(model.set_query)
        self._games = combo_box()
        describe(self._games, "game-filter", "Games listed", "List one game's weapons, or every game's.")
        set_options(self._games, {"": "All games", **NAMES})
        self._games.setMaximumWidth(scaled(200))
        self._games.currentIndexChanged.connect(self._filter_by_game)
        top, foot = row((self.search, 1), new_button), row((self._games, 100), None, margin=8)
        top.setContentsMargins(10, 10, 10, 4)
        self.column = column(top, (self.table, 1), foot, spacing=0)
        self.setLayout(self.column)
        fill_as_panel(self)
        self._list_game(self._settings.get("game-filter", ""))

    def reveal_current(self) -> None:
        """Clears the filters if they hide what is on show."""
        on_show = self._session.selection.on_show
        if not self.model.passes_filters(on_show):
            self.search.clear()
        if not self.model.passes_filters(on_show):
            self._list_game("")

    def show_figures(self, shown: bool) -> None:
        """Switches between list and table. The columns are one game's, so the table starts with its weapons."""
        if shown != self.model.shows_figures:
            self.model.show_figures(shown)
            usual = self._settings.get("game-filter", "")
            self._list_game((usual or self._session.game.id) if shown else usual)
            self.table.scrollToTop()
            self.table.scrollTo(self.table.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Goes from the search box to the first match on Down or Enter, and clears the box on Escape."""
        if event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        elif event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Return) and self.search.hasFocus():
            self.model.finish_arranging()
            numbers = (number for number, each in enumerate(self.model.rows) if not isinstance(each, Heading))
            self.table.setFocus()
            self.table.selectRow(next(numbers, 0))
        else:
            super().keyPressEvent(event)

    def _list_game(self, system: str) -> None:
        self._games.setCurrentIndex(max(self._games.findData(system), 0))

    def _filter_by_game(self) -> None:
        """Lists the game picked. The list's is remembered, for those who play only one; the table's is not."""
        system = self._games.currentData()
        if not self.model.shows_figures:
            self._settings.set("game-filter", system)
        self.model.set_system(system)
