"""Everything that follows from the build: the headline, the modes, and a tab for each closer look."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, Signal
from PySide6.QtGui import QFontMetrics, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from designer.core.game import Evaluation
from designer.gui.results.changes import ChangeList
from designer.gui.results.differences import every_difference
from designer.gui.results.headline import Headline
from designer.gui.results.modes import ModeTable
from designer.gui.results.odds import OddsPage
from designer.gui.results.stat_block import Breakdown, StatBlock
from designer.gui.state.session import Session
from designer.gui.widgets.layouts import as_widget, column, fill_as_panel, scroll_area
from designer.gui.widgets.tabs import Tabs
from designer.gui.widgets.theme import SMALL, font, scaled
from designer.gui.widgets.wrapping_row import WrappingRow
from designer.systems import MAIN_SYSTEM

if TYPE_CHECKING:
    from designer.gui.results.other_games import OtherGames

ODDS, STAT_BLOCK, BREAKDOWN, OTHER_GAMES = range(4)
_LOW_WINDOW = 600


class Results(QWidget):
    """The pane of results, of which only what is in view is brought up to date. `buttons` go beside the tabs.

    `kept` says that a conversion was added to the armoury.
    """

    kept = Signal()

    def __init__(self, session: Session, *buttons: QWidget) -> None:
        super().__init__()
        self._session = session
        self.headline, self.modes = Headline(session), ModeTable(session)
        self.plot = OddsPage(session)
        self.tabs = Tabs("tabs", "What to show", "Odds", "Stat block", "Breakdown", "Other games")
        self._pages: dict[int, OddsPage | StatBlock | Breakdown | OtherGames] = {ODDS: self.plot}
        self._refreshed_for: tuple[int, Evaluation] | None = None
        self._tab_row = WrappingRow((self.tabs,), buttons, spread=True)
        self._line_for_changes = QWidget()
        self._line_for_changes.setFixedHeight(QFontMetrics(font(SMALL)).height() + 1)
        self._page_column = column(self.plot)
        self._top = column(self.headline, self.modes, self._line_for_changes, self._tab_row, spacing=1)
        self._is_low = False
        self.column = column(self._top, (self._page_column, 1), margin=10)
        self._content = as_widget(self.column)
        self._changes = ChangeList(self._content)
        self._area = scroll_area()
        self._area.setWidget(self._content)
        fill_as_panel(self._area.viewport())
        fill_as_panel(self)
        self.setLayout(column(self._area))
        self.tabs.currentChanged.connect(self._turn_to)
        session.changed.connect(self.refresh)
        session.preview_changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a low window the answer comes before the plot, and the modes after it, so that it is in sight."""
        is_low = self.window().height() < scaled(_LOW_WINDOW)
        if is_low != self._is_low:
            self._is_low = is_low
            self.plot.lead_with_answer(is_low)
            if is_low:
                self.plot.column.addWidget(self.modes)
            else:
                self._top.insertWidget(1, self.modes)

    def enterEvent(self, event: QEvent) -> None:
        """A preview by keyboard lasts, and its list may lie over the tabs that the pointer is coming for."""
        self._changes.hide()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self._offer_other_games()
        self.headline.refresh()
        self.modes.refresh()
        self._list_changes()
        tab, shown = self.tabs.currentIndex(), self._session.shown
        last, self._refreshed_for = self._refreshed_for, (tab, shown)
        # Only the odds show a preview.
        if tab == ODDS or last is None or last[0] != tab or last[1] is not shown:
            self._pages[tab].refresh()
        self._lay_out_now()

    def _lay_out_now(self) -> None:
        """Qt passes a new height up one layout for each turn of the event loop, and would paint the plot at each."""
        # The page is given its height before it shares that out, so that the plot is resized once.
        for widget in (self.plot.controls, self._content, self.plot, self._content, self._area.viewport()):
            QCoreApplication.sendPostedEvents(widget, QEvent.Type.LayoutRequest)

    def _offer_other_games(self) -> None:
        converts = self._session.game.id == MAIN_SYSTEM
        if not converts and self.tabs.currentIndex() == OTHER_GAMES:
            self.tabs.setCurrentIndex(STAT_BLOCK)
        if converts != self.tabs.isTabVisible(OTHER_GAMES):
            self.tabs.setTabVisible(OTHER_GAMES, converts)
            self.tabs.updateGeometry()

    def _list_changes(self) -> None:
        session = self._session
        if not session.previewed:
            self._changes.hide()
            return
        in_headline = [figure.stat.key for figure in self.headline.figures if figure.shows_change_whole]
        changes = every_difference(session.shown, session.previewed, session.preferences.notation, in_headline)
        below = [self._tab_row.geometry()]
        if self.plot.isVisible():
            below.append(self.plot.controls.geometry().translated(self.plot.pos()))
        self._changes.show_changes(changes, self._line_for_changes.geometry(), below)

    def _turn_to(self, tab: int) -> None:
        for page in self._pages.values():
            page.hide()
        if tab not in self._pages:
            page = self._pages[tab] = self._new_page(tab)
            page.setMinimumHeight(scaled(110))
            page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._page_column.addWidget(page)
        self._pages[tab].show()
        self.refresh()

    def _new_page(self, tab: int) -> StatBlock | Breakdown | OtherGames:
        if tab != OTHER_GAMES:
            return StatBlock(self._session) if tab == STAT_BLOCK else Breakdown(self._session)
        from designer.gui.results.other_games import OtherGames

        page = OtherGames(self._session)
        page.kept.connect(self.kept)
        return page
