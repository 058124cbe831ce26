import pytest

from designer.convert import account, convert, excesses
from designer.core.design import Design
from designer.storage.bundled import preset_file
from designer.storage.design_file import decode_design


@pytest.fixture
def preset(games):
    return lambda system, name: decode_design(preset_file(system, f"{name}.weapon").read_bytes(), games)


@pytest.fixture
def carry(games):
    """The design in another game of a weapon with these Semiautomagic choices."""
    return lambda to, rules=games, **choices: convert(Design("semiautomagic", "Gun", choices), to, rules)


@pytest.fixture
def lines(games):
    """The account of a design."""
    return lambda design, rules=games: account(design, rules[design.system])


@pytest.fixture
def beyond(games, lines):
    def find(design):
        found = excesses(design, games[design.system])
        assert set(found) <= set(lines(design))
        return found

    return find
