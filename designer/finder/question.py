"""What the user asks for."""

from collections.abc import Sequence
from typing import NamedTuple

from designer.core.design import Design
from designer.core.fields import Choices
from designer.core.game import Game
from designer.core.loads import AMMO, LOAD
from designer.core.notation import Notation
from designer.core.numbers import Value
from designer.core.options import Option
from designer.core.search import Quantity, Search
from designer.core.stats import MORE
from designer.core.violations import RuleViolation

EITHER = 0
"""The sense in which neither more nor less is better."""


class Goal(NamedTuple):
    """What to optimise. `sense` is `MORE` to maximise and `LESS` to minimise."""

    quantity: Quantity
    sense: int


class Requirement(NamedTuple):
    """A limit on a quantity. `sense` is `MORE` for at least the limit and `LESS` for at most.

    The limit of a stat with words is a word. With no limit, the build need only have the figure.
    """

    quantity: Quantity
    sense: int
    limit: Value

    def met_by(self, value: Value) -> bool:
        rank = self.quantity.stat.rank(value)
        limit = self.quantity.stat.rank(self.limit)
        return rank is not None and (limit is None or self.sense * (rank - limit) >= 0)

    def describe(self, game: Game, notation: Notation) -> str:
        side = "at least" if self.sense == MORE else "at most"
        return f"{self.quantity.label(game, notation)} {side} {notation.show(self.limit, self.quantity.stat)}"


class Question(NamedTuple):
    """One search. `design` is where it starts, and `situation` need only have what differs from the defaults.

    `keep` has keys of the search's `keepable` fields, and `vary` keys of its `extra_parts`. `insist` and `forbid` have
    ids of `parts`.
    """

    design: Design
    situation: Choices
    goal: Goal
    requirements: tuple[Requirement, ...] = ()
    keep: frozenset[str] = frozenset()
    insist: frozenset[str] = frozenset()
    forbid: frozenset[str] = frozenset()
    vary: frozenset[str] = frozenset()

    def kept(self, search: Search) -> frozenset[str]:
        """The keys of every choice that the search could vary but must not."""
        return self.keep.union(search.extra_parts.keys() - self.vary)

    def parts(self, search: Search) -> list[Option]:
        parts = list(search.parts)
        for key in sorted(self.vary):
            parts += search.extra_parts[key]
        return parts

    def fixed_errors(self, search: Search) -> Sequence[RuleViolation]:
        return search.fixed_errors(self.design.choices, self.kept(search))

    def as_judged(self) -> Question:
        """Only the usual load is ever varied, so it is then the one fired."""
        return self._replace(situation={**self.situation, LOAD: ""}) if AMMO in self.vary else self

    def quantities(self, search: Search) -> list[Quantity]:
        """The goal, the costs and whatever is required, each once."""
        asked = [self.goal.quantity, search.cost, *(each.quantity for each in self.requirements)]
        if self.vary:
            asked.append(search.quantities[search.running_cost_key])
        return list({quantity.key: quantity for quantity in asked}.values())

    def with_defaults(self, game: Game) -> tuple[Choices, Choices]:
        """The design's choices and the situation, each with every key."""
        return {**game.form.defaults, **self.design.choices}, {**game.situation.defaults, **self.situation}
