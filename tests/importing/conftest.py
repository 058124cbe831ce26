from pathlib import Path

import pytest
from product import Games, load_design

from designer.cli import main

GAMES = Games()


@pytest.fixture
def run(tmp_path, capsys):
    """Imports some bytes, or a file. Returns the status, the folder's designs and standard error."""

    def run(source, system="", name="list.csv", folder="out"):
        if not isinstance(source, Path):
            (tmp_path / name).write_bytes(source if isinstance(source, bytes) else source.encode())
            source = tmp_path / name
        out = tmp_path / folder
        status = main(["import", str(source), "-o", str(out), *(["--system", system] if system else [])])
        designs = [load_design(file, GAMES) for file in sorted(out.glob("*.weapon"), key=lambda file: file.stem)]
        return status, designs, capsys.readouterr().err

    return run
