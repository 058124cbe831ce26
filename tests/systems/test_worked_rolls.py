"""Examples of what is rolled, in each game's own terms."""

import pytest

from designer.core.attack import Viewpoint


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
    assert [odds.for_others.cell(Viewpoint.ANYONE) if odds.for_others else "" for _, _, odds in bands] == texts


@pytest.mark.parametrize(
    ("system", "choices", "situation", "distance", "texts"),
    [
        ("darkness", {"bonus": 3}, {"armour": 3}, 100, ("5 dice", "", "roll 5 dice", "7 dice", "+1 die")),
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
    assert (roll.text, roll.extra, roll.phrase, roll.cell(Viewpoint.SHOOTER), roll.cell(Viewpoint.ANYONE)) == texts
