"""Totals of effects as rows of whole numbers, which are as exact as fractions and many times quicker."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from operator import add, call

from designer.core.numbers import Number, ratio
from designer.core.search import Fitting, Total, Totals

Row = tuple[int, ...]
Change = list[tuple[int, Callable[[int], int]]]

FUSS = 0
"""The place in every row of the fittings' fuss."""


class Ledger:
    """Has a place for each of the effects `wanted` that some fitting has."""

    def __init__(self, fittings: Sequence[Fitting], totals: Mapping[str, Total], wanted: Iterable[str]) -> None:
        self.places: dict[str, int] = {}
        self._keys, self._ways, self._units = [""], [Total.SUM], [1]
        for key in dict.fromkeys(wanted):
            if denominators := [each.effects[key].denominator for each in fittings if key in each.effects]:
                way = totals.get(key, Total.SUM)
                self.places[key] = len(self._keys)
                self._keys.append(key)
                self._ways.append(way)
                # Each fitting counts once at most, so a product that starts from this always divides exactly.
                self._units.append(math.prod(denominators) if way is Total.PRODUCT else math.lcm(*denominators))
        self._joins: list[Callable[[int, int], int]] = [
            partial(_times, unit) if way is Total.PRODUCT else add if way is Total.SUM else max
            for way, unit in zip(self._ways, self._units, strict=True)
        ]
        self.empty: Row = tuple(
            unit * (way is Total.PRODUCT) for way, unit in zip(self._ways, self._units, strict=True)
        )

    def combined(self, one: Row, other: Row) -> Row:
        """The totals of two kits that have no fitting in common."""
        return tuple(map(call, self._joins, one, other))

    def change(self, effects: Totals, complexity: int) -> Change:
        """What a fitting does to each place of a row."""
        cells = [(place, amount) for key, amount in effects.items() if (place := self.places.get(key))]
        return [
            (at, partial(self._joins[at], int(amount * self._units[at]))) for at, amount in [(FUSS, complexity), *cells]
        ]

    def pull(self, key: str, amount: Number) -> Number:
        """Above 0 if this amount raises its total, and below 0 if it lowers it."""
        return amount - (self._ways[self.places[key]] is Total.PRODUCT)

    def totals(self, places: Iterable[int], cells: Iterable[int]) -> Totals:
        return {
            self._keys[place]: ratio(cell, self._units[place])
            for place, cell in zip(places, cells, strict=True)
            if cell != self.empty[place]
        }


def _times(unit: int, one: int, other: int) -> int:
    return one * other // unit
