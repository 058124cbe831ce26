"""The plot with its controls: which odds to show, the distance marker, the key and what is assumed."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from designer.core.game import Game
from designer.core.numbers import Number, exact, ratio
from designer.core.odds import FARTHEST, Axis
from designer.core.plot import Series, assumptions, matching_lines, plot_odds
from designer.core.stats import Stat
from designer.gui.plot.legend import Legend
from designer.gui.state.preferences import Preferences
from designer.gui.widgets.arithmetic import open_odds
from designer.gui.widgets.caption import Caption
from designer.gui.widgets.inputs import NumberBox, combo_box
from designer.gui.widgets.layouts import as_widget, column, row
from designer.gui.widgets.text import describe, label, tooltip

if TYPE_CHECKING:
    from designer.gui.plot.canvas import Canvas


class OddsPlot(QWidget):
    """The odds of some shots by distance. All but the canvas works before pyqtgraph has loaded, and if it fails.

    `prefix` goes before its controls' names, and `extras` share their row.
    """

    marker_moved = Signal()

    def __init__(self, preferences: Preferences, prefix: str = "", *extras: QWidget) -> None:
        super().__init__()
        self._preferences, self._prefix = preferences, prefix
        self.canvas: Canvas | None = None
        self.series: Sequence[Series] = ()
        self._previewed: Sequence[Series] = ()
        self._game: Game | None = None
        self._offered: list[Stat] = []
        self._canvas_wanted = False
        self._metrics = combo_box()
        self._metrics.setSizeAdjustPolicy(self._metrics.SizeAdjustPolicy.AdjustToContents)
        describe(self._metrics, f"{prefix}metric", "Odds to plot")
        self._metrics.currentIndexChanged.connect(self._pick_metric)
        self._distance = NumberBox()
        self._distance.setMaximum(FARTHEST)
        self._box_measure: tuple[Axis, str] | None = None
        self._distance.setFixedWidth(self.fontMetrics().horizontalAdvance("0: Close +00") + 26)
        describe(self._distance, f"{prefix}distance", "Distance", "Where the marker is. It can also be dragged.")
        self._distance.valueChanged.connect(lambda shown: self._move_marker(exact(shown)))
        self.legend = Legend()
        self.legend.opened.connect(self._explain)
        self._assumed = Caption(lines=2)
        self._assumed.setObjectName(f"{prefix}assumed")
        self._canvas_layout = column()
        space = as_widget(self._canvas_layout)
        space.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        space.setMinimumHeight(90)
        controls = row(*extras, label("Show", muted=True), self._metrics, label("at", muted=True), self._distance, None)
        self.setLayout(column(controls, (space, 1), self.legend, self._assumed, spacing=2))

    @property
    def plotted(self) -> Stat:
        return self._offered[self._metrics.currentIndex()]

    @property
    def marker(self) -> Number:
        """Where the user left it, or else at the end of the first band."""
        assert self._game
        placed = self._preferences.marker(self._game)
        if placed is not None:
            return placed
        return next((each.bands[0].far for each in self.series if each.bands), 0)

    def show_series(self, game: Game, series: Sequence[Series], previewed: Sequence[Series] = ()) -> None:
        """`previewed` are the shots as a change would leave them, and are drawn faintly."""
        self._game = game
        self.series = series
        self._previewed = previewed
        metrics = game.plottable(each.bands[0].odds for each in series if each.bands)
        if metrics != self._offered:
            self._offer_metrics(game, metrics)
        self._draw()
        self._read_marker()
        self._assumed.set_text(assumptions(series))

    def paintEvent(self, event: QPaintEvent) -> None:
        """pyqtgraph is slow to import, so it waits until the rest is on screen."""
        if not self._canvas_wanted:
            QTimer.singleShot(0, self, self.load_canvas)

    def load_canvas(self) -> None:
        if self._canvas_wanted:
            return
        self._canvas_wanted = True
        with self._failing_alone():
            from designer.gui.plot.canvas import Canvas

            self.canvas = Canvas(self.readout)
            describe(self.canvas, f"{self._prefix}plot", "Odds by distance")
            self.canvas.marker_moved.connect(lambda x: self._move_marker(self._as_shown(x)))
            self._canvas_layout.addWidget(self.canvas)
        if self._game:
            self._draw()
            self._read_marker()

    @contextmanager
    def _failing_alone(self) -> Iterator[None]:
        """A failure is reported and replaces the canvas, but stops nothing else from being shown."""
        try:
            yield
        except Exception as failure:
            if self.canvas:
                self.canvas.hide()
            self.canvas = None
            message = label(f"The plot cannot be drawn: {failure}", muted=True, wrap=True)
            message.setObjectName(f"{self._prefix}plot-failure")
            self._canvas_layout.addWidget(message)
            sys.excepthook(type(failure), failure, failure.__traceback__)

    def _offer_metrics(self, game: Game, metrics: list[Stat]) -> None:
        self._offered = metrics
        self._metrics.blockSignals(True)
        self._metrics.clear()
        for place, metric in enumerate(metrics):
            self._metrics.addItem(metric.label, metric.key)
            self._metrics.setItemData(place, tooltip(metric.help), Qt.ItemDataRole.ToolTipRole)
        picked = self._preferences.settings.get(f"metric/{game.id}", game.first_plotted)
        self._metrics.setCurrentIndex(max(self._metrics.findData(picked), 0))
        self._metrics.blockSignals(False)

    def _pick_metric(self) -> None:
        assert self._game
        self._preferences.settings.set(f"metric/{self._game.id}", self._metrics.currentData())
        self._draw()
        self._read_marker()

    def _draw(self) -> None:
        if self.canvas and self._game:
            axis, notation = self._game.axis, self._preferences.notation
            with self._failing_alone():
                self.canvas.draw(plot_odds(axis, self.plotted, notation, self.series, self._previewed))

    def _scale(self) -> tuple[str, Number]:
        assert self._game
        return self._preferences.notation.conversion(self._game.axis.unit)

    def _as_shown(self, x: float) -> Number:
        """A place on the plot as a round number of the units shown."""
        assert self._game
        shown = x * self._scale()[1]
        reach = max((each.bands[-1].far for each in self.series if each.bands), default=0)
        if self._game.axis.names or reach >= 20:
            return max(round(shown), 0)
        return Fraction(round(shown * 10), 10)

    def _meant_by(self, shown: Number) -> Number:
        """In the game's units. A band's edge as the axis rounds it is that edge, and not a hair beyond."""
        assert self._game
        axis, notation = self._game.axis, self._preferences.notation
        distance = round(shown) if axis.names else ratio(shown, self._scale()[1])
        text = axis.show(distance, notation)
        edges: set[Number] = set()
        for each in self.series:
            edges.update(band.far for band in each.bands if band.far < distance)
        return max((edge for edge in edges if axis.show(edge, notation) == text), default=distance)

    def _move_marker(self, shown: Number) -> None:
        assert self._game
        self._preferences.set_marker(self._game, self._meant_by(shown))
        self._read_marker()
        self.marker_moved.emit()

    def _read_marker(self) -> None:
        assert self._game
        marker = self.marker
        self._show_distance(self._game.axis, marker)
        self.legend.show_readings(self._readings(marker), previewing=bool(self._previewed))
        if self.canvas:
            self.canvas.place_marker(float(marker))

    def _show_distance(self, axis: Axis, distance: Number) -> None:
        unit, factor = self._scale()
        box = self._distance
        with QSignalBlocker(box):
            if (axis, unit) != self._box_measure:
                self._box_measure = axis, unit
                box.setDecimals(0 if axis.names else 2)
                box.set_unit(unit)
            name = f": {axis.show(distance, self._preferences.notation)}"
            if axis.names and box.suffix() != name:
                box.setSuffix(name)
            # What the user typed stays, if it means this distance.
            shown = round(float(distance * factor), 2)
            if box.value() != shown and self._meant_by(exact(box.value())) != distance:
                box.setValue(shown)

    def _readings(self, distance: Number) -> list[tuple[str, str]]:
        """Each line's name and value, and what the previewed change would make of it."""
        readings = [(each.name, self._value(each, distance)) for each in self.series]
        for index, each in zip(matching_lines(self.series, self._previewed), self._previewed, strict=True):
            after = self._value(each, distance)
            if index >= len(self.series):
                readings.append((each.name, f"→ {after}"))
                continue
            name, before = readings[index]
            if after != before:
                readings[index] = name, f"{before} → {after}"
        return readings

    def _value(self, series: Series, distance: Number) -> str:
        odds = series.odds_at(distance)
        if odds.reason:
            return "no shot"
        return self._preferences.notation.show(odds.values[self.plotted.key], self.plotted)

    def readout(self, x: float) -> list[str]:
        """The lines of text for the pointer at `x` on the plot."""
        assert self._game
        distance = self._meant_by(self._as_shown(x))
        heading = f"{self.plotted.label} at {self._game.axis.show(distance, self._preferences.notation)}"
        return [heading] + [f"{each.name[:40]}: {self._value(each, distance)}" for each in self.series]

    def _explain(self, index: int, anchor: QWidget) -> None:
        if self._game and index < len(self.series):
            series, notation = self.series[index], self._preferences.notation
            title = f"{series.name} at {self._game.axis.show(self.marker, notation)}"
            open_odds(anchor, title, self._game, series.odds_at(self.marker), notation)
