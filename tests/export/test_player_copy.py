"""Secrets are planted in every private place, and looked for in every format."""

import json

import pytest
from pdf_text import page_texts
from product import FORMATS, Design, Export, Games, Options, encode_design, finish, read_codes, resource

from designer.cli import main
from designer.core.design import Conversion
from designer.core.game import SHOOTER, TARGET
from designer.export.output import save
from designer.gui.printing.output import encode_picture
from designer.systems import NAMES

pytestmark = pytest.mark.usefixtures("qapp", "templates_in_process")

TARGETS = {
    "semiautomagic": {"toughness": 17, "cover": 2, "target_scale": 1, "defence": 3},
    "darkness": {"armour": 3, "defence": 2},
    "exalted": {"cover": "good", "soak": 2, "dodge": 4},
    "msf-high": {"difficulty": 17, "soak_dice": 5},
    "small-arms": {"area": 2},
}
SECRET_PART = {"lens": {"name": "Lens", "excludes": ["zqbane"]}, "zqbane": {"name": "Zqbane", "cost_flat": 9}}
DESCRIPTION = "Ivorygripped"
WITH_TEXT = [key for key in FORMATS if key != "png"]


def with_secrets(design):
    origin = Conversion("semiautomagic", "Zqformer", ("No counterpart: Zqpart.",))
    return design._replace(notes="Zqnotes", tags=("zqtag",), converted=origin, description=DESCRIPTION)


def readable(key, data):
    if key == "pdf":
        return "".join(page_texts(data))
    if key == "code":
        return repr(read_codes(data.decode(), Games()))
    return data if key == "png" else data.decode()


@pytest.fixture
def exported(tmp_path):
    def exported(key, weapon, **options):
        options = Options(template=resource("templates", "handout.html.j2"), **options)
        (path,) = finish(save(Export.of(FORMATS[key], options, [weapon]), tmp_path / "out", encode_picture))
        return readable(key, path.read_bytes())

    return exported


@pytest.mark.parametrize("system", NAMES)
def test_the_planted_target_differs_in_every_field(games, system):
    usual = {field.key: field.default for field in games[system].situation if field.group == TARGET}
    assert all(TARGETS[system][key] != usual[key] for key in TARGETS[system])


@pytest.mark.parametrize("key", FORMATS)
@pytest.mark.parametrize("system", NAMES)
def test_a_player_copy_is_the_same_whatever_the_notes_tags_and_target(games, exported, system, key):
    game = games[system]
    design = Design(system, "Gun", game.form.defaults)
    private = game.evaluate(design._replace(notes="Zqnotes", tags=("zqtag",)), TARGETS[system])
    full = key != "png"
    assert exported(key, private, full=full) == exported(key, game.evaluate(design), full=full)


@pytest.mark.parametrize("key", WITH_TEXT)
def test_a_player_copy_has_the_description_and_no_secret(exported, carbine, key):
    game = Games({"semiautomagic": {"mods": SECRET_PART}})["semiautomagic"]
    weapon = game.evaluate(with_secrets(carbine.design.choosing({"mods": ("semi", "lens")})))
    players = exported(key, weapon)
    assert "zq" not in players.lower()
    assert DESCRIPTION in players
    assert "Zqformer" not in exported(key, weapon, full=True)
    game_masters = exported(key, weapon, game_master=True)
    assert "Zqnotes" in game_masters
    assert ("Zqformer" in game_masters) == (key not in ("roll20", "foundry"))


@pytest.mark.parametrize("key", ["roll20", "foundry"])
def test_what_the_whole_table_sees_of_the_game_masters_copy_has_no_target(exported, carbine, key):
    weapon = carbine.game.evaluate(carbine.design, TARGETS["semiautomagic"])
    assert exported(key, weapon, game_master=True) == exported(key, carbine)


def test_the_shooter_stays_and_the_game_master_sees_the_target(exported, carbine):
    weapon = carbine.game.evaluate(carbine.design, {"skill": 5, "toughness": 17})
    assert f"Worked out for: {SHOOTER}: Skill 5\n" in exported("text", weapon)
    assert "Toughness 17" in exported("text", weapon, game_master=True)


@pytest.mark.parametrize("key", ["code", "weapon"])
def test_the_id_travels(exported, carbine, key):
    assert "a1b2c3" in exported(key, carbine._replace(design=carbine.design._replace(id="a1b2c3")))


@pytest.fixture
def command(tmp_path, carbine):
    (tmp_path / "gun.weapon").write_bytes(encode_design(with_secrets(carbine.design)))

    def command(key, *arguments):
        if key == "template":
            (tmp_path / "all.txt").write_text("{{ weapons }}")
            arguments = (*arguments, "--template", str(tmp_path / "all.txt"))
        line = ["export", str(tmp_path / "gun.weapon"), "--format", key, "-o", str(tmp_path / "out"), *arguments]
        assert main(line) == 0
        return readable(key, (tmp_path / "out").read_bytes())

    return command


@pytest.mark.parametrize("key", WITH_TEXT)
def test_the_command_keeps_tags_only_in_the_users_own_records(command, key):
    text = command(key)
    assert "Zqnotes" not in text
    assert ("zq" in text.lower()) == ("zqtag" in text) == (key in ("markdown", "csv", "json"))


def test_the_command_keeps_a_target_that_it_is_given(command):
    (weapon,) = json.loads(command("json", "--full", "--set", "toughness=17"))
    assert weapon["situation"]["toughness"] == 17
    assert "Toughness 17" in command("text", "--set", "toughness=17")
