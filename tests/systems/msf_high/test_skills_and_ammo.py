from fractions import Fraction

import pytest
from product import load_game


@pytest.fixture
def game(games):
    return games["msf-high"]


def at_30(game, choices, **situation):
    sheet = game.sheet(game.form.read(choices), situation)
    return game.odds(sheet, sheet.situation, 30)


def any_of(dice, faces_that_hit):
    return 1 - Fraction(6 - faces_that_hit, 6) ** dice


def test_a_burst_spends_one_ammo(game):
    # Three shots need a 7, which is a 6 that rolls again.
    assert at_30(game, {"capacity": 2, "burst": 3}, shots=3).values["hit"] == any_of(3, 1) == Fraction(91, 216)
    assert game.sheet({"capacity": 2, "burst": 3}).violations == ()


def test_where_each_shot_spends_a_round_a_burst_larger_than_the_load_is_no_shot():
    odds = at_30(load_game("msf-high", {"rulings": {"burst-ammo": "rounds"}}), {"capacity": 2, "burst": 3}, shots=3)
    assert (odds.values["hit"], odds.reason) == (0, "This weapon holds only 2 rounds.")


@pytest.mark.parametrize(
    ("skills", "picked", "dice"),
    [
        ([], "", 3),
        (["Firearms -1"], "", 2),
        (["Firearms-1"], "", 2),
        (["Firearms (−1)"], "", 2),
        (["Firearms - 2"], "", 1),
        (["AK-47"], "", 3),
        (["Science", "Firearms -1"], "", 3),
        (["Science", "Firearms -1"], " FIREARMS", 2),
        (["Science", "Firearms -1"], "Firearms -1", 2),
        (["Firearms -1", "Science"], "science", 3),
        (["Firearms -1", "Science"], "Fencing", 2),
    ],
)
def test_a_marked_skill_counts_lower(game, skills, picked, dice):
    assert at_30(game, {"skills": skills}, skill_used=picked).values["hit"] == any_of(dice, 2)
    assert at_30(game, {"skills": list(skills)}, skill_used=picked).roll.dice.dice[0].number == dice


@pytest.mark.parametrize("skill", [0, 1])
def test_a_skill_lowered_to_nothing_keeps_the_lower_of_two(game, skill):
    assert at_30(game, {"skills": ["Firearms -1"]}, skill=skill).values["hit"] == Fraction(1, 9)


def test_what_changes_the_shot_is_said_beside_the_odds(game):
    odds = at_30(game, {"skills": ["Firearms -1", "Science"], "ammo": ["paintball"]}, skill_used="Fencing")
    assert odds.conditions == (
        "This weapon does not list Fencing, so Firearms is used.",
        "Firearms counts 1 lower with this weapon.",
        "Paintball deals no damage.",
    )


def test_one_die_still_keeps_the_highest_in_case_more_are_asked_for(game):
    attack = at_30(game, {}, skill=1).roll.dice
    assert (attack.ask, attack.dice[0].number, attack.dice[0].keep) == (True, 1, "highest")


def test_each_burst_has_its_own_figures():
    game = load_game("msf-high", {"rulings": {"burst-ammo": "rounds"}})
    shots = game.shots(game.sheet({"damage": "4", "burst": 4, "capacity": 12}))
    figures = {shot.key: [shot.figures[key].value for key in ("damage_average", "attacks_per_load")] for shot in shots}
    assert figures == {"burst-1": [4, 12], "burst-2": [6, 6], "burst-4": [10, 3], "best-burst": [4, 12]}
