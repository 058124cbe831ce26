import json

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget
from window_driver import Driver, settle

from designer.export.formats import FORMATS
from designer.gui.dialogs.help import PAGES
from designer.gui.widgets import progress
from designer.systems import NAMES

CARBINES = ["Militia carbine", "Officer carbine", "Veteran carbine"]
SCOPE = '[semiautomagic.mods.long-scope]\nname = "Long scope"\ncost_flat = 200\n'


def compared(app):
    return {row[0].text: [cell.text for cell in row[1:]] for row in app.find("comparison").rows}


def costs(app):
    entries = sorted(app.session.armoury.entries, key=lambda entry: entry.name)
    return [app.session.evaluate(entry.design).sheet.stats["cost"].value for entry in entries]


def test_an_evening_of_arming_a_campaign(start, qtbot, folder):
    folder.mkdir()
    (folder / "house-rules.toml").write_text("# Tuesday campaign\n")
    app = start()
    app.build_carbine("Militia carbine")
    for name, mod in (("Veteran carbine", "mods-accurized-1"), ("Officer carbine", "mods-lightweight-1")):
        app.act("duplicate")
        app.type("name", name)
        app.click(mod)
    assert (app.listed(), costs(app)) == (CARBINES, [1275, 1725, 1425])

    app.select(*CARBINES)
    app.act("pin")
    app.act("compare")
    app.type("compare-distance", "35")
    app.type("cover", "2")
    # 1d6 + 2 must reach 6. At 35 m a 15 m increment is -2, and a 20 m one is -1.
    assert compared(app)["Hit at 35 m"] == ["16.7%", "33.3% ★", "33.3% ★"]
    assert compared(app)["Cost"] == ["$1,275 ★", "$1,725", "$1,425"]

    app.act("build")
    app.act("house-rules")
    rules = app.dialog()
    rules.add(rules.draft.game.rules.tables["mods"], "Long scope")
    for key, text in (("cost_flat", "200"), ("mass_flat", "0.5"), ("range_percent", "25")):
        app.type(f"rule-{key}", text)
    app.click("rules-apply")
    app.select("Officer carbine")
    app.click("mods-long-scope")
    assert (app.stat("cost"), app.stat("range_increment")) == ("$1,925", "25 m")

    app.act("house-rules")
    app.click("rule-auto-1-cost-table")
    app.finish_jobs()
    changes = ["cost $1,275 → $825", "cost $1,925 → $1,475", "cost $1,425 → $975"]
    assert app.dialog().impact.changed == list(zip(CARBINES, changes, strict=True))
    assert costs(app) == [1275, 1925, 1425]
    app.click("rules-apply")
    assert costs(app) == [825, 1475, 975]

    app.select("Veteran carbine")
    app.act("delete")
    assert app.listed() == CARBINES[:2]
    app.act("undo")
    app.click("mods-bayonet-lug")

    # The program dies with no chance to save on the way out.
    qtbot.waitUntil(lambda: not app.session.armoury.unsaved)
    app.find("mods-breakable").click()
    app.session.keeper.stop()
    app.window.hide()
    survivor = start()
    assert (survivor.listed(), costs(survivor)) == (CARBINES, [825, 1475, 1000])
    assert (folder / "house-rules.toml").read_text().startswith("# Tuesday campaign\n")


def test_applying_house_rules_can_be_undone_and_a_lost_part_is_flagged_not_dropped(start, folder):
    folder.mkdir()
    (folder / "house-rules.toml").write_text(SCOPE)
    app = start()
    app.click("mods-long-scope")
    app.act("house-rules")
    app.dialog().go_to("mods", "long-scope")
    app.click("rules-revert")
    app.finish_jobs()
    assert app.dialog().impact.changed == [("Carbine", "becomes illegal; cost $1,475 → $1,275")]
    app.click("rules-apply")
    assert "long-scope" in app.session.design.choices["mods"] and app.find("problems")
    app.act("undo")
    assert app.stat("cost") == "$1,475"


@pytest.mark.parametrize("system", NAMES)
def test_every_table_of_every_game_can_be_opened_and_edits_discarded(app, system, monkeypatch):
    app.show_preset(system)
    app.act("house-rules")
    rules = app.dialog()
    for key, rows in app.session.game.rules.rows.items():
        rules.go_to(key, next(iter(rows)))
        settle()
        field = next(iter(rules.draft.game.rules.tables[key].columns))
        assert any(each.objectName().startswith(f"rule-{field.key}") for each in rules.findChildren(QWidget))
    assert not rules.draft.edited and not app.find("rules-apply").isEnabled()
    monkeypatch.setattr(QMessageBox, "question", lambda *_: pytest.fail("nothing to discard"))
    app.click("rules-cancel")


def test_one_gun_s_modes_and_ammunition_are_compared_without_cloning_it(app):
    app.act("compare")
    app.pick("compare", "shots")
    assert compared(app)["Recoil"] == ["3 ★", "6"]
    app.pick("compare", "ammo")
    app.window.compare.toggle_option("magnum")
    table = compared(app)
    assert table["★ marks the best"] == ["As built", "AP 1", "AP 2", "Expanding 1", "Expanding 2", "Magnum"]
    assert (table["Damage die"][-1], app.listed()) == ("d8 ★", [])


def test_no_more_than_eight_are_pinned(app):
    app.window.pins.toggle(app.session.presets.of("semiautomagic")[:10])
    app.act("compare")
    assert len(app.window.compare.shots) == 8


def test_a_saved_shooter_is_one_click(start):
    app = start()
    app.type("strength", "2")
    app.window.situation.save("Shooter", "Medic")
    app.type("strength", "4")
    app.close()
    app = start()
    assert app.stat("effort") == "Standard / Heavy"
    app.click("shooter-Medic")
    # Strength 2 has a standard limit of 1.8 kg and a heavy one of 3.6.
    assert (app.stat("effort"), app.find("shooter-Medic").isChecked()) == ("Heavy / Superheavy", True)


def test_a_conversion_is_a_new_design_with_its_account(app):
    app.window.weapons.convert("darkness")
    assert (app.session.game.id, app.listed()) == ("darkness", ["Carbine"])
    assert "Converted from Carbine" in app.find("stat-block").toPlainText()


def test_the_finder_previews_and_takes_a_build_undoably(app):
    app.act("find")
    finder = app.dialog()
    app.pick("find-mode", "semi")
    app.type("find-require-1", "1000")
    app.finish_jobs()
    # A .32 with Semi, Oversized and Accurized 3: 10 m × 1.5 × 1.75, for $75 × (1 + 25% + 50% + 300% + 50% for the box).
    assert (finder.picked.goal, finder.picked.cost) == (26.25, 393.75)
    finder.frontier.picked.emit(0)
    assert app.session.previewed.sheet.stats["cost"].value == finder.answer.frontier[0].cost
    app.click("find-part-oversized", "find-part-oversized", "find-keep-calibre")
    app.finish_jobs()
    app.click("find-take")
    assert app.session.design.choices["calibre"] == "5.56" and not app.find("mods-oversized").isChecked()
    app.act("undo")
    assert app.stat("cost") == "$1,275"


def test_when_nothing_fits_one_click_eases_the_question_and_a_search_can_be_cancelled(app):
    app.act("find")
    finder = app.dialog()
    app.type("find-require-1", "1")
    app.finish_jobs()
    assert not app.find("find-take").isEnabled()
    app.click("find-remedy")
    app.finish_jobs()
    # The cheapest there is: a Crude, Simple .22 with Semi and a box, at $37.50 × (1 - 50% - 25% + 25% + 50%).
    assert finder.picked.cost == 37.5
    finder.form.require("hit@")
    finder.cancel()
    assert (finder.job.running, finder.picked) == (False, None)


@pytest.mark.parametrize("format_id", sorted(FORMATS.keys() - {"template"}))
def test_every_format_is_previewed_and_saved_without_the_notes(app, tmp_path, format_id):
    app.type("notes", "The duke is a werewolf")
    app.act("export")
    app.click(f"export-format-{format_id}")
    export = app.dialog()
    export.save(path := tmp_path / f"out{FORMATS[format_id].suffix}")
    assert b"werewolf" not in path.read_bytes() and path.stat().st_size > 20
    if format_id == "html":
        assert "1d6+10" in app.find("export-web-page").toPlainText()
    elif FORMATS[format_id].is_text:
        assert export.preview.text.toPlainText() == path.read_text(encoding="utf-8-sig")
    else:
        assert not export.preview.picture.image.isNull()


def test_the_export_dialog_remembers_and_covers_the_whole_armoury(app):
    app.build_carbine("One")
    app.act("duplicate")
    app.act("export")
    app.click("export-format-json", "export-close")
    app.act("export")
    app.click("export-scope-armoury", "export-copy")
    assert [each["name"] for each in json.loads(QGuiApplication.clipboard().text())] == ["One", "One 2"]


def test_a_cancelled_export_leaves_the_file_as_it_was(app, tmp_path, monkeypatch):
    (path := tmp_path / "cards.pdf").write_bytes(b"last week's")
    monkeypatch.setattr(progress, "_SHOW_AFTER_SECONDS", 0)
    monkeypatch.setattr(progress.QProgressDialog, "wasCanceled", lambda dialog: True)
    app.act("print")
    app.dialog().save(path)
    assert (path.read_bytes(), app.find("export-status").text()) == (b"last week's", "Cancelled; nothing was changed.")


@pytest.mark.parametrize(
    ("answer", "cost"), [("keep-rules", "$1,275"), ("adopt-parts", "$1,475"), ("adopt-rules", "$1,025")]
)
def test_a_share_code_changes_the_receiver_s_rules_only_if_they_agree(app, tmp_path, answer, cost):
    (rules := tmp_path / "sender.toml").write_text(SCOPE + "[semiautomagic.mods.auto-1]\ncost_percent = 50")
    sender = Driver(tmp_path / "sender", rules)
    sender.click("mods-long-scope")
    sender.act("copy-code")
    sender.close()

    app.act("paste")
    assert app.dialog().differences.topLevelItem(1).text(0) == "Long scope"
    app.click(answer)
    assert (app.stat("cost"), "long-scope" in app.session.design.choices["mods"]) == (cost, True)
    assert bool(app.session.armoury.house_rules.data) == (answer != "keep-rules")


def test_a_damaged_code_is_refused_and_adds_nothing(app):
    app.act("copy-code")
    app.window.importer.open_codes(QGuiApplication.clipboard().text().strip()[:-6])
    assert "Nothing was added" in app.notices() and app.listed() == []


def test_every_page_of_help_ships_with_the_program(app):
    app.act("guide")
    for page in PAGES:
        app.pick("help-page", page)
        assert len(app.find("help-text").toPlainText()) > 500
    app.click("help-close")
    app.act("about")
    assert app.find("about-close")
