"""How a weapon's figures differ with an option and without it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from designer.core.derived import Derived
from designer.core.game import Game
from designer.core.numbers import Number, Value
from designer.core.sheet import LazyFigures
from designer.core.stats import Stat

_Pair = tuple[Mapping[str, Derived], Mapping[str, Derived]]
"""The stats, or one mode's figures, before and after a click."""


class Change(NamedTuple):
    """One figure that differs. `gain` is 1 for better, -1 for worse and 0 for neither."""

    stat: Stat
    old: Value
    new: Value
    gain: int


class OptionFigures:
    """The weapon's figures without an option and with it."""

    def __init__(self, without: LazyFigures, having: LazyFigures, game: Game) -> None:
        self._of_weapon, self._of_modes = _keys_in(game)
        self._without = without
        self._having = having

    def rise_in(self, key: str) -> Number:
        if not key:
            return 0
        return _number(self._having.stats_with(key).get(key)) - _number(self._without.stats_with(key).get(key))

    def changes(self, stats: Iterable[Stat]) -> Iterator[Change]:
        """Each where it first differs, and worked out only when it is asked for."""
        for stat in stats:
            key = stat.key
            for before, after in self._pairs(key):
                old, new = before.get(key), after.get(key)
                if new is not old and new is not None and (old is None or old.value != new.value):
                    yield Change(stat, old.value if old else None, new.value, _gain(stat, before, after))
                    break

    def _pairs(self, key: str) -> list[_Pair]:
        pairs = [(self._without.stats_with(key), self._having.stats_with(key))] if key in self._of_weapon else []
        return pairs + self._like_modes if key in self._of_modes else pairs

    @cached_property
    def _like_modes(self) -> list[_Pair]:
        """Each mode with itself, or if it is new with the one that it replaces."""
        before, after = self._without.modes, self._having.modes
        lost = [mode for key, mode in before.items() if key not in after]
        pairs = []
        for key, mode in after.items():
            if key in before:
                pairs.append((before[key].values, mode.values))
            elif lost:
                pairs.append((lost[-1].values, mode.values))
        return pairs


@lru_cache(maxsize=8)
def _keys_in(game: Game) -> tuple[set[str], set[str]]:
    """Of the weapon's stats, and of a mode's."""
    return {stat.key for stat in game.stats}, {stat.key for stat in game.mode_stats}


def _gain(stat: Stat, before: Mapping[str, Derived], after: Mapping[str, Derived]) -> int:
    key = stat.ranked_by or stat.key
    if key not in before or key not in after:
        return stat.better
    return stat.gain(before[key].value, after[key].value)


def _number(figure: Derived | None) -> Number:
    value = figure.value if figure else None
    return 0 if isinstance(value, str | None) else value
