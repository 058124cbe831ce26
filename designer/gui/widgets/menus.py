"""Menus that are filled as they open, and their ticked items."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QMenu

from designer.gui.widgets.buttons import submenu
from designer.gui.widgets.text import no_shortcut


def add_live_menu(parent: QMenu, title: str, fill: Callable[[QMenu], None]) -> QAction:
    """Adds a submenu that is filled each time that it opens, and returns its entry in the parent."""
    menu = submenu(parent, title)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    return menu.menuAction()


def set_context_menu(view: QAbstractItemView, fill: Callable[[QMenu], None]) -> None:
    """Gives a view a context menu that is filled each time that it opens."""

    def pop_up(point: QPoint) -> None:
        menu = QMenu(view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill(menu)
        menu.popup(view.viewport().mapToGlobal(point))

    view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    view.customContextMenuRequested.connect(pop_up)


def add_tick(menu: QMenu, text: str, ticked: bool, run: Callable[[], object]) -> QAction:
    action = menu.addAction(no_shortcut(text), run)
    action.setCheckable(True)
    action.setChecked(ticked)
    return action
