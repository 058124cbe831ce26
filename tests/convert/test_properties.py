import math
import random
from itertools import pairwise

import pytest
from random_designs import random_choices, random_design

from designer.convert import convert, targets
from designer.convert.mapping import measured
from designer.convert.measures import measure
from designer.storage.bundled import preset_files, rule_file
from designer.storage.design_file import decode_design, encode_design
from designer.storage.games import Games

TARGETS = targets("semiautomagic")
# A lower face rolls again more often, and a bulkier gun is slower in the hand.
FALLING = {"again", "initiative", "speed"}
RANGES = {"darkness": "range_long", "exalted": "range", "msf-high": "range", "small-arms": "effective_range"}
POOR = {"exalted": {"resources": {"most": 4}, "prices": {"damage": 2}}}


def ranked(design, games):
    """Every figure that has an order, as a number."""
    game, choices = games[design.system], design.choices
    sheet = game.sheet(choices)
    assert sheet.legal
    numbers = {key: value for key, value in choices.items() if not isinstance(value, str | tuple | None)}
    figures = {key: -value if key in FALLING else value for key, value in numbers.items()}
    if design.system == "darkness":
        figures["overheating"] = choices["overheating"] or math.inf
        figures["size"] = list(game.form.fields["size"].by_id).index(choices["size"])
    if design.system == "msf-high":
        figures["damage"] = sheet.stats["damage_average"].value
    return figures


def assert_never_falls(designs, games):
    for lesser, greater in pairwise(ranked(design, games) for design in designs):
        assert not {key: (value, greater[key]) for key, value in lesser.items() if greater[key] < value}


def weapon_class(games, gun):
    measures = measure(games["semiautomagic"].sheet(gun).weapon, rule_file("convert")["measures"])
    (found,) = [key for key, figure in measures.items() if key.startswith("class:") and figure.value]
    return found


def by_class(games, guns):
    classes = {}
    for gun in guns:
        classes.setdefault(weapon_class(games, gun), []).append(gun)
    return classes.values()


def bare_guns(games, seed, count):
    """With no second weapon, other loads or attachments, which only slow the tests."""
    rng = random.Random(seed)
    for _ in range(count):
        yield {**random_choices(games["semiautomagic"], rng), "underslung": None, "attachments": (), "loads": ()}


@pytest.mark.parametrize("to", TARGETS)
def test_every_weapon_converts_to_a_legal_design_that_survives_its_file(games, to):
    rng, source = random.Random(to), games["semiautomagic"]
    designs = [decode_design(file.read_bytes(), games) for file in preset_files("semiautomagic")]
    designs += [random_design(source, rng, extreme=place % 5 == 0) for place in range(25)]
    for design in designs:
        converted = convert(design, to, games)
        assert games[to].sheet(converted.choices).legal
        assert decode_design(encode_design(converted), games) == converted


@pytest.mark.parametrize(("to", "house_rules"), [*((to, {}) for to in TARGETS), ("exalted", POOR)])
def test_a_heavier_calibre_never_converts_to_less(games, carry, to, house_rules):
    games = Games(house_rules) if house_rules else games
    rows = games["semiautomagic"].rules.rows["calibres"].values()
    # Semiautomagic gives each of these the figures of another round, from which the mapping tells it apart.
    handgun_rounds = [".45", ".357", ".44", ".50AE"]
    calibres = [row.id for row in sorted(rows, key=lambda row: row["damage"]) if row.id not in handgun_rounds]
    for gun in bare_guns(games, to, 4):
        assert_never_falls([carry(to, games, **{**gun, "calibre": calibre}) for calibre in calibres], games)


@pytest.mark.parametrize(("to", "house_rules"), [*((to, {}) for to in TARGETS), ("exalted", POOR)])
def test_within_a_class_more_range_never_converts_to_less(games, carry, to, house_rules):
    games = Games(house_rules) if house_rules else games
    for gun in bare_guns(games, to, 10):
        mods = tuple(mod for mod in gun["mods"] if not mod.startswith(("accurized", "compact", "oversized")))
        longer = [(), ("accurized-1",), ("accurized-2",), ("accurized-3",), ("accurized-3", "oversized")]
        for guns in by_class(games, [{**gun, "mods": mods + added} for added in longer]):
            assert_never_falls([carry(to, games, **each) for each in guns], games)


@pytest.mark.parametrize("to", TARGETS)
def test_of_any_two_weapons_of_a_class_the_longer_ranged_stays_so(games, carry, to):
    guns = sorted(bare_guns(games, to, 80), key=lambda gun: measured(gun, games[to].builds)["carry"].value)
    every_range = set()
    for alike in by_class(games, guns):
        if weapon_class(games, alike[0]) == "class:flamethrower":  # Its range is that of its line of fire.
            continue
        ranges = [carry(to, **gun).choices[RANGES[to]] for gun in alike]
        assert ranges == sorted(ranges)
        every_range |= set(ranges)
    assert len(every_range) > 4


def test_each_class_has_exactly_the_highest_budget_to_share(games):
    for kind, caps in rule_file("convert")["exalted"]["caps"].items():
        assert games["exalted"].sheet({"class": kind, **caps}).stats["points"].value == 22
