from fractions import Fraction
from itertools import combinations, product

import pytest
from product import PLAIN, Standing, caveats, decode_design, load_game, preset_files

from designer.core.block import Dice


@pytest.fixture
def game(games):
    return games["small-arms"]


def odds(game, category, choices, **situation):
    sheet = game.sheet(choices, situation)
    return game.odds(sheet, sheet.situation, category)


def column(sheet, grid_key, key):
    (grid,) = (grid for grid in sheet.grids if grid.key == grid_key)
    return [line.values[key].value for line in grid.lines.values()]


def successes(dice):
    """Of every roll. A d6 that succeeds on 4 or more is a coin."""
    return [sum(coins) for coins in product((0, 1), repeat=dice)]


@pytest.mark.parametrize(("action", "expected"), [("attack", [1, 2, 3, 5, 7]), ("suppress", [1, 1, 1, 2, 3])])
def test_the_worked_difficulties(game, action, expected):
    *reached, beyond = (odds(game, category, {"effective_range": 2}, action=action) for category in range(6))
    assert [each.values["difficulty"] for each in reached] == expected
    assert column(game.sheet({"effective_range": 2}), "difficulty", action) == expected
    assert beyond.reason and beyond.values["hit"] == 0 and beyond.values["difficulty"] is None


def test_the_worked_specialized_professional(game):
    assert odds(game, 2, {"effective_range": 2}, proficiency=3, specialized=True).values["hit"] == Fraction(1, 2)


def test_the_worked_identification(game):
    sheet = game.sheet({"rarity": 2, "complexity": 1}, {"proficiency": 3, "specialized": True})
    assert [column(sheet, "identification", key) for key in ("all", "base", "class")] == [
        *([4, 5, 6, 7], [3, 4, 5, 6], [1, 2, 3, 4])
    ]
    for key, counts in {"all_chance": (4, 5), "base_chance": (3,), "class_chance": (1, 2)}.items():
        assert column(sheet, "identification", key)[0] == Fraction(sum(count in counts for count in successes(5)), 32)


def test_a_common_unmodified_weapon_is_known_wholly_or_not_at_all(game):
    sheet = game.sheet({"rarity": 0, "complexity": 0})
    assert column(sheet, "identification", "base_chance") == column(sheet, "identification", "class_chance") == [0] * 4


@pytest.mark.parametrize(("proficiency", "dice"), [(1, 2), (2, 2), (3, 3), (4, 4)])
@pytest.mark.parametrize("specialized", [False, True])
def test_odds_against_every_roll(game, proficiency, dice, specialized):
    rolls = successes(dice + 2 * specialized)
    for fire, category, area in product(("single", "semi", "auto"), range(4), range(3)):
        choices = {"effective_range": 1, "fire": fire}
        situation = {"proficiency": proficiency, "specialized": specialized, "area": area}
        for action, needed in (("attack", (1, 2, 4, 6)[category]), ("suppress", (1, 1, 2, 3)[category] + area)):
            extra = [count - needed for count in rolls if count >= needed]
            effect = Fraction(len(extra) + sum(extra) * (action == "attack" or fire == "auto"), len(rolls))
            assert odds(game, category, choices, action=action, **situation).values == {
                "hit": Fraction(len(extra), len(rolls)),
                "damage": effect if action == "attack" else 0,
                "suppression": effect if action == "suppress" else 0,
                "difficulty": needed,
            }


def test_odds_under_house_dice_against_every_roll():
    house = {"sides": 8, "success_at": 6, "per_difficulty": 2, "above_difficulty": False}
    found = odds(load_game("small-arms", {"dice": house}), 0, {}, proficiency=4, specialized=False).values
    counts = [sum(face >= 6 for face in faces) for faces in product(range(1, 9), repeat=4)]
    hits = [count for count in counts if count >= 2]
    assert (found["hit"], found["damage"]) == (Fraction(len(hits), 8**4), Fraction(sum(hits), 8**4))


def test_injury_locations_on_2d6(game):
    sheet = game.sheet({})
    assert column(sheet, "locations", "roll") == ["1–2", "3–4", "5–11", "12"]
    assert column(sheet, "locations", "chance") == [Fraction(ways, 36) for ways in (1, 5, 29, 1)]


def test_the_switch_to_a_d12():
    game = load_game("small-arms", {"rulings": {"location-die": "d12"}})
    sheet = game.sheet({})
    assert column(sheet, "locations", "chance") == [Fraction(ways, 12) for ways in (2, 2, 7, 1)]
    assert sheet.grids[-1].lines["head"].values["chance"].standing is Standing.HOUSE
    assert game.rolls(sheet)[-1].dice == (Dice(1, 12),)


def test_locations_share_out_every_roll_whatever_the_house_rules():
    house = {"location_roll": {"number": 3}, "locations": {"hand": {"name": "Hand", "up_to": 4}}}
    sheet = load_game("small-arms", house).sheet({})
    assert column(sheet, "locations", "roll") == ["1–2", "3–4", None, "5–11", "12–18"]
    assert column(sheet, "locations", "chance") == [Fraction(ways, 216) for ways in (0, 4, 0, 131, 81)]


def test_the_two_range_penalties_can_be_ruled_to_add():
    game = load_game("small-arms", {"rulings": {"beyond-effective": "adds"}})
    assert column(game.sheet({"effective_range": 2}), "difficulty", "attack") == [1, 2, 3, 6, 9]


def test_categories_count_from_close_until_a_house_rule_names_them(game):
    assert game.axis.names[:3] == ("Close", "Close +1", "Close +2")
    named = load_game("small-arms", {"categories": {"names": ["Close", "Short", "Long"]}})
    assert named.axis.names[:4] == ("Close", "Short", "Long", "Long +1")
    assert named.block(named.sheet({"effective_range": 1}), PLAIN).entries[0].text == "Short effective, Long +1 at most"


@pytest.mark.parametrize(("fire", "grade"), [("single", "poor"), ("semi", "standard"), ("auto", "standard")])
def test_equipment_is_named_and_changes_no_odds(game, fire, grade):
    sheet = game.sheet({"fire": fire})
    assert sheet.stats["equipment"].value == grade and grade in game.block(sheet, PLAIN).entries[1].text
    named = [term.label for term in caveats([odds(game, 0, {"fire": fire}, action="suppress")])]
    assert ("Poor equipment changes no odds" in named) == (grade == "poor")
    assert "A d6 succeeds on 4 or more" in named


def test_rolls_count_successes(game):
    sheet = game.sheet({}, {"proficiency": 4, "specialized": True})
    attack, suppress = (curve.bands[2].odds.roll.dice for curve in game.curves(sheet))
    (location,) = game.rolls(sheet)
    assert attack.dice == suppress.dice == (Dice(6, 6, success_at=4),) and location.dice == (Dice(2, 6),)
    assert (attack.note, suppress.note) == ("difficulty 3", "difficulty 1")


@pytest.mark.parametrize(("kind", "heading"), [("hunting rifle", "Rifles"), ("submachine gun", "Submachine guns")])
def test_it_is_listed_under_its_class(game, kind, heading):
    assert game.kind(game.sheet({"class": kind}, {})) == heading


def test_effective_range_shows_in_the_odds_of_every_small_arms_preset(games, game):
    def chances(weapon):
        return [weapon.game.odds(weapon.sheet, weapon.sheet.situation, at).values["hit"] for at in range(8)]

    weapons = [game.evaluate(decode_design(file.read_bytes(), games)) for file in preset_files("small-arms")]
    weapons.sort(key=lambda weapon: weapon.sheet.choices["effective_range"])
    for weapon in weapons:
        assert chances(weapon)[weapon.sheet.choices["effective_range"]] > 0.1, weapon.design.name
    for nearer, farther in combinations(weapons, 2):
        if nearer.sheet.choices["effective_range"] < farther.sheet.choices["effective_range"]:
            assert sum(chances(nearer)) < sum(chances(farther)), (nearer.design.name, farther.design.name)
