"""The plot with its controls: which odds to show, the distance marker, the key and what is assumed."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from designer.core.game import Game
from designer.core.numbers import Number, exact, ratio
from designer.core.odds import FARTHEST, caveats
from designer.core.stats import Stat
from designer.gui.build.arithmetic import open_odds
from designer.gui.plot.legend import Legend
from designer.gui.plot.lines import Series
from designer.gui.state.preferences import Preferences
from designer.gui.widgets.boxes import column, row
from designer.gui.widgets.caption import Caption
from designer.gui.widgets.inputs import DecimalBox, combo_box
from designer.gui.widgets.text import describe, label, tooltip

if TYPE_CHECKING:
    from designer.gui.plot.canvas import Canvas


class OddsPlot(QWidget):
    """`prefix` goes before its controls' names. `extras` share the row of its own controls."""

    ready = Signal()
    marker_moved = Signal()

    def __init__(self, preferences: Preferences, prefix: str = "", *extras: QWidget) -> None:
        super().__init__()
        self._preferences, self._prefix = preferences, prefix
        self.canvas: Canvas | None = None
        self.series: Sequence[Series] = ()
        self._ghosts: Sequence[Series] = ()
        self._game: Game | None = None
        self._offered: list[Stat] = []
        self._loading = False
        self._metrics = combo_box()
        self._metrics.setSizeAdjustPolicy(self._metrics.SizeAdjustPolicy.AdjustToContents)
        describe(self._metrics, f"{prefix}metric", "Odds to plot")
        self._metrics.currentIndexChanged.connect(self._pick_metric)
        self._distance = DecimalBox()
        self._distance.setMaximum(FARTHEST)
        self._distance.setDecimals(2)
        self._distance.setFixedWidth(self.fontMetrics().horizontalAdvance("0: Close +00") + 26)
        describe(self._distance, f"{prefix}distance", "Distance", "Where the marker is. It can also be dragged.")
        self._distance.valueChanged.connect(lambda shown: self._move_marker(exact(shown)))
        self.legend = Legend()
        self.legend.opened.connect(self._explain)
        self._assumed = Caption(lines=2)
        self._assumed.setObjectName(f"{prefix}assumed")
        self._space = QWidget()
        self._space.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._space.setMinimumHeight(90)
        self._space.setLayout(column())
        controls = row(*extras, label("Show", muted=True), self._metrics, label("at", muted=True), self._distance, None)
        self.setLayout(column(controls, (self._space, 1), self.legend, self._assumed, spacing=2))

    @property
    def plotted(self) -> Stat:
        return self._offered[self._metrics.currentIndex()]

    @property
    def marker(self) -> Number:
        """Where the user left it, or else at the end of the first band."""
        assert self._game
        placed = self._preferences.marker(self._game)
        return placed if placed is not None else next((each.bands[0].far for each in self.series if each.bands), 0)

    def show_series(self, game: Game, series: Sequence[Series], ghosts: Sequence[Series] = ()) -> None:
        self._game = game
        if (metrics := game.plottable(each.bands[0].odds for each in series if each.bands)) != self._offered:
            self._offer_metrics(game, metrics)
        self.series, self._ghosts = series, ghosts
        self._draw()
        self._read_marker()
        terms = caveats(band.odds for each in series for band in each.bands)
        by_standing: dict[str, list[str]] = {}
        for term in terms:
            by_standing.setdefault(term.standing.word, []).append(term.label)
        self._assumed.set_text(
            "  ".join(f"{word.capitalize()}: {'; '.join(them)}." for word, them in by_standing.items())
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._loading:
            self._loading = True
            QTimer.singleShot(0, self, self._load_canvas)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """How many labels the axis has room for depends on the width."""
        if event.size().width() != event.oldSize().width():
            self._draw()

    def _load_canvas(self) -> None:
        from designer.gui.plot.canvas import Canvas

        self.canvas = Canvas(self.readout)
        describe(self.canvas, f"{self._prefix}plot", "Odds by distance")
        self.canvas.marker_moved.connect(lambda x: self._move_marker(self._as_shown(x)))
        if layout := self._space.layout():
            layout.addWidget(self.canvas)
        if self._game:
            self._draw()
            self._read_marker()
        self.ready.emit()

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
            from designer.gui.plot.picture import picture

            notation, width = self._preferences.notation, self.width()
            self.canvas.draw(picture(self._game.axis, self.plotted, self.series, self._ghosts, notation, width))

    def _scale(self) -> tuple[str, Number]:
        assert self._game
        return self._preferences.notation.conversion(self._game.axis.unit)

    def _as_shown(self, x: float) -> Number:
        """A place on the plot as a round number of the units shown."""
        assert self._game
        shown = x * self._scale()[1]
        reach = max((each.bands[-1].far for each in self.series if each.bands), default=0)
        return max(round(shown), 0) if self._game.axis.names or reach >= 20 else Fraction(round(shown * 10), 10)

    def _meant_by(self, shown: Number) -> Number:
        """In the game's units. A band's edge as the axis rounds it is that edge, and not a hair beyond."""
        assert self._game
        axis, notation = self._game.axis, self._preferences.notation
        distance = round(shown) if axis.names else ratio(shown, self._scale()[1])
        label, edges = axis.show(distance, notation), {band.far for each in self.series for band in each.bands}
        return max((edge for edge in edges if edge < distance and axis.show(edge, notation) == label), default=distance)

    def _move_marker(self, shown: Number) -> None:
        assert self._game
        self._preferences.set_marker(self._game, self._meant_by(shown))
        self._read_marker()
        self.marker_moved.emit()

    def _read_marker(self) -> None:
        assert self._game
        (unit, factor), marker, box = self._scale(), self.marker, self._distance
        shown, suffix = round(float(marker * factor), 2), f" {unit}" if unit else ""
        if self._game.axis.names:
            suffix = f": {self._game.axis.show(marker, self._preferences.notation)}"
        if box.suffix() != suffix or not (box.value() == shown or self._meant_by(exact(box.value())) == marker):
            box.blockSignals(True)
            box.setSuffix(suffix)
            box.setValue(shown)
            box.blockSignals(False)
        readings = dict(self._readings(self.series, marker))
        if self._ghosts:
            for name, value in self._readings(self._ghosts, marker):
                if value != readings.get(name):
                    readings[name] = f"{readings[name]} → {value}" if name in readings else f"→ {value}"
        self.legend.show_readings(list(readings.items()), passing=bool(self._ghosts))
        if self.canvas:
            self.canvas.place_marker(float(marker))

    def _readings(self, series: Sequence[Series], distance: Number) -> list[tuple[str, str]]:
        metric, notation = self.plotted, self._preferences.notation
        found = [(each.name, each.odds_at(distance)) for each in series]
        return [
            (name, "no shot" if odds.reason else notation.show(odds.values[metric.key], metric)) for name, odds in found
        ]

    def readout(self, x: float) -> list[str]:
        assert self._game
        distance = self._meant_by(self._as_shown(x))
        heading = f"{self.plotted.label} at {self._game.axis.show(distance, self._preferences.notation)}"
        return [heading, *(f"{name[:40]}: {value}" for name, value in self._readings(self.series, distance))]

    def _explain(self, place: int, anchor: QWidget) -> None:
        if self._game and place < len(self.series):
            name, _, odds_at = self.series[place]
            notation, marker = self._preferences.notation, self.marker
            open_odds(
                anchor, f"{name} at {self._game.axis.show(marker, notation)}", self._game, odds_at(marker), notation
            )
