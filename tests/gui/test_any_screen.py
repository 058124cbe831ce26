"""Small screens and large text: nothing is clipped, out of reach or off the screen."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QLabel, QScrollArea, QTabBar, QWidget
from window_driver import settle

from designer.gui.widgets import screen, theme
from designer.systems import MAIN_SYSTEM, NAMES

SIZES = [(1280, 720, 100), (900, 480, 100), (1280, 720, 200), (900, 480, 80)]


def is_too_small(widget):
    if isinstance(widget, QLabel):
        if widget.wordWrap():
            return bool(widget.text()) and widget.heightForWidth(widget.width()) > widget.height()
        return widget.sizeHint().width() > widget.width() or widget.fontMetrics().height() > widget.height()
    least = widget.minimumSizeHint()
    return (least.width() > widget.width() and not isinstance(widget, QComboBox)) or least.height() > widget.height()


def is_cut_off(widget):
    """By whatever it lies in, unless scrolling would bring it into view. Only a dialog may scroll sideways."""
    rect = widget.rect()
    while not widget.isWindow():
        rect, widget = rect.translated(widget.pos()), widget.parentWidget()
        area = widget.parentWidget()
        if isinstance(area, QScrollArea) and widget is area.viewport():
            sideways = area.horizontalScrollBar().isVisible() and isinstance(area.window(), QDialog)
            return not sideways and (rect.left() < 0 or rect.right() >= widget.width())
        if not widget.rect().contains(rect):
            return True
    return False


def clipped(window):
    for widget in window.findChildren(QWidget):
        holds_text = isinstance(widget, QTabBar | QComboBox) or (
            isinstance(widget, QLabel | QAbstractButton) and widget.text()
        )
        in_sight = widget.isVisible() and not widget.size().isEmpty()
        if holds_text and in_sight and (is_too_small(widget) or is_cut_off(widget)):
            yield widget.objectName() or widget.accessibleName() or widget.text()


def check_every_page(app, systems):
    found = set()
    for system in systems:
        app.show_preset(system)
        for _ in app.each_page():
            found.update(clipped(app.window))
    assert not found, "; ".join(sorted(found))


def resize(app, width, height, percent):
    app.window.text_size.set(percent)
    settle()
    app.window.resize(width, height)
    settle()
    assert app.window.size().toTuple() == (width, height)


@pytest.mark.parametrize(("width", "height", "percent"), SIZES)
def test_no_text_is_clipped(app, width, height, percent):
    resize(app, width, height, percent)
    check_every_page(app, NAMES)


def test_nor_with_a_16_pt_system_font(start, monkeypatch):
    large = theme.font(16 / theme.font().pointSizeF())
    monkeypatch.setattr(theme, "system_font", lambda: large)
    app = start()
    assert app.find("search").font().pointSizeF() == pytest.approx(16, abs=0.5)
    check_every_page(app, [MAIN_SYSTEM])


@pytest.mark.parametrize(("width", "height", "percent"), SIZES)
def test_every_pane_is_within_reach(app, width, height, percent):
    resize(app, width, height, percent)
    app.build_carbine("Warden")
    assert app.stat("cost") == "$1,275"
    for action, control in [("search", "search"), ("rename", "name"), ("stat-block", "stat-block")]:
        app.act(action)
        assert app.shows(control)


def is_on_screen(window):
    return QApplication.primaryScreen().availableGeometry().contains(window.frameGeometry())


def test_the_window_opens_within_the_screen_though_it_was_left_larger(start):
    first = start(size=None)
    assert is_on_screen(first.window)
    first.close()
    large = start(size=(3000, 2000))
    large.window.move(2500, 1500)
    large.close()
    assert is_on_screen(start(size=None).window)


@pytest.mark.parametrize("percent", [100, 200])
def test_no_dialog_is_larger_than_a_laptop_s_screen(app, monkeypatch, percent):
    """1366×768 at 150%."""
    laptop = QRect(0, 0, 911, 512)
    monkeypatch.setattr(screen, "available_area", lambda widget: laptop)
    resize(app, 900, 480, percent)
    for action in ("export", "find", "house-rules", "playing", "about"):
        app.act(action)
        dialog = app.dialog()
        assert dialog.size().boundedTo(laptop.size()) == dialog.size(), action
        assert not any(clipped(dialog)), "; ".join([action, *clipped(dialog)])
        dialog.close()
        settle()


def test_notices_move_no_control_and_leave_most_of_the_window(app):
    def places():
        return [app.find(name).mapTo(app.window, QPoint()) for name in ("search", "name", "stat-cost")]

    before = places()
    app.session.notices.post("first", "Something happened.")
    settle()
    assert places() == before
    for number in range(12):
        app.session.notices.post(str(number), "Something happened.\nAnd more.")
    settle()
    assert app.find("notices").height() <= app.window.height() / 3
