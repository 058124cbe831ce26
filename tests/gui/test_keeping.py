import errno
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, QSettings, Qt, QUrl
from PySide6.QtGui import QDropEvent, QFileOpenEvent
from PySide6.QtWidgets import QMessageBox

from designer.gui.app import FileOpenFilter
from designer.gui.shell.errors import report_errors_in
from designer.storage.folders import armoury_folder, log_file, settings_folder


def write(path, name, system="semiautomagic", tags=(), **choices):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"format": 1, "system": system, "name": name, "tags": tags, "choices": choices}))
    return path


def choices_in(path):
    return json.loads(path.read_bytes())["choices"]


@pytest.fixture
def full_disk(monkeypatch, folder):
    def refuse(path, data):
        if path.parent == folder:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, data)

    real = Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", refuse)
    return lambda: monkeypatch.setattr(Path, "write_bytes", real)


def test_edits_reach_the_disk_by_themselves(app, qtbot, folder):
    app.click("mods-burst")
    qtbot.waitUntil((folder / "Carbine.weapon").exists)
    assert "burst" in choices_in(folder / "Carbine.weapon")["mods"]


def test_a_failed_write_is_shown_and_retried(app, qtbot, folder, full_disk):
    app.click("mods-burst")
    qtbot.waitUntil(lambda: "No space left" in app.notices())
    assert app.find("mods-burst").isChecked()
    full_disk()
    qtbot.waitUntil(lambda: not app.notices())
    assert "burst" in choices_in(folder / "Carbine.weapon")["mods"]


def test_the_window_does_not_close_on_unsaved_work_without_asking(app, full_disk, monkeypatch):
    app.click("mods-burst")
    monkeypatch.setattr(app.window.folder, "may_leave_unsaved", lambda: False)
    assert not app.window.close()


def test_unsaved_work_follows_to_another_folder(app, full_disk, tmp_path):
    app.click("mods-burst")
    app.window.folder.use_folder(tmp_path / "other")
    app.close()
    assert "burst" in choices_in(tmp_path / "other/Carbine.weapon")["mods"]
    assert armoury_folder() == tmp_path / "other"


def test_a_vanished_folder_is_written_back(app, folder):
    app.click("mods-burst")
    app.session.keeper.save_now()
    shutil.rmtree(folder)
    app.session.keeper.look_now()
    app.finish_jobs()
    assert (app.listed(), (folder / "Carbine.weapon").exists()) == (["Carbine"], True)


def test_bad_files_are_named_and_the_rest_load(start, folder):
    write(folder / "Good.weapon", "Good")
    write(folder / "Misspelt.weapon", "Misspelt", caliber="9mm")
    (folder / "house-rules.toml").write_text("[semiautomagic.mods.semi]\ncost_precent = 1")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    app = start()
    assert app.listed() == ["Good", "Misspelt.weapon"]
    assert all(word in app.notices() for word in ("Misspelt.weapon", '"calibre"', "house-rules.toml", '"cost_percent"'))
    app.act("house-rules")
    assert app.dialogs() == []
    app.close()
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_two_windows_editing_one_weapon_keep_both_versions(start, folder):
    write(folder / "Rifle.weapon", "Rifle")
    one, other = start(), start()
    other.session.keeper.stop()  # So that it cannot notice the first edit in time.
    for app, mod in ((one, "mods-semi"), (other, "mods-burst")):
        app.select("Rifle")
        app.click(mod)
    for app in (one, other):
        app.session.keeper.save_now()
    assert sorted(choices_in(path)["mods"] for path in folder.glob("*.weapon")) == [["burst"], ["semi"]]
    assert "conflicted copy" in other.notices()


def test_undo_never_overwrites_an_outside_change(app, folder):
    app.click("mods-burst", "mods-crude")
    app.session.keeper.save_now()
    theirs = write(folder / "Carbine.weapon", "Carbine", capacity=77).read_bytes()
    (folder / "house-rules.toml").write_text("# by hand")
    app.session.keeper.look_now()
    for _ in range(2):
        app.act("undo")
    assert app.find("capacity").value() == 77 and "changed by another program" in app.notices()
    app.close()
    assert [(folder / name).read_bytes() for name in ("Carbine.weapon", "house-rules.toml")] == [theirs, b"# by hand"]


def test_weapons_removed_from_outside_can_be_put_back(app, folder):
    app.click("mods-burst")
    app.session.keeper.save_now()
    (folder / "Carbine.weapon").unlink()
    app.session.keeper.look_now()
    app.finish_jobs()
    app.click("notice-put")
    assert (app.listed(), app.find("mods-burst").isChecked()) == (["Carbine"], True)


def test_delete_on_an_unusable_file_deletes_nothing(start, folder):
    write(folder / "Good.weapon", "Good")
    (folder / "Broken.weapon").write_text("{")
    app = start()
    app.select("Good")
    app.select("Broken.weapon")
    app.act("delete")
    assert app.listed() == ["Broken.weapon", "Good"]


def test_typing_changes_only_what_was_typed(start, folder):
    write(folder / "Gun.weapon", "Gun", tags=["Smith, John"])
    app = start()
    app.select("Gun")
    app.find("tags").end(False)
    app.find("tags").insert(", old")
    for text in ("5\u00a0kg\nend", "x" * 100_000):
        app.find("notes").insertPlainText(text)
    assert (app.session.design.tags, app.session.design.notes) == (("Smith, John", "old"), "5\u00a0kg\nend")


@pytest.mark.parametrize(
    "value",
    ["{", '"../../x"', '"exalted/' + "x" * 300 + '"', "[" * 9999, '[1, "a", {}]', "-7", '{"skill": "x"}'],
    ids=range(7),
)
def test_damaged_settings_are_forgotten(start, value):
    store = QSettings(str(settings_folder() / "window.ini"), QSettings.Format.IniFormat)
    for key in ("weapon", "pins", "geometry", "widths/0", "tab", "units", "theme", "export", "situation/semiautomagic"):
        store.setValue(key, value)
    store.sync()
    app = start()
    app.act("export")
    assert app.stat("cost") == "$1,275" and app.dialog()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_a_request_to_stop_saves_and_exits(folder, tmp_path):
    script = (
        "import os, signal, sys; from designer.cli import main; from designer.gui.window import Window;"
        "show = Window.show; Window.show = lambda window: (show(window), os.kill(os.getpid(), signal.SIGTERM));"
        "sys.exit(main(sys.argv[1:]))"
    )
    gift = write(tmp_path / "Gift.weapon", "Gift")
    subprocess.run(
        [sys.executable, "-c", script, "--armoury", folder, gift], check=True, timeout=60, capture_output=True
    )
    assert [path.name for path in folder.iterdir()] == ["Gift.weapon"]


def test_house_rules_edited_by_hand_apply_at_once(app, folder):
    folder.mkdir()
    (folder / "house-rules.toml").write_text("[semiautomagic.mods.auto-1]\ncost_percent = 50")
    app.session.keeper.look_now()
    assert app.stat("cost") == "$825"


def test_a_file_from_elsewhere_is_copied_once_and_left_alone(app, tmp_path):
    path = write(tmp_path / "mail/Gift.weapon", "Gift", mods=["long-scope", "semi"])
    before = path.read_bytes()
    for _ in range(2):
        app.show_preset("exalted")
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        none = Qt.KeyboardModifier.NoModifier
        app.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, none))
        assert (app.listed(), app.session.design.name) == (["Gift"], "Gift")
    app.click("mods-burst")
    assert ("long-scope" in app.session.design.choices["mods"], path.read_bytes()) == (True, before)


def test_search_filter_sort_and_multiple_selection(start, folder):
    write(folder / "a.weapon", "Alpha", tags=["militia"], calibre="5.56")
    write(folder / "b.weapon", "Bravo", tags=["Militia"], calibre=".22")
    write(folder / "c.weapon", "Charlie", calibre="20mm")
    write(folder / "d.weapon", "Delta", "exalted")
    app = start()
    for query, found in (("MILITIA", ["Alpha", "Bravo"]), ("mili 5.56", ["Alpha"]), ("exalted", ["Delta"])):
        app.type("search", query)
        assert app.listed() == found
    app.find("search").clear()
    app.pick("game-filter", "semiautomagic")
    app.act("table")
    app.window.armoury.table.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    app.finish_jobs()
    assert app.listed() == ["Charlie", "Alpha", "Bravo"]
    app.select("Charlie", "Bravo")
    app.window.weapons.tag("spare")
    assert [design.tags[-1] for design in app.window.weapons.designs()] == ["spare", "spare"]
    app.act("delete")
    assert (app.listed(), app.session.design.name) == (["Alpha"], "Alpha")
    app.act("undo")
    assert app.listed() == ["Charlie", "Alpha", "Bravo"]


def test_a_restore_adds_what_is_missing_and_overwrites_nothing(start, folder, tmp_path):
    for name in ("Edited", "Gone", "Same"):
        write(folder / f"{name}.weapon", name)
    app = start()
    assert app.window.folder.back_up(tmp_path / "backup.zip")
    app.select("Edited")
    app.click("mods-semi")
    app.select("Gone")
    app.act("delete")
    app.window.folder.restore(tmp_path / "backup.zip")
    assert app.listed() == ["Edited", "Edited (from backup)", "Gone", "Same"]
    app.window.folder.restore(write(tmp_path / "not.zip", "Not a zip"))
    assert "not.zip: is not a zip file" in app.notices()


def test_an_unexpected_error_is_logged_and_shown_with_the_work_kept(app, qtbot, folder, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_errors_in(app.session)
    app.click("mods-burst")
    sys.excepthook(ValueError, ValueError("a slip"), None)
    assert "a slip" in app.notices()
    assert "ValueError: a slip" in log_file().read_text() and time.strftime("%Y") in log_file().read_text()
    qtbot.waitUntil((folder / "Carbine.weapon").exists)


def test_a_file_that_arrives_as_an_event_is_opened(app, tmp_path):
    FileOpenFilter(app.window.importer.open_files, app.window).eventFilter(
        app.window, QFileOpenEvent(str(write(tmp_path / "Gift.weapon", "Gift")))
    )
    assert app.listed() == ["Gift"]


def test_declining_to_discard_house_rules_keeps_the_window_and_its_saving(app, qtbot, folder, monkeypatch):
    app.act("house-rules")
    app.click("rule-auto-1-cost-table")
    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.Cancel)
    assert not app.window.close()
    app.click("rules-apply")
    qtbot.waitUntil((folder / "house-rules.toml").exists)


def test_the_list_is_repainted_when_a_weapon_becomes_illegal_and_not_for_other_edits(app):
    app.click("mods-burst", "mods-crude")
    repaints = []
    app.window.armoury.model.dataChanged.connect(lambda: repaints.append(app.session.shown.sheet.legal))
    app.click("mods-simple", "ammo-flechette", "mods-breakable", "mods-smoothbore")
    assert repaints == [False, True]
