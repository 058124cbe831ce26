"""The arithmetic of one attack's dice, on plain numbers."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from designer.core.numbers import Number, ratio


class Damage(NamedTuple):
    """What one hit deals: `rolls` are equally likely, and one above a threshold wounds or starts the target dying."""

    rolls: range
    wounds_above: int
    dying_above: int


class Defence(NamedTuple):
    """How many faces of the defence die succeed, and the damage that success takes off. None cancels the attack."""

    faces: int = 0
    lessens: int | None = None


@lru_cache(maxsize=4096)
def chances(
    sides: int, needed: int, most_hits: int, damage: Damage, defence: Defence, attacks: int
) -> Mapping[str, Number | None]:
    """Of an attack that hits on a roll of `needed`, and once more for each point of margin."""
    hit_counts = [min(1 + roll - needed, most_hits) for roll in range(max(needed, 1), sides + 1)]
    cases = [(sides - defence.faces, damage.rolls)]
    if defence.lessens is not None:
        cases.append((defence.faces, range(damage.rolls.start - defence.lessens, damage.rolls.stop - defence.lessens)))

    # Ways are counted in whole numbers, as if every attack rolled the most damage dice.
    die = len(damage.rolls)
    all_ways = sides * sides * die**most_hits
    hit = wound = dying = total = 0
    for faces, rolls in cases:
        hit += faces * len(hit_counts)
        wound += faces * _ways_above(min(damage.wounds_above, damage.dying_above), rolls, hit_counts, most_hits)
        dying += faces * _ways_above(damage.dying_above, rolls, hit_counts, most_hits)
        total += faces * sum(hit_counts) * sum(max(roll, 0) for roll in rolls)
    return {
        "hit": ratio(hit, sides * sides),
        "wound": ratio(wound, all_ways),
        "dying": ratio(dying, all_ways),
        "damage": ratio(total, sides * sides * die),
        "down": ratio(all_ways**attacks - (all_ways - dying) ** attacks, all_ways**attacks),
        "needs": max(needed, 1) if needed <= sides else None,
    }


def _ways_above(threshold: int, rolls: range, hit_counts: list[int], most_hits: int) -> int:
    """The ways for at least one hit to beat the threshold. No damage at all never does."""
    die = len(rolls)
    too_low = sum(roll <= max(threshold, 0) for roll in rolls)
    ways = 0
    for count in hit_counts:
        ways += (die**count - too_low**count) * pow(die, most_hits - count)
    return ways
