import random

import pytest
from product import PLAIN, Notation, decode_design, load_game, preset_file, preset_files
from random_designs import random_choices

# The text's tables: Accuracy, Damage, Rate, Range, class, Area and the printed cost.
PRINTED = {
    "Assault Rifle": (2, 3, 2, 150, "full", 0, 3),
    "Grenade Launcher": (0, 7, 1, 100, "launch", 3, 4),
    "Heavy Pistol": (1, 5, 1, 100, "semi", 0, 2),
    "Modified Sniper Rifle": (5, 4, 1, 350, "single", 0, 4),
    "Pistol": (2, 3, 2, 100, "semi", 0, 2),
    "Rocket Launcher": (1, 6, 1, 150, "launch", 3, 5),
    "Shotgun": (1, 7, 1, 100, "single", 0, 2),
    "Sniper Rifle": (4, 4, 1, 250, "single", 0, 3),
}
BARE = {"class": "single", "accuracy": 0, "damage": 0, "rate": 1, "range": 50}


@pytest.fixture
def game(games):
    return games["exalted"]


def preset(games, name):
    return games["exalted"].evaluate(decode_design(preset_file("exalted", f"{name}.weapon").read_bytes(), games))


def test_the_presets_are_the_texts_eight_weapons(games):
    assert {file.name for file in preset_files("exalted")} == {f"{name}.weapon" for name in PRINTED}
    for name, printed in PRINTED.items():
        choices = preset(games, name).design.choices
        assert tuple(choices[key] for key in ("accuracy", "damage", "rate", "range", "class", "area")) == printed[:-1]


@pytest.mark.parametrize("name", sorted(PRINTED.keys() - {"Grenade Launcher"}))
def test_seven_weapons_spend_their_budget_exactly(games, name):
    sheet, dots = preset(games, name).sheet, PRINTED[name][-1]
    assert (sheet.stats["resources"].value, sheet.stats["points_left"].value) == (dots, 0)
    assert sheet.meter.spent == sheet.meter.budget == 3 * dots + 4
    assert not sheet.violations


def test_the_grenade_launcher_costs_more_than_printed_and_says_so(games):
    design, _, sheet = preset(games, "Grenade Launcher")
    assert (sheet.stats["points"].value, sheet.stats["resources"].value) == (18, 5)
    assert "prints Resources 4" in design.notes


def test_a_scope_for_the_sniper_rifle_costs_two(games):
    assert preset(games, "Modified Sniper Rifle").sheet.stats["customisation"].value == 2
    assert "customisation" not in preset(games, "Sniper Rifle").sheet.stats


@pytest.mark.parametrize(("before", "price", "severities"), [(1, 2, []), (2, 1, []), (4, 1, ["warning"])])
def test_work_never_costs_less_than_its_labour(game, before, price, severities):
    sheet = game.sheet({"customised_from": before})
    assert sheet.stats["customisation"].value == price
    assert [violation.severity for violation in sheet.violations] == severities


@pytest.mark.parametrize(
    ("points", "dots", "severities"),
    [(1, 1, []), (7, 1, []), (8, 2, []), (19, 5, []), (20, 6, ["warning"]), (22, 6, ["warning"]), (23, 7, ["error"])],
)
def test_resources_at_each_threshold(game, points, dots, severities):
    sheet = game.sheet({**BARE, "damage": points - 1})
    assert sheet.stats["resources"].value == dots
    assert [violation.severity for violation in sheet.violations] == severities
    assert (sheet.meter.spent > sheet.meter.budget) == (not sheet.legal)


@pytest.mark.parametrize(
    ("choices", "fixes"),
    [
        ({"area": 2}, [{"class": "launch"}, {"area": 0}]),
        ({"class": "launch"}, [{"area": 1}, {"class": "single"}]),
        ({"range": 120}, [{"range": 100}, {"range": 150}]),
        ({**BARE, "accuracy": 1, "damage": 24}, [{"damage": 20}]),
    ],
)
def test_an_illegal_build_offers_its_fixes(game, choices, fixes):
    (violation,) = game.sheet(choices).violations
    assert violation.severity == "error"
    assert [fix.changes for fix in violation.fixes] == fixes


def test_any_build_is_legal_after_a_few_fixes(game):
    rng = random.Random(1)
    for _ in range(200):
        choices = random_choices(game, rng, extreme=True)
        for _ in range(4):
            errors = [violation for violation in game.sheet(choices).violations if violation.severity == "error"]
            choices = game.form.read({**choices, **(rng.choice(errors[0].fixes).changes if errors else {})})
        assert game.sheet(choices).legal


def test_a_change_of_class_brings_its_area(game):
    assert game.follow_on(game.form.defaults, {"class": "launch"}) == {"class": "launch", "area": 1}
    assert game.follow_on({"class": "launch", "area": 3}, {"class": "full"}) == {"class": "full", "area": 0}
    assert game.follow_on(game.form.defaults, {"class": "full"}) == {"class": "full"}


def test_targets_and_uses_in_each_mode(game):
    shooter = {"dexterity": 3, "firearms": 4, "specialty": 2}
    found = {
        key: (mode.values["targets"].value, mode.values["uses"].value, mode.values["pool"].value)
        for kind in ("semi", "full", "launch")
        for key, mode in game.sheet({"class": kind}, shooter).modes.items()
    }
    assert found == {"single": (1, 12, 11), "burst": (2, 6, 8), "strafe": (5, 3, 5), "splash": ("All", 12, 11)}


def test_the_other_reading_of_strafe_halves_only_the_specialty():
    game = load_game("exalted", {"rulings": {"strafe-targets": "specialty"}})
    sheet = game.sheet({"class": "full"}, {"dexterity": 3, "firearms": 4, "specialty": 1})
    assert sheet.modes["strafe"].values["targets"].value == 8


def test_a_free_point_of_rate_is_a_house_rule():
    assert load_game("exalted", {"prices": {"free_rate": 1}}).sheet({}).stats["points"].value == 9


def test_the_block_is_the_texts_row(games):
    _, game, sheet = preset(games, "Rocket Launcher")
    block = game.block(sheet, PLAIN)
    assert block.layout == "row"
    assert [entry.label for entry in block.entries] == ["Acc", "Dmg", "Rate", "Range", "Class", "Area", "Cost"]
    assert [entry.text for entry in block.entries] == ["+1", "6L", "1", "150", "Launch", "3", "●●●●●"]
    assert game.block(sheet, Notation("metric")).entries[3].text == "137.16 m"


def test_tens_are_double_on_the_attack_roll_only(games):
    _, game, sheet = preset(games, "Pistol")
    attacks = [curve.bands[0].odds.roll.dice for curve in game.curves(sheet)]
    rolls = {roll.label: roll.dice[0] for roll in (*attacks, *game.rolls(sheet))}
    assert {label: (dice.number, dice.success_at, dice.double_at) for label, dice in rolls.items()} == {
        "Single attack": (8, 7, 10),
        "Burst attack": (5, 7, 10),
        "Damage": (7, 7, None),
    }
