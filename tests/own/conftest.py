import json
import re

import pytest

from designer.cli import main
from designer.storage.bundled import manual_page


@pytest.fixture
def noir():
    """The text of the manual's game."""
    return re.search(r"```toml\n(.*?)```", manual_page("own-game.md"), re.DOTALL)[1]


@pytest.fixture
def gun(folder, noir):
    """A weapon's file, in a folder with the manual's game."""
    folder.mkdir()
    (folder / "Harbour Noir.game").write_text(noir, encoding="utf-8")
    weapon = {"format": 3, "system": "harbour-noir", "name": "Gat", "id": "gat", "notes": "Cursed."}
    (folder / "Gat.weapon").write_text(json.dumps(weapon | {"choices": {"damage": "2d6", "range": 20}}))
    return folder / "Gat.weapon"


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        """Returns what a command prints, or with another status its errors."""
        try:
            found = main([str(each) for each in arguments])
        except SystemExit as stopped:
            found = stopped.code
        out, err = capsys.readouterr()
        assert found == status, err
        return err if status else out

    return run
