"""Every game's presets, against what any player expects of such weapons."""

from itertools import product

from product import Flag, Games, decode_design, preset_files

from designer.core.game import SHOT


def presets(system):
    games = Games()
    return [games[system].evaluate(decode_design(file.read_bytes(), games)) for file in preset_files(system)]


def tagged(weapons, tag):
    found = [weapon for weapon in weapons if tag in weapon.design.tags]
    assert found
    return found


def farthest_hit(weapon):
    return max(band.far for band in weapon.game.bands(weapon.sheet, weapon.sheet.situation) if band.odds.values["hit"])


def test_the_first_shooter_hits_more_often_than_not_with_every_preset_up_close(other_system):
    for design, game, sheet in presets(other_system):
        odds = game.odds(sheet, sheet.situation, 0)
        assert odds.values["hit"] > 0.5 and odds.values["damage"] > 0, design.name
        assert not odds.conditions, design.name


def test_every_preset_can_be_fired_in_each_of_its_modes(other_system):
    for design, game, sheet in presets(other_system):
        # One switch may be needed, as a machine gun's long burst is fired from its mount.
        switches = [field.key for field in game.situation if isinstance(field, Flag) and field.group == SHOT]
        for shot in game.shots(sheet):
            situations = [shot.situation, *({**shot.situation, key: True} for key in switches)]
            hits = [game.odds(game.sheet(design.choices, each), each, 0).values["hit"] for each in situations]
            assert any(hits), (design.name, shot.name)


def test_no_pistol_outranges_a_rifle(other_system):
    weapons = presets(other_system)
    keys = [key for key in weapons[0].game.card.large if "range" in key]
    for pistol, rifle in product(tagged(weapons, "pistol"), tagged(weapons, "rifle")):
        names = pistol.design.name, rifle.design.name
        assert all(pistol.sheet.stats[key].value < rifle.sheet.stats[key].value for key in keys), names
        assert farthest_hit(pistol) < farthest_hit(rifle), names
