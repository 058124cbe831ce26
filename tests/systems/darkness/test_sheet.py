from fractions import Fraction

import pytest
from product import PLAIN, Notation, Standing, load_game


def column(sheet, key):
    return [figure.value for figure in sheet.figures(key)]


def test_the_m4_prints_as_in_the_text(game, m4):
    block = game.block(m4(), PLAIN)
    assert [f"{block.bullet}{entry.label}: {entry.text}" for entry in block.entries] == [
        "-Damage: +3L (1L), (9 again)",
        "-Ammunition: 5.56mm x 45mm",
        "-Armor piercing: 2",
        "-Range: 150/300/600",
        "-Action: Fully Automatic",
        "-Strength Rating: 2/2/3",
        "-Size: 2/L",
        "-Durability: 3",
        "-Round Capacity: 30",
        "-Weight: 6.5 lb",
        "-Initiative Modifier: +2",
        "-Overheating: 90 rounds",
        "-Extra Capabilities: Accurate. The range penalty is -1 at medium and -2 at long range.",
    ]
    assert game.block(m4(), Notation("imperial")).entries[3].text == "492/984/1969 ft"


def test_a_plain_weapon_prints_no_figures_that_it_lacks(game, m4):
    sheet = m4({"action": "semi", "again": 10, "overheating": None, "traits": (), "extra": "Engraved."})
    printed = {entry.label: entry.text for entry in game.block(sheet, PLAIN).entries}
    wanted = ("Damage", "Strength Rating", "Overheating", "Extra Capabilities")
    assert [printed[label] for label in wanted] == ["+3L (1L)", "2/-/-", "N/A", "Engraved."]


@pytest.mark.parametrize(
    ("changes", "last_die", "maximum"),
    [
        ({"traits": ()}, 1200, 1300),
        ({}, 1400, 1500),
        ({"traits": ("scope",)}, 2300, 2400),
        ({"traits": (), "bonus": -3}, 600, 700),
        ({"traits": (), "bonus": -6}, 600, 600),
    ],
)
def test_absolute_maximum_range(game, m4, changes, last_die, maximum):
    sheet = m4(changes)
    assert (sheet.stats["range_last_die"].value, sheet.stats["range_max"].value) == (last_die, maximum)
    assert game.block(sheet, PLAIN).remarks[0].text.startswith(f"{maximum} m")


def test_ten_magazines(m4):
    sheet = m4(strength=4, magazines=10)
    assert (sheet.stats["load"].value, sheet.stats["load_limit"].value) == (Fraction(33, 2), 100)


@pytest.mark.parametrize(
    ("weight", "burden"), [(99, "within"), (100, "overloaded"), (124, "overloaded"), (125, "immobile")]
)
def test_a_load_at_its_limit_is_within_it(m4, weight, burden):
    assert m4({"weight": weight}, strength=4).stats["burden"].value == burden


@pytest.mark.parametrize(
    ("size", "figures"),
    [
        ("1/S", [4, "pocket", 40, True]),
        ("1/L", [4, "holster", 8, True]),
        ("2/S", [5, "clothing", 2, False]),
        ("2/L", [5, "coat", 1, False]),
        ("3/S", [6, "none", 0, False]),
    ],
)
def test_what_size_decides(m4, size, figures):
    stats = m4({"size": size}).stats
    assert [stats[key].value for key in ("structure", "concealment", "concealed", "one_handed")] == figures


def test_each_modes_figures(m4):
    sheet = m4()
    assert column(sheet, "pool") == [11, 12, 13, 12]
    assert sheet.stats["single_pool"].value == 11
    assert column(sheet, "targets") == [1, 2, 3, 5]
    assert column(sheet, "attacks") == [30, 10, 3, 1]


def test_only_a_revolver_takes_two_turns_to_reload(m4):
    assert [m4({"action": each}).stats["reload"].value for each in ("revolver", "semi", "pump")] == [2, 1, 1]


def test_the_m4_overheats_in_turn_eight_of_long_bursts(m4):
    assert column(m4(), "overheat") == [None, None, 11, 8]
    assert column(m4({"overheating": None}), "overheat") == [None] * 4


@pytest.mark.parametrize(("action", "turn"), [("semi", 14), ("revolver", 16), ("pump", 12)])
def test_reloading_delays_overheating(m4, action, turn):
    assert column(m4({"action": action, "capacity": 5, "overheating": 12}), "overheat") == [turn]


def test_without_reloads_it_overheats_as_in_the_texts_example(m4):
    rules = load_game("darkness", {"rulings": {"heat-reloads": "ignored"}})
    assert column(m4(rules=rules), "overheat") == [None, None, 9, 5]


@pytest.mark.parametrize(
    ("changes", "severity"),
    [({"range_medium": 700}, "error"), ({"strength_short": 3}, "warning"), ({"capacity": 8}, "warning")],
)
def test_each_fix_clears_its_violation(m4, changes, severity):
    (violation,) = m4(changes).violations
    assert violation.severity == severity
    assert violation.fixes
    for fix in violation.fixes:
        assert not m4({**changes, **fix.changes}).violations


def test_a_house_rule_can_give_a_scope_its_range(m4):
    rules = load_game("darkness", {"traits": {"scope": {"range_percent": 50}}})
    long = m4({"traits": ("scope",)}, rules).stats["range_long"]
    assert (long.value, long.standing) == (900, Standing.HOUSE)


def test_rolls(game, m4):
    nearest = [curve.bands[0].odds.roll for curve in game.curves(m4(strength=1))]
    dice = [roll.dice.dice[0] for roll in nearest if roll]
    assert [(each.number, each.explode_at, each.success_at) for each in dice] == [(9, 9, 8), (10, 9, 8), (11, 9, 8)]
    (chance,) = game.rolls(m4({"action": "semi", "bonus": -8}))[0].dice
    assert (chance.number, chance.explode_at, chance.success_at) == (1, None, 10)


def test_a_gun_that_overheats_has_only_so_many_attacks(game, m4):
    """The M4's limit is 90 rounds in 20 turns. With a reload, short bursts fire only 57 in that time."""
    sheet = m4()
    assert [game.ammo_use(sheet, shot).attacks_before_overheating for shot in game.shots(sheet)] == [None, None, 9, 4]
