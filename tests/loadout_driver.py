"""Drives a loadout's page, its row in the library and its menus as a user does."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QTableView, QWidget
from window_driver import settle

from designer.gui.loadouts.actions import mime_data_for
from designer.gui.loadouts.lines import HEADINGS
from designer.gui.widgets.banners import Banner
from designer.storage.documents import LoadoutDocument

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def pick_from_menu(app, button, *path):
    app.click(button)
    popup = menu = QApplication.activePopupWidget()
    for text in path:
        (action,) = [each for each in menu.actions() if each.text() == text]
        if menu := action.menu():
            menu.aboutToShow.emit()
    popup.close()
    action.trigger()
    app.finish_jobs()


def new_loadout(app, purpose, name):
    pick_from_menu(app, "new", purpose)
    assert app.window.focusWidget() is app.find("loadout-name")
    app.paste("loadout-name", name)


def listed_loadouts(app):
    model = app.window.library
    return {row.name: model.caption(row).line for row in model.rows if isinstance(row, LoadoutDocument)}


def row_centre(app, name):
    table, model = app.window.armoury.table, app.window.library
    index = model.index(next(place for place, row in enumerate(model.rows) if row.name == name), 0)
    table.scrollTo(index)
    return table.visualRect(index).center()


def click_row(app, name, keys=PLAIN):
    QTest.mouseClick(app.window.armoury.table.viewport(), LEFT, keys, row_centre(app, name))
    settle()


def drag(app, name, onto=""):
    """From the list to the page, or `onto` that loadout's row. Qt's own dragging needs a real pointer."""
    library = app.window.armoury.table
    QTest.mousePress(library.viewport(), LEFT, PLAIN, row_centre(app, name))
    data = mime_data_for(library.selected())
    target = library.viewport() if onto else app.find("loadout-lines").parentWidget()
    assert target.isVisible()
    point = row_centre(app, onto) if onto else target.rect().center()
    QApplication.sendEvent(target, QDragEnterEvent(QPointF(point), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    QApplication.sendEvent(target, QDropEvent(QPointF(point), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    QTest.mouseRelease(library.viewport(), LEFT, PLAIN, library.rect().bottomRight() * 2)
    if app.session.selection.loadout_shown:
        library.select_what_is_shown()
    app.finish_jobs()


def cells(app, *headings):
    model = app.find("loadout-lines", QTableView).model()
    return [
        tuple(model.index(row, HEADINGS.index(each)).data() for each in headings) for row in range(model.rowCount())
    ]


def click_cell(app, item, heading):
    table = app.find("loadout-lines", QTableView)
    index = table.model().index(cells(app, "Item").index((item,)), HEADINGS.index(heading))
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), LEFT, PLAIN, table.visualRect(index).center())
    settle()


def type_keys(*texts):
    """Into the open cell and those after it, with Tab between them and Enter at the end."""
    for place, text in enumerate(texts, start=1):
        QTest.keyClicks(QApplication.focusWidget(), text)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return if place == len(texts) else Qt.Key.Key_Tab)
        settle()


def set_count(app, item, count):
    click_cell(app, item, "Count")
    type_keys(str(count))


def total(app, key):
    return app.find(f"loadout-{key}", QLabel).text()


def problems(app):
    holder = app.window.findChild(QWidget, "loadout-problems")
    return [banner.accessibleName() for banner in holder.findChildren(Banner) if banner.isVisible()]
