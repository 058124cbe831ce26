import random
from fractions import Fraction
from itertools import product

import icepool
import pytest
from product import Standing, caveats, load_game
from random_designs import random_choices, random_situation

from designer.core.game import Game

PLAIN_SIGHTS = {"traits": ()}
# Dexterity 1 and no skill, so that the weapon's bonus is one less than the pool.
NOVICE = {"dexterity": 1, "firearms": 0}


@pytest.fixture
def at(game):
    return lambda sheet, distance, rules=game: rules.odds(sheet, sheet.situation, distance).values


def test_a_single_shot_at_100_metres(m4, at):
    values = at(m4(), 100)
    assert values["pool"] == 11
    assert (round(float(values["hit"]), 6), round(float(values["damage"]), 6)) == (0.980227, 5.105227)


def test_a_medium_burst_at_three_targets(m4, at):
    sheet = m4(mode="medium-burst", targets=3)
    assert at(sheet, 100)["pool"] == 10
    assert sheet.modes["medium-burst"].values["rounds"].value == 10


def test_past_long_range(game, m4, at):
    sheet = m4(PLAIN_SIGHTS)
    assert [at(sheet, distance)["pool"] - 11 for distance in (650, 750)] == [-5, -6]
    assert (at(sheet, 1200)["hit"], at(sheet, 1201)["hit"]) == (Fraction(3, 10), 0)
    assert "no chance die" in game.odds(sheet, sheet.situation, 1201).reason


def test_armour_softens_damage_unless_it_is_outmatched(m4, at):
    assert at(m4(armour=2), 100)["damage_type"] == "bashing"
    assert at(m4({"armour_piercing": 3}, armour=2), 100)["damage_type"] == "lethal"
    assert at(m4({"armour_piercing": 3}, armour=2), 601)["damage_type"] == "bashing"
    assert at(m4({"armour_piercing": 0}), 601)["damage_type"] == "lethal"
    assert at(m4({"damage_type": "aggravated"}, armour=2), 100)["damage_type"] == "lethal"
    assert at(m4({"damage_type": "bashing"}, armour=2), 100)["damage_type"] == "bashing"


def test_unpierced_armour_takes_dice_and_is_named_as_assumed(game, m4, at):
    sheet = m4(armour=5)
    assert (at(sheet, 100)["pool"], at(sheet, 601)["pool"]) == (11 - 3, 11 - 4 - 3)
    named = caveats([game.odds(sheet, sheet.situation, 100)])
    assert [term.standing for term in named if "armour" in term.label] == [Standing.ASSUMED]


@pytest.mark.parametrize(
    ("traits", "penalties"),
    [
        ((), [0, 2, 2, 4, 4, 5, 5, 6, 7]),
        (("accurate",), [0, 1, 1, 2, 2, 3, 3, 4, 5]),
        (("scope",), [0, 1, 1, 2, 2, 2, 2, 3, 3]),
        (("accurate", "scope"), [0, 0, 0, 0, 0, 0, 0, 1, 1]),
    ],
)
def test_range_penalties(m4, at, traits, penalties):
    distances = (150, 151, 300, 301, 600, 601, 700, 701, 801)
    assert [11 - at(m4({"traits": traits}), distance)["pool"] for distance in distances] == penalties


@pytest.mark.parametrize(("again", "pool"), [(10, 1), (10, 4), (9, 11), (8, 2), (8, 7), (9, 30)])
def test_successes_agree_with_icepool(m4, at, again, pool):
    die = icepool.d10.map(lambda face: 1 + icepool.Again if face >= again else int(face >= 8), again_depth=22)
    rolled = pool @ die
    values = at(m4({"again": again, "bonus": pool - 10, "damage": 2}, dexterity=5, firearms=5), 10)
    for key, count in (("hit", 1), ("three_plus", 3), ("five_plus", 5)):
        assert values[key] == rolled.probability(">=", count)
    assert values["damage"] == pytest.approx(rolled.map(lambda count: count and count + 2).mean(), abs=1e-9)


def test_a_chance_die_is_not_rolled_again(m4, at):
    values = at(m4({"bonus": 0}, **NOVICE), 600)
    assert (values["pool"], values["hit"], values["three_plus"]) == (0, Fraction(1, 10), 0)
    assert (values["damage"], values["break"]) == (Fraction(2, 10), Fraction(1, 600))


def test_jams_and_breaks_follow_a_dramatic_failure(m4, at):
    dramatic = Fraction(sum(max(roll) < 8 and 1 in roll for roll in product(range(1, 11), repeat=3)), 1000)
    values = at(m4({"bonus": 2}, **NOVICE), 10)
    shares = [values[key] / dramatic for key in ("jam", "long_jam", "break")]
    assert shares == [Fraction(23, 60), Fraction(1, 10), Fraction(1, 60)]


@pytest.mark.parametrize(
    "changes",
    [{"traits": ("reliable",)}, *({"action": each} for each in ("revolver", "pump", "bolt", "break", "melee"))],
)
def test_some_weapons_never_jam(m4, at, changes):
    values = at(m4(changes), 1)
    assert values["hit"]
    assert (values["jam"], values["long_jam"], values["break"]) == (0, 0, 0)


def test_the_parent_games_dramatic_failure_needs_a_chance_die(m4, at):
    rules = load_game("darkness", {"rulings": {"dramatic-failure": "chance-die"}})
    sheet = m4({"bonus": 0}, rules, **NOVICE)
    assert (at(sheet, 10, rules)["jam"], at(sheet, 600, rules)["jam"]) == (0, Fraction(23, 600))


@pytest.mark.parametrize(
    ("traits", "deployed", "rating", "pool"),
    [
        ((), False, 3, 9),
        ((), True, 4, 0),
        (("bipod",), False, 4, 0),
        (("bipod",), True, 4, 9),
        (("tripod",), True, 4, 11),
        (("bipod", "tripod"), True, 5, 9),
    ],
)
def test_strength_and_mounts(m4, at, traits, deployed, rating, pool):
    values = at(m4({"traits": traits, "strength_short": rating}, deployed=deployed), 10)
    assert (values["pool"], bool(values["hit"])) == (pool, bool(pool))


@pytest.mark.parametrize(
    ("changes", "situation", "reason"),
    [
        ({}, {"mode": "short-burst", "targets": 3}, "at most 2 targets"),
        ({}, {"mode": "long-burst", "strength": 1}, "Strength 2"),
        ({}, {"one_handed": True}, "one hand"),
        ({"action": "semi"}, {"mode": "short-burst"}, "no Short burst mode"),
        ({"capacity": 19}, {"mode": "long-burst"}, "more rounds"),
        ({"action": "melee"}, {}, "Out of reach"),
    ],
)
def test_no_shot_says_why(game, m4, changes, situation, reason):
    sheet = m4(changes, **situation)
    odds = game.odds(sheet, sheet.situation, 2)
    assert (odds.values["hit"], odds.values["damage"]) == (0, 0)
    assert reason in odds.reason


@pytest.mark.parametrize(("damage", "left"), [(2, 1), (0, 0)])
def test_one_hand_costs_a_firearm_automatic_damage(m4, at, damage, left):
    one_handed = m4({"size": "1/L", "damage": damage}, one_handed=True)
    assert at(one_handed, 10) == at(m4({"damage": left}), 10)


def test_melee_rolls_strength_and_weaponry_less_defence(m4, at):
    sword = {"action": "melee", "strength_short": 2}
    sheet = m4(sword, strength=3, weaponry=2, defence=1, one_handed=True)
    assert (at(sheet, 1)["pool"], sheet.stats["damage"].value) == (3 + 2 + 3 - 1, 1)
    assert at(m4(sword, strength=2, one_handed=True), 1)["hit"] == 0


def test_an_overloaded_shooter_loses_two_dice_unless_a_mount_takes_the_weight(m4, at):
    heavy = {"weight": 50, "traits": ("tripod",)}
    assert [at(m4(heavy, deployed=deployed), 10)["pool"] for deployed in (False, True)] == [9, 11]


def test_the_bands_are_the_odds_at_every_distance_and_end_at_the_reach(game):
    rng = random.Random(3)
    for _ in range(150):
        sheet = game.sheet(random_choices(game, rng), random_situation(game, rng))
        for (shot, bands), mode in zip(game.curves(sheet), sheet.modes.values(), strict=True):
            assert bands == Game.bands(game, sheet, shot.situation)
            for near, far, odds in bands:
                assert game.odds(sheet, shot.situation, near + Fraction(1, 2)).values == odds.values
                assert bool(odds.values["hit"]) == (far <= (mode.values["reach"].value or 0))
            assert game.odds(sheet, shot.situation, bands[-1].far + 1).values["hit"] == 0
            assert mode.values["reach"].value in (None, bands[-1].far)
