"""The Compare view, and saved shooters."""


def test_one_gun_s_modes_and_ammunition_are_compared_without_cloning_it(app):
    app.act("compare")
    app.pick("compare", "shots")
    assert app.compared()["Recoil"] == ["3 ★", "6"]
    app.pick("compare", "ammo")
    app.window.workspace.compare.toggle_option("magnum")
    table = app.compared()
    assert table["★ marks the best"] == ["As built", "AP 1", "AP 2", "Expanding 1", "Expanding 2", "Magnum"]
    assert (table["Damage die"][-1], app.listed()) == ("d8 ★", [])


def test_no_more_than_eight_are_pinned(app):
    app.window.pins.toggle(app.session.presets.of("semiautomagic")[:10])
    app.act("compare")
    assert len(app.window.workspace.compare.shots) == 8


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
