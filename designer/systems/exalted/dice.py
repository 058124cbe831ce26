"""Exact odds for an attack roll against a dodge, and the damage roll that follows."""

from functools import lru_cache
from itertools import zip_longest
from operator import mul
from typing import NamedTuple

from designer.core.dice import ways_by_total
from designer.core.down import chance_in_all
from designer.core.numbers import Number, ratio
from designer.systems.exalted.tables import SIDES


class Contest(NamedTuple):
    """An attack roll that hits with `needed` successes. `die` counts the faces that give no success, one and two.

    With `dodged_by`, the dodge is all or nothing and needs that many successes; otherwise each removes one.
    """

    die: tuple[int, int, int]
    pool: int
    needed: int
    dodge: int
    dodged_by: int


class Damage(NamedTuple):
    """A damage roll of `dice` plus the successes to spare, and at least `fewest`. `faces` of a die take a level."""

    dice: int
    fewest: int
    faces: int


@lru_cache(maxsize=4096)
def chances(contest: Contest, damage: Damage, health: int, attacks: int) -> dict[str, Number]:
    """Works out the metrics of one attack, and the chance that so many take `health` levels in all."""
    landed = ways_by_total(contest.die, contest.pool)[contest.needed :]
    dodges = ways_by_total(contest.die, contest.dodge)
    if contest.dodged_by:
        dodges = (sum(dodges[: contest.dodged_by]),)
    # By the successes to spare: the ways to hit, of the two rolls together, and the damage dice that are then rolled.
    hits = [sum(map(mul, dodges, landed[spare:])) for spare in range(len(landed))]
    dice = [max(damage.dice + spare, damage.fewest) for spare in range(len(hits))]
    rolls = SIDES ** (contest.pool + contest.dodge)
    levels = ratio(sum(map(mul, hits, dice)) * damage.faces, rolls * SIDES)
    down: Number = 0
    if levels:
        # Every outcome is counted as if it rolled as many damage dice as the best.
        weights = [ways * SIDES ** (dice[-1] - count) for ways, count in zip(hits, dice, strict=True)]
        rows = [ways_by_total((SIDES - damage.faces, damage.faces), count)[:health] for count in dice]
        by_levels = [sum(map(mul, weights, column)) for column in zip_longest(*rows, [0] * health, fillvalue=0)]
        by_levels[0] += (rolls - sum(hits)) * SIDES ** dice[-1]
        down = chance_in_all(by_levels, rolls * SIDES ** dice[-1], attacks)
    failing = contest.die[0]
    botch = ratio(failing**contest.pool - (failing - 1) ** contest.pool, SIDES**contest.pool)
    return {"hit": ratio(sum(hits), rolls), "damage": levels, "down": down, "pool": contest.pool, "botch": botch}
