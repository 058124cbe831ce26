from fractions import Fraction as F

import pytest
from product import PLAIN, Design, Games, Standing, caveats, load_game, plain, read_codes

from designer.storage.senders_rules import adopted_overlay, with_house_rules
from designer.storage.share_codes import share_code

SHELLS = [{"name": "Slugs", "ammo": ["shotgun-slug"]}, {"name": "Silver", "ammo": ["magnum", "silver-jacketed"]}]


def block_of(game, sheet):
    block = game.block(sheet, PLAIN)
    return {entry.label: entry.text for entry in (*block.entries, *block.remarks)}


def test_an_attachment_with_no_kind_is_mass_and_price_alone(game, build, stats):
    bare = build()
    typed = build(attachments=[{"name": "Scope", "mass": 0.5, "cost": 70}, {"name": "Suppressor"}])
    assert typed.legal and stats(typed, "cost mass_loaded") == [370, F("4.51")]
    assert typed.modes["single"].values["perception_dc"].value == -10
    for ours, theirs in zip(game.bands(typed, typed.situation), game.bands(bare, bare.situation), strict=True):
        assert ours.odds.values == theirs.odds.values
    assert block_of(game, typed)["Attachments"].startswith("Scope (0.5 kg; no other effect)")


@pytest.mark.parametrize(
    ("own", "cost", "mass"), [({}, 600, "4.41"), ({"cost": 0}, 350, "4.41"), ({"cost": 900, "mass": 1}, 1250, "5.01")]
)
def test_a_kind_gives_the_figures_that_are_left_out(build, stats, own, cost, mass):
    sheet = build(mods="accessory-rail", attachments=[{"kind": "scope", **own}])
    assert stats(sheet, "cost mass_loaded") == [cost, F(mass)]
    assert (sheet.stats["cost"].standing is Standing.ASSUMED) == ("cost" not in own)


def test_a_second_suppressor_only_costs_and_weighs(build, stats):
    sheet = build(attachments=[{"kind": "suppressor"}, {"kind": "suppressor"}])
    heard = sheet.modes["single"].values["perception_dc"]
    assert (heard.value, heard.standing, *stats(sheet, "cost")) == (0, Standing.ASSUMED, 1100)


def test_a_scope_is_named_as_an_assumption(game, build):
    sheet = build(mods="accessory-rail", attachments=[{"kind": "scope"}])
    odds = [band.odds for band in game.bands(sheet, sheet.situation)]
    assert [each.values["needs"] for each in odds] == [2, 2, 3, 4]
    assert "Scope gives 1 less range penalty" in [term.label for term in caveats(odds)]
    assert block_of(game, sheet)["Attachments"] == "Scope (0.4 kg; 1 less range penalty, assumed)"


def test_a_bipod_lets_a_superheavy_weapon_be_fired(game, build, by_mode):
    bare, mounted = build(".50BMG"), build(".50BMG", attachments=[{"kind": "bipod"}])
    assert "cannot be fired" in game.odds(bare, bare.situation, 1).conditions[0]
    assert game.odds(mounted, mounted.situation, 1).conditions == ()
    assert by_mode(mounted, "hands") == {"single": "mounted"}


def test_house_ruled_kinds_and_loads_travel_in_a_share_code(game):
    house = {
        "attachments": {"grip": {"name": "Grip", "cost": 30, "recoil_times": 0.5}, "idle": {"name": "Idle"}},
        "ammo": {"salt": {"name": "Salt", "damage_bonus": -3}},
    }
    sender = load_game(game.id, house)
    choices = sender.form.read({"attachments": [{"kind": "grip"}], "loads": [{"name": "Salt", "ammo": ["salt"]}]})
    (received,) = read_codes(share_code(with_house_rules(Design(game.id, "Gun", choices), sender)), Games())
    assert not game.evaluate(received).sheet.legal
    overlay = adopted_overlay(received, game)
    assert list(overlay["attachments"]) == ["grip"]
    sheet = load_game(game.id, plain(overlay)).evaluate(received, {"load": "Salt"}).sheet
    figures = [sheet.figures(key)[0].value for key in ("cost", "recoil", "damage")]
    assert sheet.legal and figures == [130, F(1, 2), "1d6+5"]


def test_a_slug_is_fired_as_if_from_no_shotgun(game, build, stats):
    for house in (None, {"rulings": {"shotgun-range": "add"}}):
        slug, rifle = build("12ga", "shotgun compact", "shotgun-slug", house), build("12ga", "compact", house=house)
        keys = "damage range_increment cost"
        assert slug.legal and stats(slug, keys) == stats(rifle, keys) == ["1d6+11", 15, 600]
        assert slug.stats["range_increment"].standing is Standing.ASSUMED


def test_a_house_rules_own_slug_stays_its_own(build, stats):
    house = {"ammo": {"slug": {"name": "Slug", "range_total": 2}}}
    assert stats(build("12ga", "shotgun", "slug", house), "damage range_increment ammo_cost") == ["1d8+11", 20, 4]


def test_the_usual_load_has_a_name(build):
    assert [build("12ga", mods).load.name for mods in ("", "shotgun")] == ["Ball", "Buckshot"]


def test_each_load_has_a_line_in_the_stat_block(game, build):
    block = block_of(game, build("12ga", "shotgun", capacity=6, loads=SHELLS))
    assert [text for label, text in block.items() if label.startswith("With ")] == [
        "1d8+11 piercing, -1 a range band; range 10 m; recoil 4 (Heavy); ten cost $4",
        "1d6+11 piercing; range 20 m; recoil 4 (Heavy); ten cost $6",
        "Magnum, Silver jacket; 1d10+11 piercing, -1 a range band; range 10 m; recoil 6 (Heavy); ten cost $48",
    ]


@pytest.mark.parametrize("load", SHELLS, ids=lambda load: load["name"])
def test_a_load_gives_the_figures_of_the_gun_with_that_ammunition(build, load):
    picked = build("12ga", "shotgun", loads=SHELLS, situation={"load": load["name"]})
    same = build("12ga", "shotgun", " ".join(load["ammo"]))
    assert (picked.stats, picked.modes) == (same.stats, same.modes)
