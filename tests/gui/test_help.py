"""The page of Help that is written from the weapon in hand and the rules in force."""

import pytest

from designer.systems import NAMES


def cells(app):
    """The page's text, with a bar between the cells of its tables."""
    return "|".join(line.strip() for line in app.find("help-text").toPlainText().splitlines())


def test_it_opens_on_what_to_roll_and_the_tables(app):
    app.build_carbine("Warden")
    app.act("playing")
    page = cells(app)
    assert page.startswith("Playing with Warden|")
    assert "Damage|1d6+10|" in page
    assert "to 15 m|to 30 m|to 60 m|to 120 m|Semi|2+ (83" in page
    assert "Semi at 15 m: roll 2+ on a d6" in page
    assert "|5.56|0|10|20 m|4 kg|3|$300|" in page
    assert "Mass +20% · Range +50%" in page


def test_house_rules_are_in_the_tables_and_marked(start, write_rules):
    write_rules('[semiautomagic.calibres."5.56"]\ncost = 333\n[semiautomagic.mods.odd]\nname = "A | *b* <i>"\n')
    app = start()
    app.act("playing")
    assert "|$333*|" in cells(app)
    assert "|A | *b* <i>*|" not in cells(app)
    assert "|A | *b* <i>|" in cells(app)


@pytest.mark.parametrize("system", NAMES)
def test_it_follows_the_game_in_hand(app, qtbot, system):
    app.act("playing")
    app.show_preset(system)
    qtbot.waitUntil(lambda: cells(app).startswith(f"Playing with {app.session.design.name}|"))
    page, rules = cells(app), app.session.game.rules
    for key in app.session.game.form.part_tables():
        assert all(f"|{row.name}|" in page for row in rules.rows[key].values())
