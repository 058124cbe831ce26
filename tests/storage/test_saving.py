import errno
import os
import shutil
import time
from pathlib import Path

import pytest
from armoury_driver import DrivenArmoury, gun, rules
from product import WeaponDocument, encode_design, finish, load_design

from designer.storage import disk, syncing
from designer.storage.files import write_whole


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_awkward_names_each_get_a_file_that_any_platform_allows(armoury):
    names = ["CON", "con.txt", "a/b", "..", ".45", "Gun", "gun", "GUN", "nul ", "a\x00:*?", "é" * 200, "\ud83d"]
    names += ["CONIN$", "conout$.x", "COM¹", "lpt³"]
    for name in names:
        armoury.add(gun(name.strip()))
    files = armoury.on_disk()
    assert sorted(design.name for design in files.values()) == sorted(name.strip() for name in names)
    assert len({file.casefold() for file in files}) == len(names)
    assert {"_CON.weapon", "_con.txt.weapon", "a_b.weapon", "_.45.weapon", "gun 2.weapon"} <= files.keys()
    assert {"_CONIN$.weapon", "_conout$.x.weapon", "_COM¹.weapon", "_lpt³.weapon"} <= files.keys()


def test_a_rename_keeps_the_id_renames_the_file_and_spares_its_namesake(armoury, games):
    armoury.add(gun("Rifle", capacity=5))
    weapon = armoury.add(gun("Pistol"))
    first_id = weapon.design.id
    armoury.change({weapon: gun("Rifle")})
    armoury.save()
    assert armoury.on_disk() == {"Rifle.weapon": gun("Rifle", capacity=5), "Rifle 2.weapon": gun("Rifle")}
    assert load_design(armoury.folder / "Rifle 2.weapon", games).id == first_id != ""


def test_a_duplicate_gets_an_id_of_its_own(armoury):
    original = armoury.add(gun("Rifle").with_id("rifle"))
    armoury.change({WeaponDocument(): original.design, WeaponDocument(): original.design})
    assert len({weapon.design.id for weapon in armoury.weapons}) == 3
    assert armoury.find("rifle") is original


def test_a_deleted_weapon_is_moved_aside_and_not_listed_again(armoury, games):
    weapon = armoury.add(gun("Rifle"))
    design = weapon.design
    armoury.put(weapon, None)
    armoury.save()
    armoury.scan()
    assert (list(armoury.weapons), armoury.lost, armoury.find(design.id)) == ([], [], None)
    assert load_design(armoury.folder / ".deleted/Rifle.weapon", games) == design


def test_deleting_spares_a_version_that_was_never_seen(armoury):
    weapon = armoury.add(gun("Rifle"))
    (armoury.folder / "Rifle.weapon").write_bytes(encode_design(gun("Rifle", capacity=7)))
    armoury.put(weapon, None)
    armoury.save()
    assert armoury.on_disk() == {"Rifle.weapon": gun("Rifle", capacity=7)}


@pytest.mark.parametrize("theirs", [b"", b'{"format": 9}', b'{"format": 1, "system": "exalted", "name": "Theirs"}'])
@pytest.mark.parametrize("during_the_flush", [False, True])
def test_an_outside_change_is_never_overwritten(armoury, games, monkeypatch, theirs, during_the_flush):
    weapon = armoury.add(gun("Rifle"))
    path = armoury.folder / "Rifle.weapon"
    if during_the_flush:
        monkeypatch.setattr(os, "fsync", lambda _: path.write_bytes(theirs))
    else:
        path.write_bytes(theirs)
    armoury.change({weapon: gun("Rifle", capacity=9)})
    assert armoury.save().conflicts == [("Rifle.weapon", "Rifle (conflicted copy).weapon")]
    assert path.read_bytes() == theirs
    assert load_design(armoury.folder / weapon.file, games).choices["capacity"] == 9
    armoury.scan()
    assert len(armoury.weapons) == 2


def test_a_namesake_that_arrives_during_the_flush_is_never_overwritten(armoury, monkeypatch):
    armoury.add(gun("First"))
    theirs = encode_design(gun("Rifle", capacity=7))
    monkeypatch.setattr(os, "fsync", lambda _: (armoury.folder / "Rifle.weapon").write_bytes(theirs))
    assert armoury.add(gun("Rifle")).file == "Rifle 2.weapon"
    assert (armoury.folder / "Rifle.weapon").read_bytes() == theirs


@pytest.mark.parametrize("elsewhere", [False, True])
def test_house_rules_written_during_the_flush_are_never_overwritten(tmp_path, monkeypatch, elsewhere):
    path = tmp_path / ("house-rules.toml" if elsewhere else "armoury/house-rules.toml")
    armoury = DrivenArmoury(tmp_path / "armoury", path if elsewhere else None)
    monkeypatch.setattr(os, "fsync", lambda _: path.write_bytes(b"# theirs"))
    armoury.put(armoury.house_rules, rules("# ours"))
    armoury.save()
    armoury.scan()
    assert (path.read_bytes(), armoury.house_rules.value.data) == (b"# theirs", b"# theirs")
    assert (armoury.folder / "house-rules (conflicted copy).toml").read_bytes() == b"# ours"
    assert list(tmp_path.rglob("*.partial")) == []


@pytest.mark.parametrize("write", [lambda armoury: armoury.add(gun("New")), lambda armoury: export(armoury)])
def test_contents_are_flushed_before_they_take_their_name(armoury, monkeypatch, write):
    armoury.folder.mkdir()
    flushed = []

    def note(descriptor):
        flushed.append((os.fstat(descriptor).st_size, (armoury.folder / "New.weapon").exists()))

    monkeypatch.setattr(os, "fsync", note)
    write(armoury)
    assert flushed == [((armoury.folder / "New.weapon").stat().st_size, False)]


def export(armoury):
    write_whole(armoury.folder / "New.weapon", b"exported")


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_failed_write_leaves_the_old_file_and_is_tried_again(armoury, monkeypatch, number):
    def half_then_fail(path, data):
        with path.open("wb") as file:
            file.write(data[:20])
        raise OSError(number, "refused")

    weapon = armoury.add(gun("Rifle"))
    before = contents(armoury.folder)
    armoury.change({weapon: gun("Rifle", capacity=9)})
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", half_then_fail)
        assert [(name, failure.errno) for name, failure in armoury.save().failures] == [("Rifle.weapon", number)]
    assert contents(armoury.folder) == before
    armoury.scan()
    assert armoury.save().failures == []
    assert armoury.on_disk() == {"Rifle.weapon": gun("Rifle", capacity=9)}


def test_an_edit_made_while_its_document_is_being_written_is_saved_too(armoury, monkeypatch):
    weapon = armoury.add(gun("Rifle"))
    armoury.change({weapon: gun("Rifle", capacity=2)})
    edits = [gun("Musket", capacity=3)]
    monkeypatch.setattr(os, "fsync", lambda _: edits and armoury.change({weapon: edits.pop()}))
    assert armoury.save() == ([], [])
    assert armoury.on_disk() == {"Musket.weapon": gun("Musket", capacity=3)}


def test_the_latest_edit_is_saved_before_a_backlog(armoury, monkeypatch):
    monkeypatch.setattr(syncing, "_BATCH_SECONDS", -1)
    armoury.change({WeaponDocument(): gun(f"Backlog {number}") for number in range(5)})
    written = []

    def note(_):
        written.append(sorted(armoury.on_disk()))
        if len(written) == 1:
            armoury.change({WeaponDocument(): gun("Urgent")})

    monkeypatch.setattr(os, "fsync", note)
    finish(syncing.save(armoury))
    assert written[2] == ["Backlog 4.weapon", "Urgent.weapon"]


def test_a_folder_that_vanishes_is_written_back(armoury):
    armoury.put(armoury.house_rules, rules("# ours"))
    armoury.add(gun("Rifle"))
    before = contents(armoury.folder)
    shutil.rmtree(armoury.folder)
    armoury.scan()
    armoury.save()
    assert contents(armoury.folder) == before


def test_an_unplugged_drive_is_waited_for(tmp_path):
    armoury = DrivenArmoury(tmp_path / "drive/armoury")
    armoury.add(gun("Kept"))
    weapon = armoury.add(gun("Edited"))
    (tmp_path / "drive").rename(tmp_path / "away")
    armoury.change({weapon: gun("Edited", capacity=4)})
    armoury.scan()
    assert armoury.save().failures and not (tmp_path / "drive").exists()
    (tmp_path / "away").rename(tmp_path / "drive")
    assert armoury.save().failures == []
    assert armoury.on_disk() == {"Kept.weapon": gun("Kept"), "Edited.weapon": gun("Edited", capacity=4)}


def test_work_done_while_another_folder_stood_in_is_kept_when_the_real_one_returns(armoury, tmp_path):
    armoury.add(gun("Kept"))
    weapon = armoury.add(gun("Edited"))
    armoury.folder.rename(tmp_path / "unmounted")
    armoury.folder.mkdir()
    armoury.scan()
    armoury.change({weapon: gun("Edited", capacity=4)})
    armoury.add(gun("New"))
    armoury.folder.rename(tmp_path / "mount point")
    (tmp_path / "unmounted").rename(armoury.folder)
    armoury.scan()
    armoury.save()
    found = sorted((each.name, each.choices["capacity"]) for each in armoury.on_disk().values())
    assert found == [("Edited", 1), ("Edited", 4), ("Kept", 1), ("New", 1)]


def test_a_read_only_design_is_named_as_such_and_leaves_no_scratch_file(armoury):
    weapon = armoury.add(gun("Rifle"))
    before = contents(armoury.folder)
    (armoury.folder / "Rifle.weapon").chmod(0o444)
    armoury.change({weapon: gun("Rifle", capacity=9)})
    for _ in range(2):
        assert [(name, failure.strerror) for name, failure in armoury.save().failures] == [
            ("Rifle.weapon", "it is read-only")
        ]
    assert contents(armoury.folder) == before
    (armoury.folder / "Rifle.weapon").chmod(0o644)
    assert armoury.save().failures == []


def test_a_file_that_cannot_be_read_for_a_moment_is_neither_a_conflict_nor_a_fault(armoury, monkeypatch):
    def refuse(path):
        raise PermissionError(errno.EACCES, "Permission denied")

    weapon = armoury.add(gun("Rifle"))
    with monkeypatch.context() as patch:
        patch.setattr(disk, "read_limited", refuse)
        patch.setattr(time, "sleep", lambda _: None)
        assert [armoury.scan() for _ in range(4)] == [[], [], [], [weapon]]
        armoury.change({weapon: gun("Rifle", capacity=9)})
        assert [failure.strerror for _, failure in armoury.save().failures] == ["it is open in another program"]
    assert (armoury.save(), armoury.on_disk()) == (([], []), {"Rifle.weapon": gun("Rifle", capacity=9)})


def test_what_is_written_while_a_file_is_in_use_is_never_overwritten(armoury, monkeypatch):
    def in_use_by_a_writer(scratch, target):
        target.write_bytes(b"theirs")
        raise PermissionError(errno.EACCES, "Access is denied")

    armoury.change({armoury.add(gun("Rifle")): gun("Rifle", capacity=9)})
    monkeypatch.setattr(Path, "replace", in_use_by_a_writer)
    assert armoury.save() == ([], [("Rifle.weapon", "Rifle (conflicted copy).weapon")])
