"""The strip that reaches the panes for which a small window has no room."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from designer.gui.widgets.buttons import Button
from designer.gui.widgets.caption import Caption
from designer.gui.widgets.layouts import column, fill_as_panel, row, rule
from designer.gui.widgets.tabs import Tabs
from designer.gui.widgets.text import describe

DESIGN, RESULTS = range(2)


class PaneBar(QWidget):
    """The `library` button, a place for the views' tabs, a `summary`, and the tabs of two `panes` that take turns."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.library = Button("Library")
        describe(self.library, "open-library", "Library", "Show or hide the list of weapons and loadouts.")
        self.library.setCheckable(True)
        self.views_place = row()
        self.panes = Tabs("panes", "Pane", "Design", "Results")
        self.summary = Caption(lines=0)
        self.summary.setObjectName("weapon-summary")
        self.summary.setAlignment(Qt.AlignmentFlag.AlignCenter)
        strip = row(self.library, self.views_place, (self.summary, 1), self.panes)
        strip.setContentsMargins(8, 2, 8, 2)
        self.setLayout(column(strip, rule(), spacing=0))
        fill_as_panel(self)
        self.library.toggled.connect(self.changed)
        self.panes.currentChanged.connect(self.changed)
        self.panes.tabBarClicked.connect(self._fold_library)

    def name_panes(self, for_loadout: bool) -> None:
        self.panes.setTabText(DESIGN, "Contents" if for_loadout else "Design")
        self.panes.setTabText(RESULTS, "Details" if for_loadout else "Results")

    def _fold_library(self) -> None:
        self.library.setChecked(False)
