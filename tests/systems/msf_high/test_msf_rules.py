from fractions import Fraction

import pytest
from product import PLAIN, Notation, Standing, caveats, load_game

from designer.core.block import Dice


@pytest.fixture
def game(games):
    return games["msf-high"]


def stats(game, choices, **situation):
    return {key: figure.value for key, figure in game.sheet(choices, situation).stats.items()}


def nearest(game, choices, **situation):
    sheet = game.sheet(choices, situation)
    return game.odds(sheet, sheet.situation, 0)


@pytest.mark.parametrize(
    ("ammo", "price"),
    [
        ((), "1"),
        (("ap-5", "tracer"), "6.50"),
        (("ap-1",), "1.10"),
        (("hollow-point", "nonlethal"), "1.30"),
        (("suppression-3",), "1.75"),
        (("laser",), "51"),
        (("paintball",), "0.25"),
        (("magic-paintball",), "3"),
        (("ap-2", "ap-4"), "1.40"),
    ],
)
def test_price_of_ten_rounds(game, ammo, price):
    assert stats(game, {"ammo": ammo, "tech": "future"})["ammo_cost"] == Fraction(price)


def test_prices_can_be_ruled_to_compound():
    game = load_game("msf-high", {"rulings": {"ammo-prices": "compound"}})
    price = game.sheet({"ammo": ("ap-5", "tracer")}).stats["ammo_cost"]
    assert (price.value, price.standing) == (9, Standing.HOUSE)


def test_costly_siege_shot_is_five_times_the_price(game):
    assert stats(game, {"kind": "siege", "costly_ammo": True, "ammo": ("ap-5",)})["ammo_cost"] == Fraction("7.5")


def test_each_type_has_its_effect(game):
    found = stats(game, {"ammo": ("hollow-point", "tracer", "ap-3", "suppression-4")}, soak_dice=5)
    assert [found[key] for key in ("soak_damage", "extra_damage", "follow_up", "suppression")] == [6, -2, 2, 4]


@pytest.mark.parametrize("ammo", ["paintball", "magic-paintball", "suppression-1"])
def test_harmless_rounds_deal_nothing_even_in_a_burst_of_hollow_points(game, ammo):
    choices = {"ammo": ("hollow-point", ammo), "burst": 3}
    odds = nearest(game, choices, shots=3)
    assert odds.values["damage"] == 0 < odds.values["hit"]
    assert not any(roll.label.startswith("Damage") for roll in game.rolls(game.sheet(choices)))


@pytest.mark.parametrize(
    ("tech", "allowed"),
    [
        ("primitive", set()),
        ("early", {"hollow-point", "tracer", "nonlethal", "paintball", "magic-paintball"}),
        ("modern", {"hollow-point", "tracer", "nonlethal", "paintball", "magic-paintball", "ap", "suppression"}),
        (
            "future",
            {"hollow-point", "tracer", "nonlethal", "paintball", "magic-paintball", "ap", "suppression", "laser"},
        ),
    ],
)
def test_tech_level_gates_ammunition(game, tech, allowed):
    for ammo in game.form.fields["ammo"].by_id:
        assert game.sheet({"tech": tech, "ammo": (ammo,)}).legal == (ammo.rstrip("-12345") in allowed), ammo


def test_a_bow_ignores_the_ammunition_that_it_had_as_a_gun(game):
    sheet = game.sheet({"kind": "bow", "tech": "primitive", "ammo": ("laser",)})
    assert sheet.legal and sheet.stats["ammo_cost"].value == 1


def test_a_burst_can_be_ruled_to_spend_a_round_for_each_shot():
    game = load_game("msf-high", {"rulings": {"burst-ammo": "rounds"}})
    (grid,) = game.sheet({"burst": 4, "capacity": 30}).grids
    rows = [[figure.value for figure in line.values.values()] for line in grid.lines.values()]
    assert rows == [[0, 0, 30], [-1, 2, 15], [-2, 4, 10], [-3, 6, 7]]


@pytest.mark.parametrize("house_rules", [{}, {"rulings": {"burst-ammo": "attacks"}}])
def test_ammo_counts_attacks(house_rules):
    sheet = load_game("msf-high", house_rules).sheet({"burst": 20, "capacity": 3})
    assert not sheet.violations
    assert {key: line.values["attacks_per_load"].value for key, line in sheet.grids[0].lines.items()} == dict.fromkeys(
        ("1", "5", "10", "15", "20"), 3
    )


def test_no_more_shots_than_the_burst_or_the_rounds(game):
    assert "at most 3" in nearest(game, {"burst": 3}, shots=4).reason
    game = load_game("msf-high", {"rulings": {"burst-ammo": "rounds"}})
    assert "holds only 2" in nearest(game, {"burst": 3, "capacity": 2}, shots=3).reason
    assert [violation.severity for violation in game.sheet({"burst": 3, "capacity": 2}).violations] == ["warning"]


def test_curves_are_single_chosen_full_and_best_over_six_increments(game):
    curves = game.curves(game.sheet({"burst": 6, "range": 30}, {"shots": 2}))
    assert [curve.shot.name for curve in curves] == ["Single", "Burst of 2", "Burst of 6", "Best burst"]
    assert game.shots(game.sheet({"burst": 6}))[1].name == "Burst of 3"
    assert [band.far for band in curves[0].bands] == [30, 60, 90, 120, 150, 180]


@pytest.mark.parametrize(
    ("choices", "situation", "bonus"),
    [
        ({}, {"second_hand": True}, 3),
        ({"hands": 2}, {"second_hand": True}, 3),
        ({"hands": 2, "two_handed": True}, {"second_hand": True}, 0),
        ({"hands": Fraction(3, 2)}, {"second_hand": True}, 0),
        ({"ammo": ("tracer",)}, {"tracer_last_round": True, "second_hand": True}, 5),
        ({}, {"tracer_last_round": True}, 0),
    ],
)
def test_bonuses_to_hit(game, choices, situation, bonus):
    """One d12 against 10 hits on three faces, and on one more for each point of bonus."""
    assert nearest(game, choices, skill=1, stat=12, difficulty=10, **situation).values["hit"] == Fraction(3 + bonus, 12)


def test_throwing_range_is_a_limit_that_rounds_down(game):
    sheet = game.sheet({"kind": "thrown", "weight": 2}, {"strength": 7})
    assert sheet.stats["throwing_range"].value == 24
    assert [band.far for band in game.bands(sheet, sheet.situation)] == [9, 19, 24]
    assert [bool(game.odds(sheet, sheet.situation, at).reason) for at in (24, 25)] == [False, True]


def test_a_weapon_too_heavy_to_throw_says_so(game):
    choices = {"kind": "thrown", "weight": 40}
    assert "too heavy" in game.sheet(choices).violations[0].message and nearest(game, choices).reason


def test_pushed_weight(game):
    found = stats(game, {"kind": "siege", "weight": 1001})
    assert (found["pushed_smooth"], found["pushed_rough"]) == (Fraction("250.25"), Fraction("500.5"))


def test_a_mistyped_damage_is_illegal_and_keeps_its_text(game):
    sheet = game.sheet({"damage": "2d6+2dAc"})
    (violation,) = sheet.violations
    assert violation.severity == "error" and "character 7" in violation.message and '"Ac"' in violation.message
    assert "2d6+2dAc (?)" in [entry.text for entry in game.block(sheet, PLAIN).entries]


def test_the_odds_name_what_is_assumed(game):
    named = {term.label for term in caveats([nearest(game, {})])}
    assert named == {"Range is in feet", "The difficulty is 5", "Damage dice explode"}
    assert "The difficulty is 5" not in {term.label for term in caveats([nearest(game, {}, difficulty=7)])}


def test_each_kind_has_its_own_columns(game):
    def columns(kind):
        return [entry.label for entry in game.block(game.sheet({"kind": kind}), PLAIN).entries][5:]

    assert columns("gun") == columns("bow") == ["Speed", "Ammo", "Range", "Burst"]
    assert columns("siege") == ["Ammo", "Range", "Weight"]
    assert (columns("thrown"), columns("melee")) == (["Speed", "Weight"], ["Speed"])


def test_the_block_uses_the_games_marks_and_the_readers_units(game):
    choices = {"damage": "2 D6 + dacc", "hands": 2, "two_handed": True, "self_loading": True, "range": 100}
    block = game.block(game.sheet({**choices, "stances": ("strong", "fast")}), Notation("metric"))
    texts = {entry.label: entry.text for entry in block.entries}
    assert [texts[key] for key in ("F/P/S", "Damage", "Hands", "Ammo", "Range")] == [
        *("F/S", "2d6+1dAcc", "2*", "12*", "30.48 m")
    ]


def test_rolls_carry_the_stats_die_and_the_burst(game):
    sheet = game.sheet({"damage": "2+d6+2dAcc+1", "burst": 3}, {"skill": 0, "stat": 13})
    attack, _, burst_attack, _ = (curve.bands[0].odds.roll.dice for curve in game.curves(sheet))
    damage, _, burst_damage = game.rolls(sheet)
    assert attack.dice == (Dice(2, 12, "lowest", 12, plus_each=1),)
    assert damage.dice == (Dice(2, 6, "all", 6), Dice(2, 12, "highest", 12, plus_each=1))
    assert [roll.bonus for roll in (attack, damage, burst_attack, burst_damage)] == [0, 1, -2, 5]


def test_a_new_kind_replaces_only_the_figures_left_alone(game):
    changes = game.follow_on({**game.form.defaults, "cost": 77}, {"kind": "melee"})
    assert changes["kind"] == "melee" and "dStr" in changes["damage"] and "cost" not in changes


def test_house_rules_can_add_ammunition():
    slug = {"name": "Slug", "tech": "early", "cost_percent": 100, "damage_bonus": 3}
    found = stats(load_game("msf-high", {"ammo": {"slug": slug}}), {"damage": "1d6", "ammo": ("slug",)})
    assert (found["ammo_cost"], found["damage_average"]) == (2, Fraction("4.2") + 3)
