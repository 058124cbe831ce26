import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from designer.cli import main
from designer.finder import answer

CARBINE = {"calibre": "5.56", "mods": ["semi", "auto-1", "compact"], "feed": "box", "capacity": 30}
LONGEST = "--maximize range_increment --require 'cost<=$1,000' --require 'effort<=standard' --set mode=semi"


@pytest.fixture
def start(tmp_path):
    def write(system="semiautomagic", choices=CARBINE):
        path = tmp_path / "Start.weapon"
        path.write_text(json.dumps({"format": 1, "system": system, "name": "Start", "choices": choices}))
        return path

    return write


@pytest.fixture
def find(start, capsys):
    def run(words, path=None):
        try:
            status = main(["find", str(path or start()), *shlex.split(words)])
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run


def test_json_is_what_export_gives_best_first(find, start, capsys):
    status, out, err = find(f"{LONGEST} --json")
    builds = json.loads(out)
    ranges = [build["stats"]["range_increment"] for build in builds]
    assert (status, err, ranges[0]) == (0, "", 26.25)
    assert ranges == sorted(ranges, reverse=True)
    main(["export", str(start(choices=builds[0]["choices"])), "--format", "json"])
    assert json.loads(capsys.readouterr().out) == builds[:1]


def test_the_table_shows_what_was_asked_about(find):
    heading, best, *_ = find(LONGEST)[1].splitlines()
    assert heading.split() == ["Range", "Cost", "Effort", "Damage", "Mode", "Build"]
    assert " ".join(best.split()) == "26.25 m $393.75 Standard 1d6+7 Semi .32, Semi, Oversized, Accurized 3"


def test_the_frontier_rises_in_cost_and_goal(find):
    builds = json.loads(find(f"{LONGEST} --frontier --json")[1])
    for key in ("cost", "range_increment"):
        values = [build["stats"][key] for build in builds]
        assert values == sorted(set(values))
    assert builds[0]["stats"]["cost"] == 37.5


def test_keep_with_and_without(find):
    words = "--minimize cost --keep ' Calibre' --with Burst,breakable --without crude --json"
    best = json.loads(find(words)[1])[0]
    assert (best["choices"]["calibre"], best["choices"]["mods"]) == ("5.56", ["burst", "simple", "breakable"])


def test_house_rules_hold(find, tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text('[semiautomagic.mods.long-scope]\nname = "Long scope"\ncost_flat = 200\nrange_percent = 25\n')
    best = json.loads(find(f"{LONGEST} --json --rules {shlex.quote(str(rules))}")[1])[0]
    assert best["stats"]["range_increment"] == 10 * 1.5 * 2


def test_when_nothing_fits_the_suggestion_can_be_pasted_back(find):
    status, out, err = find("--maximize range_increment --keep calibre --require 'hit@200>=90%' --json")
    line = err.splitlines()[0]
    assert (status, json.loads(out)) == (1, [])
    assert "Start.weapon: no build fits. Hit at 200 m at least 90%" in line
    assert find(f"--maximize range_increment --keep calibre {line.partition('Try: ')[2]}")[0] == 0


def test_an_unproven_answer_says_so(find, monkeypatch):
    monkeypatch.setattr(answer, "MAIN_BUDGET", 100)
    status, out, err = find(f"{LONGEST} --json")
    assert (status, "only the best found" in err) == (0, True)
    assert all(build["stats"]["cost"] <= 1000 for build in json.loads(out))


def test_exalted(find, start):
    best = json.loads(
        find("--maximize accuracy --require 'resources<=2' --keep class --json", start("exalted", {}))[1]
    )[0]
    # Ten points, less two for Semi and one for Rate.
    assert (best["choices"]["class"], best["choices"]["accuracy"]) == ("semi", 7)


def test_a_game_that_cannot_be_searched(find, start):
    status, out, err = find("--maximize damage", start("darkness", {}))
    assert (status, out) == (1, "")
    assert "cannot be searched" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "required"),
        ("--maximize cost --minimize cost", "not allowed"),
        ("--minimize ''", "unknown key"),
        ("--maximize rang_max", 'nearest is "range_max"'),
        ("--minimize cost --require cost=3", "KEY<=VALUE"),
        ("--minimize cost --keep feed", "unknown choice"),
        ("--minimize cost --with compcat", 'nearest is "compact"'),
        ("--minimize cost --with semi --without semi", "both"),
        ("--minimize cost" + " --require 'cost<=1'" * 31, "limit is 30"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_usage(find, words, cause):
    status, out, err = find(words)
    assert (status, out) == (2, "")
    assert cause in err


def test_it_loads_no_qt(start):
    script = "import sys; from designer.cli import main; main(sys.argv[1:]); sys.exit('PySide6' in sys.modules)"
    words = [sys.executable, "-c", script, "find", str(start()), "--minimize", "cost"]
    assert subprocess.run(words, capture_output=True, check=True).stdout.startswith(b"Cost")


def test_the_sniper_rifle_keeps_the_rail_under_its_scope(find):
    sniper = Path(__file__).parents[2] / "presets" / "semiautomagic" / "Sniper rifle.weapon"
    builds = json.loads(find('--maximize range_increment --require "cost<=2,950" --json', sniper)[1])
    assert {"accessory-rail" in build["choices"]["mods"] for build in builds} == {True}


def test_help_and_advice_quote_as_cmd_exe_needs(find):
    assert '"cost<=1000"' in find("--help")[1]
    # A .22 is $37.50 × (1 + 0.5 - 0.25 - 0.5).
    assert '--require "cost<=28.125"' in find('--maximize range_increment --require "cost<=1"')[2]


def best_choices(find, words, path=None):
    return json.loads(find(f"{words} --json", path)[1])[0]["choices"]


def test_varied_ammunition_is_the_cheapest_that_does_best(find):
    # Only Magnum raises the die. A jacket or a tip would tie with it, for a dearer round.
    words = "--maximize damage --keep calibre --without shotgun --vary ammo"
    assert best_choices(find, words)["ammo"] == ["magnum"]
    assert best_choices(find, f"{words} --with silver-jacketed")["ammo"] == ["magnum", "silver-jacketed"]
    heading, best, *_ = find(words)[1].splitlines()
    assert "Damage" in heading and "1d8+10" in best and "Magnum rounds" in best


def test_a_build_keeps_the_other_loads_and_the_attachments_legal(find, start):
    loads = [{"name": "Fire", "ammo": ["dragon"]}]
    path = start(choices={"calibre": "12ga", "mods": ["shotgun"], "loads": loads, "attachments": [{"kind": "scope"}]})
    choices = best_choices(find, "--maximize range_increment --keep calibre --vary ammo", path)
    assert {"shotgun", "accessory-rail"} <= set(choices["mods"])
    assert choices["ammo"] == ["shotgun-slug"]
    status, _, complaint = find("--maximize range_increment --without shotgun", path)
    assert status == 1 and "Remove the Fire load" in complaint


def test_down_counts_the_attacks_set(find):
    # At best a hit is sure, and 1d6+10 is over Toughness 15 once in six: 1 - (5/6)³ = 91/216 in three attacks.
    words = "--minimize cost --keep calibre --without shotgun --set mode=single --set toughness=15 --set skill=3"
    assert find(f"{words} --require 'down@5>=91/216' --set attacks=3")[0] == 0
    assert find(f"{words} --require 'down@5>=91/216' --set attacks=2")[0] == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--vary feed", 'unknown choice "feed"'),
        ("--with magnum", "--with magnum needs --vary ammo"),
        ("--vary ammo --set load=Quiet", "searches the usual load"),
    ],
)
def test_what_cannot_be_varied_is_named(find, start, words, cause):
    path = start(choices={**CARBINE, "loads": [{"name": "Quiet", "ammo": ["subsonic"]}]})
    status, _, complaint = find(f"--minimize cost {words}", path)
    assert status == 2 and cause in complaint
