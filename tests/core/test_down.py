import random
from fractions import Fraction

import icepool
import pytest
from product import PLAIN, Design

from designer.core.results.down import AttacksToDrop, attacks_to_drop, chance_in_all


@pytest.mark.parametrize("seed", range(30))
def test_damage_adds_up_as_icepool_adds_it(seed):
    rng = random.Random(seed)
    ways = [rng.randint(1, 9), *(rng.randint(0, 9) for _ in range(12))]
    health, attacks = rng.randint(1, 13), rng.randint(1, 6)
    total = attacks @ icepool.Die(dict(enumerate(ways)))
    assert chance_in_all(ways[:health], sum(ways), attacks) == total.probability(">=", health)


@pytest.mark.parametrize(
    ("figures", "sentence"),
    [
        (
            (3, Fraction(125, 216), 15, 0, Fraction(9, 2)),
            "Three attacks drop the target 58% of the time: 15 rounds, no reload, $4.50.",
        ),
        ((1, 1, 1, 0, None), "One attack drops the target every time: 1 round."),
        ((12, Fraction(1, 2), None, 2, None), "12 attacks drop the target 50% of the time, with 2 reloads."),
        ((1, Fraction(998, 1000), None, None, None), "One attack drops the target 99.8% of the time."),
        ((50, Fraction(497, 1000), 50, 1, 5), "Even 50 attacks drop the target only 49.7% of the time."),
        ((50, 0, 50, 1, 5), "This shot can't drop the target."),
    ],
)
def test_the_sentence(figures, sentence):
    assert AttacksToDrop(*figures).sentence(PLAIN) == sentence


@pytest.mark.parametrize(("action", "reloads"), [("bolt", 3), ("pump", None)])
def test_reloads_count_from_a_full_gun_and_a_pump_keeps_up_for_free(games, action, reloads):
    """A chance die hits one time in ten: seven tries pass a half, and six do not."""
    game = games["darkness"]
    design = Design(game.id, "Gun", {"action": action, "capacity": 2, "bonus": 0})
    weapon = game.evaluate(design, {"dexterity": 0, "firearms": 0, "health": 1})
    found = attacks_to_drop(weapon, game.shots(weapon.sheet)[0], 10)
    assert found[:5] == (7, 1 - Fraction(9, 10) ** 7, 7, reloads, None)


def test_nothing_drops_beyond_the_range(games):
    game = games["exalted"]
    weapon = game.evaluate(Design(game.id, "Gun", {}))
    assert attacks_to_drop(weapon, game.shots(weapon.sheet)[0], 301).chance == 0
