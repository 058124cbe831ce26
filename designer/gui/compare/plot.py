"""The plot of compared weapons, whose bands differ, on one true distance axis."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QPushButton, QWidget

from designer.core.plot import Series
from designer.gui.compare.variants import telling_metric
from designer.gui.plot.pens import line_sample
from designer.gui.plot.view import OddsPlot
from designer.gui.state.session import Session
from designer.gui.widgets.arithmetic import open_odds
from designer.gui.widgets.layouts import column
from designer.gui.widgets.text import describe, no_shortcut
from designer.gui.widgets.theme import scaled
from designer.gui.widgets.wrapping_row import WrappingRow

_LONGEST_NAME = 190


class ComparePlot(OddsPlot):
    """Its legend is a button for each line, with its value at the marker, which opens the arithmetic."""

    def __init__(self, session: Session, *extras: Sequence[QWidget]) -> None:
        super().__init__(session, "compare-", *extras)
        self.legend = WrappingRow()
        self._buttons: list[QPushButton] = []
        self.setLayout(column(self.controls, (self.plot_area, 1), self.legend, self.assumed, spacing=2))

    def start_on(self, series: Sequence[Series]) -> None:
        """Plots the user's usual odds, unless others tell these lines apart better."""
        self.metrics = []  # So that what was plotted for the last comparison is forgotten.
        self.show_series(series)
        self.plot_metric(telling_metric(series, self.metrics, self.plotted))

    def _show_readings(self) -> None:
        for index in range(len(self._buttons), len(self.series)):
            self._add_button(index)
        for index, (button, series) in enumerate(zip(self._buttons, self.series, strict=False)):
            value = self._value(series, self.marker)
            name = self.fontMetrics().elidedText(series.name, Qt.TextElideMode.ElideRight, scaled(_LONGEST_NAME))
            button.setText(no_shortcut(f"{name}: {value}"))
            button.setAccessibleName(f"{series.name}: {value}")
            button.setIcon(line_sample(index, scaled(26), self.devicePixelRatio()))
        for index, button in enumerate(self._buttons):
            button.setVisible(index < len(self.series))

    def _add_button(self, index: int) -> None:
        button = QPushButton(flat=True, autoDefault=True)
        button.setIconSize(QSize(scaled(26), 8))
        describe(button, f"odds-{index + 1}", "Odds", "Click for the arithmetic.")
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setCursor(Qt.CursorShape.PointingHandCursor)
        button.clicked.connect(lambda: self._explain(index))
        self._buttons.append(button)
        self.legend.add(button)

    def _explain(self, index: int) -> None:
        series, game, notation = self.series[index], self._session.game, self._session.preferences.notation
        title = f"{series.name} at {game.axis.show(self.marker, notation)}"
        open_odds(self._buttons[index], title, game, series.odds_at(self.marker), notation)
