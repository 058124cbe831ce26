"""The rows that set compared shots side by side."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from designer.core.derived import Derived
from designer.core.numbers import Number, Value
from designer.core.stats import Stat
from designer.gui.plot.shots import ComparedShot


class Comparison(NamedTuple):
    """One row. `figures` is None for odds, which are explained as a whole. `ranked` are the values to order it by."""

    stat: Stat
    values: Sequence[Value]
    figures: Sequence[Derived | None] | None
    ranked: Sequence[Value]

    @property
    def differs(self) -> bool:
        return len(set(self.values)) > 1

    @property
    def best(self) -> set[int]:
        """Nobody, if the row has no better or worse or all are level."""
        ranks = [self.stat.rank(value) for value in self.ranked]
        scores = {place: rank * self.stat.better for place, rank in enumerate(ranks) if rank is not None}
        if len(set(scores.values())) < 2:
            return set()
        top = max(scores.values())
        return {place for place, score in scores.items() if score == top}


def comparisons(shots: Sequence[ComparedShot], distance: Number) -> Iterator[Comparison]:
    """Damage, the headline figures that differ and the odds; then other figures that differ; then those alike."""
    game = shots[0].weapon.game
    damage, *headline = [_of_figure(game.stat(key), shots) for key in game.headline]
    yield damage
    yield from (row for row in headline if row.differs)
    odds = [each.odds_at(distance) for each in shots]
    for metric in game.metrics:
        values = [None if each.reason and metric.better <= 0 else each.values.get(metric.key) for each in odds]
        if any(value is not None for value in values):
            yield Comparison(metric, values, None, values)
    for key in dict.fromkeys(stat.key for stat in (*game.stats, *game.mode_stats)):
        row = _of_figure(game.stat(key), shots)
        if key not in game.headline and not row.stat.part_of and row.differs:
            yield row
    yield from (row for row in headline if not row.differs)


def _of_figure(stat: Stat, shots: Sequence[ComparedShot]) -> Comparison:
    figures = [each.shot.figures.get(stat.key) for each in shots]
    ranking = [each.shot.figures.get(stat.ranked_by or stat.key) for each in shots]
    return Comparison(stat, _values(figures), figures, _values(ranking))


def _values(figures: Sequence[Derived | None]) -> list[Value]:
    return [figure.value if figure else None for figure in figures]
