"""What cmd.exe and PowerShell leave to the program."""

import json
import re
import sys
from pathlib import Path

import pytest

from designer.cli import COMMANDS, main

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def weapons(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in [old]").mkdir()
    for name in ("Bravo", "alpha", ".hidden"):
        design = {"format": 1, "system": "semiautomagic", "name": name}
        Path("in [old]", f"{name}.weapon").write_text(json.dumps(design))


@pytest.mark.parametrize("pattern", ["in [old]/*.weapon", "in*/?????.weapon", "{here}/in [old]/*"])
def test_a_pattern_is_its_files_in_order(capsys, pattern):
    assert main(["export", "in [old]/alpha.weapon", "in [old]/Bravo.weapon"]) == 0
    named = capsys.readouterr().out
    assert main(["export", pattern.format(here=Path.cwd())]) == 0
    assert capsys.readouterr().out == named


@pytest.mark.parametrize("command", [["odds"], ["convert", "--to", "exalted"], ["find", "--maximize", "damage"]])
def test_a_command_that_takes_one_file_refuses_several(capsys, command):
    with pytest.raises(SystemExit, match="2"):
        main([*command, "in*/*.weapon"])
    assert "matches 2 files, and one is needed" in capsys.readouterr().err


def test_one_match_is_that_file(capsys):
    assert main(["odds", "in*/B*"]) == 0
    assert capsys.readouterr().out.startswith("Bravo")


def test_no_match_is_said(capsys):
    assert main(["export", "*.weapon"]) == 1
    assert capsys.readouterr().err == "*.weapon: matches no file\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name")
def test_a_file_of_that_very_name_is_no_pattern(capsys):
    Path("in [old]/alpha.weapon").rename("in [old]/Brav?.weapon")
    assert main(["odds", "in [old]/Brav?.weapon"]) == 0
    assert capsys.readouterr().out.startswith("alpha")


def test_no_example_has_single_quotes_which_cmd_does_not_know(capsys):
    texts = [page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]]
    for command in COMMANDS:
        with pytest.raises(SystemExit):
            main([command, "--help"])
        texts.append(capsys.readouterr().out)
    assert re.findall(r"(?:weapon-designer|launch\.py|--[a-z]+)[^`\n]*[ =]'.*", "\n".join(texts)) == []
