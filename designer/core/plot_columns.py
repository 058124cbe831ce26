"""A plot whose x axis is the columns of a table of rolls, each one unit wide whatever distance it covers."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from designer.core.notation import Notation
from designer.core.numbers import Number
from designer.core.odds import Axis
from designer.core.plot import PlotModel, Points, Series, plot_steps
from designer.core.stats import Stat


class Columns(NamedTuple):
    """`edges` has the far edge of each column."""

    axis: Axis
    edges: tuple[Number, ...]

    def holding(self, distance: Number) -> int:
        """The index of the column, or their count for a distance past the last."""
        return bisect_left(self.edges, distance)

    def x_of(self, distance: Number) -> float:
        """In proportion within its column. A distance past the last column is at the end of it."""
        column = self.holding(distance)
        if column == len(self.edges):
            return float(column)
        near, far = self._limits(column)
        return column + float(distance - near) / float(far - near)

    def distance_at(self, x: float) -> float:
        """On an axis of names, the whole of a column is its one distance."""
        if not self.edges:
            return 0
        column = min(int(x), len(self.edges) - 1)
        near, far = self._limits(column)
        return float(far if self.axis.names else near + (far - near) * min(x - column, 1))

    def heading(self, column: int, notation: Notation) -> str:
        far = self.axis.show(self.edges[column], notation)
        return far if self.axis.names else f"to {far}"

    def plot(
        self, metric: Stat, notation: Notation, series: Sequence[Series], previewed: Sequence[Series]
    ) -> PlotModel:
        """A preview leaves the columns alone: its steps fall inside them, and stop where they do."""

        def steps(each: Series) -> Points:
            xs: list[float] = []
            ys: list[float] = []
            for band in each.bands_in_reach:
                if self.edges and band.near < self.edges[-1]:
                    value = float(band.odds.values[metric.key] or 0)
                    xs += (self.x_of(band.near), self.x_of(band.far))
                    ys += (value, value)
            return xs, ys

        return plot_steps(steps, metric, notation, series, previewed, (0, max(len(self.edges), 1)), [])

    def _limits(self, column: int) -> tuple[Number, Number]:
        first = -1 if self.axis.names else 0
        return self.edges[column - 1] if column else first, self.edges[column]
