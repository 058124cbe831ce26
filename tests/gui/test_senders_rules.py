"""A shared weapon that was built under other house rules."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from window_driver import Driver

SCOPE = '[semiautomagic.mods.long-scope]\nname = "Long scope"\ncost_flat = 200\n'
CHEAP_AUTO = "[semiautomagic.mods.auto-1]\ncost_percent = 50\n"


def copy_code_built_under(rules, tmp_path, *clicks):
    path = tmp_path / "sender.toml"
    path.write_text(rules)
    sender = Driver(tmp_path / "sender", path)
    sender.click(*clicks)
    sender.act("copy-code")
    sender.close()


@pytest.mark.parametrize(
    ("answer", "cost"), [("keep-rules", "$1,275"), ("adopt-parts", "$1,475"), ("adopt-rules", "$1,025")]
)
def test_a_share_code_changes_the_receiver_s_rules_only_if_they_agree(app, tmp_path, answer, cost):
    copy_code_built_under(SCOPE + CHEAP_AUTO, tmp_path, "mods-long-scope")
    app.act("paste")
    assert app.dialog().differences.topLevelItem(1).text(0) == "Modifications: Long scope"
    app.click(answer)
    assert (app.stat("cost"), "long-scope" in app.session.design.choices["mods"]) == (cost, True)
    assert bool(app.session.game.rules.overlay) == (answer != "keep-rules")


@pytest.mark.parametrize("rules", [SCOPE, SCOPE + CHEAP_AUTO])
@pytest.mark.parametrize("focus_the_list", [False, True])
def test_enter_adds_the_parts_that_are_lacking_and_changes_no_figure(app, tmp_path, rules, focus_the_list):
    copy_code_built_under(rules, tmp_path, "mods-long-scope")
    app.act("paste")
    if focus_the_list:
        app.dialog().differences.setFocus()
    QTest.keyClick(app.dialog().focusWidget(), Qt.Key.Key_Return)
    assert app.session.game.rules.overlay == {"mods": {"long-scope": {"name": "Long scope", "cost_flat": 200}}}
    assert (app.stat("cost"), app.session.shown.sheet.legal) == ("$1,475", True)


def test_enter_keeps_the_receiver_s_rules_when_no_part_is_lacking(start, write_rules, tmp_path):
    write_rules(SCOPE.replace("200", "300"))
    app = start()
    copy_code_built_under(SCOPE + CHEAP_AUTO, tmp_path, "mods-long-scope")
    app.act("paste")
    QTest.keyClick(app.dialog().focusWidget(), Qt.Key.Key_Return)
    assert (app.dialogs(), app.stat("cost")) == ([], "$1,575")


def test_a_damaged_code_is_refused_and_adds_nothing(app):
    app.act("copy-code")
    app.window.importer.open_text(QGuiApplication.clipboard().text().strip()[:-6])
    assert "Nothing was added. The share code is damaged or cut short;" in app.notices()
    assert app.listed() == []
