"""Kits sorted into nested boxes. The best corner of a box bounds every kit in it, for any frame."""

import math
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_

from designer.core.search import UNORDERED
from designer.core.stats import MORE
from designer.core.work import Work, batches
from designer.finder.kits import Kit, Range
from designer.finder.ledger import Ledger, Row
from designer.finder.terms import Criterion

_SAMPLE = 64


class _Pile:
    """Kits from one shelf. `widest` is how far they differ, and the place where they differ most."""

    __slots__ = ("halves", "high", "kits", "low", "widest")

    def __init__(self, kits: Sequence[Kit], low: Row, high: Row) -> None:
        self.kits, self.low, self.high = kits, low, high
        self.widest: tuple[float, int] | None = None
        self.halves: list[_Pile] = []


class Box:
    """Every way of taking one kit from each of some piles.

    `corners` has the best cells for each criterion, or None while the kits differ in an unordered effect.
    """

    __slots__ = ("corners", "halves", "high", "low", "piles", "size")

    def __init__(self, piles: list[_Pile], ledger: Ledger, senses: Sequence[Mapping[int, int]]) -> None:
        self.piles, self.size = piles, math.prod([len(pile.kits) for pile in piles])
        self.low = reduce(ledger.combined, [pile.low for pile in piles])
        self.high = reduce(ledger.combined, [pile.high for pile in piles])
        self.corners = [_corner(each, self.low, self.high) for each in senses]
        self.halves: Sequence[Box] = ()

    @property
    def kit(self) -> Kit:
        """Of a box that holds only one."""
        return self.low, reduce(or_, [pile.kits[0][1] for pile in self.piles])


class Packer:
    """Splits a box when it is first opened; all the frames then share its halves."""

    def __init__(self, criteria: Sequence[Criterion], ledger: Ledger) -> None:
        self._ledger, self._senses = ledger, [each.senses for each in criteria]
        self._spans: list[int] = []
        # Nothing that reads an unordered effect can be bounded until that is settled, so those are split first.
        self._urgency = [0] * len(ledger.empty)
        for place, sense in (pair for senses in self._senses for pair in senses.items()):
            self._urgency[place] = max(self._urgency[place], 4 if sense == UNORDERED else 2)

    def pack(self, ranges: Sequence[Range]) -> Work[list[Box]]:
        boxes = []
        for shelves in ranges:
            piles = []
            for kits in shelves:
                piles.append((yield from _piled(kits)))
            boxes.append(Box(piles, self._ledger, self._senses))
        places = range(len(self._urgency))
        self._spans = [max([1, *(box.high[place] - box.low[place] for box in boxes)]) for place in places]
        return boxes

    def split(self, box: Box) -> Work[Sequence[Box]]:
        pile = max((each for each in box.piles if len(each.kits) > 1), key=self._widest)
        pile.halves = pile.halves or (yield from _halved(pile, self._widest(pile)[1]))
        box.halves = [
            Box([half if each is pile else each for each in box.piles], self._ledger, self._senses)
            for half in pile.halves
        ]
        return box.halves

    def _widest(self, pile: _Pile) -> tuple[float, int]:
        pile.widest = pile.widest or max(
            (self._urgency[place] + (high - low) / self._spans[place], place)
            for place, (low, high) in enumerate(zip(pile.low, pile.high, strict=True))
            if low != high
        )
        return pile.widest


def _piled(kits: Sequence[Kit]) -> Work[_Pile]:
    low = high = kits[0][0]
    for start, batch in batches(kits):
        rows = [row for row, _ in batch]
        low, high = tuple(map(min, low, *rows)), tuple(map(max, high, *rows))
        if start:
            yield 0
    return _Pile(kits, low, high)


def _halved(pile: _Pile, place: int) -> Work[list[_Pile]]:
    sample = sorted(row[place] for row, _ in pile.kits[:: len(pile.kits) // _SAMPLE + 1])
    cut = min(sample[(len(sample) - 1) // 2], pile.high[place] - 1)
    lower: list[Kit] = []
    upper: list[Kit] = []
    for start, batch in batches(pile.kits):
        for kit in batch:
            (lower if kit[0][place] <= cut else upper).append(kit)
        if start:
            yield 0
    return [(yield from _piled(lower)), (yield from _piled(upper))]


def _corner(senses: Mapping[int, int], low: Row, high: Row) -> Row | None:
    cells = []
    for place, sense in senses.items():
        if sense == UNORDERED and low[place] != high[place]:
            return None
        cells.append(high[place] if sense == MORE else low[place])
    return tuple(cells)
