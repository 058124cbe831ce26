"""Dodging an area, modes that a gun cannot feed, Toughness by scale, and how far a line of fire reaches."""

from fractions import Fraction as F

import pytest
from product import PLAIN, load_game


@pytest.fixture
def odds(game):
    return lambda sheet, distance: game.odds(sheet, sheet.situation, distance)


def entries(game, sheet):
    block = game.block(sheet, PLAIN)
    return {entry.label: entry.text for entry in (*block.entries, *block.remarks)}


@pytest.mark.parametrize(
    ("evasion", "hit", "dying", "damage"), [(False, F(5, 6), F(25, 36), 10), (True, F(5, 12), F(5, 12), F(45, 8))]
)
def test_a_dodge_only_lessens_a_blast_unless_the_target_has_evasion(build, odds, evasion, hit, dying, damage):
    launcher = build("10ga", "semi", "low-powered blast-shrapnel", situation={"defence": 2, "evasion": evasion})
    expected = {"hit": hit, "wound": hit, "dying": dying, "damage": damage, "down": dying, "needs": 2}
    assert odds(launcher, 10).values == expected


def test_a_dodge_does_not_stop_a_line_of_fire_or_gas(build, odds):
    sure_dodge = {"defence": 20}
    flame = odds(build("12ga", "shotgun", "dragon", situation=sure_dodge), 1).values
    assert (flame["hit"], flame["damage"]) == (1, F(9, 2) + 7 - 3)
    gas = odds(build("20mm", ammo="blast-gas", situation=sure_dodge), 1).values
    assert (gas["hit"], gas["damage"]) == (F(5, 6), 0)


@pytest.mark.parametrize(
    ("choices", "mode", "reason"),
    [
        ({"mods": "auto-3", "feed": "muzzle"}, None, "Auto 3 fires 40 rounds, but the weapon holds 1."),
        ({"mods": "burst", "capacity": 2}, "burst", "Burst fires 3 rounds, but the weapon holds 2."),
        ({"mods": "semi"}, "double-tap", "Double Tap fires 2 rounds, but the weapon holds 1."),
        ({"mods": "auto-1", "capacity": 9, "linked": 2}, None, "Auto 2 fires 20 rounds, but the weapon holds 18."),
        ({"mods": "auto-1", "capacity": 10, "linked": 2}, None, ""),
        ({"feed": "muzzle", "linked": 3}, "burst", ""),
    ],
)
def test_there_is_no_shot_in_a_mode_that_the_gun_cannot_feed(build, odds, choices, mode, reason):
    shot = odds(build(**choices, situation={"mode": mode, "double_tap": True}), 1)
    assert shot.reason == reason
    assert bool(shot.values["hit"]) == (not reason)


def test_an_underslung_weapon_is_not_fed_by_its_host(build, odds):
    underslung = {"mods": ["auto-1", "underslung"], "capacity": 4}
    sheet = build(mods="accessory-rail", capacity=30, underslung=underslung, situation={"underslung": True})
    assert odds(sheet, 1).reason == "Auto 1 fires 5 rounds, but the weapon holds 4."


def test_a_mode_that_cannot_be_fed_has_no_roll_and_the_stat_block_says_why(game, build):
    sheet = build(mods="semi burst", capacity=2)
    assert [curve.shot.name for curve in game.curves(sheet) if curve.bands[0].odds.roll] == ["Semi"]
    assert entries(game, sheet)["Burst"] == "no shot: fires 3 rounds, but the weapon holds 2"


@pytest.mark.parametrize(
    ("target", "dying"),
    [
        ({}, F(5, 6)),
        ({"target_scale": 1}, F(4, 6)),
        ({"target_scale": 2}, F(1, 6)),
        ({"target_scale": 3}, 0),
        ({"target_scale": 3, "toughness": 9}, 1),
        ({"target_scale": 3, "toughness": 0}, 1),
    ],
)
def test_toughness_follows_scale_unless_it_is_set(carbine, odds, target, dying):
    assert odds(carbine(**target), 15).values["dying"] == dying


def test_a_switch_starts_dying_at_damage_equal_to_toughness():
    game = load_game("semiautomagic", {"rulings": {"dying": "equal"}})
    sheet = game.sheet({"calibre": "9mm"}, {"toughness": 16, "skill": 9})
    values = game.odds(sheet, {**sheet.situation, "toughness": 14}, 1).values
    # 1d6+8 reaches 14 on a 6, and the wound threshold does not move: it beats 10 on a 3.
    assert values["dying"] == F(1, 6)
    assert game.odds(sheet, sheet.situation, 1).values["wound"] == F(4, 6)


@pytest.mark.parametrize(
    ("calibre", "mods", "ammo", "line"),
    [
        ("12ga", "shotgun", "dragon", 2),
        ("12ga", "shotgun accurized-3 oversized", "dragon blast-heat", 2),
        ("9mm", "", "dragon low-powered", 1),
        ("75mm", "", "dragon low-powered", 16),
    ],
)
def test_dragon_rounds_reach_only_as_far_as_their_line(game, build, odds, stats, calibre, mods, ammo, line):
    sheet = build(calibre, mods, ammo, situation={"far_shot": True})
    assert stats(sheet, "range_increment range_max line_area") == [line] * 3
    assert game.band_edges(sheet, sheet.situation) == [line]
    assert odds(sheet, line).values["hit"]
    assert odds(sheet, line + F(1, 100)).reason == "Beyond the line of fire."
    assert entries(game, sheet)["Range"] == f"{line} m at most"
    assert "range band" not in entries(game, sheet)["Damage"]


def test_a_line_longer_than_the_increment_has_bands_up_to_its_end():
    game = load_game("semiautomagic", {"damage": {"line_scale": 5}})
    sheet = game.sheet({"calibre": "12ga", "mods": ("shotgun",), "ammo": ("dragon",)})
    assert game.band_edges(sheet, sheet.situation) == [10, 20, 32]
    assert sheet.stats["range_max"].value == 32


def test_the_underslung_shot_has_its_own_figures(game, build):
    launcher = {"calibre": "10ga", "mods": ["compact", "underslung"], "ammo": ["low-powered", "blast-shrapnel"]}
    sheet = build(mods="semi burst compact accessory-rail", feed="box", capacity=30, underslung=launcher)
    keys = ("range_increment", "recoil", "effort", "capacity")
    assert {shot.key: [shot.figures[key].value for key in keys] for shot in game.shots(sheet)} == {
        "semi": [15, 3, "heavy", 30],
        "burst": [15, F(9, 2), "heavy", 30],
        "underslung-single": [20, 6, "heavy", 1],
    }
