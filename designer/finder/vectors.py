"""Totals of effects as vectors of whole numbers, which are as exact as fractions and many times quicker."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from operator import add, call

from designer.core.numbers import Number, ratio
from designer.core.search import Aggregate, Component, Totals

Vector = tuple[int, ...]

Update = list[tuple[int, Callable[[int], int]]]
"""What adding some components does to a vector: each axis that changes, with a function from old to new."""

COMPLEXITY = 0
"""The axis on which the components' complexity adds up."""


class Encoding:
    """Turns totals into vectors and back. It has an axis for each of the effects `wanted` that some component has."""

    def __init__(
        self, components: Sequence[Component], aggregates: Mapping[str, Aggregate], wanted: Iterable[str]
    ) -> None:
        self.axes: dict[str, int] = {}
        self.empty: Vector = (0,)
        self._effects = [""]
        self._units = [1]
        self._operators: list[Callable[[int, int], int]] = [add]
        for effect in dict.fromkeys(wanted):
            denominators = [each.effects[effect].denominator for each in components if effect in each.effects]
            if denominators:
                self._add_axis(effect, aggregates.get(effect, Aggregate.SUM), denominators)

    def _add_axis(self, effect: str, aggregate: Aggregate, denominators: Sequence[int]) -> None:
        self.axes[effect] = len(self._effects)
        self._effects.append(effect)
        if aggregate is Aggregate.PRODUCT:
            # Each component counts once at most, so a product that starts from this always divides exactly.
            unit = math.prod(denominators)
            self._operators.append(lambda one, other: one * other // unit)
            self.empty += (unit,)
        else:
            unit = math.lcm(*denominators)
            self._operators.append(add if aggregate is Aggregate.SUM else max)
            self.empty += (0,)
        self._units.append(unit)

    def combine(self, one: Vector, other: Vector) -> Vector:
        """The totals of two sets that have no component in common."""
        return tuple(map(call, self._operators, one, other))

    def update(self, effects: Totals, complexity: int) -> Update:
        amounts = {self.axes[effect]: amount for effect, amount in effects.items() if effect in self.axes}
        update: Update = [(COMPLEXITY, partial(add, complexity))]
        for axis, amount in amounts.items():
            update.append((axis, partial(self._operators[axis], int(amount * self._units[axis]))))
        return update

    def shift(self, effect: str, amount: Number) -> Number:
        """Above 0 if this amount raises its total, and below 0 if it lowers it."""
        axis = self.axes[effect]
        return amount * self._units[axis] - self.empty[axis]

    def decode(self, axes: Iterable[int], coordinates: Iterable[int]) -> Totals:
        return {
            self._effects[axis]: ratio(coordinate, self._units[axis])
            for axis, coordinate in zip(axes, coordinates, strict=True)
            if coordinate != self.empty[axis]
        }
