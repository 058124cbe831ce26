"""The finder in the window."""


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
