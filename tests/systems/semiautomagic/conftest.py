import pytest
from product import load_game


@pytest.fixture(scope="session")
def game(games):
    return games["semiautomagic"]


@pytest.fixture(scope="session")
def build(game):
    """A sheet from choices as a file holds them, with `mods` and `ammo` as words. `house` is an overlay."""

    def sheet(calibre="5.56", mods="", ammo="", house=None, situation=None, **choices):
        rules = load_game("semiautomagic", house) if house else game
        raw = {"calibre": calibre, "mods": mods.split(), "ammo": ammo.split(), **choices}
        return rules.sheet(rules.form.read(raw), situation)

    return sheet


@pytest.fixture(scope="session")
def carbine(build):
    return lambda **situation: build("5.56", "semi auto-1 compact", feed="box", capacity=30, situation=situation)


@pytest.fixture(scope="session")
def stats():
    return lambda sheet, keys: [sheet.stats[key].value for key in keys.split()]


@pytest.fixture(scope="session")
def by_mode():
    return lambda sheet, key: {mode: line.values[key].value for mode, line in sheet.modes.items()}
