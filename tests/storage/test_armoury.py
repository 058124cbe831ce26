import errno
import json
import os
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.work import finish
from designer.storage.armoury import Armoury
from designer.storage.backup import read_backup, restored_documents, write_backup
from designer.storage.design_file import encode_design, load_design
from designer.storage.documents import WeaponDocument


@pytest.fixture
def gun(games):
    return lambda name, **choices: Design("semiautomagic", name, games["semiautomagic"].form.read(choices))


@pytest.fixture
def armoury(tmp_path, games):
    return Armoury(tmp_path / "Оружейная ü", games)


def add(armoury, design):
    armoury.put(entry := WeaponDocument(), design)
    assert finish(armoury.save()) == []
    return entry


def scan(armoury):
    return finish(armoury.scan())


def on_disk(armoury, games):
    return {path.name: load_design(path, games) for path in armoury.folder.glob("*.weapon")}


def test_awkward_names_each_get_a_file_that_any_platform_allows(armoury, gun, games):
    names = ["CON", "con.txt", "a/b", "..", ".45", "Gun", "gun", "GUN", "nul ", "a\x00:*?", "é" * 200, "\ud83d"]
    for name in names:
        add(armoury, gun(name.strip()))
    files = on_disk(armoury, games)
    assert sorted(design.name for design in files.values()) == sorted(name.strip() for name in names)
    assert len({file.casefold() for file in files}) == len(names)
    assert {"_CON.weapon", "_con.txt.weapon", "a_b.weapon", "_.45.weapon", "gun 2.weapon"} <= files.keys()


def test_a_rename_renames_the_file_and_spares_its_namesake(armoury, gun, games):
    add(armoury, gun("Rifle", capacity=5))
    entry = add(armoury, gun("Pistol"))
    armoury.put(entry, gun("Rifle"))
    finish(armoury.save())
    assert on_disk(armoury, games) == {"Rifle.weapon": gun("Rifle", capacity=5), "Rifle 2.weapon": gun("Rifle")}


def test_a_deleted_weapon_is_moved_aside_and_not_listed_again(armoury, gun, games):
    entry = add(armoury, gun("Rifle"))
    armoury.put(entry, None)
    finish(armoury.save())
    scan(armoury)
    assert not armoury.entries
    assert load_design(armoury.folder / ".deleted/Rifle.weapon", games) == gun("Rifle")


def test_a_bad_file_is_flagged_and_untouched_and_the_rest_load(armoury, gun):
    armoury.folder.mkdir()
    (armoury.folder / "Empty.weapon").write_bytes(b"")
    (armoury.folder / "GOOD.WEAPON").write_bytes(encode_design(gun("Good")))
    scan(armoury)
    add(armoury, gun("Empty"))
    assert {entry.name: entry.fault for entry in armoury.entries} == {
        "Empty.weapon": "Empty.weapon: is empty",
        "Good": "",
        "Empty": "",
    }
    assert (armoury.folder / "Empty.weapon").read_bytes() == b""


def test_outside_changes_are_taken_in(armoury, gun):
    changed, removed = add(armoury, gun("Changed")), add(armoury, gun("Removed"))
    (armoury.folder / "Changed.weapon").write_bytes(encode_design(gun("Changed", capacity=7)))
    (armoury.folder / "Removed.weapon").unlink()
    assert scan(armoury).entries == {changed: gun("Changed"), removed: gun("Removed")}
    assert [entry.design for entry in armoury.entries] == [gun("Changed", capacity=7)]
    assert scan(armoury).entries == {}


@pytest.mark.parametrize("theirs", [b"", b'{"format": 9}', b'{"format": 1, "system": "exalted", "name": "Theirs"}'])
def test_an_outside_change_is_never_overwritten(armoury, gun, games, theirs):
    entry = add(armoury, gun("Rifle"))
    (armoury.folder / "Rifle.weapon").write_bytes(theirs)
    armoury.put(entry, gun("Rifle", capacity=9))
    finish(armoury.save())
    assert (armoury.folder / "Rifle.weapon").read_bytes() == theirs
    assert armoury.conflicts == [("Rifle.weapon", "Rifle (conflicted copy).weapon")]
    assert load_design(armoury.folder / entry.file, games) == gun("Rifle", capacity=9)
    scan(armoury)
    assert len(armoury.entries) == 2


def test_house_rules_changed_outside_are_never_overwritten(armoury):
    armoury.folder.mkdir()
    (armoury.folder / "house-rules.toml").write_bytes(b"# theirs")
    armoury.put_document(armoury.house_rules, b"# ours")
    finish(armoury.save())
    assert {path.name: path.read_bytes() for path in armoury.folder.iterdir()} == {
        "house-rules.toml": b"# theirs",
        "house-rules (conflicted copy).toml": b"# ours",
    }


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_failed_write_leaves_the_old_file_and_is_tried_again(armoury, gun, games, monkeypatch, number):
    def half_then_fail(path, data):
        with path.open("wb") as file:
            file.write(data[:20])
        raise OSError(number, "refused")

    entry = add(armoury, gun("Rifle"))
    armoury.put(entry, gun("Rifle", capacity=9))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", half_then_fail)
        assert [failure.errno for failure in finish(armoury.save())] == [number]
    assert [path.name for path in armoury.folder.iterdir()] == ["Rifle.weapon"]
    assert on_disk(armoury, games) == {"Rifle.weapon": gun("Rifle")}
    scan(armoury)
    assert finish(armoury.save()) == []
    assert on_disk(armoury, games) == {"Rifle.weapon": gun("Rifle", capacity=9)}


def test_a_folder_that_vanishes_is_written_back(armoury, gun, games):
    add(armoury, gun("Rifle"))
    shutil.rmtree(armoury.folder)
    scan(armoury)
    finish(armoury.save())
    assert on_disk(armoury, games) == {"Rifle.weapon": gun("Rifle")}


def test_an_unplugged_drive_is_waited_for(tmp_path, gun, games):
    armoury = Armoury(tmp_path / "drive/armoury", games)
    add(armoury, gun("Kept"))
    entry = add(armoury, gun("Edited"))
    (tmp_path / "drive").rename(tmp_path / "away")
    armoury.put(entry, gun("Edited", capacity=4))
    scan(armoury)
    assert finish(armoury.save()) and not (tmp_path / "drive").exists()
    (tmp_path / "away").rename(tmp_path / "drive")
    assert finish(armoury.save()) == []
    assert on_disk(armoury, games) == {"Kept.weapon": gun("Kept"), "Edited.weapon": gun("Edited", capacity=4)}


def test_an_edit_in_the_middle_of_a_scan_does_not_overwrite_what_the_scan_saw(armoury, gun, games):
    entry = add(armoury, gun("Rifle"))
    (armoury.folder / "Rifle.weapon").write_bytes(encode_design(gun("Rifle", linked=2)))
    next(steps := armoury.scan())
    armoury.put(entry, entry.design.choosing({"capacity": 9}))
    finish(armoury.save())
    finish(steps)
    expected = {"Rifle.weapon": gun("Rifle", linked=2), "Rifle (conflicted copy).weapon": gun("Rifle", capacity=9)}
    assert (on_disk(armoury, games), entry.design) == (expected, gun("Rifle", capacity=9))


def test_a_rename_in_another_window_is_the_same_weapon(armoury, gun, games):
    entry = add(armoury, gun("Rifle"))
    scan(other := Armoury(armoury.folder, games))
    other.put(next(iter(other.entries)), gun("Musket"))
    finish(other.save())
    scan(armoury)
    assert (list(armoury.entries), entry.name, entry.file) == ([entry], "Musket", "Musket.weapon")


def test_work_done_while_another_folder_stood_in_is_kept_when_the_real_one_returns(armoury, gun, games, tmp_path):
    add(armoury, gun("Kept"))
    entry = add(armoury, gun("Edited"))
    armoury.folder.rename(tmp_path / "unmounted")
    armoury.folder.mkdir()
    scan(armoury)
    armoury.put(entry, gun("Edited", capacity=4))
    add(armoury, gun("New"))
    armoury.folder.rename(tmp_path / "mount point")
    (tmp_path / "unmounted").rename(armoury.folder)
    scan(armoury)
    finish(armoury.save())
    assert sorted((each.name, each.choices["capacity"]) for each in on_disk(armoury, games).values()) == [
        ("Edited", 1),
        ("Edited", 4),
        ("Kept", 1),
        ("New", 1),
    ]


def test_the_latest_edit_is_saved_before_a_backlog(armoury, gun):
    for number in range(5):
        armoury.put(WeaponDocument(), gun(f"Backlog {number}"))
    next(steps := armoury.save())
    armoury.put(WeaponDocument(), gun("Urgent"))
    next(steps)
    assert (armoury.folder / "Urgent.weapon").exists() and len(armoury.unsaved) == 4


def test_a_backup_has_a_file_that_became_too_new_to_read(armoury, gun, tmp_path):
    add(armoury, gun("Rifle"))
    (armoury.folder / "Rifle.weapon").write_bytes(b'{"format": 3}')
    os.utime(armoury.folder / "Rifle.weapon", (0, 0))
    scan(armoury)
    finish(write_backup(armoury, tmp_path / "all.zip"))
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        assert [archive.read(name) for name in archive.namelist()] == [encode_design(gun("Rifle")), b'{"format": 3}']


def test_a_damaged_backup_is_refused_or_gives_only_whole_weapons(armoury, gun, games, tmp_path):
    add(armoury, gun("Rifle é"))
    finish(write_backup(armoury, path := tmp_path / "all.zip"))
    whole = path.read_bytes()
    for place in range(len(whole)):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :])
        with suppress(InvalidInput):
            assert finish(read_backup(path, games)).designs in ([], [gun("Rifle é")])


def test_a_backup_holds_unsaved_work_and_restores_beside_what_is_there(armoury, gun, games, tmp_path):
    def people(name):
        person = {"system": "semiautomagic", "role": "Shooter", "name": name, "values": {"strength": 2}}
        return json.dumps({"format": 1, "people": [person]}).encode()

    add(armoury, gun("Rifle"))
    armoury.put(WeaponDocument(), gun("rifle", capacity=3))
    armoury.put_document(armoury.house_rules, b"# old rules")
    armoury.put_document(armoury.people, people("Medic"))
    assert finish(write_backup(armoury, tmp_path / "all.zip")) == 2
    armoury.put_document(armoury.house_rules, b"# new rules")
    armoury.put_document(armoury.people, people("Scout"))

    backup = finish(read_backup(tmp_path / "all.zip", games))
    documents, (remark,) = restored_documents(backup, armoury, games)
    assert backup.designs == [gun("Rifle"), gun("rifle", capacity=3)]
    assert documents.keys() == {armoury.people}
    assert [person["name"] for person in json.loads(documents[armoury.people])["people"]] == ["Scout", "Medic"]
    assert "house-rules (from backup).toml" in remark
    assert (armoury.folder / "house-rules (from backup).toml").read_bytes() == b"# old rules"
