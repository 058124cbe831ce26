"""Exact odds for pools of d10 that roll again without end."""

from functools import lru_cache
from math import comb
from operator import mul

from designer.core.down import chance_in_all
from designer.core.numbers import Value, ratio
from designer.systems.darkness.tables import FAILURE_SIDES, SIDES, Catalogue


@lru_cache(maxsize=4096)
def chances(
    catalogue: Catalogue, pool: int, again: int, automatic: int, jams: bool, to_drop: int, attacks: int, kind: str
) -> dict[str, Value]:
    """Works out the metrics of one roll, and the chance that so many attacks deal `to_drop` damage of that `kind`.

    A pool of 0 is a chance die, which never rolls again.
    """
    dice, failing = pool or 1, catalogue.attack.whole("success_at" if pool else "chance_at") - 1
    rerolled = min(SIDES + 1 - again, SIDES - failing) if pool else 0
    ways, rolls = _fewer_than(max(to_drop - automatic, 5), dice, failing, rerolled)
    hit, three, five = (ratio(rolls - sum(ways[:count]), rolls) for count in (1, 3, 5))
    by_damage = [ways[0], *(ways[dealt - automatic] if dealt > automatic else 0 for dealt in range(1, to_drop))]
    if automatic < 0:
        by_damage[0] += ways[1]
    # Each roll succeeds on so many faces, and each die is rolled 10 ÷ (10 − rerolled) times on average.
    damage = ratio(ratio(dice * (SIDES - failing), SIDES - rerolled) + automatic * hit, 1)
    dramatic = jams and (not pool or catalogue.failure.flag("any_pool"))
    failures = failing**dice - (failing - 1) ** dice if dramatic else 0
    outcomes = FAILURE_SIDES * SIDES ** (dice + 1)
    mishaps = {key: ratio(failures * endings, outcomes) for key, endings in _mishaps(catalogue).items()}
    down = chance_in_all(by_damage, rolls, attacks)
    values: dict[str, Value] = {"hit": hit, "down": down, "three_plus": three, "five_plus": five, "damage": damage}
    return values | {"damage_type": kind, "pool": pool, **mishaps}


def _fewer_than(most: int, dice: int, failing: int, rerolled: int) -> tuple[list[int], int]:
    """Counts the ways to roll each number of successes below `most`, and the ways in all.

    Every die is a run of rolls that go again, ended by one that scores or fails. So exactly k successes is j dice
    ending on a score, with the other k − j shared out among the runs.
    """
    scoring = SIDES - failing - rerolled
    endings = [comb(dice, j) * scoring**j * failing ** (dice - j) for j in range(min(most, dice + 1))]
    runs = [comb(dice + length - 1, length) * rerolled**length * SIDES ** (most - length) for length in range(most)]
    return [sum(map(mul, endings, runs[k::-1])) for k in range(most)], SIDES ** (dice + most)


def _mishaps(catalogue: Catalogue) -> dict[str, int]:
    """Counts how many of the 60 rolls of a d6 and a d10 after a dramatic failure end each way.

    On a catastrophe the d10 decides: a success is only a jam, a 1 is a break, and the rest a two-turn jam.
    """
    worst = catalogue.failure.whole("catastrophe_faces")
    jams = min(catalogue.failure.whole("jam_faces"), FAILURE_SIDES - worst)
    saves = SIDES + 1 - catalogue.attack.whole("success_at")
    return {"jam": jams * SIDES + worst * saves, "long_jam": worst * (SIDES - saves - 1), "break": worst}
