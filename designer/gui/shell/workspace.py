"""The panes side by side, and which of them each view shows."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabBar, QWidget

from designer.gui.armoury.panel import ArmouryPanel
from designer.gui.build.builder import Builder
from designer.gui.build.results import Results
from designer.gui.build.situation import SituationPanel
from designer.gui.state.pins import Pins
from designer.gui.state.session import Session
from designer.gui.widgets.focus import tab_stops

if TYPE_CHECKING:
    from designer.gui.compare.page import ComparePage

BUILD, COMPARE, TABLE = range(3)
"""The views, by their place in the sidebar's tabs."""

ODDS, STAT_BLOCK, BREAKDOWN = range(3)
"""The tabs of the results."""

# Of the armoury, the builder, the results and the comparison.
_FIRST_WIDTHS = {BUILD: [216, 474, 588, 0], COMPARE: [216, 0, 0, 1063], TABLE: [720, 0, 559, 0]}


class Workspace(QSplitter):
    """The armoury at the left and, beside it, the panes of the view picked in `views`. Each view has its own widths."""

    def __init__(
        self,
        session: Session,
        pins: Pins,
        views: QTabBar,
        armoury: ArmouryPanel,
        builder: Builder,
        results: Results,
        situation: SituationPanel,
    ) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self.armoury = armoury
        self.compare: ComparePage | None = None
        self._session = session
        self._settings = session.preferences.settings
        self._pins = pins
        self._views = views
        self._builder = builder
        self._results = results
        self._situation = situation
        self._view = BUILD
        self._add_pane(armoury, least_width=206, stretch=0)
        self._add_pane(builder, least_width=376, stretch=2)
        self._add_pane(results, least_width=480, stretch=3)
        results.column.addWidget(situation)
        views.currentChanged.connect(self._change_view)

    def show_view(self, view: int) -> None:
        self._views.setCurrentIndex(view)

    def show_results_tab(self, tab: int) -> None:
        if self._view == COMPARE:
            self.show_view(BUILD)
        self._results.tabs.setCurrentIndex(tab)

    def show_stat_block(self) -> None:
        self.show_results_tab(STAT_BLOCK)

    def focus_name(self) -> None:
        self.show_view(BUILD)
        self._builder.name_box.setFocus()
        self._builder.name_box.selectAll()

    def focus_next_pane(self) -> None:
        """Quicker than tabbing through every option of the form."""
        every_pane = (self.armoury, self._builder, self._results, self.compare, self._situation)
        panes = [pane for pane in every_pane if pane and pane.isVisible()]
        focused = self.window().focusWidget()
        # The last that holds the focus, because the situation lies inside another pane.
        here = max((place for place, pane in enumerate(panes) if focused and pane.isAncestorOf(focused)), default=-1)
        stops = tab_stops(panes[(here + 1) % len(panes)])
        if stops:
            stops[0].setFocus(Qt.FocusReason.TabFocusReason)

    def pin_selected(self) -> None:
        self._pins.toggle(self.armoury.table.selected())

    def restore_layout(self) -> None:
        self._restore_widths()
        self.show_results_tab(self._settings.get("tab", ODDS) % self._results.tabs.count())

    def save_layout(self) -> None:
        self._settings.set(f"widths/{self._view}", self.sizes())
        self._settings.set("tab", self._results.tabs.currentIndex())

    def reset_layout(self) -> None:
        for view in _FIRST_WIDTHS:
            self._settings.set(f"widths/{view}", [])
        self._restore_widths()

    def _add_pane(self, pane: QWidget, least_width: int, stretch: int) -> None:
        pane.setMinimumWidth(least_width)
        self.addWidget(pane)
        self.setStretchFactor(self.indexOf(pane), stretch)

    def _change_view(self, view: int) -> None:
        self.save_layout()
        self._view = view
        # Panes are hidden before others are shown, or the window would grow to hold them all.
        if view == COMPARE:
            self._builder.hide()
            self._results.hide()
            page = self._compare_page()
            page.show()
            page.column.addWidget(self._situation)
        else:
            if self.compare:
                self.compare.hide()
            self._builder.setVisible(view == BUILD)
            self._results.show()
            self._results.column.addWidget(self._situation)
        self.armoury.show_figures(view == TABLE)
        self._restore_widths()

    def _compare_page(self) -> "ComparePage":
        if self.compare is None:
            from designer.gui.compare.page import ComparePage

            self.compare = ComparePage(self._session, self._pins, self.pin_selected)
            self._add_pane(self.compare, least_width=0, stretch=1)
        return self.compare

    def _restore_widths(self) -> None:
        saved: list[object] = self._settings.get(f"widths/{self._view}", [])
        widths = [width for width in saved if isinstance(width, int) and 0 <= width < 100_000]
        self.setSizes(widths if len(widths) >= 3 else _FIRST_WIDTHS[self._view])
