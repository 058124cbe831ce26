"""Everything that follows from the build: headline, modes, and the tabs for odds, stat block and breakdown."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from designer.core.game import Evaluation
from designer.core.plot import Series, every_shot
from designer.gui.plot.view import OddsPlot
from designer.gui.results.headline import Headline
from designer.gui.results.modes import ModeTable
from designer.gui.results.stat_block import Breakdown, StatBlock
from designer.gui.state.session import Session
from designer.gui.widgets.layouts import column, fill_as_panel, row
from designer.gui.widgets.tabs import Tabs


class Results(QWidget):
    """The pane of results, of which only what is in view is brought up to date. `buttons` go beside the tabs."""

    def __init__(self, session: Session, *buttons: QWidget) -> None:
        super().__init__()
        self._session = session
        self.headline, self.modes = Headline(session), ModeTable(session)
        self.plot = OddsPlot(session.preferences)
        self.tabs = Tabs("tabs", "What to show", "Odds", "Stat block", "Breakdown")
        self._pages: dict[int, StatBlock | Breakdown] = {}
        self._plotted: tuple[Evaluation | None, list[Series]] = None, []
        self._stack = QStackedLayout()
        self._stack.addWidget(self.plot)
        self.column = column(
            self.headline, self.modes, row(self.tabs, None, *buttons), (self._stack, 1), margin=8, spacing=4
        )
        self.setLayout(self.column)
        fill_as_panel(self)
        self.tabs.currentChanged.connect(self._turn_to)
        session.changed.connect(self.refresh)
        session.preview_changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self.headline.refresh()
        self.modes.refresh()
        page = self._pages.get(self.tabs.currentIndex())
        if page:
            page.refresh()
            return
        shown, previewed = self._session.shown, self._session.previewed
        if self._plotted[0] is not shown:
            self._plotted = shown, every_shot(shown)
        self.plot.show_series(shown.game, self._plotted[1], every_shot(previewed) if previewed else ())

    def _turn_to(self, index: int) -> None:
        if index and index not in self._pages:
            self._pages[index] = StatBlock(self._session) if index == 1 else Breakdown(self._session)
            self._stack.addWidget(self._pages[index])
        self._stack.setCurrentWidget(self._pages.get(index, self.plot))
        self.refresh()
