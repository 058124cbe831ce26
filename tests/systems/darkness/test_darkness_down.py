import random

import icepool
import pytest
from product import PLAIN, Standing, caveats


@pytest.mark.parametrize(("attacks", "chance"), [(1, 0.241105), (2, 0.895464)])
def test_the_worked_example(game, m4, attacks, chance):
    sheet = m4(attacks=attacks)
    odds = game.odds(sheet, sheet.situation, 100)
    assert round(float(odds.values["down"]), 6) == chance
    assert [term.standing for term in caveats([odds]) if "The target is down" in term.label] == [Standing.ASSUMED]


@pytest.mark.parametrize("seed", range(30))
def test_down_agrees_with_icepool(game, m4, seed):
    rng = random.Random(seed)
    pool, again, automatic = rng.choice([0, 1, 2, 5, 11, 30]), rng.randint(8, 10), rng.randint(0, 4)
    health, attacks = rng.randint(1, 14), rng.randint(1, 4)
    # A chain longer than the target's Health changes nothing, so cutting it off there is exact.
    die = icepool.d10.map(
        lambda face: 1 + icepool.Again if face >= again else int(face >= 8), again_depth=health, again_end=0
    )
    successes = icepool.Die([0])
    for _ in range(pool):
        successes = (successes + die).clip(max_outcome=health)
    if not pool:
        successes = icepool.d10.map(lambda face: int(face == 10))
    damage = successes.map(lambda count: count and count + automatic)
    choices = {"bonus": 0, "again": again, "damage": automatic}
    sheet = m4(choices, dexterity=pool // 2, firearms=pool - pool // 2, health=health, attacks=attacks)
    assert game.odds(sheet, sheet.situation, 0).values["down"] == (attacks @ damage).probability(">=", health)


def test_a_cost_is_in_the_stat_block_only_once_it_is_set(game, m4):
    def costs(sheet):
        return [entry.text for entry in game.block(sheet, PLAIN).entries if entry.label == "Cost"]

    assert (costs(m4()), costs(m4({"cost": 3}))) == ([], ["●●●"])
