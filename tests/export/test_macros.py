"""The exported formulas, worked out by a reader of the two tabletops' notation that shares nothing with the code."""

import json
import re
from fractions import Fraction
from html import unescape

import icepool
import pytest

from designer.core.design import Design
from designer.core.work import finish
from designer.export.export import Export
from designer.export.formats import FORMATS
from designer.export.options import Options
from designer.export.output import render_text
from designer.storage.bundled import preset_file
from designer.storage.design_file import load_design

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


def macro(weapon, label, answer=None):
    formula = re.search(rf"\{{\{{{label}=\[\[(.*?)\]\]", rendered("roll20", weapon))[1]
    return roll20(re.sub(r"\?\{Dice\|(\d+)\}", lambda prompt: str(answer or prompt[1]), formula))


@pytest.fixture
def preset(games):
    def preset(system, name, **situation):
        return games[system].evaluate(load_design(preset_file(system, f"{name}.weapon"), games), situation)

    return preset


@pytest.mark.parametrize("skill", [1, 2, 3])
@pytest.mark.parametrize("answer", [1, 2, 3, 5])
def test_msf_high_keeps_the_highest_of_however_many_dice_are_asked_for(preset, skill, answer):
    attack = macro(preset("msf-high", "Service pistol", skill=skill), "Attack", answer)
    assert attack.probability(">=", 5) == 1 - Fraction(4, 6) ** answer


@pytest.mark.parametrize("firearms", [0, 3, 5])
def test_darkness_always_has_a_chance_die(games, firearms):
    game = games["darkness"]
    weapon = game.evaluate(Design(game.id, "Gun", game.form.defaults), {"firearms": firearms})
    assert macro(weapon, "Chance die").probability(">=", 1) == Fraction(1, 10)
    assert "[[/r 1d10cs&gt;=10]]" in rendered("foundry", weapon)


@pytest.mark.parametrize("answer", [1, 4])
def test_darkness_hits_unless_every_die_fails(preset, answer):
    attack = macro(preset("darkness", "M4 Carbine"), r"[\w ]+ attack", answer)
    assert attack.probability(">=", 1) == 1 - Fraction(7, 10) ** answer


@pytest.mark.parametrize("answer", [1, 6])
def test_exalted_counts_tens_twice(preset, answer):
    assert macro(preset("exalted", "Pistol"), r"[\w -]+ attack", answer).mean() == Fraction(5, 10) * answer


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
