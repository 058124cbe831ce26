"""What World of Darkness, Exalted, MSF High and Small Arms tell a player, through the commands."""

import json

import icepool
import pytest

from designer.cli import main
from designer.storage.bundled import preset_file, preset_files

JOE = ("--set", "dexterity=4", "--set", "firearms=4", "--set", "strength=2")
M4 = preset_file("darkness", "M4 Carbine.weapon")


@pytest.fixture
def run(capsys):
    def run(*arguments):
        assert main([str(argument) for argument in arguments]) == 0
        return capsys.readouterr().out

    return run


def chance_of_damage(total, dice, attacks):
    """For the M4: 9-again, and 1 automatic damage."""
    die = icepool.d10.map(lambda face: 1 + icepool.Again if face >= 9 else int(face >= 8), again_depth=14, again_end=0)
    damage = (dice @ die).map(lambda successes: successes and successes + 1)
    return pytest.approx(float((attacks @ damage).probability(">=", total)), abs=1e-6)


def down(run, distance, armour, *more):
    settings = ("--set", "attacks=2", "--set", f"armour={armour}")
    return json.loads(run("odds", M4, "--json", "--at", distance, *JOE, *settings, *more))[0]["down"]


@pytest.mark.parametrize(("distance", "armour", "dice"), [(100, 2, 11), (100, 4, 9), (650, 1, 8)])
def test_bashing_counts_half_towards_down(run, distance, armour, dice):
    assert down(run, 100, 0) == chance_of_damage(7, 11, attacks=2)
    assert down(run, distance, armour) == chance_of_damage(14, dice, attacks=2)


def test_a_house_rule_counts_bashing_in_full(run, folder, write_rules):
    write_rules('[darkness.rulings]\nbashing = "full"\n')
    assert down(run, 100, 2, "--armoury", folder) == chance_of_damage(7, 11, attacks=2)


def test_the_odds_say_when_damage_is_bashing(run):
    assert "Bashing damage counts half towards Down." in run("odds", M4, "--at", 100, "--set", "armour=2")
    assert "Bashing damage" not in run("odds", M4, "--at", 100)


def test_a_melee_weapon_prints_its_bonus_to_targeted_attacks(run):
    assert "+2 dice to targeted attacks" in run("export", preset_file("darkness", "Combat Knife.weapon"))
    assert "targeted" not in run("export", M4)


def test_the_absolute_maximum_range_says_where_the_last_die_is(run):
    text = run("export", preset_file("darkness", "Sawn-off Shotgun.weapon"))
    assert "640 m with a pool of 10; no die is left past 540 m" in text


@pytest.mark.parametrize("file", preset_files("msf-high"), ids=lambda file: file.stem)
def test_an_msf_high_preset_says_beside_its_figures_that_they_are_ours(run, file):
    assert "The base figures are ours, not the game's." in run("export", file)


def test_an_msf_high_preset_becomes_the_users_own_when_a_figure_is_changed(app):
    app.show_preset("msf-high")
    assert app.session.shown.sheet.stats["cost"].standing.word == "assumed"
    app.type("cost", "123")
    assert app.session.shown.sheet.stats["cost"].standing.word == "your choice"


def test_msf_high_credits_the_site_of_its_text(games):
    assert "sites.google.com/site/joeysmsfhigh" in games["msf-high"].credit
    assert "wiki.msfhigh.com" in games["msf-high"].credit


@pytest.mark.parametrize(
    ("file", "settings", "sentence"),
    [
        (preset_file("exalted", "Pistol.weapon"), ("--at", 150), "A shot out to 2 × Range is at −2 dice."),
        (preset_file("exalted", "Pistol.weapon"), ("--at", 999), "There is no shot past the last range band."),
        (preset_file("msf-high", "Longbow.weapon"), (), "The difficulty is 5."),
    ],
)
def test_an_assumption_is_a_whole_sentence(run, file, settings, sentence):
    assert f"Assumed: {sentence}" in run("odds", file, *settings).replace("-2", "−2")


def test_the_assumption_about_a_tripod_is_a_whole_sentence(run, tmp_path):
    file = tmp_path / "Gun.weapon"
    file.write_text(json.dumps({"format": 1, "system": "darkness", "name": "Gun", "choices": {"traits": ["tripod"]}}))
    assert "Assumed: Tripod lowers the Strength rating by 2." in run("odds", file, "--set", "deployed=true")
