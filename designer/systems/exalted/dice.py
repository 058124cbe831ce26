"""Exact odds for pools of d10, counted as whole numbers of ways."""

from functools import lru_cache
from math import comb
from operator import mul
from typing import NamedTuple

from designer.core.down import chance_in_all
from designer.core.numbers import Number, ratio
from designer.systems.exalted.tables import SIDES


class Faces(NamedTuple):
    """How many faces of a die give no success, one and two."""

    none: int
    one: int
    two: int


class Contest(NamedTuple):
    """An attack roll against a target.

    `removed` successes come off first. With `dodged_by`, the dodge is all or nothing and needs that many
    successes; otherwise each of its successes removes one more. The attack lands if `needed` are left.
    """

    pool: int
    removed: int
    needed: int
    dodge: int
    dodged_by: int


class Damage(NamedTuple):
    """A hit rolls `dice` plus the successes left, and at least `fewest`. `faces` of each die take a health level."""

    dice: int
    fewest: int
    faces: int


@lru_cache(maxsize=256)
def ways(faces: Faces, pool: int) -> tuple[int, ...]:
    """Of the 10^pool rolls, how many give each number of successes.

    These are the coefficients of (none + one·x + two·x²)^pool, each found from the two before it.
    """
    counts = [0, faces.none**pool]
    for total in range(1, 2 * pool + 1):
        grown = (pool + 1 - total) * faces.one * counts[-1] + (2 * pool + 2 - total) * faces.two * counts[-2]
        counts.append(grown // (total * faces.none))
    return tuple(counts[1:])


@lru_cache(maxsize=4096)
def outcome(faces: Faces, contest: Contest, damage: Damage) -> tuple[Number, Number]:
    """The chance of a hit, and its expected health levels."""
    hits = _hits(faces, contest)
    rolls = SIDES ** (contest.pool + contest.dodge)
    levels = sum(map(mul, hits, _damage_dice(contest, damage, len(hits)))) * damage.faces
    return ratio(sum(hits), rolls), ratio(levels, rolls * SIDES)


@lru_cache(maxsize=1024)
def down(faces: Faces, contest: Contest, damage: Damage, health: int, attacks: int) -> Number:
    """The chance that the attacks take `health` levels in all."""
    _, levels = outcome(faces, contest, damage)
    return chance_in_all(*_ways_short_of(faces, contest, damage, health), attacks) if levels else 0


def _damage_dice(contest: Contest, damage: Damage, count: int) -> list[int]:
    """For each number of successes to spare."""
    return [max(damage.dice + contest.needed + spare, damage.fewest) for spare in range(count)]


@lru_cache(maxsize=64)
def _ways_short_of(faces: Faces, contest: Contest, damage: Damage, health: int) -> tuple[list[int], int]:
    """The ways for one attack to take each number of levels below `health`, and the ways in all."""
    hits = _hits(faces, contest)
    rolls = SIDES ** (contest.pool + contest.dodge)
    dice = _damage_dice(contest, damage, len(hits))
    # Every outcome is counted as if it rolled as many damage dice as the best.
    weights = [count * SIDES ** (dice[-1] - number) for count, number in zip(hits, dice, strict=True)]
    rows = [_levels_below(damage.faces, number, health) for number in dice]
    by_levels = [sum(map(mul, weights, column)) for column in zip(*rows, strict=True)]
    by_levels[0] += (rolls - sum(hits)) * SIDES ** dice[-1]
    return by_levels, rolls * SIDES ** dice[-1]


@lru_cache(maxsize=1024)
def _hits(faces: Faces, contest: Contest) -> list[int]:
    """Of the attack and dodge rolls together, how many hit with each number of successes to spare."""
    landed = ways(faces, contest.pool)[contest.removed + contest.needed :]
    dodges = ways(faces, contest.dodge)
    if contest.dodged_by:
        dodges = (sum(dodges[: contest.dodged_by]),)
    return [sum(map(mul, dodges, landed[spare:])) for spare in range(len(landed))]


@lru_cache(maxsize=1024)
def _levels_below(faces: int, dice: int, health: int) -> list[int]:
    """Of the rolls of these damage dice, how many take each number of health levels short of `health`."""
    possible = range(min(dice + 1, health))
    counts = [comb(dice, levels) * faces**levels * (SIDES - faces) ** (dice - levels) for levels in possible]
    return counts + [0] * (health - len(counts))


@lru_cache(maxsize=256)
def botch(faces: Faces, pool: int) -> Number:
    return ratio(faces.none**pool - (faces.none - 1) ** pool, SIDES**pool)
