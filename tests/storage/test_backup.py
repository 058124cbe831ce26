import zipfile
from contextlib import suppress

import pytest
from armoury_driver import GAMES, DrivenArmoury, gun, rules

from designer.core.errors import InvalidInput
from designer.core.work import finish
from designer.storage.backup import read_backup, write_backup
from designer.storage.design_file import encode_design
from designer.storage.documents import WeaponDocument
from designer.storage.people import Person
from designer.storage.restoring import restore


@pytest.fixture
def path(tmp_path):
    return tmp_path / "all.zip"


def shooter(name, strength=2):
    return Person("semiautomagic", "Shooter", name, {"strength": strength})


def restore_from(path, armoury):
    backup = finish(read_backup(path, armoury, GAMES))
    restoration = finish(restore(armoury, backup.versions, " (from backup)", backup.spares))
    armoury.change(restoration.values)
    armoury.save()
    return backup.faults + restoration.remarks


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def names(armoury):
    return sorted(weapon.name for weapon in armoury.weapons)


def test_a_backup_holds_unsaved_work_and_restores_whole_into_a_new_armoury(armoury, path, tmp_path):
    armoury.add(gun("Rifle"))
    armoury.change({WeaponDocument(): gun("rifle", capacity=3)})
    armoury.change({armoury.house_rules: rules("# ours"), armoury.people: (shooter("Medic"),)})
    assert finish(write_backup(armoury, path)) == 2
    new = DrivenArmoury(tmp_path / "new")
    assert restore_from(path, new) == []
    assert [document.value for document in new] == [document.value for document in armoury]


def test_restoring_keeps_both_versions_of_everything_and_twice_adds_nothing(armoury, path):
    armoury.change({armoury.house_rules: rules("# old"), armoury.people: (shooter("Medic"), shooter("Scout"))})
    edited = armoury.add(gun("Edited"))
    armoury.add(gun("Same"))
    finish(write_backup(armoury, path))
    people = (shooter("Medic", 5), shooter("Scout"))
    armoury.change({edited: gun("Edited", capacity=2), armoury.house_rules: rules("# new"), armoury.people: people})
    for _ in range(2):
        (remark,) = restore_from(path, armoury)
        assert names(armoury) == ["Edited", "Edited (from backup)", "Same"]
        assert armoury.people.value == (*people, shooter("Medic (from backup)"))
        assert "house-rules (from backup).toml" in remark
        assert {each.name: each.read_bytes() for each in armoury.folder.glob("*.toml")} == {
            "house-rules.toml": b"# new",
            "house-rules (from backup).toml": b"# old",
        }
    assert armoury.find(edited.design.id) is edited


def test_a_backup_has_subfolders_and_spare_rules_but_not_what_was_deleted(armoury, path, tmp_path):
    armoury.put(armoury.add(gun("Deleted")), None)
    armoury.save()
    (armoury.folder / "campaign").mkdir()
    files = {
        "campaign/Inner.weapon": encode_design(gun("Inner")),
        "campaign/house-rules.toml": b"# inner",
        "house-rules (conflicted copy).toml": b"# conflicted",
    }
    for file, data in files.items():
        (armoury.folder / file).write_bytes(data)
    assert (finish(write_backup(armoury, path)), members(path)) == (1, files)
    restore_from(path, armoury)
    assert names(armoury) == []
    new = DrivenArmoury(tmp_path / "new")
    restore_from(path, new)
    assert (names(new), new.house_rules.is_empty) == (["Inner"], True)
    assert {each.read_bytes() for each in new.folder.glob("*.toml")} == {b"# inner", b"# conflicted"}


def test_a_backup_has_both_the_last_good_version_and_the_file_that_cannot_be_read(armoury, path, tmp_path):
    armoury.put(armoury.house_rules, rules("# good"))
    design = armoury.add(gun("Rifle")).design
    (armoury.folder / "Rifle.weapon").write_bytes(b'{"format": 99}')
    (armoury.folder / "house-rules.toml").write_bytes(b"[broken")
    armoury.scan()
    finish(write_backup(armoury, path))
    assert set(members(path).values()) == {b"# good", b"[broken", encode_design(design), b'{"format": 99}'}
    new = DrivenArmoury(tmp_path / "new")
    assert "newer version" in restore_from(path, new)[0]
    assert {each.read_bytes() for each in new.folder.glob("*.toml")} == {b"# good", b"[broken"}


def test_a_damaged_backup_is_refused_or_gives_only_whole_weapons(armoury, path):
    design = armoury.add(gun("Rifle é")).design
    finish(write_backup(armoury, path))
    whole = path.read_bytes()
    for place in range(len(whole)):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :])
        with suppress(InvalidInput):
            assert [value for _, value in finish(read_backup(path, armoury, GAMES)).versions] in ([], [design])
