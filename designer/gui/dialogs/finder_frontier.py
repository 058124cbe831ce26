"""The plot of the best that each price can buy."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from designer.core.notation import Notation
from designer.core.numbers import power
from designer.core.plot import PlotModel, Ticks, round_ticks, value_ticks
from designer.core.search import Search
from designer.finder.question import Question
from designer.finder.solver import Build
from designer.gui.plot.canvas import Canvas
from designer.gui.widgets.caption import Caption
from designer.gui.widgets.layouts import column
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import scaled

_WIDE_SPREAD = 30


class FrontierPlot(QWidget):
    """The goal against the price. `picked` carries the index of the build clicked."""

    picked = Signal(int)

    def __init__(self, search: Search, notation: Notation) -> None:
        super().__init__()
        self._search, self._notation = search, notation
        self.builds: Sequence[Build] = ()
        self._goal = search.cost
        self._kept: frozenset[str] = frozenset()
        self._logarithmic = False
        self.canvas = Canvas(self._readout)
        describe(self.canvas, "frontier", "The best build at each price")
        self.canvas.marker_moved.connect(self._clicked)
        self.canvas.setMinimumHeight(scaled(150))
        self.canvas.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._caption = Caption()
        self.setLayout(column(self._caption, self.canvas, spacing=2))

    def show_builds(self, builds: Sequence[Build], question: Question) -> None:
        self.builds = builds
        self._goal = goal = question.goal.quantity
        self._kept = question.kept(self._search)
        self._logarithmic = bool(builds) and 0 < builds[0].cost * _WIDE_SPREAD < builds[-1].cost
        name = goal.label(self._search.game, self._notation)
        scale = " Each step of the price scale is ×10." if self._logarithmic else ""
        self._caption.set_text(f"{name}: the best that each price buys. Click a point.{scale}")
        dots = [(self._x(build), float(goal.stat.rank(build.goal) or 0)) for build in builds]
        xs = [x for x, _ in dots] or [0.0]
        ys = [y for _, y in dots] or [0.0]
        margin = max(xs[-1] - xs[0], abs(xs[-1]) / 4, 1) * 0.06
        left, right = xs[0] - margin, xs[-1] + margin
        step_xs: list[float] = []
        step_ys: list[float] = []
        for (start, end), y in zip(pairwise([*xs, right]), ys, strict=True):
            step_xs += [start, end]
            step_ys += [y, y]
        lines = [(step_xs, step_ys)] if builds else []
        y_ticks = value_ticks(goal.stat, min(ys), max(ys), self._notation)
        self.canvas.draw(PlotModel(lines, [], (left, right), self._cost_ticks(left, right), y_ticks, dots))

    def mark(self, build: Build) -> None:
        self.canvas.place_marker(self._x(build))

    def _x(self, build: Build) -> float:
        return math.log10(max(build.cost, 0.01)) if self._logarithmic else float(build.cost)

    def _cost_ticks(self, near: float, far: float) -> Ticks:
        unit = self._search.cost.stat.unit
        if self._logarithmic:
            powers = range(math.ceil(near), math.floor(far) + 1)
            return [(exponent, self._notation.amount(power(10, exponent), unit)) for exponent in powers]
        ticks = [tick for tick in round_ticks(near, far) if max(near, 0) <= tick <= far]
        if unit != "$":
            ticks = [tick for tick in ticks if tick.denominator == 1]
        return [(float(tick), self._notation.amount(tick, unit)) for tick in ticks]

    def _clicked(self, x: float) -> None:
        if self.builds:
            self.picked.emit(self._nearest(x))

    def _nearest(self, x: float) -> int:
        return min(range(len(self.builds)), key=lambda place: abs(self._x(self.builds[place]) - x))

    def _readout(self, x: float) -> list[str]:
        if not self.builds:
            return []
        build, show = self.builds[self._nearest(x)], self._notation.show
        summary = self._search.summary(build.evaluation.sheet.choices, self._kept, self._notation)
        return [f"{show(build.goal, self._goal.stat)} for {show(build.cost, self._search.cost.stat)}", summary[:70]]
