import pytest
from product import caveats

from designer.core.block import Dice


def nearest(game, sheet):
    return game.odds(sheet, sheet.situation, 0)


@pytest.mark.parametrize(
    ("situation", "metres"), [({}, 1400), ({"dexterity": 3, "firearms": 3}, 1200), ({"armour": 4}, 1100)]
)
def test_the_longest_shot_is_where_single_fire_ends(game, m4, situation, metres):
    sheet = m4(**situation)
    assert sheet.stats["single_reach"].value == sheet.modes["single"].values["reach"].value == metres
    assert game.odds(sheet, sheet.situation, metres).values["hit"] > 0
    assert game.odds(sheet, sheet.situation, metres + 1).values["hit"] == 0


@pytest.mark.parametrize(
    ("changes", "situation", "said"),
    [
        ({}, {}, ()),
        ({}, {"magazines": 50}, ("Overloaded: -2 dice.",)),
        ({}, {"magazines": 200}, ("Immobile: -2 dice.",)),
        ({}, {"mode": "long-burst"}, ("Long burst needs Strength 3: -2 dice.",)),
        ({"size": "1/L"}, {"one_handed": True}, ("In one hand: -1 automatic damage.",)),
        ({"size": "1/L", "damage": 0}, {"one_handed": True}, ()),
    ],
)
def test_a_state_that_weakens_the_attack_is_said_beside_the_odds(game, m4, changes, situation, said):
    assert nearest(game, m4(changes, **situation)).conditions == said


@pytest.mark.parametrize("deployed", [False, True])
def test_that_an_immobile_shooter_can_attack_is_our_assumption(game, m4, deployed):
    odds = nearest(game, m4({"traits": ("bipod",)}, magazines=200, deployed=deployed))
    assert "An attacker who is immobile under this load can still attack" in [term.label for term in caveats([odds])]


@pytest.mark.parametrize("situation", [{}, {"dexterity": 0, "firearms": 0, "armour": 9}])
def test_there_is_always_a_chance_die_to_roll(game, m4, situation):
    roll = game.rolls(m4(**situation))[-1]
    assert (roll.label, roll.dice) == ("Chance die", (Dice(1, 10, success_at=10),))


def test_a_burst_that_the_magazine_cannot_feed_has_no_odds_and_no_roll(game, m4):
    sheet = m4({"capacity": 5}, mode="medium-burst")
    assert nearest(game, sheet).reason == "Medium burst fires more rounds than the weapon holds."
    assert nearest(game, sheet).roll is None


def test_other_gear_counts_towards_the_load(game, m4):
    """The M4 and its magazine are 7.5 lb, and Strength 2 carries 50."""
    assert nearest(game, m4(other_load=42)).conditions == ()
    assert nearest(game, m4(other_load=43)).conditions == ("Overloaded: -2 dice.",)
