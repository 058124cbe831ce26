import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.systems.msf_high.dice_text import DiceSet, DiceText, Mistyped, likely_meant, read_dice


@pytest.mark.parametrize(
    ("text", "sets", "bonus"),
    [
        ("2d6", [(2, 6, False)], 0),
        ("d8", [(1, 8, False)], 0),
        ("2+d6", [(2, 6, True)], 0),
        ("2d6+2d10", [(2, 6, False), (2, 10, False)], 0),
        ("2d6+d10", [(2, 6, False), (1, 10, False)], 0),
        ("2d6+3+d8", [(2, 6, False), (3, 8, True)], 0),
        ("2dAcc+dStr", [(2, "Acc", False), (1, "Str", False)], 0),
        ("2d6+3", [(2, 6, False)], 3),
        ("1d4−1", [(1, 4, False)], -1),
        (" 2 D ACCURACY\u00a0+\t2 + D3 - 02 ", [(2, "Acc", False), (2, 3, True)], -2),
        ("7", [], 7),
    ],
)
def test_reads(text, sets, bonus):
    assert read_dice(text) == DiceText(tuple(DiceSet(*each) for each in sets), bonus)


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("", None, "expected dice"),
        ("2d", None, "number of sides"),
        ("2d6+", None, "expected dice"),
        ("2d6-", None, "expected a number"),
        ("2dAgi", 3, 'found "Agi"'),
        ("2x6", 2, 'found "x"'),
        ("2d6 2d10", 5, 'expected "+" or "-"'),
        ("2d1 0", 3, "2 to 100 sides"),
        ("2d6++3", 5, 'found "+"'),
        ("3+2d6", 1, "comes once and last"),
        ("2d6+1+2", 5, "comes once and last"),
        ("2d6-d4", 5, "cannot be subtracted"),
        ("0d6", 1, "1 to 50 dice"),
        ("51d6", 1, "1 to 50 dice"),
        ("d101", 2, "2 to 100 sides"),
        ("d6+100", 4, "0 to 99"),
        ("d6+" * 6 + "d6", 19, "6 sets"),
        ("2d٦", 3, "number of sides"),
        ("2.5d6", 2, 'found "."'),
    ],
)
def test_a_mistake_has_a_place_and_a_cause(text, place, cause):
    mistake = read_dice(text)
    assert isinstance(mistake, Mistyped)
    assert mistake.place == place and cause in mistake.cause


def test_the_limits_themselves_are_allowed():
    assert read_dice("50+d100+" * 6 + "99") == DiceText((DiceSet(50, 100, True),) * 6, 99)


@pytest.mark.parametrize(("text", "meant"), [("3+2d6", "2d6+3"), ("2d6+2dFoo", "2d6"), ("2d6 fire", "2d6")])
def test_guesses_what_was_meant(text, meant):
    assert str(likely_meant(text)) == meant


SETS = st.builds(DiceSet, st.integers(1, 50), st.integers(2, 100) | st.sampled_from(["Acc", "Str"]), st.booleans())


@given(st.lists(SETS, min_size=1, max_size=6), st.integers(-99, 99), st.booleans())
def test_what_is_printed_reads_back_in_any_case_and_spacing(sets, bonus, upper):
    dice = DiceText(tuple(sets), bonus)
    spaced = str(dice).replace("+", " + ").replace("d", " d ")
    assert read_dice(str(dice)) == read_dice(spaced.upper() if upper else spaced.lower()) == dice


def test_fuzzed_text_is_read_or_refused_at_a_place_inside_it():
    rng = random.Random(3)
    pieces = ["d", "d", "D", "+", "+", "-", " ", "2", "6", "10", "0", "acc", "2d6", "9" * 30, "x", "²", "İ", "\0", "🎲"]
    read = 0
    for _ in range(20_000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 6)))
        result = read_dice(text)
        if isinstance(result, DiceText):
            read += 1
            assert read_dice(str(result)) == result
        else:
            assert result.place is None or not text[result.place - 1].isspace()
            assert str(result).isprintable()
            meant = likely_meant(text)
            assert meant is None or read_dice(str(meant)) == meant
    assert 500 < read < 10_000


@given(st.text(max_size=200))
def test_any_text_leaves_a_design_that_opens_and_can_be_fixed(games, text):
    game = games["msf-high"]
    sheet = game.sheet({"damage": text})
    assert sheet.legal == isinstance(read_dice(text), DiceText)
    assert game.curves(sheet)[0].bands[0].odds.values["hit"] > 0
    assert all(game.sheet(violation.fixes[0].changes).legal for violation in sheet.violations)
