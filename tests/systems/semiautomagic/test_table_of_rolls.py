"""What the window, a sheet and a card say of each shot."""

from fractions import Fraction as F

import pytest
from product import PLAIN, Design, decode_design, preset_file

from designer.core.attack import Viewpoint
from designer.core.game import SHOOTER, TARGET
from designer.core.results.down import attacks_to_drop


def readings(game, sheet, reading):
    return [[getattr(band.odds.roll, reading) for band in curve.bands] for curve in game.curves(sheet)]


def cells(game, sheet, viewpoint):
    return [[band.odds.roll.cell(viewpoint, brief=True) for band in curve.bands] for curve in game.curves(sheet)]


def test_the_carbines_table(game, carbine):
    sheet = carbine()
    assert readings(game, sheet, "text") == [["2+", "3+", "4+", "5+"], ["1+", "3+", "5+", "can't hit"]]
    assert readings(game, sheet, "extra") == [[""] * 4, ["twice on 2+", "twice on 4+", "twice on 6", ""]]
    assert cells(game, sheet, Viewpoint.SHOOTER) == [["+2", "+1", "+0", "−1"], ["+3", "+1", "−1", "−3"]]


def test_a_card_counts_no_shooter_and_no_target(game, carbine):
    sheet = carbine(skill=7, shooter_scale=1, proficient=False, cover=3)
    assert cells(game, sheet, Viewpoint.ANYONE) == [["+0", "−1", "−2", "−3"], ["+1", "−1", "−3", "−5"]]


@pytest.mark.parametrize(
    ("cover", "extra"), [(0, "3 times on 1+, up to 4"), (3, "twice on 3+, up to 4"), (5, "twice on 5+, up to 3")]
)
def test_a_faster_gun_hits_more_often(game, build, cover, extra):
    sheet = build(mods="auto-3", feed="linked", capacity=100, situation={"cover": cover})
    assert readings(game, sheet, "extra")[0][0] == extra


def test_only_auto_fires_at_an_area(game, carbine):
    semi, auto = game.curves(carbine(at_area=True, cover=2))
    assert (semi.bands[0].odds.values["needs"], auto.bands[0].odds.values["needs"]) == (4, 1)
    assert "cannot be fired at an area" in semi.bands[0].odds.conditions[0]


def test_hands_follow_effort(build, carbine, by_mode):
    assert by_mode(carbine(), "hands") == {"semi": "one", "auto-1": "two"}
    assert by_mode(build(".50BMG"), "hands") == {"single": "needs-mount"}


def test_an_underslung_weapon_has_a_group_of_its_own(game):
    for name, underslung in game.form.fields["underslung"].ready_made.items():
        sheet = game.sheet({"mods": ("accessory-rail",), "underslung": underslung})
        assert sheet.violations == (), name
        host, under = game.shots(sheet)
        assert (host.group, host.figures["damage"].value) == ("", "1d6+8")
        assert under.group.endswith(name[1:]) and under.figures["damage"].value != "1d6+8"


def test_a_giant_in_mail_is_picked_by_name(game):
    fields = game.situation.fields
    giant = {"target_scale": fields["target_scale"].parse("giant"), "armour": fields["armour"].parse("mail")}
    giant["cover"] = fields["cover"].parse("medium")
    assert (
        game.describe(TARGET, giant, PLAIN) == "Giant in mail or tactical vest (assumed) · Toughness 19 · medium cover"
    )
    assert game.describe(SHOOTER, giant, PLAIN) == "Skill +2 · Strength 3 · trained"


def test_attacks_to_drop_count_rounds_reloads_and_money(game):
    """Toughness 15 falls only to a 6 for damage, and 1 - (5/6)^4 is the first to pass a half."""
    design = Design(game.id, "Rifle", {"calibre": "5.56", "capacity": 3})
    weapon = game.evaluate(design, {"target_scale": 2})
    assert attacks_to_drop(weapon, game.shots(weapon.sheet)[0], 10)[:5] == (4, F(671, 1296), 4, 1, F("1.2"))


@pytest.mark.parametrize(
    ("name", "kind", "summary"),
    [
        ("Sidearm", "Handguns", "9mm · 1d6+8 · $175"),
        ("Carbine", "Rifles", "5.56 · 1d6+10 · $1,275"),
        ("Pump shotgun", "Shotguns", "12 gauge · 1d8+11 · $400"),
        ("Machine gun", "Heavy", "7.62 · 1d6+11 · $2,600"),
        ("Submachine gun", "Submachine guns", "9mm · 1d6+8 · $725"),
        ("Howitzer", "Artillery", "155mm · 1d6+20 · $96,000"),
    ],
)
def test_a_weapon_in_a_list(games, game, name, kind, summary):
    sheet = game.sheet(decode_design(preset_file(game.id, f"{name}.weapon").read_bytes(), games).choices)
    assert (game.kind(sheet), game.summary(sheet, PLAIN)) == (kind, summary)


def test_no_two_controls_share_a_label(game):
    labels = [field.label for field in (*game.form, *game.situation)] + [game.form.fields["calibre"].sections]
    assert len(set(labels)) == len(labels)


def test_the_damage_roll_of_shot_loses_one_for_each_band(game, build, carbine):
    sheet = build(mods="shotgun")
    (damage,) = game.rolls(sheet)
    edges = game.band_edges(sheet, sheet.situation)
    assert damage.bonus_by_range == tuple(zip(edges, range(damage.bonus, damage.bonus - 4, -1), strict=True))
    assert game.rolls(carbine())[0].bonus_by_range == ()
