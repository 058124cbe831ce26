"""The exported formulas, worked out by a reader of the two tabletops' notation that shares nothing with the code."""

import json
import re
from fractions import Fraction
from html import unescape
from itertools import pairwise

import html5lib
import icepool
import pytest
from product import FORMATS, Design, Export, Options, finish, load_design, preset_file, render_text

ROLL20 = re.compile(r"(\d+)d(\d+)(?:>(\d+))?(?:f<(\d+))?(!!|!>\d+)?(k[hl]1)?([+-]\d+)?")


def roll20(formula):
    """The chances of each result. `>` and `<` include the number, and `!!` adds a top face's next roll to it."""
    number, sides, success, failure, explode, keep, bonus = ROLL20.fullmatch(formula).groups()
    die = icepool.d(int(sides))
    if explode == "!!":
        die = die.explode(depth=4)
    if success:
        again = int(explode[2:]) if explode else int(sides) + 1

        def score(face):
            points = (face >= int(success)) - (face <= int(failure or 0))
            return points + icepool.Again if face >= again else points

        die = icepool.Die([score(face) for face in die.outcomes()], again_depth=4)
    kept = {"kh1": die.highest, "kl1": die.lowest}.get(keep, lambda number: number @ die)
    return kept(int(number)) + int(bonus or 0)


def rendered(key, weapon):
    return finish(render_text(Export.of(FORMATS[key], Options(keep_target=True), [weapon])))


def foundry(formula):
    """Its comparisons are strict unless they say otherwise, so it is the same roll in Roll20's marks."""
    formula = re.sub(r"df<(\d+)", lambda found: f"f<{int(found[1]) - 1}", formula)
    formula = re.sub(r"x>=(\d+)cs>=(\d+)", r">\2!>\1", formula).replace("cs>=", ">")
    chains = re.fullmatch(r"\{(.*)\}(.*)", formula)
    if chains:
        formula = f"{chains[1].count(',') + 1}{chains[1].split(',')[0][1:]}{chains[2]}"
    return roll20(re.sub(r"x>=\d+", "!!", formula))


def answered(text, answers):
    """As Roll20 fills in prompts: the first brace ends one, and an option is a label, a comma and its value."""

    def answer(prompt):
        name, *options = prompt[1].split("|")
        name = name.partition(" for ")[0]
        assert "?{" not in prompt[1]
        if name != "Range":
            return str(answers.get(name, options[0]))
        values = dict(option.split(",") for option in options)
        return values[answers.get(name, next(iter(values)))]

    text = re.sub(r"\?\{(.*?)\}", answer, text)
    return re.sub(r"\((\d+)\+(-?\d+)\)", lambda found: str(int(found[1]) + int(found[2])), text)


def macro(weapon, label, **answers):
    formula = re.search(rf"\{{\{{{label}=\[\[(.*?)\]\]", rendered("roll20", weapon))[1]
    return roll20(answered(formula, answers))


def links(weapon):
    """Each cell's formula, by its table, row and column."""
    page = html5lib.parse(
        json.loads(rendered("foundry", weapon))["pages"][0]["text"]["content"], namespaceHTMLElements=False
    )
    found = {}
    for title, table in pairwise(page.find("body")):
        if title.tag == "h4":
            (_, *bands), *rows = [["".join(cell.itertext()) for cell in row] for row in table.iter("tr")]
            for name, *cells in rows:
                for band, cell in zip(bands, cells, strict=True):
                    found[title.text, name, band] = "".join(re.findall(r"\[\[/r (.*?)\]\]", cell))
    return found


@pytest.fixture
def preset(games):
    def preset(system, name, **situation):
        return games[system].evaluate(load_design(preset_file(system, f"{name}.weapon"), games), situation)

    return preset


@pytest.mark.parametrize("skill", [1, 2, 3])
@pytest.mark.parametrize("answer", [1, 2, 3, 5])
def test_msf_high_keeps_the_highest_of_however_many_dice_are_asked_for(preset, skill, answer):
    attack = macro(preset("msf-high", "Service pistol", skill=skill), "Attack", Dice=answer)
    assert attack.probability(">=", 5) == 1 - Fraction(4, 6) ** answer


@pytest.mark.parametrize("firearms", [0, 3, 5])
def test_darkness_always_has_a_chance_die(games, firearms):
    game = games["darkness"]
    weapon = game.evaluate(Design(game.id, "Gun", game.form.defaults), {"firearms": firearms})
    assert macro(weapon, "Chance die").probability(">=", 1) == Fraction(1, 10)
    assert "[[/r 1d10cs&gt;=10]]" in rendered("foundry", weapon)


@pytest.mark.parametrize(("band", "extra", "dice"), [("to 150 m", 0, 9), ("to 600 m", 0, 7), ("to 600 m", -3, 4)])
def test_darkness_hits_unless_every_die_fails(preset, band, extra, dice):
    attack = macro(preset("darkness", "M4 Carbine"), "Single attack", **{"Range": band, "Extra dice": extra})
    assert attack.probability(">=", 1) == 1 - Fraction(7, 10) ** dice


@pytest.mark.parametrize(("band", "extra", "dice"), [("to 100 yd", 0, 8), ("to 300 yd", 2, 6)])
def test_exalted_counts_tens_twice(preset, band, extra, dice):
    attack = macro(preset("exalted", "Pistol"), "Single attack", **{"Range": band, "Extra dice": extra})
    assert attack.mean() == Fraction(5, 10) * dice


@pytest.mark.parametrize(
    ("system", "name", "label", "row", "least", "unit"),
    [
        ("semiautomagic", "Carbine", "Auto 1 attack", "Auto 1", 4, "m"),
        ("darkness", "M4 Carbine", "Long burst attack", "Long burst", 1, "m"),
        ("exalted", "Pistol", "Burst attack", "Burst", 1, "yd"),
        ("msf-high", "Service pistol", "Attack", "Single", 6, "ft"),
    ],
)
def test_both_tabletops_hit_as_often_as_the_odds_say_at_every_range(preset, system, name, label, row, least, unit):
    weapon = preset(system, name, **({"difficulty": least} if system == "msf-high" else {}))
    cells = links(weapon)
    (curve,) = [curve for curve in weapon.game.curves(weapon.sheet) if curve.shot.name == row]
    bands = [band for band in curve.bands if ("Attack rolls", row, f"to {band.far:,} {unit}") in cells]
    assert len(bands) >= 3
    for _, far, odds in bands:
        in_roll20 = macro(weapon, label, Range=f"to {far} {unit}")
        in_foundry = foundry(cells["Attack rolls", row, f"to {far:,} {unit}"])
        for rolled in (in_roll20, in_foundry):
            assert float(rolled.probability(">=", least)) == pytest.approx(float(odds.values["hit"]))


def test_small_arms_asks_the_range_for_the_difficulty(preset):
    attack = rendered("roll20", preset("small-arms", "Assault rifle")).splitlines()[1]
    assert answered(attack, {"Range": "Close +3"}).endswith("{{Attack=[[5d6>4]]}} {{Note=difficulty 5}}")


def test_a_load_and_an_underslung_weapon_have_rolls_of_their_own(preset):
    pump = preset("semiautomagic", "Hunter's pump")
    assert macro(pump, "Slugs: Single attack", Range="to 160 m").equals(icepool.d6 - 1)
    assert macro(pump, "Slugs: Damage").equals(icepool.d6 + 11)
    assert links(pump)["Attack rolls: Slugs", "Single", "to 40 m"] == "1d6+1"
    grenadier = preset("semiautomagic", "Grenadier rifle")
    assert macro(grenadier, "Grenade launcher: Single attack", Range="to 160 m").equals(icepool.d6 - 1)


@pytest.mark.parametrize("soak", [0, 2, 9])
def test_exalted_has_a_damage_link_for_each_number_of_successes(games, soak):
    game = games["exalted"]
    weapon = game.evaluate(Design(game.id, "Gun", {**game.form.defaults, "damage": 3}), {"soak": soak, "perception": 2})
    page = unescape(json.loads(rendered("foundry", weapon))["pages"][0]["text"]["content"])
    links = re.findall(r"\[\[/r (\d+)d10cs>=7\]\]\{(\d+) success", page)
    assert len(links) >= 10
    assert [int(dice) for dice, _ in links] == [
        max(2 + 3 + successes - soak, 1) for successes in range(1, len(links) + 1)
    ]
    assert [int(successes) for _, successes in links] == list(range(1, len(links) + 1))


@pytest.mark.parametrize(("far", "bonus"), [(10, 11), (20, 10), (40, 9), (80, 8)])
def test_a_shotguns_damage_falls_with_range(preset, far, bonus):
    pump = preset("semiautomagic", "Pump shotgun")
    assert macro(pump, "Damage", Range=f"to {far} m").equals(icepool.d8 + bonus)
    assert f"[[/r 1d8+{bonus}]]{{to {far} m}}" in rendered("foundry", pump)
