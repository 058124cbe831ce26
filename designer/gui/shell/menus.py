"""The menu bar, the armoury's context menu and the drop-down buttons' menus."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from designer.core.notation import UNIT_SYSTEMS
from designer.gui.widgets.chip import submenu
from designer.gui.widgets.theme import THEMES
from designer.systems import NAMES

if TYPE_CHECKING:
    from designer.gui.window import Window


class Command(NamedTuple):
    """Its action's object name is `action-<name>`. `keys` are shortcuts with `; ` between them."""

    name: str
    text: str
    run: Callable[[], object]
    keys: str = ""


class Submenu(NamedTuple):
    text: str
    fill: Callable[[QMenu], None]


Item = Command | Submenu | QAction | None
_FOR_SELECTION = ("duplicate", "rename", "tag", "pin", "convert", "", "copy-text", "copy-code", "export", "", "delete")


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}

    def build(self) -> None:
        window = self._window
        menus = {"&File": self._file(), "&Edit": self._edit(), "&View": self._view(), "&Tools": self._tools()}
        for title, items in (menus | {"&Help": self._help()}).items():
            menu = submenu(window.menuBar(), title)
            for item in items:
                self._add(menu, item)
        table = window.armoury.table
        # Delete belongs to whichever box is being typed in, unless the list has the focus.
        self.actions["delete"].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        table.addAction(self.actions["delete"])
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(self._pop_up_for_selection)

    def _dialog(self, module: str, *arguments: object) -> Callable[[], object]:
        return partial(self._window.open_dialog, module, *arguments)

    def _file(self) -> list[Item]:
        window, folder = self._window, self._window.folder
        return [
            Command("new", "&New weapon", lambda: window.weapons.new(window.session.game.id), "Ctrl+N"),
            Submenu("New weapon &for", self.fill_new),
            Command("open", "&Open…", window.importer.ask_to_open, "Ctrl+O"),
            None,
            Command("export", "&Export…", self._dialog("export"), "Ctrl+E"),
            Command("save-text", "&Save stat block as text…", self._dialog("export", "text"), "Ctrl+S"),
            Command("print", "&Print…", self._dialog("export", "pdf"), "Ctrl+P"),
            None,
            Command("back-up", "&Back up the armoury…", folder.ask_to_back_up),
            Command("restore", "&Restore from a backup…", folder.ask_to_restore),
            Command("choose-folder", "&Choose the armoury folder…", folder.ask_for_folder),
            Command("show-folder", "Show the &armoury folder", folder.show_folder),
            None,
            Command("quit", "&Quit", window.close, "Ctrl+Q"),
        ]

    def _edit(self) -> list[Item]:
        window, weapons, history = self._window, self._window.weapons, self._window.session.history
        undo = self._named(history.createUndoAction(window, "&Undo"), "undo", "Ctrl+Z")
        redo = self._named(history.createRedoAction(window, "&Redo"), "redo", "Ctrl+Shift+Z; Ctrl+Y")
        undo.triggered.connect(lambda: window.session.notices.tell(f"Undone: {history.redoText().replace('&&', '&')}"))
        redo.triggered.connect(lambda: window.session.notices.tell(f"Redone: {history.undoText().replace('&&', '&')}"))
        return [
            *(undo, redo, None),
            Command("copy-text", "&Copy stat block", partial(weapons.copy_as, "text"), "Ctrl+Shift+C"),
            Command("copy-code", "Copy &share code", partial(weapons.copy_as, "code"), "Ctrl+Shift+K"),
            Command("paste", "&Paste share code", window.importer.paste, "Ctrl+V"),
            None,
            Command("duplicate", "&Duplicate", weapons.duplicate, "Ctrl+D"),
            Command("rename", "Re&name", window.rename, "F2"),
            Command("tag", "Add a &tag…", weapons.ask_for_tag, "Ctrl+T"),
            Command("pin", "P&in or unpin to compare", window.pin_selected, "Ctrl+K"),
            Command("delete", "De&lete", weapons.delete, "Del"),
        ]

    def _view(self) -> list[Item]:
        window, preferences = self._window, self._window.preferences
        views = enumerate(("&Build", "&Compare", "&Table"))
        tabs = enumerate(("&Odds", "&Stat block", "Brea&kdown"))
        return [
            *(
                Command(_name(text), text, partial(window.views.setCurrentIndex, i), f"Ctrl+{i + 1}")
                for i, text in views
            ),
            None,
            *(Command(_name(text), text, partial(window.show_tab, i), f"Ctrl+{i + 4}") for i, text in tabs),
            None,
            Command("search", "S&earch the armoury", window.armoury.focus_search, "Ctrl+F"),
            Command("next-pane", "&Next pane", window.focus_next_pane, "F6"),
            None,
            Submenu("T&heme", lambda menu: _one_of(menu, THEMES, preferences.theme, preferences.set_theme)),
            Submenu(
                "&Units", lambda menu: _one_of(menu, UNIT_SYSTEMS, preferences.notation.units, preferences.set_units)
            ),
            Command("reset-layout", "&Reset the layout", window.reset_layout),
        ]

    def _tools(self) -> list[Item]:
        return [
            Command("find", "&Find the best build…", self._dialog("finder"), "Ctrl+B"),
            Submenu("&Convert to", self._fill_convert),
            None,
            Command("house-rules", "&House rules…", self._dialog("house_rules"), "Ctrl+R"),
        ]

    def _help(self) -> list[Item]:
        return [
            Command("guide", "User &guide", self._dialog("help", "guide.md"), "F1"),
            Command(
                "rulings",
                "This game's &rulings",
                lambda: self._dialog("help", f"games/{self._window.session.game.id}.md")(),
            ),
            Command("about", "&About", self._dialog("about")),
        ]

    def fill_new(self, menu: QMenu) -> None:
        for system, name in NAMES.items():
            menu.addAction(name, partial(self._window.weapons.new, system))

    def fill_games(self, menu: QMenu) -> None:
        self._fill_convert(submenu(menu, "Convert to"))
        self.fill_new(submenu(menu, "New weapon for"))
        menu.addSeparator()
        menu.addActions([self.actions["house-rules"], self.actions["rulings"]])
        if (design := self._window.session.design).rules is not None:
            menu.addAction("The sender's rules…", self._dialog("senders_rules", [design]))

    def _fill_convert(self, menu: QMenu) -> None:
        from designer.convert import targets

        for system in targets(self._window.session.game.id):
            menu.addAction(NAMES[system], partial(self._window.weapons.convert, system))
        if menu.isEmpty():
            menu.addAction(f"{self._window.session.game.name} weapons do not convert").setEnabled(False)

    def _pop_up_for_selection(self, point: QPoint) -> None:
        table = self._window.armoury.table
        menu = QMenu(table)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name in _FOR_SELECTION:
            self._add(menu, Submenu("Convert to", self._fill_convert) if name == "convert" else self.actions.get(name))
        menu.popup(table.viewport().mapToGlobal(point))

    def _add(self, menu: QMenu, item: Item) -> None:
        if item is None:
            menu.addSeparator()
        elif isinstance(item, QAction):
            menu.addAction(item)
        elif isinstance(item, Submenu):
            inner = submenu(menu, item.text)
            inner.aboutToShow.connect(partial(_refill, inner, item.fill))
        else:
            action = self._named(QAction(item.text, self._window), item.name, item.keys)
            action.triggered.connect(lambda: item.run())
            menu.addAction(action)

    def _named(self, action: QAction, name: str, keys: str) -> QAction:
        action.setObjectName(f"action-{name}")
        if keys:
            action.setShortcuts(QKeySequence.listFromString(keys))
        self.actions[name] = action
        return action


def _refill(menu: QMenu, fill: Callable[[QMenu], None]) -> None:
    menu.clear()
    fill(menu)


def _name(text: str) -> str:
    return text.replace("&", "").replace(" ", "-").lower()


def _one_of(menu: QMenu, options: Mapping[str, str], current: str, choose: Callable[[str], None]) -> None:
    group = menu.findChild(QActionGroup) or QActionGroup(menu)
    for key, text in options.items():
        action = menu.addAction(text, partial(choose, key))
        action.setCheckable(True)
        action.setChecked(key == current)
        group.addAction(action)
