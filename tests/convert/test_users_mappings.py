"""A mapping from a user's file is refused with its place, or else works for every build."""

import random
from fractions import Fraction

import pytest
from random_designs import random_choices

from designer.convert import account, built, idle_options
from designer.convert.checks import check_mapping, measure_names
from designer.core.errors import InvalidInput
from designer.core.forms.fields import Whole
from designer.storage.games import load_game

NUMBER = Whole("bonus", "Bonus", least=-10, most=20)


def game_with(games, **figures):
    game = load_game("darkness", {})
    game.mapping = {"figures": figures}
    earlier = []
    for key, table in figures.items():
        check_mapping(table, game.form.fields[key], earlier)
        earlier.append(key)
    return games.link(game)


def test_figures_are_rounded_cut_and_written_to_suit_their_fields(games):
    game = game_with(
        games,
        bonus={"from": "punch", "times": 0.45},
        damage={"from": "figure:bonus", "times": 100},
        weight={"from": "mass", "steps": [[0, 0.1]], "plus": {"semi": 0.2}},
        extra={"from": "range"},
    )
    design = built("Gun", {"calibre": "9mm", "mods": ("semi",)}, game)
    assert [design.choices[key] for key in ("bonus", "damage", "weight", "extra")] == [4, 30, Fraction(3, 10), "20"]
    assert account(design, game)[0].startswith("Dice bonus: 4, from a power of 8")
    assert ("mods", "breakable") in idle_options(game)


@pytest.mark.parametrize("measure", measure_names())
def test_every_named_measure_works_for_any_build(games, measure):
    key = "ammunition" if measure == "calibre" else "weight"
    game, rng = game_with(games, **{key: {"from": measure}}), random.Random(measure)
    for _ in range(3):
        value = built("Gun", random_choices(games["semiautomagic"], rng), game).choices[key]
        assert value if measure == "calibre" else 0 <= value <= 100_000 and not isinstance(value, bool)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({}, "from: is missing"),
        ({"from": "powr"}, 'from: unknown measure "powr"; the nearest is "power"'),
        ({"from": "figure:later"}, "from: unknown measure"),
        ({"from": "calibre"}, "the calibre is a name"),
        ({"from": "power", "step": []}, 'step: unknown key "step"; the nearest is "steps"'),
        ({"from": "power", "steps": []}, "steps: is empty"),
        ({"from": "power", "steps": [[0, "1d6"]]}, "steps.1: expected a number"),
        ({"from": "power", "steps": [[0, 1], 8]}, "steps.2: expected a measure and what it gives"),
        ({"from": "power", "line": [[1, 1]]}, "line: needs at least two pairs"),
        ({"from": "power", "line": [[1, 1], [1, 2]]}, "line.2: must start above"),
        ({"from": "power", "line": [[0, 1], [1, 2]], "times": 2}, "more than one of"),
        ({"from": "power", "times": float("nan")}, "times: nan is outside the limits"),
        ({"from": "power", "plus": {"calibre": 1}}, "plus: unknown measure"),
        ({"from": "power", "cases": [{"when": {"auto": True}}]}, "cases.1: needs one of"),
        ({"from": "power", "cases": [{"when": 3, "value": 1}]}, "cases.1.when: expected a table"),
    ],
)
def test_a_mistake_is_refused_at_its_place(table, message):
    with pytest.raises(InvalidInput, match=message):
        check_mapping(table, NUMBER)
