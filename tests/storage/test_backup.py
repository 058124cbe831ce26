import os
import zipfile
from contextlib import suppress

import pytest
from armoury_driver import GAMES, DrivenArmoury, gun, rules
from product import InvalidInput, Loadout, WeaponDocument, WeaponLine, encode_design, finish

from designer.storage.backup import read_backup, write_backup
from designer.storage.documents import LoadoutDocument
from designer.storage.people import Person
from designer.storage.receiving import Version, restore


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


def add_kit(armoury, weapon):
    kit = LoadoutDocument()
    armoury.change({kit: Loadout("semiautomagic", "Kit", (WeaponLine(weapon.value.id),))})
    armoury.save()
    return kit


def carried(armoury):
    """By loadout, the name and capacity of its weapon, or None if that is missing."""
    found = {kit.name: next(iter(armoury.packed(kit.value).designs), None) for kit in armoury.of_kind(LoadoutDocument)}
    return {name: design and (design.name, design.choices["capacity"]) for name, design in found.items()}


def test_a_restored_loadout_names_the_weapon_as_it_was_backed_up(armoury, path):
    rifle = armoury.add(gun("Rifle", capacity=5))
    kit = add_kit(armoury, rifle)
    finish(write_backup(armoury, path))
    armoury.change({rifle: gun("Rifle", capacity=9), kit: kit.value._replace(people=4)})
    for _ in range(2):
        restore_from(path, armoury)
        assert carried(armoury) == {"Kit": ("Rifle", 9), "Kit (from backup)": ("Rifle (from backup)", 5)}
        assert names(armoury) == ["Rifle", "Rifle (from backup)"]


def test_a_loadout_that_is_still_here_is_not_doubled_by_a_change_to_its_weapon(armoury, path):
    rifle = armoury.add(gun("Rifle", capacity=5))
    add_kit(armoury, rifle)
    finish(write_backup(armoury, path))
    armoury.change({rifle: gun("Rifle", capacity=9)})
    restore_from(path, armoury)
    assert carried(armoury) == {"Kit": ("Rifle", 9)}


def test_a_weapon_that_a_loadout_misses_comes_back_though_another_is_just_like_it(armoury, path):
    rifle = armoury.add(gun("Rifle", capacity=5))
    add_kit(armoury, rifle)
    finish(write_backup(armoury, path))
    armoury.change({rifle: None, WeaponDocument(): gun("Rifle", capacity=5)})
    for _ in range(2):
        restore_from(path, armoury)
        assert (carried(armoury), len(armoury.weapons)) == ({"Kit": ("Rifle (from backup)", 5)}, 2)


def test_of_two_files_with_one_id_a_restored_loadout_names_the_original(armoury, path, tmp_path):
    rifle = armoury.add(gun("Rifle", capacity=5))
    add_kit(armoury, rifle)
    copy = armoury.folder / "Rifle - Copy.weapon"
    copy.write_bytes(encode_design(gun("Rifle", capacity=9).with_id(rifle.value.id)))
    os.utime(copy, (1e9, 1e9))
    reopened, other = DrivenArmoury(armoury.folder), DrivenArmoury(tmp_path / "other")
    reopened.scan()
    finish(write_backup(reopened, path))
    for each in (other, other, reopened):
        restore_from(path, each)
        assert (carried(each), len(each.weapons)) == ({"Kit": ("Rifle", 5)}, 2)


def test_a_version_that_differs_only_in_its_picture_is_restored(armoury, path):
    rifle = armoury.add(gun("Rifle")._replace(picture=b"\x89PNG\r\n\x1a\n"))
    finish(write_backup(armoury, path))
    armoury.change({rifle: gun("Rifle")})
    restore_from(path, armoury)
    assert [bool(weapon.value.picture) for weapon in armoury.weapons] == [False, True]


def test_what_another_program_writes_while_restoring_is_kept(armoury):
    armoury.add(gun("Rifle"))
    work = restore(armoury, [Version(armoury.people, (shooter("Medic"),))], " (put back)")
    next(work)
    (armoury.folder / "people.json").write_bytes(armoury.people.encode((shooter("Scout"),)))
    armoury.scan()
    armoury.change(finish(work).values)
    assert sorted(person.name for person in armoury.people.value) == ["Medic", "Scout"]
