"""Exact odds for pools of d10 that roll again without end."""

from functools import lru_cache, partial
from math import comb
from operator import mul
from typing import NamedTuple

from designer.core.down import chance_in_all
from designer.core.numbers import Number, ratio
from designer.core.odds import LazyValues
from designer.systems.darkness.tables import FAILURE_SIDES, SIDES, Catalogue


class Faces(NamedTuple):
    """How many faces of a die fail, succeed, and both succeed and roll again."""

    fail: int
    score: int
    again: int


def faces_of(catalogue: Catalogue, pool: int, again: int) -> Faces:
    """A pool of 0 is a chance die, which never rolls again."""
    if not pool:
        return Faces(catalogue.attack.whole("chance_at") - 1, SIDES + 1 - catalogue.attack.whole("chance_at"), 0)
    success_at = catalogue.attack.whole("success_at")
    rerolled = SIDES + 1 - max(again, success_at)
    return Faces(success_at - 1, SIDES + 1 - success_at - rerolled, rerolled)


@lru_cache(maxsize=4096)
def chances(
    catalogue: Catalogue, pool: int, again: int, automatic: int, jams: bool, health: int, attacks: int, kind: str
) -> LazyValues:
    """Every metric of one roll, and `down` for that many of them."""
    faces, dice = faces_of(catalogue, pool, again), pool or 1
    hit, three, five = at_least(faces, dice, (1, 3, 5))
    # Each roll succeeds on so many faces, and each die is rolled 10 ÷ (10 − again) times on average.
    scoring, stopping = dice * (SIDES - faces.fail), SIDES - faces.again
    damage = ratio(scoring * hit.denominator + automatic * hit.numerator * stopping, stopping * hit.denominator)
    dramatic = jams and (not pool or catalogue.failure.flag("any_pool"))
    failures = faces.fail**dice - (faces.fail - 1) ** dice if dramatic else 0
    outcomes = FAILURE_SIDES * SIDES ** (dice + 1)
    mishaps = {key: ratio(failures * ways, outcomes) for key, ways in _mishaps(catalogue).items()}
    down = partial(_down, faces, dice, automatic, health, attacks)
    others = {"three_plus": three, "five_plus": five, "damage": damage}
    return LazyValues({"hit": hit, "down": down, **others, "damage_type": kind, "pool": pool, **mishaps})


@lru_cache(maxsize=512)
def at_least(faces: Faces, dice: int, counts: tuple[int, ...]) -> tuple[Number, ...]:
    """The chance of reaching each number of successes."""
    ways, rolls = _fewer_than(faces, dice, max(counts))
    return tuple(ratio(rolls - sum(ways[:count]), rolls) for count in counts)


def _down(faces: Faces, dice: int, automatic: int, health: int, attacks: int) -> Number:
    by_successes, rolls = _fewer_than(faces, dice, max(health - automatic, 1))
    by_damage = [by_successes[0]] + [0] * (health - 1)
    for successes in range(1, len(by_successes)):
        by_damage[successes + automatic] += by_successes[successes]
    return chance_in_all(by_damage, rolls, attacks)


@lru_cache(maxsize=1024)
def _fewer_than(faces: Faces, dice: int, most: int) -> tuple[list[int], int]:
    """The ways to roll each number of successes below `most`, and the ways in all.

    Every die is a run of rolls that go again, ended by one that scores or fails. So exactly k successes is j dice
    ending on a score, with the other k − j shared out among the runs.
    """
    endings = [comb(dice, j) * faces.score**j * faces.fail ** (dice - j) for j in range(min(most, dice + 1))]
    runs = [comb(dice + length - 1, length) * faces.again**length * SIDES ** (most - length) for length in range(most)]
    return [sum(map(mul, endings, runs[k::-1])) for k in range(most)], SIDES ** (dice + most)


@lru_cache(maxsize=8)
def _mishaps(catalogue: Catalogue) -> dict[str, int]:
    """Of the 60 rolls of a d6 and a d10 after a dramatic failure, how many end each way.

    On a catastrophe the d10 decides: a success is only a jam, a 1 is a break, and the rest a two-turn jam.
    """
    catastrophes = catalogue.failure.whole("catastrophe_faces")
    jams = min(catalogue.failure.whole("jam_faces"), FAILURE_SIDES - catastrophes)
    saves = SIDES + 1 - catalogue.attack.whole("success_at")
    return {
        "jam": jams * SIDES + catastrophes * saves,
        "long_jam": catastrophes * (SIDES - saves - 1),
        "break": catastrophes,
    }
