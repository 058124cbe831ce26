import pytest
from product import Design

from designer.systems import NAMES

AWKWARD_NAME = '=.45 <b>R&D</b> "x" [[1d6]] @everyone `*_|#{{a}}?%\\ 銃🔫\x07\ud83d'
AWKWARD_NOTES = "@SECRET\n\n---\n# Not a heading\n1. <script>alert(1)</script>\n```\n[/code] @UUID[Actor.x]\x00\udc00\n"


@pytest.fixture(params=NAMES)
def awkward(request, games):
    """Each game's default weapon, under a name and notes that hold every target's special marks."""
    game = games[request.param]
    return game.evaluate(Design(game.id, AWKWARD_NAME, game.form.defaults, ("two words", "1911"), AWKWARD_NOTES))


@pytest.fixture
def shown_name():
    return AWKWARD_NAME[:-2] + "\ufffd\ufffd"


@pytest.fixture
def carbine(games):
    """The rule text's own example: $1,275 and 2.3 kg loaded."""
    game = games["semiautomagic"]
    choices = {"calibre": "5.56", "mods": ["semi", "auto-1", "compact"], "feed": "box", "capacity": 30}
    return game.evaluate(Design(game.id, "Carbine", game.form.read(choices)))
