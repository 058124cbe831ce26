import pytest
from product import decode_design, preset_file

JOE = {"dexterity": 4, "firearms": 4, "strength": 2}


@pytest.fixture
def game(games):
    return games["darkness"]


@pytest.fixture
def m4(games, game):
    """The sheet of the text's M4 in the hands of the text's shooter, with any changes to either."""
    design = decode_design(preset_file("darkness", "M4 Carbine.weapon").read_bytes(), games)

    def sheet(changes=None, rules=game, **situation):
        return rules.sheet({**design.choices, **(changes or {})}, {**JOE, **situation})

    return sheet
