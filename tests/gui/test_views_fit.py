"""The library's table and a loadout's page, on small screens and in every game's terms."""

import pytest
from loadout_driver import cells, listed_loadouts
from window_checks import SIZES, resize
from window_driver import settle

from designer.core.loadout import Gear, Loadout
from designer.systems import NAMES


def open_kit(app, system, preset, **limits):
    loadouts = app.window.loadouts
    kit = loadouts.create(Loadout(system, "Ana", gear=(Gear("Torch", 1, 1),), **limits))
    loadouts.add_weapons(kit, [each for each in app.session.presets.of(system) if each.name == preset])
    app.finish_jobs()


@pytest.mark.parametrize(("width", "height", "percent"), SIZES)
def test_neither_table_scrolls_sideways(app, width, height, percent):
    resize(app, width, height, percent)
    open_kit(app, "semiautomagic", "Carbine")
    assert app.find("loadout-lines").horizontalScrollBar().maximum() == 0
    app.act("table")
    for system in NAMES:
        app.pick("game-filter", system)
        settle()
        assert app.find("armoury").horizontalScrollBar().maximum() == 0, system


@pytest.mark.parametrize(
    ("system", "preset", "figures"),
    [
        ("semiautomagic", "Carbine", "1d6+10 · 15 m"),
        ("darkness", "M4 Carbine", "+3L (1L) · 150 m"),
        ("darkness", "Combat Knife", "+1L (1L)"),
        ("exalted", "Assault Rifle", "3L · 150 yd"),
        ("small-arms", "Assault rifle", "Severity 1 · Close +2"),
    ],
)
def test_a_weapon_s_row_gives_damage_as_its_game_writes_it(app, system, preset, figures):
    open_kit(app, system, preset)
    assert cells(app, "Damage · range")[0] == (figures,)


def test_a_shop_is_listed_without_the_price_of_its_whole_stock(app):
    open_kit(app, "semiautomagic", "Carbine", purpose="shop")
    assert listed_loadouts(app) == {"Ana": "1 gun"}
