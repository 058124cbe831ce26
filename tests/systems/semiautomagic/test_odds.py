import random
from fractions import Fraction as F
from itertools import product

import pytest
from product import caveats

# The attack bonus, the most hits, and the penalty for each band.
RATES = {"semi": (0, 1, 1), "burst": (1, 2, 1), "auto-1": (1, 2, 2), "auto-2": (2, 3, 2)}
# A 9mm's damage die, damage bonus and armour piercing.
LOADS = {
    "": (6, 8, 0),
    "ap-2": (6, 8, 2),
    "expanding-1": (6, 8, -1),
    "magnum": (8, 8, 0),
    "blast-heat": (6, 6, 0),
    "blast-heat dragon": (6, 2, 0),
}
# What each cover comes to when standing, crouching and prone.
COVER = [(0, 1, 2), (1, 2, 3), (2, 3, "total"), (3, "total", "total"), ("total",) * 3]


def attack_and_target(mode, shot, band, who, kinds, blast):
    """The bonus to the roll, the Target, the most hits and the bonus to the defence DC, for a 9mm."""
    bonus, most_hits, per_band = RATES[mode]
    concealment = max(who["concealment"] - ("light" in kinds), 0)
    cover = COVER[who["cover"]][who["stance"]]
    target = 4 - who["target_scale"] + (4 if cover == "total" else cover + concealment)
    if who["at_area"] and (blast or mode.startswith("auto")):
        area_scale = -1 + int(mode[-1]) + blast if mode.startswith("auto") else -2
        bonus, most_hits, target = 0, 1, 4 - area_scale
    unskilled = not who["proficient"] or (mode != "semi" and not who["auto_proficient"])
    penalty = max(band * per_band - who["aim"] - ("scope" in kinds), 0)
    close = "red-dot" in kinds and band == 0
    attack = who["skill"] - who["shooter_scale"] + bonus + shot + close - unskilled - penalty
    return attack, target, most_hits, bonus - unskilled


def every_roll(mode, load, shot, band, who, kinds):
    """Counts every attack, defence and damage die, and then every run of attacks."""
    sides, damage, piercing = LOADS[load]
    sides, damage = sides + 2 * shot, damage - band * shot
    attack, target, most_hits, on_dc = attack_and_target(mode, shot, band, who, kinds, "blast" in load)
    dc = 4 + who["skill"] + on_dc
    defended = F(sum(who["defence"] is not None and roll + who["defence"] >= dc for roll in range(1, 7)), 6)
    defences = [(1 - defended, 0)]
    is_area = "blast" in load or (who["at_area"] and mode.startswith("auto"))
    if is_area and not who["evasion"] and COVER[who["cover"]][who["stance"]] not in (3, "total"):
        defences.append((defended, 3))
    toughness = 9 + 3 * who["target_scale"] if who["toughness"] is None else who["toughness"]
    toughness += who["armour"]
    totals = dict.fromkeys(("hit", "wound", "dying", "damage"), 0)
    for roll, (chance, lessened) in product(range(1, 7), defences):
        margin = roll + attack - target
        if margin < 0:
            continue
        faces = [max(face + damage - lessened, 0) for face in range(1, sides + 1)]
        outcomes = list(product(faces, repeat=min(1 + margin, most_hits)))
        each = chance / 6 / len(outcomes)
        totals["hit"] += chance / 6
        totals["wound"] += each * sum(max(hits) > max(toughness - 6 - piercing, 0) for hits in outcomes)
        totals["dying"] += each * sum(max(hits) > toughness + piercing for hits in outcomes)
        totals["damage"] += each * sum(map(sum, outcomes))
    totals["needs"] = next((roll for roll in range(1, 7) if roll + attack >= target), None)
    totals["down"] = 0
    for _ in range(who["attacks"]):
        totals["down"] += (1 - totals["down"]) * totals["dying"]
    return totals, attack


def random_people(rng):
    return {
        "skill": rng.randint(-1, 7),
        "shooter_scale": rng.randint(-1, 1),
        "target_scale": rng.randint(-1, 2),
        "cover": rng.randint(0, 4),
        "stance": rng.choice([0, 0, 1, 2]),
        "concealment": rng.choice([0, 0, 1, 4]),
        "toughness": rng.choice([None, rng.randint(8, 20)]),
        "armour": rng.choice([0, 0, 1, 4, 7]),
        "defence": rng.choice([None, None, -3, 0, 3, 9]),
        "attacks": rng.randint(1, 6),
        **{key: rng.random() < 0.3 for key in ("evasion", "aim", "at_area")},
        **{key: rng.random() < 0.7 for key in ("proficient", "auto_proficient")},
    }


def test_odds_against_every_roll(game, build):
    rng = random.Random(3)
    for _ in range(600):
        mode, load, band = rng.choice([*RATES]), rng.choice([*LOADS]), rng.randrange(4)
        shotgun, slug = rng.choice([(False, False), (False, False), (True, False), (True, True)])
        kinds = rng.sample(["scope", "red-dot", "light", "suppressor", "bipod"], rng.randrange(4))
        who = {"mode": mode, "load": "Other", **random_people(rng)}
        sheet = build(
            "9mm",
            f"{mode} shotgun" if shotgun else mode,
            capacity=20,
            attachments=[{"kind": kind} for kind in kinds],
            loads=[{"name": "Other", "ammo": f"{load} shotgun-slug".split() if slug else load.split()}],
            situation=who,
        )
        shot = shotgun and not slug
        edge = (5 if shot else 10) * 2**band
        if "dragon" in load:
            band, edge = 0, 1
        expected, bonus = every_roll(mode, load, shot, band, who, kinds)
        for distance in (edge, F(edge, 2) + F(1, 100) if band else 0):
            odds = game.odds(sheet, sheet.situation, distance)
            assert (odds.values, odds.roll.dice.bonus) == (expected, bonus), (sheet.choices, who, distance)


def test_the_plot_steps_at_each_doubling(game, carbine):
    semi, auto = game.curves(carbine())
    assert [(band.near, band.far) for band in semi.bands] == [(0, 15), (15, 30), (30, 60), (60, 120)]
    assert [band.odds.values["hit"] * 6 for band in auto.bands] == [6, 4, 2, 0]


@pytest.mark.parametrize(
    ("mode", "distance", "reason"),
    [("semi", 121, "Beyond the maximum"), ("burst", 5, "no Burst mode"), ("full", 5, "no full mode")],
)
def test_no_shot_says_why(game, carbine, mode, distance, reason):
    sheet = carbine(mode=mode)
    odds = game.odds(sheet, sheet.situation, distance)
    assert reason in odds.reason
    assert odds.values == {"hit": 0, "wound": 0, "dying": 0, "damage": 0, "down": 0, "needs": None}


@pytest.mark.parametrize(("lacking", "sixths"), [("launcher_proficient", 4), ("proficient", 5)])
def test_low_powered_rounds_need_their_own_proficiency(game, build, lacking, sixths):
    sheet = build(ammo="low-powered", situation={lacking: False})
    assert game.odds(sheet, sheet.situation, 1).values["hit"] * 6 == sixths


def test_gas_and_a_mount_are_named_as_assumptions(game, build):
    sheet = build("75mm", ammo="blast-gas", situation={"toughness": 0})
    odds = game.odds(sheet, sheet.situation, 1)
    assert odds.values == {"hit": F(5, 6), "wound": 0, "dying": 0, "damage": 0, "down": 0, "needs": 2}
    assert {"These rounds deal no damage", "A Superheavy weapon is fired from a mount"} < {
        t.label for t in caveats([odds])
    }


def test_the_underslung_weapon_has_its_own_curve_and_rolls(game, build):
    sheet = build(mods="accessory-rail", underslung={"calibre": "12ga", "mods": ["compact", "shotgun", "underslung"]})
    _, underslung = game.curves(sheet)
    assert (underslung.shot.name, underslung.bands[0].far) == ("Underslung Single", 10)
    assert underslung.bands[0].odds.values["damage"] == F("15.5")
    assert [(roll.dice[0].sides, roll.bonus) for roll in game.rolls(sheet)] == [(6, 10), (8, 11)]
    assert underslung.bands[0].odds.roll.dice.bonus == 3
