"""The presets of the games in which the user sets the figures, against what any player expects of such weapons."""

from itertools import combinations, product

import pytest

from designer.storage.bundled import preset_files
from designer.storage.design_file import decode_design

RANGE_STATS = {"darkness": "range_long", "exalted": "range", "msf-high": "range", "small-arms": "effective_range"}


def presets(games, system):
    return [games[system].evaluate(decode_design(file.read_bytes(), games)) for file in preset_files(system)]


def tagged(weapons, tag):
    found = [weapon for weapon in weapons if tag in weapon.design.tags]
    assert found
    return found


def farthest_hit(weapon):
    return max(band.far for band in weapon.game.bands(weapon.sheet, weapon.sheet.situation) if band.odds.values["hit"])


@pytest.mark.parametrize("system", RANGE_STATS)
def test_the_first_shooter_hits_more_often_than_not_with_every_preset_up_close(games, system):
    for design, game, sheet in presets(games, system):
        odds = game.odds(sheet, sheet.situation, 0)
        assert odds.values["hit"] > 0.5 and odds.values["damage"] > 0, design.name
        assert not odds.conditions, design.name


@pytest.mark.parametrize("system", RANGE_STATS)
def test_every_preset_can_be_fired_in_each_of_its_modes(games, system):
    # A machine gun's long burst is fired from its mount.
    braced = {"deployed": True} if system == "darkness" else {}
    for design, game, _ in presets(games, system):
        sheet = game.sheet(design.choices, braced)
        for shot in game.shots(sheet):
            assert game.odds(sheet, shot.situation, 0).values["hit"] > 0, (design.name, shot.name)


@pytest.mark.parametrize("system", RANGE_STATS)
def test_no_pistol_outranges_a_rifle(games, system):
    weapons, key = presets(games, system), RANGE_STATS[system]
    for pistol, rifle in product(tagged(weapons, "pistol"), tagged(weapons, "rifle")):
        names = pistol.design.name, rifle.design.name
        assert pistol.sheet.stats[key].value < rifle.sheet.stats[key].value, names
        assert farthest_hit(pistol) < farthest_hit(rifle), names


def test_effective_range_shows_in_the_odds_of_every_small_arms_preset(games):
    def chances(weapon):
        return [weapon.game.odds(weapon.sheet, weapon.sheet.situation, at).values["hit"] for at in range(8)]

    weapons = sorted(presets(games, "small-arms"), key=lambda weapon: weapon.sheet.choices["effective_range"])
    for weapon in weapons:
        assert chances(weapon)[weapon.sheet.choices["effective_range"]] > 0.1, weapon.design.name
    for nearer, farther in combinations(weapons, 2):
        if nearer.sheet.choices["effective_range"] < farther.sheet.choices["effective_range"]:
            assert sum(chances(nearer)) < sum(chances(farther)), (nearer.design.name, farther.design.name)
