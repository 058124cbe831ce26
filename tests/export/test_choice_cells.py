"""A spreadsheet that we wrote holds each design's choices, to be edited and read back."""

import csv
import io
import random

import pytest
from product import FORMATS, Export, InvalidInput, Notation, Options, finish, render_text
from random_designs import random_design

from designer.export.choice_cells import read_choice_cells
from designer.export.writers.spreadsheet import cell_text
from designer.systems import NAMES


def rows(weapons, decimal="."):
    options = Options(own_records=True, notation=Notation("imperial", decimal, " "))
    text = finish(render_text(Export.of(FORMATS["csv"], options, weapons)))
    table = csv.DictReader(io.StringIO(text, newline=""), delimiter="," if decimal == "." else ";")
    return [{column: cell_text(cell) for column, cell in row.items()} for row in table]


def printable(value):
    """A cell shows a tab as a space and a bell as the replacement mark; a list of records keeps both."""
    if isinstance(value, dict):
        return {key: printable(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(item if isinstance(item, dict) else printable(item) for item in value)
    return value.replace("\t", " ").replace("\a", "\ufffd") if isinstance(value, str) else value


@pytest.mark.parametrize("decimal", [".", ","])
def test_random_designs_of_every_game_come_back_from_one_sheet(games, decimal):
    rng = random.Random(12)
    designs = [random_design(games[system], rng, extreme) for system in NAMES for extreme in (False, True) * 6]
    weapons = [games[design.system].evaluate(design.with_id(f"{place}e5")) for place, design in enumerate(designs)]
    for row, (design, game, _) in zip(rows(weapons, decimal), weapons, strict=True):
        assert read_choice_cells(game.form, row, decimal) == printable(design.choices)
        assert (row["id"], row["name"]) == (design.id, design.name)


@pytest.mark.parametrize("name", ["Scope", "", 'a; mass=3 "b"', '"c"', "=1+1", "two\nlines", "銃;", "back\\slash;"])
def test_any_name_in_a_list_comes_back(carbine, name):
    form = carbine.game.form
    choices = carbine.design.choosing(form.read_given({"attachments": [{"name": name, "mass": 1e-7}, {}]})).choices
    (row,) = rows([carbine.game.evaluate(carbine.design.choosing(choices))])
    assert read_choice_cells(form, row) == choices


@pytest.mark.parametrize("name", [".45", "'.45", "''=1", "'Tis"])
def test_an_apostrophe_of_the_users_own_comes_back(carbine, name):
    assert rows([carbine._replace(design=carbine.design.with_name(name))])[0]["name"] == name


def test_the_cells_are_readable(carbine):
    raw = {"attachments": [{"name": "Sling", "mass": 0.1}], "underslung": {"calibre": "12ga", "capacity": 3}}
    (row,) = rows([carbine.game.evaluate(carbine.design.choosing(carbine.game.form.read_given(raw)))])
    assert (row["choices.mods"], row["choices.attachments"]) == ("semi, auto-1, compact", "name=Sling; mass=0.1")
    assert (row["choices.underslung.calibre"], row["choices.underslung.capacity"]) == ("12ga", "3")


def test_cells_as_people_type_them(games):
    form = games["semiautomagic"].form
    typed = {
        "choices.mods": " Semi,COMPACT, ",
        "choices.capacity": "",
        "choices.attachments": " Name = Sling ;COST= $5;\r\n",
    }
    expected = {"mods": ["semi", "compact"], "attachments": [{"name": "Sling", "cost": 5}]}
    assert read_choice_cells(form, typed) == form.read(expected)


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [("capacity", "lots", "lots"), ("attachments", "Sling", "KEY=VALUE"), ("attachments", "mas=1", '"mass"')],
)
def test_a_cell_that_cannot_be_read_is_named(games, column, text, cause):
    with pytest.raises(InvalidInput, match=f"choices.{column}.*{cause}"):
        read_choice_cells(games["semiautomagic"].form, {f"choices.{column}": text})
