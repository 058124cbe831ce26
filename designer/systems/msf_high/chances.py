"""Closed forms for pools of exploding dice.

Chances are exact. Averages are summed in whole units of 2⁻¹²⁸ and given as the nearest short fraction, which is the
exact one for small pools and within 10⁻¹² of it for large ones.
"""

from fractions import Fraction
from functools import lru_cache, reduce
from itertools import accumulate
from math import comb
from operator import mul

from designer.core.block import Dice
from designer.core.numbers import Number, ratio

LONGEST_CHAIN = 60
"""A die that explodes more often than this is less likely than 10⁻¹⁸, and counts as impossible."""

_ONE = 1 << 128
_LONGEST_DENOMINATOR = 10**12


def _ways(dice: Dice, total: int) -> tuple[int, int]:
    """Counts the ways for the kept die to reach `total`, and the ways in all."""
    sides, short = dice.sides, max(total - dice.plus_each - 1, 0)
    if dice.explode_at is None:
        ways, outcomes = max(sides - short, 0), sides
    else:
        explosions, short = divmod(short, sides + dice.plus_each)
        if explosions > LONGEST_CHAIN:
            return 0, 1
        ways, outcomes = max(sides - short, 1), sides ** (explosions + 1)
    in_all = outcomes**dice.number
    return (ways**dice.number if dice.keep == "lowest" else in_all - (outcomes - ways) ** dice.number), in_all


def reaching(dice: Dice, total: int) -> Number:
    """Gives the chance that the kept die comes to `total` or more."""
    return ratio(*_ways(dice, total))


def all_ones(dice: Dice) -> Number:
    return ratio(1, dice.sides**dice.number)


def reaching_without_all_ones(dice: Dice, total: int) -> Number:
    return reaching(dice, total) if total > _lowest(dice) else 1 - all_ones(dice)


@lru_cache(maxsize=1024)
def average_miss(dice: Dice, total: int, first: int, further: int, every: int) -> Number:
    """Averages a miss as `first`, and `further` for each full `every` that it falls short by. All 1s count nothing."""
    ones: int = _ONE // dice.sides**dice.number
    shortfalls = range(total - every + 1, _lowest(dice), -every)
    certain = len(range(shortfalls.start, (LONGEST_CHAIN + 2) * (dice.sides + dice.plus_each) + 2, -every))
    steps = certain * (_ONE - ones) + sum(_below(dice, bar) - ones for bar in shortfalls[certain:])
    return _shortened(first * max(_below(dice, total) - ones, 0) + further * steps)


@lru_cache(maxsize=256)
def average(dice: Dice) -> Number:
    """Averages a set that is summed, or whose highest is kept."""
    return _shortened(_average(dice))


@lru_cache(maxsize=4096)
def average_total(sets: tuple[Dice, ...], bonus: int, floor: int) -> Number:
    """Averages the sets and the bonus added up, where a total under `floor` counts as `floor`."""
    lowest = sum(_lowest(dice) * (dice.number if dice.keep == "all" else 1) for dice in sets)
    gap = floor - bonus - lowest
    if gap <= 0:
        return sum(map(average, sets)) + bonus
    # Lengths go up in powers of two so that the sizes of a burst share one table.
    made_up = _made_up(sets, 1 << gap.bit_length())[gap - 1]
    return max(_shortened(sum(map(_average, sets)) + bonus * _ONE + made_up), floor)


@lru_cache(maxsize=1024)
def best_trade(
    pool: Dice, needed: int, sets: tuple[Dice, ...], bonus: int, floor: int, to_hit: int, gain: int, most: int
) -> int:
    """Finds how many times, up to `most`, to trade `to_hit` for `gain` in damage, for the most expected damage."""
    ceiling = average_total(sets, bonus + gain * most, floor)
    best = 0
    most_expected: Number = 0
    for trades in range(most + 1):
        hit = reaching(pool, needed - to_hit * trades)
        if hit * ceiling <= most_expected:
            break
        expected = hit * average_total(sets, bonus + gain * trades, floor)
        if expected > most_expected:
            best, most_expected = trades, expected
    return best


@lru_cache(maxsize=256)
def _average(dice: Dice) -> int:
    number, sides, plus = dice.number, dice.sides, dice.plus_each
    if dice.keep == "all" and number > 1:
        return number * _average(dice._replace(number=1))
    if dice.explode_at is None:
        return (sides + plus) * _ONE - sum(_below(dice, face + plus) for face in range(2, sides + 1))
    # Inclusion and exclusion over the lowest of `count` dice, whose tail is a geometric series.
    total, powers = plus * _ONE, [1] * sides
    for count in range(1, number + 1):
        powers = list(map(mul, powers, range(1, sides + 1)))
        term = comb(number, count) * (sum(powers) + plus) * _ONE // (powers[-1] - 1)
        total += term if count % 2 else -term
    return total


@lru_cache(maxsize=64)
def _made_up(sets: tuple[Dice, ...], length: int) -> list[int]:
    """Lists what a floor adds to the average, where item n is for a floor n + 1 above the least total."""
    chances = reduce(_added, (_first_chances(dice, length) for dice in sets), [_ONE] + [0] * (length - 1))
    return list(accumulate(accumulate(chances)))


@lru_cache(maxsize=64)
def _first_chances(dice: Dice, length: int) -> list[int]:
    """Lists the chances of a set's lowest totals, from the least upwards."""
    if dice.keep == "all" and dice.number > 1:
        half = dice.number // 2
        return _added(*(_first_chances(dice._replace(number=part), length) for part in (half, dice.number - half)))
    return [_below(dice, total + 1) - _below(dice, total) for total in range(_lowest(dice), _lowest(dice) + length)]


def _added(one: list[int], other: list[int]) -> list[int]:
    return [sum(map(mul, one, other[step::-1])) // _ONE for step in range(len(one))]


def _lowest(dice: Dice) -> int:
    return 1 + dice.plus_each


def _below(dice: Dice, total: int) -> int:
    ways, in_all = _ways(dice, total)
    return (in_all - ways) * _ONE // in_all


def _shortened(units: int) -> Number:
    return ratio(Fraction(units, _ONE).limit_denominator(_LONGEST_DENOMINATOR), 1)
