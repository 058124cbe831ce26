from itertools import combinations

import pytest

EXCLUSIVE = [
    "auto-1 auto-2 auto-3",
    "accurized-1 accurized-2 accurized-3",
    "lightweight-1 lightweight-2",
    "compact oversized",
    "ap-1 ap-2 expanding-1 expanding-2 flechette",
    "blast-shrapnel blast-concussive blast-gas blast-heat",
    "iron-jacketed silver-jacketed",
    "magnum low-powered subsonic",
    "shotgun low-powered",
    "shotgun subsonic",
    "shotgun-slug dragon",
    "shotgun-slug flechette",
]
BANNED = {frozenset(pair) for family in EXCLUSIVE for pair in combinations(family.split(), 2)}
NEEDS = {"flechette": {"smoothbore"}, "dragon": {"shotgun", "low-powered"}, "shotgun-slug": {"shotgun"}}


def test_every_pair_of_parts(game):
    mods, ammo = (list(game.form.fields[key].by_id) for key in ("mods", "ammo"))
    for pair in map(set, combinations(mods + ammo, 2)):
        sheet = game.sheet({"mods": tuple(pair - set(ammo)), "ammo": tuple(pair - set(mods))})
        lacking = any(part in pair and not pair & needed for part, needed in NEEDS.items())
        assert sheet.legal == (pair not in BANNED and not lacking), pair


@pytest.mark.parametrize(
    ("choices", "severity", "words"),
    [
        ({"ammo": "flechette"}, "error", "Flechette needs Smoothbore"),
        ({"ammo": "dragon"}, "error", "Dragon needs Shotgun or Low-Powered"),
        ({"mods": "shotgun", "ammo": "subsonic"}, "error", "Subsonic cannot be used with Shotgun"),
        ({"mods": "compact oversized"}, "error", "Compact and Oversized cannot be combined"),
        ({"feed": "muzzle", "capacity": 2}, "error", "holds only 1 round"),
        ({"underslung": {"mods": ["underslung"]}}, "error", "needs Accessory Rail or Bayonet Lug"),
        ({"mods": "bayonet-lug", "underslung": {}}, "error", "needs the Underslung modification"),
        ({"mods": "auto-2", "feed": "box", "capacity": 19}, "warning", "Auto 2 fires 20 rounds"),
        ({"mods": "auto-1", "capacity": 5, "linked": 3}, "warning", "the weapon holds 15"),
        ({"feed": "box", "capacity": 101}, "warning", "a great many"),
        ({"attachments": [{"kind": "scope"}]}, "error", "Scope needs Accessory Rail"),
        ({"attachments": [{"kind": "red-dot"}]}, "error", "Red dot needs Accessory Rail"),
        ({"attachments": [{"kind": "light"}, {"kind": "light"}]}, "error", "Light needs Accessory Rail"),
        ({"mods": "accessory-rail", "attachments": [{"kind": "bayonet"}]}, "error", "Bayonet needs Bayonet Lug"),
        ({"mods": "muzzle-brake", "attachments": [{"kind": "suppressor"}]}, "error", "with Muzzle Brake"),
        ({"attachments": [{"kind": "periscope"}]}, "error", '"periscope" is not in these rules'),
        ({"loads": [{"name": "Bear", "ammo": ["shotgun-slug"]}]}, "error", 'Load "Bear": Slug needs Shotgun'),
        ({"mods": "muzzle-brake", "attachments": [{"name": "SILENCER"}]}, "warning", "cannot take a suppressor"),
    ],
)
def test_each_problem_is_named_and_each_mend_clears_it(game, build, choices, severity, words):
    sheet = build(**choices)
    (violation,) = sheet.violations
    assert violation.severity == severity
    assert words in violation.message
    assert violation.fixes
    for fix in violation.fixes:
        assert game.sheet({**sheet.choices, **fix.changes}).violations == ()


def test_a_brake_may_have_other_attachments(build):
    assert build(mods="muzzle-brake", attachments=[{"name": "Flash suppressor"}, {"name": "Scope"}]).violations == ()
