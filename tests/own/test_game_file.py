"""A game's file: its mistakes, its edits, and the words of its rolls."""

import random

import pytest

from designer.convert import convert, excesses
from designer.core.attack import Viewpoint
from designer.core.block import Roll
from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.notation import PLAIN
from designer.core.results.play import Play
from designer.export.dice import foundry_formula, roll20_formula
from designer.storage.bundled import preset_files
from designer.storage.design_file import load_design
from designer.storage.game_file import PATTERNS, GameFile, new_game, pattern, with_key_renamed
from designer.storage.games import Games
from designer.systems.own.formulas import parse


def game_of(file):
    return Games().with_own([file])[file.id]


@pytest.mark.parametrize(
    ("old", "new", "key", "cause"),
    [
        ("kl + skill", "kl + skil", "attack.bands.2.hit", 'column 10: unknown name "skil"; the nearest is "skill"'),
        ("1d20 + skill >= defence", "1d20 + skill", "attack.bands.1.hit", "expected >="),
        ("1d20 + skill", "1d20 + margin", "attack.bands.1.hit", "unknown name"),
        ('"range * 3"', '"range * d4"', "attack.bands.2.to", "dice cannot be rolled here"),
        ('"health"', '"damage"', "attack.down", "unknown name"),
        ('"distance"', '"distanse"', "weapon.range.type", '"distance"'),
        ("default = 20", "defualt = 20", "weapon.range.defualt", '"default"'),
        ('default = "2d6"', 'default = "2d"', "weapon.damage.default", "column 3"),
        ('"2d8"', '"200d8"', "weapon.damage.steps.3", "the limit is 100"),
        ('"power"', '"powr"', "weapon.damage.from", '"power"'),
        ("[shooter.skill]", "[shooter.range]", "shooter.range", "another figure"),
        ("[shooter.skill]", "[shooter.d6]", "shooter.d6", "cannot be"),
        ("attack", "atack", "atack", '"attack"'),
        ('"harbour-noir"', '"Exalted"', "id", "choose another"),
        ("format = 3", "format = 4", "format", "newer version"),
    ],
)
def test_a_mistake_has_its_place(noir, old, new, key, cause):
    with pytest.raises(InvalidInput) as refusal:
        GameFile(noir.replace(old, new).encode())
    (issue,) = refusal.value.issues
    assert issue.key == key and cause in issue.cause


def test_it_is_read_as_people_save_it(noir):
    text = noir.replace("[weapon.range]", "[weapon.Range]").replace("\n", "\r\n")
    assert list(game_of(GameFile(text.encode("utf-8-sig"))).form.fields) == ["damage", "range"]


def test_a_file_with_any_value_in_any_place_works_or_is_refused():
    rng, usable = random.Random(0), 0
    values = [0, -1, 2.5, 10**30, float("nan"), True, "", "d6", "text", "range", "1/0", "1/skill", "shots", [], [1], {}]

    def places(node):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key]) if isinstance(node[key], dict | list) and key != "steps" else ()

    for _ in range(150):
        file = pattern(rng.choice(PATTERNS))
        table = file.table()
        node, key = rng.choice(list(places(table)))
        if rng.random() < 0.2:
            del node[key]
        else:
            node[key] = rng.choice(values)
        try:
            game = game_of(file.edited(table))
        except InvalidInput:
            continue
        usable += 1
        weapon = game.evaluate(Design(game.id, "Gun", {}))
        assert Play(weapon, Viewpoint.SHOOTER).tables and game.block(weapon.sheet, PLAIN).entries
    assert usable > 20


def test_an_edit_keeps_comments_and_unknown_keys(noir):
    text = noir.replace('to = "range"', 'to = "range"  # Page 12.').replace("times = 2", "times = 2\nsource = 'me'")
    file = GameFile(f"# Ours.\n{text}".encode())
    table = file.table()
    table["attack"]["bands"][1]["to"] = "range * 4"
    assert file.edited(table).data == file.data.replace(b"range * 3", b"range * 4")
    table["attack"]["bands"].append({"name": "Far", "to": "range * 9", "hit": "1d20 >= 20"})
    table["weapon"]["heat"] = {"default": 1}
    for changed in (table, with_key_renamed(table, "weapon", "damage", "harm")):
        edited = file.edited(changed)
        assert edited.table() == changed and list(edited.table()["weapon"]) == list(changed["weapon"])
        assert all(each in edited.data for each in (b"# Ours.", b"# Page 12.", b"source"))


def test_renaming_a_figure_keeps_its_values_and_its_odds(noir):
    file = GameFile(noir.encode())
    game = game_of(file.edited(with_key_renamed(file.table(), "weapon", "damage", "harm")))
    design, _, sheet = game.evaluate(Design(file.id, "Gat", {"damage": "3d6", "range": 20}))
    assert game.odds(sheet, sheet.situation, 1).values["damage"] == pytest.approx(0.55 * 10.5)
    edited = design.choosing(game.follow_on(design.choices, {"harm": "1d4"}))
    assert game_of(file).evaluate(edited).sheet.stats["damage"].value == "1d4"


def test_new_games_have_ids_of_their_own():
    first, second = (new_game("d20", "Harbour Noir") for _ in range(2))
    assert first.name == "Harbour Noir" and first.id != second.id and first.fingerprint() == second.fingerprint()


@pytest.mark.parametrize("key", PATTERNS)
def test_every_preset_is_a_believable_gun_in_each_pattern(key):
    file = pattern(key)
    games, damage = Games().with_own([file]), {}
    for path in preset_files("semiautomagic"):
        design, game, sheet = games[file.id].evaluate(convert(load_design(path, games), file.id, games))
        assert not (sheet.violations or excesses(design, game)), path.name
        damage[path.stem] = sheet.stats[game.stat("damage").ranked_by or "damage"].value
        for curve in game.curves(sheet) if game.has_odds else ():
            hits = [band.odds.values["hit"] for band in curve.bands]
            assert len(hits) == 3 and hits[0] > 0.5 and hits[0] > hits[1] > hits[2] > 0, path.name
    rising = [damage[name] for name in ("Pocket pistol", "Sidearm", "Hunting rifle", "Autocannon", "Howitzer")]
    assert rising == sorted(set(rising))


@pytest.mark.parametrize(
    ("key", "how", "card", "sheet", "phrase"),
    [
        ("d20", "the figure above + Skill ≥ Defence", "1d20−2", "1d20+1", "roll 1d20+1 and reach 13"),
        ("2d6", "2d6 + Skill + the figure above ≥ Cover + 8", "−2", "2d6", "roll 2d6 and reach 8"),
        ("d100", "1d100 ≤ the figure above", "Skill/2", "1d100 ≤ 30", "roll 1d100 and get 30 or less"),
        ("pool", "(Skill + the figure above)d6 (5+) ≥ Defence", "−1", "5d6 (5+)", "roll 5d6 (5+) for 2 successes"),
    ],
)
def test_the_words_of_the_second_band(key, how, card, sheet, phrase):
    game = game_of(pattern(key))
    worked = game.sheet({})
    roll = game.bands(worked, worked.situation)[1].odds.roll
    assert game.how_to_roll(worked).startswith(f"Attack: {how}.")
    assert [roll.cell(each, brief=True) for each in (Viewpoint.ANYONE, Viewpoint.SHOOTER)] == [card, sheet]
    assert roll.phrase == phrase


def test_a_summary_names_its_bare_numbers():
    game = game_of(pattern("d20"))
    assert game.summary(game.sheet({"damage": "2d6", "range": 20, "shots": 6}), PLAIN) == "2d6 · 20 m · Shots 6"


def test_a_weapon_has_the_modes_that_it_can_fire():
    game = game_of(pattern("d20"))
    modes = [list(game.sheet({"rate": rate, "shots": shots}).modes) for rate, shots in [(1, 30), (3, 2), (3, 30)]]
    assert modes == [["single"], ["single"], ["single", "burst"]]
    sheet = game.sheet({"rate": 3, "shots": 30}, {"mode": "burst"})
    assert game.odds(sheet, sheet.situation, 1).values["damage"] == pytest.approx(0.55 * 10.5)
    assert game.ammo_use(sheet, game.shots(sheet)[1])[:2] == (3, 10)


@pytest.mark.parametrize(
    ("text", "roll20", "foundry"),
    [
        ("2d20kl", "2d20kl1", "2d20kl1"),
        ("6d6cs>4", "6d6>5", "6d6cs>4"),
        ("5d10xcs>=8", "5d10>8!", "5d10xcs>=8"),
        ("3d10xkh2", "3d10!!kh2", "{1d10x,1d10x,1d10x}kh2"),
        ("max(d8x, d6x)", "{1d8!!,1d6!!}kh1", "max(1d8x, 1d6x)"),
        ("floor(2d6 / 2)", "floor(2d6/2)", "floor(2d6/2)"),
        ("max(d6, 3)", None, "max(1d6, 3)"),
        ("(6 - cover)d6", None, None),
    ],
)
def test_formulas_for_virtual_tabletops(text, roll20, foundry):
    roll = Roll("", (), formula=parse(text, ["cover"]))
    assert (roll20_formula(roll), foundry_formula(roll)) == (roll20, foundry)
