"""A question as an optimisation problem: what to evaluate, which way is better, and what can be ruled out early."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import Enum, auto
from functools import cache, partial

from designer.core.numbers import Number, Value
from designer.core.search import Base, Classifier, Formula, Quantity, Search, Totals
from designer.core.slopes import UNORDERED, UndeclaredEffect
from designer.core.stats import LESS, MORE
from designer.finder.question import EITHER, Question
from designer.finder.vectors import COMPLEXITY, Encoding, Vector

_FREE = Formula({}, lambda base, totals: 0)


class SolveFor(Enum):
    """How much of an answer is wanted. The less it is, the fewer builds need be told apart."""

    ANY_BUILD = auto()
    BEST_VALUE = auto()
    BEST_BUILD = auto()


class Criterion:
    """An objective or a constraint: a formula, the `sense` that is better, and perhaps a limit.

    Its scores are ranks turned so that lower is always better. `senses` is the better way along each axis that it
    reads. With the sense `EITHER`, all that counts is that there is a figure.
    """

    def __init__(
        self, formula: Formula, rank: Callable[[Value], Number | None], sense: int, limit: Value, encoding: Encoding
    ) -> None:
        self.senses = {
            encoding.axes[effect]: slope * sense
            for effect, slope in formula.slopes.items()
            if effect in encoding.axes and (sense != EITHER or slope == UNORDERED)
        }
        self._evaluate = formula.evaluate
        self._rank = rank
        self._sense = sense
        self._encoding = encoding
        self._worst = self.score_value(limit)
        self._distinct_scores: dict[Number | None, Number | None] = {}
        self._scores: dict[str, dict[Vector, Number | None]] = {}

    def score_value(self, value: Value) -> Number | None:
        rank = self._rank(value)
        return None if rank is None else -self._sense * rank

    def score_totals(self, base: str, totals: Totals) -> Number | None:
        """None if there is no figure or it is past the limit."""
        score = self.score_value(self._evaluate(base, totals))
        if score is None or self._worst is None:
            return score
        return score if score <= self._worst else None

    def score(self, base: str, point: Vector) -> Number | None:
        """The same for a point on the axes of `senses`."""
        scores = self._scores.setdefault(base, {})
        if point not in scores:
            score = self.score_totals(base, self._encoding.decode(self.senses, point))
            # Equal scores are one object, which tuples compare without the slow arithmetic of fractions.
            scores[point] = self._distinct_scores.setdefault(score, score)
        return scores[point]


class Problem:
    """A question in the terms of a game's search space.

    `senses` is the better way along each axis for all the criteria together. `ceilings` pairs an axis that only rises
    with a test of whether a coordinate on it is still feasible.
    """

    def __init__(self, search: Search, question: Question, solve_for: SolveFor) -> None:
        self.search = search
        self.question = question
        self.breaks_ties = solve_for is SolveFor.BEST_BUILD
        self.has_frontier = self.breaks_ties and question.goal.quantity.key != search.cost_key

        asked = question.quantities(search)
        choices, situation = question.with_defaults(search.game)
        self.space = space = search.space(choices, situation, question.kept(search), asked)
        locked = search.locked_parts(choices)
        self.required = question.insist | {id for id in locked if locked[id].fitted}
        excluded = question.forbid | {id for id in locked if not locked[id].fitted}
        self.components = [each for each in space.components if each.fixed or each.id not in excluded]

        self._formulas = {quantity.key: self._checked(quantity.key, space.formula(quantity)) for quantity in asked}
        formulas = (*self._formulas.values(), *space.constraints)
        effects = [effect for formula in formulas for effect in formula.slopes]
        effects += [effect for classifier in space.classifiers for effect in classifier.effects]
        self.encoding = Encoding(self.components, space.aggregates, effects)

        goal, sense = question.goal
        self.goal = self._criterion(goal, EITHER if solve_for is SolveFor.ANY_BUILD else sense)
        self.cost = self._criterion(search.cost, LESS if self.has_frontier else EITHER)
        running_cost = self._formulas[search.running_cost_key] if question.vary and self.breaks_ties else _FREE
        self.running_cost = Criterion(running_cost, search.cost.stat.rank, LESS, None, self.encoding)
        self.constraints = [Criterion(formula, bool, MORE, True, self.encoding) for formula in space.constraints]
        self.constraints += [self._criterion(*requirement) for requirement in question.requirements]
        self.criteria = [self.cost, self.goal, self.running_cost, *self.constraints]
        self.senses = _common_senses(self.criteria)
        if self.breaks_ties:
            self.senses[COMPLEXITY] = LESS

        self.classifiers = list(space.classifiers)
        self.ceilings: list[tuple[int, Callable[[int], bool]]] = []
        for effect in self.encoding.axes:
            self._constrain_early(effect)

    def _criterion(self, quantity: Quantity, sense: int, limit: Value = None) -> Criterion:
        return Criterion(self._formulas[quantity.key], quantity.stat.rank, sense, limit, self.encoding)

    def _checked(self, key: str, formula: Formula) -> Formula:
        """The first figure that it gives is worked out again with every effect that it has not declared."""
        undeclared: dict[str, Number] = {}
        for component in self.components:
            undeclared |= {name: amount for name, amount in component.effects.items() if name not in formula.slopes}

        def evaluate(base: str, totals: Totals) -> Value:
            value = formula.evaluate(base, totals)
            if undeclared and value is not None:
                if formula.evaluate(base, {**totals, **undeclared}) != value:
                    raise UndeclaredEffect(f"{key} moves with one of {', '.join(undeclared)}, which its slopes lack")
                undeclared.clear()
            return value

        return Formula(formula.slopes, evaluate)

    def _constrain_early(self, effect: str) -> None:
        """A constraint that rests on this effect alone can be applied long before the builds are complete."""
        axis = self.encoding.axes[effect]
        readers = [each for each in self.criteria if axis in each.senses]
        simple = [each for each in readers if each in self.constraints and len(each.senses) == 1]
        classified = any(effect in each.effects for each in self.space.classifiers)
        if simple and simple == readers and not classified:
            self.classifiers.append(Classifier((effect,), partial(_feasible_bases, self.space.bases, simple)))
        upper_limits = [each for each in simple if each.senses[axis] == LESS]
        amounts = [each.effects[effect] for each in self.components if effect in each.effects]
        if upper_limits and self.encoding.shift(effect, min(amounts)) >= 0:
            self.ceilings.append((axis, cache(partial(_is_feasible, self.space.bases, upper_limits))))


# Not methods: a problem that referred to itself would keep all its scores until a full, slow garbage collection.
def _feasible_bases(bases: Sequence[Base], constraints: Sequence[Criterion], totals: Totals) -> Hashable | None:
    ids = [base.id for base in bases]
    for constraint in constraints:
        ids = [id for id in ids if constraint.score_totals(id, totals) is not None]
    return tuple(ids) or None


def _is_feasible(bases: Sequence[Base], constraints: Sequence[Criterion], coordinate: int) -> bool:
    def fits(base: Base) -> bool:
        return all(each.score(base.id, (coordinate,)) is not None for each in constraints)

    return any(map(fits, bases))


def _common_senses(criteria: Iterable[Criterion]) -> dict[int, int]:
    """An axis is unordered where two criteria pull apart."""
    senses: dict[int, int] = {}
    for criterion in criteria:
        for axis, sense in criterion.senses.items():
            senses[axis] = sense if senses.get(axis, sense) == sense else UNORDERED
    return senses
