import pytest
from product import load_design

from designer.cli import main
from designer.storage.loadout_file import load_loadout


def stock(folder, *words):
    try:
        return main(["stock", *words, "-o", str(folder)])
    except SystemExit as usage:
        return usage.code


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_it_makes_the_folder_and_writes_the_guns_and_their_loadout(tmp_path, games):
    folder = tmp_path / "town" / "shop"
    assert stock(folder, "--count", "7", "--require", "cost<=500") == 0
    guns = [load_design(file, games) for file in folder.glob("*.weapon")]
    lines = load_loadout(folder / "Shop.loadout", games).weapons
    assert len(guns) == len(lines) == 7
    assert {(line.id, line.name, line.stocked) for line in lines} == {(gun.id, gun.name, True) for gun in guns}
    assert all(games[gun.system].sheet(gun.choices).stats["cost"].value <= 500 for gun in guns)


def test_the_seed_that_it_prints_writes_the_same_files_again(tmp_path, capsys):
    stock(tmp_path / "a")
    stock(tmp_path / "b", "--seed", capsys.readouterr().out.split()[-1])
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert len(contents(tmp_path / "a")) == 21


def test_a_second_run_replaces_nothing_and_shares_no_id(tmp_path, games):
    stock(tmp_path, "--seed", "3", "--count", "4")
    before = contents(tmp_path)
    assert stock(tmp_path, "--seed", "3", "--count", "4") == 0
    assert before.items() < contents(tmp_path).items()
    assert len({load_design(file, games).id for file in tmp_path.glob("*.weapon")}) == 8
    assert len({load_loadout(file, games).id for file in tmp_path.glob("*.loadout")}) == 2


def test_the_folders_house_rules_are_in_force(tmp_path, capsys):
    (tmp_path / "house-rules.toml").write_text("[semiautomagic.mods.semi]\ncost_flat = 5000\n")
    assert stock(tmp_path / "shop", "--require", "cost<=1000") == 0
    assert not any(b'"semi"' in data for data in contents(tmp_path / "shop").values())


def test_too_few_guns_are_refused_and_nothing_is_written(tmp_path, capsys):
    assert stock(tmp_path / "shop", "--require", "cost<=1") == 1
    assert capsys.readouterr().err == (
        "The limits allow no guns of the 20 wanted. Cost at most $1 rules out the most. Nothing was written.\n"
    )
    assert not (tmp_path / "shop").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [(("--count", "0"), "from 1 to 1,000"), (("--count", "1001"), "from 1 to"), (("--require", "cots<=1"), '"cost"')],
)
def test_bad_usage_is_named(tmp_path, capsys, words, cause):
    assert stock(tmp_path, *words) == 2
    assert cause in capsys.readouterr().err


def test_a_file_in_the_folders_place_is_left_alone(tmp_path, capsys):
    (tmp_path / "shop").write_text("mine")
    assert stock(tmp_path / "shop") == 1
    assert "shop" in capsys.readouterr().err
    assert (tmp_path / "shop").read_text() == "mine"


def test_the_loadout_is_a_shop(tmp_path, games):
    stock(tmp_path, "--count", "2")
    assert load_loadout(tmp_path / "Shop.loadout", games).purpose == "shop"
