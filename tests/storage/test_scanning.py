import os
import shutil

import pytest
from armoury_driver import DrivenArmoury, gun, rules
from product import encode_design, finish


def write(armoury, file, design):
    armoury.folder.mkdir(exist_ok=True)
    (armoury.folder / file).write_bytes(encode_design(design))
    return armoury.folder / file


def test_a_bad_file_is_flagged_and_untouched_and_the_rest_load(armoury):
    write(armoury, "GOOD.WEAPON", gun("Good"))
    (armoury.folder / "Empty.weapon").write_bytes(b"")
    armoury.scan()
    armoury.add(gun("Empty"))
    faults = {weapon.name: weapon.fault for weapon in armoury.weapons}
    assert faults == {"Empty.weapon": "Empty.weapon: is empty", "Good": "", "Empty": ""}
    assert ((armoury.folder / "Empty.weapon").read_bytes(), armoury.lost) == (b"", [])


def test_outside_changes_are_taken_in_once(armoury):
    changed, removed = armoury.add(gun("Changed")), armoury.add(gun("Removed"))
    write(armoury, "Changed.weapon", gun("Changed", capacity=7))
    (armoury.folder / "Removed.weapon").unlink()
    assert armoury.scan() == [changed, removed]
    assert [weapon.design for weapon in armoury.weapons] == [gun("Changed", capacity=7)]
    assert armoury.scan() == []


@pytest.mark.parametrize(("capacity", "nanoseconds"), [(1000, 0), (2, 4_000_000_000)], ids=["size", "time"])
def test_a_change_is_seen_by_its_size_alone_or_its_time_alone(armoury, capacity, nanoseconds):
    path = write(armoury, "Rifle.weapon", gun("Rifle", capacity=1))
    armoury.scan()
    modified = path.stat().st_mtime_ns + nanoseconds
    write(armoury, "Rifle.weapon", gun("Rifle", capacity=capacity))
    os.utime(path, ns=(modified, modified))
    assert [weapon.design.choices["capacity"] for weapon in armoury.scan()] == [capacity]


def test_an_edit_in_the_middle_of_a_scan_is_not_replaced_and_replaces_nothing(armoury):
    weapon = armoury.add(gun("Rifle"))
    write(armoury, "Rifle.weapon", gun("Rifle", linked=2))
    steps = armoury.scanner.scan()
    for step in steps:
        if not callable(step):
            break
        step()
    armoury.change({weapon: gun("Rifle", capacity=9)})
    finish(steps)
    armoury.save()
    expected = {"Rifle.weapon": gun("Rifle", linked=2), "Rifle (conflicted copy).weapon": gun("Rifle", capacity=9)}
    assert armoury.on_disk() == expected


def test_a_long_scan_gives_way_to_edits_and_still_gets_to_the_end(armoury):
    for number in range(600):
        write(armoury, f"{number}.weapon", gun(str(number)))
    attempts = 0
    while len(armoury.weapons) < 600:
        attempts += 1
        for step in armoury.scanner.scan():
            armoury.put(armoury.house_rules, rules(f"# {attempts}"))
            if callable(step):
                step()
        armoury.save()
    assert attempts == 3


@pytest.mark.parametrize("id", ["rifle", ""])
def test_a_rename_in_another_window_is_the_same_weapon_whatever_else_changed(armoury, id):
    write(armoury, "Rifle.weapon", gun("Rifle").with_id(id))
    (weapon,) = armoury.scan()
    other = DrivenArmoury(armoury.folder)
    other.change({other.scan()[0]: gun("Musket", capacity=4)})
    other.save()
    armoury.scan()
    assert (list(armoury.weapons), weapon.name, weapon.file, armoury.lost) == ([weapon], "Musket", "Musket.weapon", [])


def test_a_file_with_no_id_that_is_renamed_by_hand_is_the_same_weapon(armoury):
    path = write(armoury, "Rifle.weapon", gun("Rifle"))
    (weapon,) = armoury.scan()
    path.rename(armoury.folder / "Old rifle.weapon")
    armoury.scan()
    assert (list(armoury.weapons), weapon.file, armoury.lost) == ([weapon], "Old rifle.weapon", [])


def test_two_weapons_with_the_same_build_are_not_taken_for_each_other(armoury):
    gone = armoury.add(gun("Rifle"))
    (armoury.folder / "Rifle.weapon").unlink()
    write(armoury, "Musket.weapon", gun("Musket").with_id("musket"))
    armoury.scan()
    assert [(version.document, version.value.name) for version in armoury.lost] == [(gone, "Rifle")]


@pytest.mark.parametrize("copy", ["A copy of Rifle.weapon", "Rifle - Copy.weapon", "R.weapon"])
def test_two_files_with_one_id_both_open_and_references_stay_with_the_original(armoury, copy):
    os.utime(write(armoury, copy, gun("Rifle").with_id("rifle")), (0, 0))
    write(armoury, "Rifle.weapon", gun("Rifle").with_id("rifle"))
    armoury.scan()
    assert (len(armoury.weapons), armoury.find("rifle").file) == (2, "Rifle.weapon")
    armoury.change({weapon: weapon.design._replace(notes="Edited") for weapon in armoury.weapons})
    assert armoury.by_file["Rifle.weapon"].design.id == "rifle" != armoury.by_file[copy].design.id


def test_after_a_conflict_references_stay_with_the_original_file(armoury):
    ours = armoury.add(gun("Rifle").with_id("rifle"))
    write(armoury, "Rifle.weapon", gun("Rifle", capacity=7).with_id("rifle"))
    armoury.change({ours: gun("Rifle", capacity=9)})
    armoury.save()
    armoury.scan()
    assert armoury.find("rifle").file == "Rifle.weapon"
    (armoury.folder / "Rifle.weapon").unlink()
    armoury.scan()
    assert armoury.find("rifle") is ours


def test_a_rules_file_is_followed_before_there_is_an_armoury(tmp_path):
    armoury = DrivenArmoury(tmp_path / "armoury", tmp_path / "rules.toml")
    (tmp_path / "rules.toml").write_text("# by hand")
    assert (armoury.scan(), armoury.house_rules.value) == ([armoury.house_rules], rules("# by hand"))


def test_a_quick_look_sees_a_new_file_and_a_change_to_a_watched_one(armoury):
    def looks_changed():
        return finish(armoury.scanner.looks_changed(["Rifle.weapon"]))

    path = write(armoury, "Rifle.weapon", gun("Rifle"))
    os.utime(armoury.folder, (0, 0))
    assert (looks_changed(), looks_changed()) == (True, False)
    write(armoury, "Rifle.weapon", gun("Rifle", capacity=1000))
    assert (looks_changed(), looks_changed()) == (True, False)
    shutil.copy(path, armoury.folder / "Other.weapon")
    assert looks_changed()


def test_files_taken_in_by_a_cancelled_scan_are_reported_by_the_next(armoury):
    for number in range(300):
        write(armoury, f"Gun {number}.weapon", gun(f"Gun {number}"))
    work = armoury.scanner.scan()
    while not armoury.weapons:
        step = next(work)
        if callable(step):
            step()
    work.close()
    assert len(armoury.weapons) < 300
    first = next(iter(armoury.weapons))
    armoury.change({first: gun(first.name, capacity=7)})
    assert armoury.save().conflicts == []
    assert sorted(weapon.name for weapon in armoury.scan()) == sorted(f"Gun {number}" for number in range(300))
    assert (len(armoury.weapons), first.design.choices["capacity"], armoury.scan()) == (300, 7, [])
