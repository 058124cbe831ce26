import json
import os
import subprocess
import sys

import pytest
from product import preset_file, preset_files

from designer.cli import main
from designer.systems import NAMES

CARBINE = str(preset_file("semiautomagic", "Carbine.weapon"))


def odds(capsys, *arguments):
    assert main(["odds", CARBINE, "--json", *arguments]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_carbine_in_every_band(capsys):
    assert [(row["distance"], row["hit"]) for row in odds(capsys)] == [
        (15, 5 / 6),
        (30, 4 / 6),
        (60, 3 / 6),
        (120, 2 / 6),
    ]


def test_the_situation_is_read_whatever_its_case_and_spaces(capsys):
    (row,) = odds(capsys, "--at", " 15 ", "--set", "Mode = AUTO-1", "--set", "toughness=13", "--set", "far-shot=False")
    assert (row["damage"], row["dying"]) == (24.75, 17 / 24)


@pytest.mark.parametrize("arguments", [["--at", "120.5"], ["--at", "5", "--set", "mode=burst"]])
def test_no_shot_is_zero_with_a_reason(capsys, arguments):
    (row,) = odds(capsys, *arguments)
    assert (row["hit"], row["damage"], bool(row["reason"])) == (0, 0, True)


@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        (["--set", "strenght=2"], '"strength"'),
        (["--set", "strength=9"], "0 to 8"),
        (["--set", "strength"], "KEY=VALUE"),
        (["--set", "far_shot=maybe"], "true or false"),
        (["--set", "dexterity=3"], "unknown key"),
        (["--at", "-1"], "limits"),
        (["--at", "ten"], "number"),
    ],
)
def test_bad_usage_exits_2_with_the_cause(capsys, arguments, word):
    with pytest.raises(SystemExit) as raised:
        main(["odds", CARBINE, *arguments])
    assert raised.value.code == 2
    assert word in capsys.readouterr().err


def test_a_missing_file_exits_1_with_one_line(capsys, tmp_path):
    assert main(["odds", str(tmp_path / "Gone.weapon")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "Gone.weapon" in line


def test_the_armoury_s_house_rules_apply_and_it_is_left_untouched(capsys, tmp_path, monkeypatch):
    (tmp_path / "house-rules.toml").write_text("[semiautomagic.attack]\ntarget = 5\n")
    monkeypatch.setenv("WEAPON_DESIGNER_ARMOURY", str(tmp_path))
    assert odds(capsys)[0]["hit"] == 4 / 6
    assert main(["odds", CARBINE, "--armoury", str(tmp_path / "none")]) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["house-rules.toml"]


def test_the_table_names_what_is_assumed(capsys):
    assert main(["odds", str(preset_files("small-arms")[0])]) == 0
    assert "Assumed: " in capsys.readouterr().out


@pytest.mark.parametrize(
    "command",
    [["odds"], ["export"], ["convert", "--to", "exalted"], ["find", "--minimize", "cost"]],
    ids=lambda words: words[0],
)
def test_the_commands_never_load_qt(command):
    script = "import sys; from designer.cli import main; main(sys.argv[1:]); sys.exit('PySide6' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, *command, CARBINE], capture_output=True, env=os.environ)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("command", [["export"], ["convert", "--to", "exalted"]])
def test_no_command_overwrites_a_weapon_of_the_armoury(tmp_path, command):
    (mine := tmp_path / "Mine.weapon").write_text("mine")
    with pytest.raises(SystemExit) as raised:
        main([*command, CARBINE, "--armoury", str(tmp_path), "-o", str(mine)])
    assert (raised.value.code, mine.read_text()) == (2, "mine")


def test_json_odds_say_when_the_design_is_illegal_or_the_gun_is_mounted(capsys, tmp_path):
    choices = {"calibre": ".50BMG", "mods": ["long-scope"]}
    (path := tmp_path / "Big.weapon").write_text(
        json.dumps({"format": 1, "system": "semiautomagic", "name": "Big", "choices": choices})
    )
    assert main(["odds", str(path), "--json", "--at", "5"]) == 0
    (row,) = json.loads(capsys.readouterr().out)
    assert "long-scope" in row["problems"][0]["message"] and any("mount" in each for each in row["assumed"])


def test_in_a_batch_a_refused_setting_is_reported_and_a_bad_file_spoils_nothing(capsys, tmp_path):
    pistol = str(preset_file("exalted", "Pistol.weapon"))
    assert main(["export", CARBINE, pistol, "--set", "cover=good"]) == 0
    assert "Semiautomagic designs keep their default" in capsys.readouterr().err
    assert main(["export", str(tmp_path / "Gone.weapon"), pistol, "--set", "skill=3"]) == 1
    assert "Pistol" in capsys.readouterr().out


def test_a_state_that_weakens_the_shot_is_said_beside_the_odds(capsys):
    carbine = str(preset_file("darkness", "M4 Carbine.weapon"))
    for command in (["odds"], ["odds", "--json"]):
        assert main([*command, carbine, "--set", "magazines=200"]) == 0
        assert "Immobile" in capsys.readouterr().out


def table(capsys, file, *arguments):
    assert main(["odds", str(file), *arguments]) == 0
    return capsys.readouterr().out.splitlines()


def test_json_has_the_roll_what_it_needs_and_the_chance_of_down(capsys):
    (row,) = odds(capsys, "--at", "30", "--set", "attacks=2")
    assert (row["roll"]["text"], row["needs"], row["down"]) == ("3+", 3, 8 / 9)


def test_the_table_has_each_way_of_firing_with_its_roll_and_what_dropping_the_target_takes(capsys):
    lines = table(capsys, CARBINE, "--at", "60")
    assert [line for line in lines if line.startswith("Carbine")] == ["Carbine, Semi", "Carbine, Auto 1"]
    assert lines[lines.index("Carbine, Auto 1") + 2].endswith("5+, twice on 6")
    assert "At 60 m: Two attacks drop the target 56% of the time: 10 rounds, no reload, $3." in lines


@pytest.mark.parametrize(
    ("system", "name", "setting", "title"),
    [
        ("semiautomagic", "Carbine", "mode=auto-1", "Carbine, Auto 1"),
        ("semiautomagic", "Carbine", "mode=burst", "Carbine"),
        ("msf-high", "Assault rifle", "best_burst=true", "Assault rifle, Best burst"),
    ],
)
def test_a_way_of_firing_that_is_set_is_the_only_one(capsys, system, name, setting, title):
    lines = table(capsys, preset_file(system, f"{name}.weapon"), "--set", setting)
    assert [line for line in lines if line.startswith(name)] == [title]


@pytest.mark.parametrize("system", NAMES)
def test_every_preset_has_a_table(capsys, system):
    for file in preset_files(system):
        assert table(capsys, file)[1].endswith("Roll")


@pytest.mark.parametrize("typed", ["1,000", "15,1,050"])
def test_a_comma_between_thousands_is_not_taken_for_two_distances(capsys, typed):
    with pytest.raises(SystemExit) as stopped:
        main(["odds", CARBINE, "--at", typed])
    assert (stopped.value.code, "1000" in capsys.readouterr().err) == (2, True)
    assert [row["distance"] for row in odds(capsys, "--at", "0,0.5,05,100")] == [0, 0.5, 5, 100]


def test_an_underslung_weapon_is_not_said_to_fire_its_hosts_load(capsys, tmp_path):
    choices = {
        "mods": ["accessory-rail"],
        "loads": [{"name": "Silver", "ammo": ["silver-jacketed"]}],
        "underslung": {"mods": ["underslung"]},
    }
    file = tmp_path / "Pair.weapon"
    file.write_text(json.dumps({"format": 2, "system": "semiautomagic", "name": "Pair", "choices": choices}))
    assert main(["odds", str(file), "--set", "load=Silver"]) == 0
    headings = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Pair")]
    assert headings == ["Pair, Single, Silver", "Pair, Underslung Single"]


@pytest.mark.parametrize(("settings", "tables"), [([], 4), (["--set", "shots=1"], 1), (["--set", "shots=2"], 1)])
def test_a_setting_picks_a_way_of_firing_even_at_its_default(capsys, settings, tables):
    assert main(["odds", str(preset_file("msf-high", "Assault rifle.weapon")), *settings]) == 0
    assert capsys.readouterr().out.count("Assault rifle, ") == tables
