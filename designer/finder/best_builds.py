"""The builds worth showing, out of builds that come best first."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from designer.core.game import Evaluation
from designer.core.numbers import Number, Value
from designer.core.search import Base


class Rank(NamedTuple):
    """Where a build stands, or as a bound the best that any in a node could. Lower is better, field by field."""

    goal: Number | float
    cost: Number | float
    running_cost: Number | float
    complexity: int
    base_index: int


class Build(NamedTuple):
    """A weapon that fits, with its goal and cost from its ordinary sheet. `why` says what sets a runner-up apart."""

    evaluation: Evaluation
    goal: Value
    cost: Number
    base: Base
    components: tuple[str, ...]
    rank: Rank
    why: str = ""

    @property
    def signature(self) -> Hashable:
        """Equal for builds that differ only in the name of their base, as several calibres do."""
        return self.rank._replace(base_index=0), self.components


class BestBuilds:
    """The incumbents of a search. Both lists begin with the best build.

    `per_base` has the best on each of up to `most` bases, and `frontier` gets ever cheaper.
    """

    def __init__(self, bases: int, most: int, seeks_frontier: bool) -> None:
        self.per_base: list[Build] = []
        self.frontier: list[Build] = []
        self.proven = True
        self._most = most
        self._seeks_frontier = seeks_frontier
        self._open_bases = set(range(bases))
        self._cheapest: Number | float = math.inf

    @property
    def complete(self) -> bool:
        return not (self._open_bases or self._seeks_frontier)

    def wants(self, base_index: int, cost: Number | float) -> bool:
        """A later build counts only if it is the first on its base or the cheapest yet."""
        return base_index in self._open_bases or (self._seeks_frontier and cost < self._cheapest)

    def add(self, build: Build) -> None:
        if build.rank.cost < self._cheapest:
            self._cheapest = build.rank.cost
            self.frontier.append(build)
        if build.rank.base_index in self._open_bases:
            self._open_bases.remove(build.rank.base_index)
            if all(each.signature != build.signature for each in self.per_base):
                self.per_base.append(build)
            if len(self.per_base) == self._most:
                self._open_bases.clear()
