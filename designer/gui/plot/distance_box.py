"""The box for the distance that the user is looking at."""

from collections.abc import Iterable
from fractions import Fraction

from PySide6.QtCore import QSignalBlocker, Signal

from designer.core.notation import PLAIN, Notation
from designer.core.numbers import Number, exact, ratio
from designer.core.odds import FARTHEST, Axis
from designer.gui.widgets.number_box import NumberBox
from designer.gui.widgets.theme import scaled

_SHORT_REACH = 20


class DistanceBox(NumberBox):
    """Shows a distance in the user's units. Every distance that it takes or gives is in the game's."""

    distance_typed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._axis, self._notation = Axis("", ""), PLAIN
        self._edges: set[Number] = set()
        self.setMaximum(FARTHEST)
        self.valueChanged.connect(lambda shown: self.distance_typed.emit(self._meant_by(exact(shown))))

    def measure_in(self, axis: Axis, notation: Notation, edges: Iterable[Number]) -> None:
        """`edges` are those of the bands that are shown."""
        self._edges = set(edges)
        if (axis, notation) != (self._axis, self._notation):
            self._axis, self._notation = axis, notation
            with QSignalBlocker(self):
                self.setDecimals(0 if axis.names else 2)
                self.set_unit(notation.conversion(axis.unit)[0])
            longest = f"00: {axis.names[-1]}" if axis.names else "0,000 yd"
            self.setFixedWidth(self.fontMetrics().horizontalAdvance(longest) + scaled(26))

    def show_distance(self, distance: Number) -> None:
        with QSignalBlocker(self):
            name = f": {self._axis.show(distance, self._notation)}"
            if self._axis.names and self.suffix() != name:
                self.setSuffix(name)
            # What the user typed stays, if it means this distance.
            shown = round(float(distance * self._factor), 2)
            if self.value() != shown and self._meant_by(exact(self.value())) != distance:
                self.setValue(shown)

    def rounded(self, distance: float) -> Number:
        """The nearest distance that is a round number of the units shown."""
        shown = distance * self._factor
        if self._axis.names or max(self._edges, default=0) >= _SHORT_REACH:
            return self._meant_by(max(round(shown), 0))
        return self._meant_by(Fraction(round(shown * 10), 10))

    @property
    def _factor(self) -> Number:
        return self._notation.conversion(self._axis.unit)[1]

    def _meant_by(self, shown: Number) -> Number:
        """A band's edge as the axis rounds it is that edge, and not a hair beyond."""
        axis, notation = self._axis, self._notation
        distance = round(shown) if axis.names else ratio(shown, self._factor)
        text = axis.show(distance, notation)
        alike = [edge for edge in self._edges if edge < distance and axis.show(edge, notation) == text]
        return max(alike, default=distance)
