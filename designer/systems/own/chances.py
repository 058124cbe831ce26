"""The exact chances of a formula whose names are filled in. Each step's cost is checked before it is taken."""

import math
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, cast

from designer.core.dice import ways_by_total
from designer.core.errors import InvalidInput
from designer.core.formula import COMPARISONS, DICE, MINUS, SUM, Formula, Node, names_in, parts
from designer.core.numbers import Number, as_number, ratio
from designer.core.results.down import chance_in_all
from designer.systems.own.formulas import LARGEST, OPERATIONS, combined, filled_in

MARGIN = "margin"
MOST_STEPS = 320_000
"""For all the rolls of one weapon together. A step is about the work of combining two outcomes."""
MOST_OUTCOMES = 5000
MOST_DOWN = 2000
RAREST_CHAIN = 10**8
"""An exploding die is followed until the chance of going on is at most one in this many."""

_MOST_EXACT_WORK = 10**7
_TOO_COSTLY = "has too many outcomes to work out; use fewer or smaller dice"

Ways = Mapping[Number, int]
"""How many of some equally likely rolls give each result."""


class Chances(NamedTuple):
    """One attack's chance to hit, and the ways of its damage, with a miss counting 0."""

    hit: Number
    damage: Ways


class Roller:
    """Works formulas out within one budget of steps, and raises `InvalidInput` rather than pass it."""

    def __init__(self, steps: int = MOST_STEPS) -> None:
        self._steps = steps
        self._paid: set[object] = set()

    def ways(self, formula: Formula) -> Ways:
        if isinstance(formula, Node) and formula not in self._paid:
            if formula.op == DICE:
                self._spend(formula, _steps_to_roll(formula))
            else:
                operands = [self.ways(arg) for arg in _operands(formula)]
                fractions = formula.op == "/" or any(type(result) is not int for ways in operands for result in ways)
                bits = math.prod(sum(ways.values()).bit_length() for ways in operands)
                self._spend(formula, math.prod(map(len, operands)) * (2 + 12 * fractions + bits // 200_000))
        return _ways(formula)

    def attack(self, hit: Node, damage: Formula) -> Chances:
        """Works out a comparison, and the damage that follows from each margin by which it is made."""
        high, low = hit.args if hit.op.startswith(">") else hit.args[::-1]
        margins = self.ways(combined(SUM, high, combined(MINUS, low)))
        hits = {margin: ways for margin, ways in margins.items() if margin > 0 or (margin == 0 and "=" in hit.op)}
        rolls: Counter[Formula] = Counter({0: sum(margins.values()) - sum(hits.values())})
        if MARGIN in names_in(damage):
            self._spend((hit, damage), 10 * len(hits) * len([*parts(damage)]))
            for margin, ways in hits.items():
                rolls[filled_in(damage, {MARGIN: margin})] += ways
        else:
            rolls[damage] += sum(hits.values())
        return Chances(ratio(sum(hits.values()), sum(margins.values())), self._mixed(+rolls))

    def _mixed(self, rolls: Mapping[Formula, int]) -> Ways:
        """Gives the ways of damage, when each of these rolls is made in so many ways."""
        each = [(self.ways(roll), weight) for roll, weight in rolls.items()]
        common = math.lcm(*(sum(ways.values()) for ways, _ in each))
        self._spend(object(), sum(len(ways) for ways, _ in each) * (1 + common.bit_length() // 500))
        mixed: Counter[Number] = Counter()
        for ways, weight in each:
            weight *= common // sum(ways.values())
            for result, count in ways.items():
                mixed[max(result, 0)] += count * weight
        return _checked(mixed)

    def _spend(self, work: object, steps: int) -> None:
        """Pays once for the same work, whether or not it is cached, so that a refusal never depends on the past."""
        if work not in self._paid:
            if steps > self._steps:
                raise InvalidInput.because(_TOO_COSTLY)
            self._steps -= steps
            self._paid.add(work)


def _operands(node: Node) -> tuple[Formula, ...]:
    """Gives at most two operands: a longer sum is its last term added to all the rest."""
    return node.args if len(node.args) < 3 else (node._replace(args=node.args[:-1]), node.args[-1])


@lru_cache(maxsize=1024)
def _ways(node: Formula) -> Ways:
    if not isinstance(node, Node):
        return {as_number(node): 1}
    if node.op == DICE:
        return _rolled(node)
    operation, operands = OPERATIONS[node.op], [_ways(arg) for arg in _operands(node)]
    if node.op == "/" and 0 in operands[1]:
        raise InvalidInput.because("may divide by zero")
    results: Counter[Number] = Counter()
    for left, left_ways in operands[0].items():
        if len(operands) == 1:
            results[operation(left)] += left_ways
        else:
            for right, right_ways in operands[1].items():
                results[operation(left, right)] += left_ways * right_ways
    return _checked(results)


def _checked(ways: Ways) -> Ways:
    if len(ways) > MOST_OUTCOMES or any(max(abs(each.numerator), each.denominator) > LARGEST for each in ways):
        raise InvalidInput.because(_TOO_COSTLY)
    return ways


def _rerolls(dice: Node) -> int:
    sides = cast(int, dice.args[1])
    return next(more for more in range(64) if sides ** (more + 1) >= RAREST_CHAIN) if dice.explodes else 0


def _steps_to_roll(dice: Node) -> int:
    """Estimates the work, by a fit to its timings."""
    count, sides, *picked = cast("tuple[int, ...]", dice.args)
    rolls = 1 + _rerolls(dice)
    one_die = 5 * sides * rolls
    worths = rolls + 1 if dice.pick.startswith("cs") else sides * rolls
    kept = min(max(picked[0], 1), count) if dice.pick.startswith("k") else count
    if kept == 1:
        return one_die * (1 + count // 10)
    totals = kept * worths
    return one_die + totals * (worths if kept == count else totals + count**2 * 2 // 3)


def _rolled(dice: Node) -> Ways:
    import icepool

    count, sides, *picked = cast("tuple[int, ...]", dice.args)
    die = icepool.d(sides)
    if dice.pick.startswith("cs"):
        # Here a die that explodes is one more die, with its own chance of a success.
        scores = [int(COMPARISONS[dice.pick[2:]](face, picked[0])) for face in range(1, sides + 1)]
        die = icepool.Die(scores)
        for _ in range(_rerolls(dice)):
            die = icepool.Die([*scores[:-1], die + scores[-1]])
    elif dice.explodes:
        die = die.explode(depth=_rerolls(dice))
    if dice.pick.startswith("k") and picked[0] < count:
        keep = die.highest if dice.pick == "kh" else die.lowest
        return dict(keep(count, picked[0]).items()) if picked[0] > 0 else {0: 1}
    if count == 1:
        return dict(die.items())
    # This is several times quicker than icepool's own sum.
    ways = ways_by_total(tuple(map(die.quantity, range(die.min_outcome(), die.max_outcome() + 1))), count)
    return {total: each for total, each in enumerate(ways, start=count * die.min_outcome()) if each}


def mean(ways: Ways) -> Number:
    return ratio(sum(result * count for result, count in ways.items()), sum(ways.values()))


def chance_to_reach(damage: Ways, down: Number, attacks: int) -> Number:
    """Returns the chance that the damage of some attacks adds up to `down`. Raises `InvalidInput` past the limit."""
    least = min(damage)
    if attacks * least >= down or attacks * max(damage) < down:
        return int(attacks * least >= down)
    # In steps of the smallest fraction that is dealt, and counted from the least damage.
    scale = math.lcm(*(result.denominator for result in damage))
    needed = math.ceil((down - attacks * least) * scale)
    if needed > MOST_DOWN:
        raise InvalidInput.because(f"needs more steps of damage than the limit of {MOST_DOWN:,}")
    by_step = {int((result - least) * scale): count for result, count in damage.items()}
    ways, outcomes = [by_step.get(step, 0) for step in range(needed)], sum(damage.values())
    if attacks == 1 or needed**2 * attacks * max(outcomes.bit_length(), 20) <= _MOST_EXACT_WORK:
        return chance_in_all(ways, outcomes, attacks)
    import numpy

    # Exact numbers would have thousands of digits. These are right to twelve places.
    one = standing = numpy.array([count / outcomes for count in ways[: max(by_step) + 1]])
    for _ in range(attacks - 1):
        standing = numpy.convolve(standing, one)[:needed]
    return Fraction(min(max(round((1 - float(standing.sum())) * LARGEST), 1), LARGEST - 1), LARGEST)
