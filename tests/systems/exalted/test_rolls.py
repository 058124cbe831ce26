import pytest
from product import load_game


@pytest.mark.parametrize(("soak", "first_dice"), [(0, [7, 8, 9, 10]), (6, [1, 2, 3, 4]), (8, [1, 1, 1, 2])])
def test_damage_has_a_roll_for_each_number_of_successes(games, soak, first_dice):
    """Perception 3 and Damage 3, with a pool of 8, which can roll 16 successes."""
    game = games["exalted"]
    damage = game.rolls(game.sheet({}, {"soak": soak}))[-1]
    assert [case.dice[0].number for case in damage.cases[:4]] == first_dice
    assert (damage.cases[0].label, damage.cases[-1].label) == ("1 success", "16 successes")
    assert damage.note.endswith("and at least 1")


def test_a_mode_that_the_clip_cannot_feed_has_no_odds_and_no_roll():
    game = load_game("exalted", {"attack": {"clip": 1}})
    sheet = game.sheet({"class": "semi"}, {"mode": "burst"})
    assert game.odds(sheet, sheet.situation, 0).reason == "A clip is too small for this mode."
    assert game.odds(sheet, sheet.situation, 0).roll is None


def test_cover_that_stops_a_splash_is_said_beside_the_odds(games):
    game = games["exalted"]
    sheet = game.sheet({"class": "launch", "area": 2}, {"mode": "splash", "cover": "full"})
    assert game.odds(sheet, sheet.situation, 0).conditions == ("Full cover stops splash damage.",)
