"""Modes, reloading, jamming, areas and size."""

from fractions import Fraction as F

import pytest
from product import PLAIN

from designer.systems.semiautomagic.attachments import carriers


@pytest.mark.parametrize(
    ("mods", "linked", "mode", "row"),
    [
        ("", 1, "single", (1, 3, 0, 1, -10, None)),
        ("semi", 1, "semi", (1, 3, 0, 1, -10, None)),
        ("burst", 1, "burst", (3, F(9, 2), 1, 2, -12, None)),
        ("auto-1", 1, "auto-1", (5, 6, 1, 2, -12, 2)),
        ("auto-2", 1, "auto-2", (20, 12, 2, 3, -13, 4)),
        ("auto-3", 1, "auto-3", (40, 24, 3, 4, -16, 8)),
        ("auto-1", 8, "auto-4", (80, 48, 4, 5, -19, 16)),
        ("auto-1", 3, "auto-2", (20, 18, 2, 3, -13, 4)),
        ("semi", 3, "burst", (3, 9, 1, 2, -12, None)),
        ("burst", 3, "burst", (3, F(27, 2), 1, 2, -12, None)),
        ("muzzle-brake", 3, "burst", (3, 9, 1, 2, -12, None)),
        ("muzzle-brake semi auto-1", 1, "semi", (1, F(9, 4), 0, 1, -13, None)),
        ("muzzle-brake semi auto-1", 1, "auto-1", (5, 6, 1, 2, -12, 2)),
    ],
)
def test_rates_of_fire(build, mods, linked, mode, row):
    values = build(mods=mods, linked=linked).modes[mode].values
    keys = ("rounds", "recoil", "attack_bonus", "hits", "perception_dc", "area")
    assert tuple(values.get(key) and values[key].value for key in keys) == row


@pytest.mark.parametrize(
    ("mods", "linked", "modes"),
    [
        ("burst", 1, "single burst"),
        ("auto-1", 1, "auto-1"),
        ("auto-1 burst semi", 1, "semi burst auto-1"),
        ("", 2, "single"),
        ("", 3, "single burst"),
        ("auto-1", 4, "auto-3"),
    ],
)
def test_which_modes_a_gun_has(build, mods, linked, modes):
    assert list(build(mods=mods, linked=linked).modes) == modes.split()


def test_techniques(build, carbine, by_mode, stats):
    sheet = carbine(double_tap=True)
    assert [by_mode(sheet, key)["double-tap"] for key in ("rounds", "recoil", "attack_bonus")] == [2, F(9, 2), 1]
    assert list(build(situation={"double_tap": True}).modes) == ["single"]
    assert stats(carbine(far_shot=True), "range_increment range_max") == [30, 240]


@pytest.mark.parametrize(("scale", "effort"), [(-1, "superheavy"), (0, "heavy"), (1, "light")])
def test_effort_limits_quadruple_with_the_shooters_scale(build, by_mode, scale, effort):
    assert by_mode(build(situation={"shooter_scale": scale}), "effort") == {"single": effort}


@pytest.mark.parametrize(
    ("calibre", "mods", "feed", "capacity", "text"),
    [
        ("9mm", "", "internal", 1, "3 s"),
        ("9mm", "", "internal", 6, "18 s, at 3 s a round"),
        (".22", "", "box", 6, "3 s, or 3 s a loose round"),
        ("9mm", "", "cylinder", 6, "3 s, or 3 s a loose round"),
        ("7.62", "", "linked", 100, "3 s, 3 s to join belts"),
        (".44", "", "muzzle", 1, "42 s"),
        (".44", "smoothbore", "muzzle", 1, "30 s"),
        ("20mm", "", "box", 6, "6 s, or 6 s a loose round"),
        ("30mm", "", "internal", 2, "18 s, at 9 s a round"),
        ("75mm", "smoothbore", "muzzle", 1, "39 s"),
    ],
)
def test_reload(game, build, calibre, mods, feed, capacity, text):
    block = game.block(build(calibre, mods, feed=feed, capacity=capacity), PLAIN)
    assert {entry.label: entry.text for entry in block.entries}["Reload"] == text


def test_jamming(build):
    jams = {feed: build(feed=feed).stats["jamming"].value for feed in ("internal", "cylinder", "box", "linked")}
    assert list(jams.values()) == ["Only once damaged", "Only once damaged", "Can jam", "Can jam"]
    assert build(mods="simple", feed="box").stats["jamming"].value == "Can jam; reroll once"


@pytest.mark.parametrize(
    ("ammo", "kind"),
    [("blast-shrapnel", "slashing"), ("blast-concussive", "bludgeoning"), ("blast-heat", "heat"), ("blast-gas", "gas")],
)
def test_blasts(build, stats, by_mode, ammo, kind):
    sheet = build("25mm", "auto-1", ammo)
    assert stats(sheet, "damage_type blast_scale blast_area scatter") == [kind, 1, 2, 4]
    assert by_mode(sheet, "area_scale") == {"auto-1": 2 + 1 + 1}


def test_dragon_rounds(build, stats):
    assert stats(build("12ga", "shotgun", "dragon"), "damage_bonus damage_type line_area") == [7, "heat", 2]
    assert stats(build("12ga", "", "dragon low-powered"), "damage_bonus") == [5]


def test_scatter_is_in_the_larger_of_the_weapons_and_the_shooters_squares(build):
    assert build("9mm", "auto-1").stats["scatter"].value == 1
    assert build("9mm", "auto-1", situation={"shooter_scale": 2}).stats["scatter"].value == 4
    assert "scatter" not in build("9mm").stats


def test_a_tie_in_physical_scale_goes_upward(build, stats):
    assert stats(build(mods="compact muzzle-brake"), "mass_empty physical_scale") == [F(5, 2), -2]


def test_pistol_or_longarm(build):
    guns = [build("9mm"), build("9mm", "oversized"), build(".44"), build(".44", "compact"), build(form="pistol")]
    assert [gun.stats["form"].value for gun in guns] == ["pistol", "longarm", "longarm", "pistol", "pistol"]


def test_a_new_feed_brings_a_capacity_that_suits_it(game):
    assert game.follow_on({"capacity": 1}, {"feed": "cylinder"})["capacity"] == 6
    assert game.follow_on({"capacity": 30}, {"feed": "linked"})["capacity"] == 30
    assert game.follow_on({"capacity": 30}, {"feed": "muzzle"})["capacity"] == 1


@pytest.mark.parametrize(
    ("names", "carrying"),
    [
        ("Scope,Suppressor", {"accessory-rail"}),
        ("ACOG", {"accessory-rail", "bayonet-lug"}),
        ("Bayonet", {"bayonet-lug"}),
        ("Suppressor", set()),
    ],
)
def test_which_parts_carry_attachments(build, names, carrying):
    attachments = [{"name": name} for name in names.split(",")]
    assert carriers(build(mods="accessory-rail bayonet-lug", attachments=attachments).weapon.gun) == carrying
    assert not carriers(build(attachments=attachments).weapon.gun)


def test_a_misspelt_effect_fails_at_once(build):
    gun = build().weapon.gun
    for ask in (gun.effects, gun.has):
        with pytest.raises(KeyError, match="rnage_base"):
            ask("rnage_base")


@pytest.mark.parametrize(("held", "feed", "capacity"), [(3, "muzzle", 1), (1, "cylinder", 6), (3, "box", 3)])
def test_the_capacity_of_an_underslung_weapon_follows_its_feed(game, build, held, feed, capacity):
    choices = build(mods="accessory-rail", underslung={"mods": ["underslung"], "capacity": held}).choices
    changes = game.follow_on(choices, {"underslung": {**choices["underslung"], "feed": feed}})
    assert changes == {"underslung": {**choices["underslung"], "feed": feed, "capacity": capacity}}
