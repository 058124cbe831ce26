"""Each cell of the table of rolls is read as a player would read it, and must give the chance printed beside it."""

import random
import re
from fractions import Fraction
from functools import cache

import icepool
import pytest
from random_designs import random_choices, random_situation


@cache
def successes(faces, dice):
    return dice @ icepool.Die(faces)


def darkness(roll):
    if roll.text == "chance die":
        return Fraction(1, 10)
    return 1 - Fraction(7, 10) ** int(re.fullmatch(r"(\d+) (dice|die)", roll.text)[1])


def exalted(roll):
    needed = int(re.fullmatch(r"needs (\d+) successes", roll.extra)[1]) if roll.extra else 1
    return successes((0,) * 6 + (1, 1, 1, 2), int(roll.text.split()[0])).probability(">=", needed)


def msf_high(roll):
    pattern = r"(?:Best of |(Worst of ))?(\d+)\(?d(\d+)([+−]\d+)?\)?, (\d+)\+"
    lowest, dice, sides, plus, needed = re.fullmatch(pattern, roll.text).groups()
    die = (icepool.d(int(sides)) + int((plus or "0").replace("−", "-"))).explode(depth=12)
    one = die.probability(">=", int(needed))
    return one ** int(dice) if lowest else 1 - (1 - one) ** int(dice)


def small_arms(roll):
    if roll.text.startswith("needs"):
        return 0
    needed, dice = map(int, re.fullmatch(r"(\d+) of (\d+) dice", roll.text).groups())
    return successes((0, 1), dice).probability(">=", needed)


READERS = {"darkness": darkness, "exalted": exalted, "msf-high": msf_high, "small-arms": small_arms}


@pytest.mark.parametrize("system", READERS)
def test_the_text_of_a_roll_gives_its_chance(games, system):
    game, rng = games[system], random.Random(system)
    cells = 0
    for _ in range(30):
        # A dodge is the target's own roll, and so is in no cell.
        situation = {**random_situation(game, rng), "dodge": 0}
        sheet = game.sheet(random_choices(game, rng), situation)
        for curve in game.curves(sheet):
            for _, _, odds in curve.bands:
                if odds.roll:
                    cells += 1
                    assert READERS[system](odds.roll) == odds.values["hit"], odds.roll
    assert cells > 50


@pytest.mark.parametrize(
    ("system", "choices", "situation", "texts"),
    [
        ("exalted", {"class": "full"}, {"mode": "strafe", "firearms": 1}, ["−4 dice", "−6 dice", "−8 dice"]),
        ("darkness", {"strength_short": 6}, {}, ["+2 dice", "+0 dice", "−2 dice"]),
        ("darkness", {"action": "auto", "capacity": 5}, {"mode": "long-burst"}, ["", "", ""]),
    ],
)
def test_a_shot_that_only_this_shooter_lacks_still_has_a_roll_for_others(games, system, choices, situation, texts):
    sheet = games[system].sheet(choices, situation)
    bands = games[system].bands(sheet, sheet.situation)
    assert not any(band.odds.roll for band in bands)
    assert [odds.for_others.weapon_only if odds.for_others else "" for _, _, odds in bands] == texts


@pytest.mark.parametrize(
    ("system", "choices", "situation", "distance", "texts"),
    [
        ("darkness", {"bonus": 3}, {"armour": 3}, 100, ("5 dice", "", "roll 5 dice for 1 success", "7 dice", "+1 die")),
        (
            "exalted",
            {},
            {"cover": "good"},
            150,
            ("6 dice", "needs 3 successes", "roll 6 dice for 3 successes", "6 dice", "+0 dice"),
        ),
        (
            "msf-high",
            {"range": 30},
            {},
            61,
            ("Best of 3d6, 7+", "", "roll 7+ on the best of 3d6", "Best of 3d6, then −2", "−2"),
        ),
        ("small-arms", {}, {}, 2, ("3 of 5 dice", "", "roll 4+ on 3 of 5 dice", "3 of 5 dice", "3")),
    ],
)
def test_the_worked_examples_in_each_games_own_terms(games, system, choices, situation, distance, texts):
    sheet = games[system].sheet(choices, situation)
    roll = games[system].odds(sheet, sheet.situation, distance).roll
    assert (roll.text, roll.extra, roll.phrase, roll.with_shooter, roll.weapon_only) == texts
