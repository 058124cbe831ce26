import json
import os
import subprocess
import sys

import pytest
from product import FORMATS, read_codes

from designer.cli import main

CARBINE = {
    "format": 1,
    "system": "semiautomagic",
    "name": "Carbine",
    "notes": "SECRET",
    "choices": {"calibre": "5.56", "mods": ["semi", "auto-1", "compact"], "feed": "box", "capacity": 30},
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "guns").mkdir()
    (tmp_path / "guns/a.weapon").write_text(json.dumps(CARBINE))
    (tmp_path / "guns/b.weapon").write_text('{"format": 1, "system": "exalted", "name": "Pistol"}')
    (tmp_path / "rules.toml").write_text("[semiautomagic.mods.auto-1]\ncost_percent = 50\n")
    (tmp_path / "mine.txt").write_text("{{ weapons | map(attribute='name') | join(', ') }}")
    return tmp_path


@pytest.fixture
def export(capsys):
    def export(line):
        try:
            status = main(["export", *line.split()])
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return export


def process(line, before="", **settings):
    script = f"import sys\n{before}\nfrom designer.cli import main\nstatus = main({['export', *line.split()]})\n"
    script += "assert not {'PySide6', 'jinja2'} & set(sys.modules) or {'pdf', 'png'} & set(sys.argv)\nsys.exit(status)"
    bare = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, "-c", script, *line.split()]
    return subprocess.run(command, env=bare, stderr=subprocess.PIPE, text=True, check=False, **settings)


def test_text_is_the_default_and_is_a_players_compact_copy(export):
    status, out, err = export("guns/a.weapon")
    assert (status, err) == (0, "")
    assert "Cost: $1,275" in out
    assert "SECRET" not in out
    assert "breakdown" not in out


def test_options_reach_the_format(export):
    out = export("guns/a.weapon --full --notes --units Imperial --rules rules.toml --set strength=5")[1]
    for words in ("SECRET", "Cost breakdown", "5.07 lb", "Cost: $825", "House rules: Auto 1", "Strength 5"):
        assert words in out
    assert export("guns --template mine.txt") == (0, "Carbine, Pistol", "")


def test_a_code_carries_the_house_rules(export, games):
    first, second = read_codes(export("guns --format code --rules rules.toml")[1], games)
    assert (first.rules, second.rules) == ({"mods": {"auto-1": {"cost_percent": 50}}}, {})


def test_a_bad_file_is_named_and_the_rest_are_exported(export):
    status, out, err = export("gone.weapon guns --format json")
    assert (status, [weapon["name"] for weapon in json.loads(out)]) == (1, ["Carbine", "Pistol"])
    assert err.startswith("gone.weapon: cannot be read")
    assert export("gone.weapon --format json")[:2] == (1, "[]\n")


def test_with_no_usable_design_an_earlier_export_stays(export, folder):
    (folder / "out.txt").write_text("old")
    assert export("gone.weapon -o out.txt")[0] == 1
    assert (folder / "out.txt").read_text() == "old"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("guns --format pdf", "needs -o"),
        ("guns --format png", "needs -o"),
        ("guns --format weapon", "-o FOLDER"),
        ("guns --format template", "needs --template"),
        ("guns --paper letter", "does not apply"),
        ("guns --format png --layout page -o x.png", "poker or plot"),
        ("guns --format html --metric damge", 'nearest is "damage"'),
        ("guns/a.weapon -o guns/../guns/a.weapon", "overwrite"),
        ("guns --format json -o guns/b.weapon", "overwrite"),
        ("guns --rules rules.toml -o rules.toml", "overwrite"),
        ("guns --template mine.txt -o mine.txt", "overwrite"),
    ],
)
def test_bad_usage_changes_nothing(export, folder, line, cause):
    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*.*")}

    before = contents()
    status, out, err = export(line)
    assert (status, out) == (2, "")
    assert cause in err
    assert contents() == before


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("format", ["text", "pdf", "png", "weapon"])
def test_a_failed_write_is_one_line(export, format):
    status, _, err = export(f"guns --format {format} -o no/such/place")
    assert (status, err.count("\n")) == (1, 1)
    assert "cannot be written" in err


def test_several_design_files_go_into_a_folder(export, folder):
    assert export("guns --format weapon -o sent")[0] == export("guns --format markdown -o vault/")[0] == 0
    assert json.loads((folder / "sent/Carbine.weapon").read_text())["notes"] == ""
    assert sorted(path.name for path in (folder / "vault").iterdir()) == ["Carbine.md", "Pistol.md"]


@pytest.mark.parametrize(
    ("format", "start"), [("text", b"Semi"), ("html", b"<!DO"), ("pdf", b"%PDF"), ("png", b"\x89PNG")]
)
def test_no_display_is_needed_and_only_pictures_load_qt(folder, format, start):
    done = process(f"guns --format {format} -o out")
    assert (done.returncode, done.stderr) == (0, "")
    assert (folder / "out").read_bytes().startswith(start)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_pdf_that_does_not_fit_on_the_disk_leaves_the_old_one(folder):
    (folder / "out.pdf").write_text("old")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)); sys.dont_write_bytecode = True"
    done = process("guns --format pdf -o out.pdf", limit)
    assert (done.returncode, done.stderr) == (1, "out.pdf: cannot be written: File too large\n")
    assert (folder / "out.pdf").read_text() == "old"
    assert not list(folder.glob(".*"))


def test_every_format_is_in_the_help(export):
    out = export("--help")[1]
    assert all(key in out for key in FORMATS)
