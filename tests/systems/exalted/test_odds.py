import random
from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest
from product import Standing, caveats, load_game

from designer.core.dice import ways_by_total

PISTOL = {"class": "semi", "accuracy": 2, "damage": 3, "rate": 2, "range": 100}
LAUNCHER = {"class": "launch", "accuracy": 0, "damage": 7, "rate": 1, "range": 100, "area": 3}
COVER = {"none": 0, "decent": 1, "good": 2, "full": 4}


@pytest.fixture
def game(games):
    return games["exalted"]


def odds(game, choices, distance, **situation):
    sheet = game.sheet(choices, situation)
    return game.odds(sheet, sheet.situation, distance)


def beside_down(found):
    return [term for term in caveats([found]) if not term.label.startswith("The target is down")]


@cache
def successes(dice):
    rolled = dice @ icepool.Die([0] * 6 + [1] * 3 + [2])
    return [(count, Fraction(number, rolled.denominator())) for count, number in rolled.items()]


def test_the_worked_example(game):
    values = odds(game, PISTOL, 150, dexterity=3, firearms=3, perception=3, cover="good", soak=2).values
    assert (values["pool"], values["hit"], values["damage"]) == (6, Fraction("0.59176"), Fraction("1.440128"))


@pytest.mark.parametrize("seed", range(60))
def test_odds_agree_with_every_pair_of_rolls(game, seed):
    rng = random.Random(seed)
    kind, mode, penalty = rng.choice([("semi", "single", 0), ("semi", "burst", 3), ("full", "strafe", 6)])
    kind, mode, penalty = ("launch", "splash", 0) if seed % 3 == 0 else (kind, mode, penalty)
    accuracy, damage, area, band = rng.randint(0, 12), rng.randint(0, 7), rng.randint(1, 4), rng.randint(0, 2)
    dexterity, firearms, perception, aim = (rng.randint(1, 7) for _ in range(4))
    cover, soak, dodge = rng.choice(list(COVER)), rng.randint(0, 14), rng.choice([0, 1, 4, 9])
    aimed = min(aim, perception) if mode in ("single", "splash") else 0
    pool = max(dexterity + firearms + 1 + accuracy + aimed - penalty - 2 * band, 0)
    hit = levels = 0
    for (rolled, chance), (dodged, other) in product(successes(pool), successes(dodge)):
        left = (rolled if dodged < area else 0) if mode == "splash" else rolled - COVER[cover] - dodged
        if left > 0:
            hit += chance * other
            stopped = mode == "splash" and cover == "full"
            levels += 0 if stopped else chance * other * max(perception + damage + left - soak, 1) * Fraction(2, 5)
    choices = {"class": kind, "accuracy": accuracy, "damage": damage, "range": 100, "area": area * (kind == "launch")}
    shooter = {"dexterity": dexterity, "firearms": firearms, "specialty": 1, "perception": perception}
    found = odds(game, choices, 100 * band + 100, mode=mode, aim=aim, cover=cover, soak=soak, dodge=dodge, **shooter)
    assert (found.values["pool"], found.values["hit"], found.values["damage"]) == (pool, hit, levels)


def test_thirty_dice_agree_with_icepool():
    assert [Fraction(count, 10**30) for count in ways_by_total((6, 3, 1), 30)] == [
        chance for _, chance in successes(30)
    ]


def test_a_botch_is_no_successes_and_a_one(game):
    botches = sum(max(roll) < 7 and 1 in roll for roll in product(range(1, 11), repeat=4))
    assert odds(game, PISTOL, 300).values["botch"] == Fraction(botches, 10**4)


def test_bands_include_their_far_edge(game):
    assert [odds(game, PISTOL, at).values["pool"] for at in (0, 100, 101, 200, 201, 300)] == [8, 8, 6, 6, 4, 4]
    assert [term.standing for term in beside_down(odds(game, PISTOL, 101))] == [Standing.ASSUMED]
    assert not beside_down(odds(game, PISTOL, 100))


@pytest.mark.parametrize(
    ("choices", "distance", "situation", "reason"),
    [
        (PISTOL, 301, {}, "maximum range"),
        (PISTOL, 10, {"mode": "strafe"}, "no Strafe mode"),
        ({**PISTOL, "rate": 1}, 10, {"switched": True}, "no Rate"),
        ({**PISTOL, "class": "full"}, 101, {"mode": "strafe"}, "No dice"),
    ],
)
def test_no_shot_says_why(game, choices, distance, situation, reason):
    found = odds(game, choices, distance, **situation)
    assert (found.values["hit"], found.values["damage"], found.values["botch"]) == (0, 0, 0)
    assert reason in found.reason


def test_a_weapon_with_one_mode_has_nothing_to_switch(game):
    assert odds(game, LAUNCHER, 10, switched=True) == odds(game, LAUNCHER, 10)


def test_second_edition_takes_successes_rather_than_dice(game):
    second = load_game("exalted", {"rulings": {"range-penalty": "second-edition"}})
    for distance, cover in ((200, "decent"), (300, "good")):
        assert odds(second, PISTOL, distance).values == odds(game, PISTOL, 100, cover=cover).values


def test_the_fewest_damage_dice_are_named_only_when_they_count(game):
    assert not beside_down(odds(game, PISTOL, 10, soak=6))
    assert [term.standing for term in beside_down(odds(game, PISTOL, 10, soak=7))] == [Standing.ASSUMED]
    harsh = load_game("exalted", {"attack": {"least_damage_dice": 0}})
    assert odds(harsh, PISTOL, 10, soak=100).values["damage"] == 0


def test_house_dice_change_the_odds_and_are_named():
    game = load_game("exalted", {"attack": {"success_at": 6, "tens_double": False}})
    found = odds(game, PISTOL, 10, cover="decent")
    assert found.values["hit"] == 1 - Fraction(1 + 8, 2**8)
    assert [term.standing for term in beside_down(found)] == [Standing.HOUSE] * 2
