"""Pasting, dropping and importing tables in the window."""

import pytest
from product import encode_design
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QFileDialog

from designer.cli import main
from designer.gui.state.jobs import Job

TABLE = "Name\tDamage\tRanges\tTakes\nPistol\t2L\t20/40/80\t17+1\nRifle\t4L\t200/400/800\t5\nOdd\tlots\t1/2/3\t1\n"


def paste(app, text):
    QGuiApplication.clipboard().setText(text)
    app.act("paste")


def becomes(app):
    model = app.find("import-preview").model()
    return [model.index(row, 0).data() for row in range(model.rowCount())]


def designs(app):
    return {weapon.name: weapon.design for weapon in app.session.weapons}


def test_a_pasted_table_is_shown_first_and_added_as_one_undo_step(app):
    paste(app, TABLE)
    assert app.find("import-game").currentData() == "darkness" and app.listed() == []
    assert app.find("import-status").text() == "2 weapons to add · 1 row can't be read"
    assert becomes(app)[2] == "Can't be read"
    assert 'Row 4, column Damage: "lots"' in app.find("import-messages").toPlainText()
    app.click("import-add")
    assert sorted(designs(app)) == ["Pistol", "Rifle"] and "row 4" in app.notices() and app.dialogs() == []
    app.act("undo")
    assert designs(app) == {}


def test_a_closed_dialog_leaves_no_widget_behind(app):
    def widgets_after_an_import():
        paste(app, TABLE)
        app.click("import-cancel")
        app.finish_jobs()
        return set(QApplication.topLevelWidgets())

    first = widgets_after_an_import()
    assert widgets_after_an_import() <= first


def test_a_lists_sections_are_of_one_game_and_enter_adds_them(app, qtbot):
    paste(app, TABLE + "Name\tDamage\tSpeed\nAxe\t3\t1\n")
    assert app.find("import-table").itemText(0).endswith("(1 can't be read)")
    qtbot.keyClick(app.find("import-preview"), Qt.Key.Key_Return)
    assert designs(app)["Axe"].system == "darkness"


def test_a_column_can_be_matched_to_another_field(app):
    paste(app, TABLE)
    model = app.find("import-preview").model()
    assert model.headerData(4, Qt.Orientation.Horizontal) == "Takes\n→ Private notes"
    app.pick("import-column", "3")
    app.pick("import-match", "capacity")
    app.finish_jobs()
    assert model.headerData(4, Qt.Orientation.Horizontal) == "Takes\n→ Rounds"
    app.click("import-add")
    assert (designs(app)["Pistol"].choices["capacity"], designs(app)["Pistol"].notes) == (18, "")


def test_the_game_can_be_changed_and_cancel_adds_nothing(app):
    paste(app, "Name,Damage\nGun,5L")
    app.pick("import-game", "exalted")
    app.finish_jobs()
    assert "Class (Semi)" in app.find("import-messages").toPlainText()
    app.click("import-cancel")
    assert (designs(app), app.dialogs()) == ({}, [])


def test_weapons_already_held_are_not_offered_again(app, tmp_path, monkeypatch):
    paste(app, TABLE)
    app.click("import-add")
    (tmp_path / "guns.csv").write_text(TABLE)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(tmp_path / "guns.csv")], ""))
    app.act("import")
    assert becomes(app)[:2] == ["Already in the armoury"] * 2 and not app.find("import-add").isEnabled()


def test_a_design_files_text_can_be_pasted(app):
    paste(app, encode_design(app.session.design.with_name("Pasted")).decode())
    assert app.listed() == ["Pasted"] and app.dialogs() == []


@pytest.mark.parametrize("sent_as", ["file", "code"])
def test_a_loadout_comes_with_its_weapons(app, tmp_path, capsys, sent_as):
    shop = tmp_path / "in/Shop.loadout"
    main(["stock", "--count", "2", "--seed", "1", "-o", str(shop.parent)])
    main(["export", str(shop), "--notes", "--format", "code"])
    data = QMimeData()
    if sent_as == "file":
        data.setUrls([QUrl.fromLocalFile(shop)])
    else:
        data.setText(capsys.readouterr().out)
    app.window.importer.take(data)
    lines = app.session.selection.loadout.value.weapons
    assert {line.id for line in lines} == {design.id for design in designs(app).values()} and len(lines) == 2


def test_a_long_table_shows_progress_and_can_be_cancelled_while_it_is_read(app):
    app.window.importer.open_text("Name,Damage,Clip\n" + "".join(f"Gun {n},2L,{n}\n" for n in range(1, 5001)))
    dialog = app.dialog()
    assert app.shows("import-progress") and not app.find("import-add").isEnabled()
    dialog.reject()
    assert not any(job.running for job in dialog.findChildren(Job)) and designs(app) == {}
