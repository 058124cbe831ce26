from fractions import Fraction as F

import pytest
from product import PLAIN, decode_design, preset_file, preset_files


def test_sidearm(build, stats, by_mode):
    sheet = build("9mm", "semi", feed="box", capacity=10)
    assert stats(sheet, "cost mass_loaded range_increment range_max form") == [175, F("1.05"), 10, 80, "pistol"]
    assert [by_mode(sheet, key) for key in ("recoil", "effort", "perception_dc")] == [
        {"semi": 1},
        {"semi": "light"},
        {"semi": -8},
    ]


def test_assault_rifle(build, stats, by_mode):
    sheet = build("5.56", "semi auto-1 accessory-rail", feed="box", capacity=30)
    assert stats(sheet, "cost mass_empty") == [1175, 4]
    assert by_mode(sheet, "effort") == {"semi": "heavy", "auto-1": "heavy"}


def test_carbine(carbine, stats, by_mode):
    sheet = carbine()
    assert stats(sheet, "cost mass_empty mass_loaded range_increment physical_scale") == [1275, 2, F("2.3"), 15, -3]
    assert by_mode(sheet, "recoil") == {"semi": 3, "auto-1": 6}
    assert by_mode(sheet, "effort") == {"semi": "standard", "auto-1": "heavy"}


@pytest.mark.parametrize(("mode", "sixths"), [("semi", [5, 4, 3, 2, 0]), ("auto-1", [6, 4, 2, 0, 0])])
def test_carbine_hits(game, carbine, mode, sixths):
    sheet = carbine(mode=mode)
    assert [game.odds(sheet, sheet.situation, at).values["hit"] * 6 for at in (15, 30, 60, 120, 121)] == sixths


def test_carbine_on_auto_against_toughness_13(game, carbine):
    sheet = carbine(mode="auto-1", toughness=13)
    odds = game.odds(sheet, sheet.situation, 15).values
    assert (odds["damage"], odds["dying"]) == (F("24.75"), F(17, 24))


@pytest.mark.parametrize(("aim", "needs"), [(False, 3), (True, 2)])
def test_carbine_on_semi_at_30_metres(game, carbine, aim, needs):
    sheet = carbine(mode="semi", aim=aim)
    assert game.odds(sheet, sheet.situation, 30).values["needs"] == needs


def test_carbine_on_auto_at_an_area(game, carbine):
    sheet = carbine(mode="auto-1", at_area=True, defence=2)
    odds = game.odds(sheet, sheet.situation, 30).values
    assert [odds[key] for key in ("needs", "hit", "dying", "damage")] == [3, F(2, 3), F(5, 9), 8]


def test_three_attacks_on_a_giant(game, carbine):
    sheet = carbine(mode="semi", target_scale=2, attacks=3)
    odds = game.odds(sheet, sheet.situation, 15).values
    assert (odds["dying"], odds["down"]) == (F(1, 6), F(91, 216))


def test_twin_rifles(build, stats, by_mode):
    sheet = build("5.56", "auto-1", feed="linked", capacity=100, linked=2)
    assert stats(sheet, "cost mass_loaded capacity") == [1950, 10, 200]
    assert [by_mode(sheet, key)["auto-2"] for key in ("recoil", "rounds", "effort")] == [12, 20, "superheavy"]


def test_submachine_gun(build, stats):
    assert stats(build("9mm", "oversized auto-2"), "mass_empty range_increment") == [4, 15]


def test_carbine_stat_block(game, carbine):
    entries = {entry.label: entry.text for entry in game.block(carbine(), PLAIN).entries}
    assert entries["Damage"] == "1d6+10 piercing"
    assert entries["Auto 1"] == (
        "+1/1, recoil 6 (Heavy), 5 rounds, up to 2 hits, or an area 2 m across, heard at DC -12"
    )
    assert entries["Reload"] == "3 s, or 3 s a loose round"


@pytest.mark.parametrize("file", preset_files("semiautomagic"), ids=lambda file: file.name)
def test_presets_are_legal_and_described(games, game, file):
    design = decode_design(file.read_bytes(), games)
    assert game.sheet(design.choices).violations == ()
    assert file.name == f"{design.name}.weapon"
    assert design.tags
    assert design.notes.endswith(("Our build.", "The rule text's build."))


@pytest.mark.parametrize(("name", "cost"), [("Sidearm", 175), ("Carbine", 1275), ("Assault rifle", 1175)])
def test_the_texts_guns_are_presets(games, game, name, cost):
    design = decode_design(preset_file("semiautomagic", f"{name}.weapon").read_bytes(), games)
    assert game.sheet(design.choices).stats["cost"].value == cost
