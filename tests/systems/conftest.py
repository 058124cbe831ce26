"""The games that the shared tests run over: those that ship, and the one that the manual builds."""

import json
import re
import shutil

import designer.presets
import designer.resources
import pytest

import designer.systems
from designer.storage.bundled import manual_page
from designer.systems import MAIN_SYSTEM, NAMES

EXAMPLE = "frontier"


@pytest.fixture(scope="session")
def example_files(tmp_path_factory):
    """A folder with the files of "Adding a game", each at the path that its heading gives."""
    root, page = tmp_path_factory.mktemp("example"), manual_page("adding-a-game.md")
    for package in (designer.resources, designer.presets):
        shutil.copytree(package.__path__[0], root / package.__name__.removeprefix("designer."))
    for path, code in re.findall(r"^## [^\n]*`([^`\n]+)`\n.*?^```\w+\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(code, encoding="utf-8")
    rifle = json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])
    pistols = [{**rifle, "name": f"Pistol {n}", "tags": ["pistol"], "choices": {"range": 5 * n}} for n in range(1, 6)]
    presets = root / "presets" / EXAMPLE
    presets.mkdir(parents=True)
    for preset in (rifle, *pistols):
        (presets / f"{preset['name']}.weapon").write_text(json.dumps(preset), encoding="utf-8")
    return root


@pytest.fixture
def example(example_files, monkeypatch):
    """Adds the manual's game to the program for one test, and gives its id."""
    monkeypatch.setitem(NAMES, EXAMPLE, "Frontier")
    monkeypatch.setattr(
        designer.systems, "__path__", [*designer.systems.__path__, str(example_files / "designer/systems")]
    )
    monkeypatch.setattr(designer.resources, "__path__", [str(example_files / "resources")])
    monkeypatch.setattr(designer.presets, "__path__", [str(example_files / "presets")])
    return EXAMPLE


def any_game(request):
    return request.getfixturevalue("example") if request.param == EXAMPLE else request.param


system = pytest.fixture(any_game, name="system", params=[*NAMES, EXAMPLE])
other_system = pytest.fixture(
    any_game, name="other_system", params=[*(id for id in NAMES if id != MAIN_SYSTEM), EXAMPLE]
)
