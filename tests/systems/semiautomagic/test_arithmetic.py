"""The game's tables typed in again, and its arithmetic written out plainly, to check the real thing against."""

import math
import random
from fractions import Fraction as F

import pytest
from product import PLAIN

from designer.core.results.explain import explain

# Ids; scale, damage bonus, range, mass, recoil, cost, and the mass and cost of ten rounds.
CALIBRE_TABLE = """
.22                  | -2  6   5  0.5 0.38   37.5 0.025 0.38
.32                  | -1  7  10    1 0.75     75 0.04  0.75
9mm .45              | -1  8  10    1    1    100 0.05     1
5.7                  | -1  9  10    1  1.5    150 0.075  1.5
5.56 .357 .44 .50AE  |  0 10  20    4    3    300 0.1      3
7.62 12ga            |  0 11  20    4    4    400 0.2      4
.444 10ga            |  0 12  20    4    6    600 0.3      6
.50BMG               |  1 13  40   16   12   1200 0.6     12
14.5mm               |  1 14  40   16   16   1600 0.8     16
20mm                 |  1 15  40   16   24   2400 1       24
23mm                 |  2 16  80   64   48   4800 2       48
25mm                 |  2 17  80   64   64   6400 3       64
30mm                 |  2 18  80   64   96   9600 4       96
75mm                 |  3 19 160  250  192  19200 9      192
105mm                |  3 20 160  250  256  25600 12     256
120mm                |  3 21 160  250  384  38400 19     384
155mm                |  4 22 320 1000  768  76800 38     768
class-23             |  4 23 320 1000 1024 100000 51    1024
class-24             |  4 24 320 1000 1536 150000 76    1536
class-25             |  5 25 640 4000 3072 310000 153   3072
class-26             |  5 26 640 4000 4096 410000 204   4096
class-27             |  5 27 640 4000 6144 610000 307   6144
"""
CALIBRES = {
    calibre: [F(cell) for cell in cells.split()]
    for ids, cells in (line.split("|") for line in CALIBRE_TABLE.strip().splitlines())
    for calibre in ids.split()
}
# Percentages of cost, mass and range.
MODS = {
    **dict.fromkeys(["accessory-rail", "bayonet-lug", "shotgun", "smoothbore", "underslung"], (0, 0, 0)),
    "accurized-1": (50, 10, 25),
    "accurized-2": (150, 20, 50),
    "accurized-3": (300, 30, 75),
    "auto-1": (200, 0, 0),
    "auto-2": (500, 100, 0),
    "auto-3": (2500, 200, 0),
    "breakable": (100, 0, 0),
    "burst": (50, 0, 0),
    "semi": (25, 0, 0),
    "muzzle-brake": (25, 25, 0),
    "compact": (50, 0, -25),
    "oversized": (50, 0, 0),
    "crude": (-50, 50, -25),
    "simple": (-25, 50, -10),
    "lightweight-1": (100, -20, 0),
    "lightweight-2": (250, -40, 0),
}
# Percentages of cost and mass, and armour piercing.
AMMO = {
    "ap-1": (200, 0, 1),
    "ap-2": (900, 0, 2),
    "expanding-1": (200, 0, -1),
    "expanding-2": (900, 0, -2),
    "flechette": (1400, 0, 2),
    "magnum": (200, 50, 0),
    "low-powered": (0, 0, 0),
    "iron-jacketed": (25, 0, 0),
    **dict.fromkeys(["dragon", "silver-jacketed", "subsonic"], (900, 0, 0)),
    **dict.fromkeys(["blast-shrapnel", "blast-concussive", "blast-gas", "blast-heat"], (900, 25, 0)),
}
FEEDS = {"internal": 0, "box": 50, "cylinder": 25, "linked": 25, "muzzle": 0}
SCALE_MASSES = {-2: F(1, 2), -1: 1, 0: 4, 1: 16, 2: 64, 3: 250, 4: 1000, 5: 4000}
STRENGTHS = [F(text) for text in ("0.3", "0.4", "0.6", "1", "1.6", "2.5", "4", "6.3", "10.1")]


def added(table, held, column, more=0):
    return 1 + F(sum(table[each][column] for each in held) + more, 100)


def reference_stats(choices, is_underslung=False):
    scale, damage, reach, mass, _, cost, ten_mass, ten_cost = CALIBRES[choices["calibre"]]
    mods, ammo, guns = choices["mods"], choices["ammo"], choices["linked"]
    lug = "bayonet-lug" in mods
    mass *= F(1, 2) if "compact" in mods else 2 if "oversized" in mods else 1
    empty = (mass * added(MODS, mods, 1) + F(lug, 4)) * guns
    rounds = guns * (1 if choices["feed"] == "muzzle" else choices["capacity"])
    loaded = empty + rounds * ten_mass / 10 * added(AMMO, ammo, 1)
    cost = (cost * added(MODS, mods, 0, FEEDS[choices["feed"]]) + 25 * lug + 50 * ("accessory-rail" in mods)) * guns
    for item in choices["attachments"]:
        loaded, cost = loaded + item["mass"], cost + item["cost"]
    if choices.get("underslung"):
        underslung = reference_stats(choices["underslung"], is_underslung=True)
        loaded, cost = loaded + underslung["mass_loaded"], cost + underslung["cost"]
    reach *= F(3, 2) if "oversized" in mods else 1
    reach /= 2 if "smoothbore" in mods and "flechette" not in ammo else 1
    reach *= added(MODS, mods, 2, 50 * ("flechette" in ammo) + 25 * (is_underslung and "compact" in mods))
    reach /= 2 if "shotgun" in mods else 1
    farthest = min(8 * reach, F(2) ** (scale + 1)) if "dragon" in ammo else 8 * reach
    damage -= 2 * any(each.startswith(("blast", "low")) for each in ammo) + 4 * ("dragon" in ammo)
    return {
        "cost": cost,
        "mass_empty": empty,
        "mass_loaded": loaded,
        "range_increment": min(reach, farthest),
        "range_max": farthest,
        "damage_bonus": damage,
        "damage_die": 6 + 2 * (("shotgun" in mods) + ("magnum" in ammo) - ("subsonic" in ammo)),
        "armour_piercing": sum(AMMO[each][2] for each in ammo),
        "capacity": rounds,
        "ammo_cost": ten_cost * added(AMMO, ammo, 0),
        "scale": scale,
        "physical_scale": min(SCALE_MASSES, key=lambda each: (abs(SCALE_MASSES[each] - empty), -each)) - 2,
    }


def reference_modes(choices, stats, mass, strength):
    mods, ammo, guns = choices["mods"], choices["ammo"], choices["linked"]
    auto = max([int(mod[-1]) for mod in mods if mod.startswith("auto")], default=0)
    brake = "muzzle-brake" in mods
    rates = {}  # Rounds, recoil multiplier, bonus and hearing DC.
    if "semi" in mods or not auto:
        rates["semi" if "semi" in mods else "single"] = 1, F(3, 4) if brake else 1, 0, -3 * brake
    if "burst" in mods or (rates and guns >= 3):
        rates["burst"] = 3, F(3, 2) if "burst" in mods else 1, 1, -2
    if auto:
        level = auto + int(math.log2(guns))
        rates[f"auto-{level}"] = (5, 2, 1, -2) if level == 1 else (5 * 2**level, 2**auto, level, 3 - 3 * level)
    modes, standard = {}, 3 * STRENGTHS[strength]
    for mode, (rounds, multiplier, bonus, dc) in rates.items():
        recoil = CALIBRES[choices["calibre"]][4] * (F(3, 2) if "magnum" in ammo else 1) * multiplier * guns
        exceeded = sum(max(mass, recoil) > limit for limit in (standard / 2, standard, standard * 2))
        modes[mode] = {
            "rounds": rounds,
            "recoil": recoil,
            "effort": ("light", "standard", "heavy", "superheavy")[exceeded],
            "attack_bonus": bonus + ("shotgun" in mods),
            "defence_bonus": bonus,
            "hits": bonus + 1,
            "perception_dc": dc - stats["damage_bonus"] + 5 * ("subsonic" in ammo),
        }
    return modes


def check(sheet):
    choices, weapon = sheet.choices, sheet.weapon
    mass = reference_stats(choices)["mass_loaded"]
    for gun, its_choices in ((weapon, choices), (weapon.underslung, choices["underslung"])):
        if gun:
            stats = reference_stats(its_choices, is_underslung=gun is not weapon)
            assert {key: gun.stats[key].value for key in stats} == stats, choices
            assert not any(isinstance(figure.value, float) for figure in gun.stats.values())
            modes = reference_modes(its_choices, stats, mass, sheet.situation["strength"])
            assert list(gun.modes) == list(modes), choices
            for mode, figures in modes.items():
                assert {key: gun.modes[mode].values[key].value for key in figures} == figures, choices


def random_gun(game, rng):
    choices = {"calibre": rng.choice([*CALIBRES, *list(CALIBRES)[:13] * 3]), "feed": rng.choice(list(FEEDS))}
    for key, table, most in (("mods", MODS, 8), ("ammo", AMMO, 3)):
        choices[key] = ()
        for picked in rng.sample(list(table), rng.randint(0, most)):
            choices[key] = game.form.fields[key].including(choices[key], picked)
    item = {"name": "Sight", "mass": F(rng.randrange(900), 1000), "cost": F(rng.randrange(9000), 100)}
    linked = rng.choice([1, 1, 1, 1, 2, 3, 4, 7, 8, 64])
    return choices | {"capacity": rng.randint(1, 120), "linked": linked, "attachments": (item,) * rng.randint(0, 2)}


def test_the_rules_hold_just_these_rows(game):
    rows = {key: set(game.form.fields[key].by_id) for key in ("calibre", "mods", "ammo", "feed")}
    assert rows == {"calibre": set(CALIBRES), "mods": set(MODS), "ammo": {*AMMO, "shotgun-slug"}, "feed": set(FEEDS)}


@pytest.mark.parametrize(
    "choice",
    [
        {key: row}
        for key, table in (("calibre", CALIBRES), ("mods", MODS), ("ammo", AMMO), ("feed", FEEDS))
        for row in table
    ],
    ids=str,
)
def test_each_row_alone(build, choice):
    check(build(**choice, capacity=10))


def test_random_builds(game):
    rng = random.Random(1)
    for _ in range(1500):
        choices = random_gun(game, rng) | {"underslung": random_gun(game, rng) if rng.random() < 0.25 else None}
        check(game.sheet(choices, {"strength": rng.randrange(9)}))


def test_order_of_clicking_never_shows(game):
    rng = random.Random(2)
    for _ in range(100):
        choices = random_gun(game, rng)
        shuffled = {key: tuple(rng.sample(choices[key], len(choices[key]))) for key in ("mods", "ammo")}
        one, other = game.sheet(choices), game.sheet(choices | shuffled)
        assert (one.stats, one.modes) == (other.stats, other.modes)


@pytest.mark.parametrize(("rounds", "effort"), [(20, "light"), (21, "standard")])
def test_a_build_exactly_on_a_limit_is_within_it(build, by_mode, rounds, effort):
    # 1 kg × (1 + 10% - 20% + 50%) + 20 × 5 g is exactly the Light limit of 1.5 kg.
    sheet = build("9mm", "simple lightweight-1 accurized-1", capacity=rounds)
    assert by_mode(sheet, "effort") == {"single": effort}


def test_25_grams_of_ammunition_show_in_the_breakdown(game, build):
    rows = explain(build(".22", capacity=10).stats["mass_loaded"], game.stat("mass_loaded"), PLAIN)
    assert [row[:3] for row in rows] == [("Empty mass", "", "0.5 kg"), ("Ammunition", "+0.025 kg", "0.525 kg")]


def test_each_percentage_says_what_it_is_of(game, build):
    rows = explain(build(mods="compact crude accurized-1").stats["mass_empty"], game.stat("mass_empty"), PLAIN)
    assert [row.amount for row in rows] == ["", "× 0.5", "+10% of 2 kg", "+50% of 2 kg"]


def test_an_underslung_weapon_is_counted_once(build, stats):
    underslung = {"calibre": "12ga", "mods": ["compact", "shotgun", "underslung"], "capacity": 3}
    sheet = build(mods="accessory-rail", capacity=10, linked=2, underslung=underslung)
    assert stats(sheet, "mass_empty mass_loaded cost") == [8, F("8.2") + F("2.06"), 700 + 600]
    assert stats(sheet.weapon.underslung, "mass_loaded range_increment") == [F("2.06"), 10]
    assert sheet.legal
