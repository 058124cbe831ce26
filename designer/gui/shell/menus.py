"""The menu bar, the armoury's context menu and the drop-down buttons' menus."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar

from designer.core.loadouts.loadout import CHARACTER
from designer.core.notation import UNIT_SYSTEMS
from designer.gui.armoury.actions import FolderActions, WeaponActions
from designer.gui.armoury.importer import Importer
from designer.gui.loadouts.actions import LoadoutActions
from designer.gui.shell.dialogs import Dialogs
from designer.gui.shell.workspace import BREAKDOWN, BUILD, COMPARE, ODDS, OTHER_GAMES, STAT_BLOCK, TABLE, Workspace
from designer.gui.state.preferences import Settings
from designer.gui.state.session import Session
from designer.gui.widgets.buttons import submenu
from designer.gui.widgets.theme import THEMES, apply_text_size
from designer.systems import NAMES

PERCENTAGES = (80, 90, 100, 110, 125, 150, 175, 200)
USUAL = 100


class TextSize(QObject):
    """A percentage of the system's font, in force from the moment that this is made, and remembered."""

    changed = Signal()

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        stored = settings.get("text-size", USUAL)
        self.percent = stored if stored in PERCENTAGES else USUAL
        apply_text_size(self.percent)

    def set(self, percent: int) -> None:
        if percent != self.percent:
            self.percent = percent
            self._settings.set("text-size", percent)
            apply_text_size(percent)
            self.changed.emit()

    def enlarge(self) -> None:
        self.set(min((each for each in PERCENTAGES if each > self.percent), default=self.percent))

    def reduce(self) -> None:
        self.set(max((each for each in PERCENTAGES if each < self.percent), default=self.percent))


class Submenu(NamedTuple):
    """A menu within a menu, which `fill` fills each time that it opens."""

    text: str
    fill: Callable[[QMenu], None]


Item = QAction | QMenu | Submenu | None
SEPARATOR = None


class Menus(QObject):
    """Every command of the window. `actions` has them by name; an action's object name is `action-<name>`."""

    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        workspace: Workspace,
        weapons: WeaponActions,
        loadouts: LoadoutActions,
        importer: Importer,
        folder: FolderActions,
        dialogs: Dialogs,
        text_size: TextSize,
    ) -> None:
        super().__init__(workspace)
        self._text_size = text_size
        self.actions: dict[str, QAction] = {}
        self._window = window
        self._session = session
        self._workspace = workspace
        self._weapons = weapons
        self._loadouts = loadouts
        self._dialogs = dialogs
        bar = QMenuBar()
        window.setMenuBar(bar)
        _add_items(submenu(bar, "&File"), self._file_items(importer, folder))
        _add_items(submenu(bar, "&Edit"), self._edit_items(importer))
        _add_items(submenu(bar, "&View"), self._view_items())
        _add_items(submenu(bar, "&Tools"), self._tools_items())
        _add_items(submenu(bar, "&Help"), self._help_items())
        table = workspace.armoury.table
        # Delete belongs to whichever box is being typed in, unless the list has the focus.
        self.actions["delete"].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        table.addAction(self.actions["delete"])
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(self._show_context_menu)
        session.changed.connect(self._follow_selection)
        self._follow_selection()

    def _file_items(self, importer: Importer, folder: FolderActions) -> list[Item]:
        action, export = self._action, self._dialogs.export
        return [
            action("new", "&New weapon", lambda: self._weapons.new(self._session.system_on_show), "Ctrl+N"),
            Submenu("New weapon &for", self._fill_new_weapon),
            action("new-character", "New c&haracter", partial(self._loadouts.new, CHARACTER), "Ctrl+L"),
            Submenu("New &loadout", self._loadouts.fill_new),
            action("open", "&Open weapon or loadout files…", importer.ask_to_open, "Ctrl+O"),
            action("import", "&Import a list…", importer.ask_to_import, "Ctrl+I"),
            SEPARATOR,
            action("export", "&Export…", export, "Ctrl+E"),
            action("save-text", "&Save stat block as text…", partial(export, "text"), "Ctrl+S"),
            action("print", "&Print…", partial(export, "pdf"), "Ctrl+P"),
            action("print-party", "Print the par&ty…", self._dialogs.print_party),
            SEPARATOR,
            action("back-up", "&Back up everything…", folder.ask_to_back_up),
            action("restore", "&Restore from a backup…", folder.ask_to_restore),
            action("choose-folder", "&Choose the armoury folder…", folder.ask_for_folder),
            action("show-folder", "Show the &armoury folder", folder.show_folder),
            SEPARATOR,
            action("quit", "&Quit", self._window.close, "Ctrl+Q"),
        ]

    def _edit_items(self, importer: Importer) -> list[Item]:
        action, history = self._action, self._session.history
        undo = history.createUndoAction(self, "&Undo")
        redo = history.createRedoAction(self, "&Redo")
        undo.triggered.connect(lambda: self._confirm("Undone", history.redoText()))
        redo.triggered.connect(lambda: self._confirm("Redone", history.undoText()))
        return [
            self._register("undo", undo, "Ctrl+Z"),
            self._register("redo", redo, "Ctrl+Shift+Z", "Ctrl+Y"),
            SEPARATOR,
            action("copy-text", "&Copy stat block", partial(self._dialogs.copy_as, "text"), "Ctrl+Shift+C"),
            action("copy-code", "Copy &share code", partial(self._dialogs.copy_as, "code"), "Ctrl+Shift+K"),
            action("paste", "&Paste share code, table or picture", importer.paste, "Ctrl+V"),
            SEPARATOR,
            action("duplicate", "&Duplicate", self._duplicate, "Ctrl+D"),
            action("rename", "Re&name", self._workspace.focus_name, "F2"),
            action("tag", "Add a &tag…", self._weapons.ask_for_tag, "Ctrl+T"),
            Submenu("&Add to loadout", self._fill_add_to),
            action("pin", "P&in to compare, or unpin", self._workspace.pin_selected, "Ctrl+K"),
            action("delete", "De&lete", self._delete, "Del"),
        ]

    def _view_items(self) -> list[Item]:
        action, workspace = self._action, self._workspace
        return [
            action("build", "&Build", partial(workspace.show_view, BUILD), "Ctrl+1"),
            action("compare", "&Compare", partial(workspace.show_view, COMPARE), "Ctrl+2"),
            action("table", "&Table", partial(workspace.show_view, TABLE), "Ctrl+3"),
            SEPARATOR,
            action("odds", "&Odds", partial(workspace.show_results_tab, ODDS), "Ctrl+4"),
            action("stat-block", "&Stat block", partial(workspace.show_results_tab, STAT_BLOCK), "Ctrl+5"),
            action("breakdown", "Brea&kdown", partial(workspace.show_results_tab, BREAKDOWN), "Ctrl+6"),
            action("other-games", "Other &games", partial(workspace.show_results_tab, OTHER_GAMES), "Ctrl+7"),
            SEPARATOR,
            action("back", "B&ack to the loadout", workspace.go_back, "Alt+Left"),
            action("search", "S&earch the library", workspace.focus_search, "Ctrl+F"),
            action("next-pane", "&Next pane", workspace.focus_next_pane, "F6"),
            SEPARATOR,
            self._text_size_menu(),
            Submenu("T&heme", self._fill_themes),
            Submenu("&Units", self._fill_units),
            action("reset-layout", "&Reset pane widths", workspace.reset_layout),
        ]

    def _text_size_menu(self) -> QMenu:
        """Makes the menu of text sizes, filled at once so that its shortcuts work before it has been opened."""
        action, size = self._action, self._text_size
        menu = QMenu("Text si&ze", self._workspace)
        menu.addAction(action("larger-text", "&Larger", size.enlarge, "Ctrl++", "Ctrl+="))
        menu.addAction(action("smaller-text", "&Smaller", size.reduce, "Ctrl+-"))
        menu.addAction(action("usual-text", "&Normal", partial(size.set, USUAL), "Ctrl+0"))
        menu.addSeparator()
        options = {str(percent): f"{percent}%" for percent in PERCENTAGES}
        _add_radio_items(menu, options, str(size.percent), lambda percent: size.set(int(percent)))
        return menu

    def _tools_items(self) -> list[Item]:
        return [
            self._action("find", "&Find the best build…", self._dialogs.finder, "Ctrl+B"),
            Submenu("&Convert to", self._fill_convert),
            SEPARATOR,
            self._action("house-rules", "&House rules…", self._dialogs.house_rules, "Ctrl+R"),
        ]

    def _help_items(self) -> list[Item]:
        return [
            self._action("playing", "&Playing with this weapon", partial(self._dialogs.help, "playing"), "F1"),
            self._action("guide", "&Using the program", partial(self._dialogs.help, "guide.md")),
            self._action("loadouts-help", "&Characters, squads and shops", partial(self._dialogs.help, "loadouts.md")),
            self._action("rulings", "This game's &rules and rulings", self._dialogs.rulings),
            self._action("about", "&About Weapon Designer", self._dialogs.about),
        ]

    def _show_context_menu(self, point: QPoint) -> None:
        table = self._workspace.armoury.table
        menu = QMenu(table)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._add_named(menu, "duplicate", "rename")
        if self._loadouts.selected():
            self._add_named(menu, "print")
        else:
            self._add_named(menu, "tag", "pin")
            self._fill_add_to(submenu(menu, "Add to loadout"))
            self._fill_convert(submenu(menu, "Convert to"))
        menu.addSeparator()
        self._add_named(menu, "copy-text", "copy-code", "export")
        menu.addSeparator()
        self._add_named(menu, "delete")
        menu.popup(table.viewport().mapToGlobal(point))

    def _duplicate(self) -> None:
        (self._loadouts if self._loadouts.selected() else self._weapons).duplicate()

    def _delete(self) -> None:
        (self._loadouts if self._loadouts.selected() else self._weapons).delete()

    def _fill_add_to(self, menu: QMenu) -> None:
        self._loadouts.fill_add_to(menu, self._weapons.selected())

    def _follow_selection(self) -> None:
        """Greys out what is only for a weapon while a loadout's page is shown."""
        selection = self._session.selection
        for name in ("tag", "pin", "find"):
            self.actions[name].setEnabled(not selection.loadout_shown)
        self.actions["back"].setEnabled(bool(selection.loadout) and not selection.loadout_shown)

    def fill_new(self, menu: QMenu) -> None:
        menu.addAction("Weapon for").setEnabled(False)
        self._fill_new_weapon(menu)
        menu.addSeparator()
        menu.addAction(f"Loadout for {NAMES[self._session.system_on_show]}").setEnabled(False)
        self._loadouts.fill_new(menu)

    def _fill_new_weapon(self, menu: QMenu) -> None:
        for system, name in NAMES.items():
            menu.addAction(name, partial(self._weapons.new, system))

    def fill_games(self, menu: QMenu) -> None:
        self._fill_convert(submenu(menu, "Convert to"))
        self._fill_new_weapon(submenu(menu, "New weapon for"))
        menu.addSeparator()
        self._add_named(menu, "house-rules", "rulings")
        design = self._session.design
        if design.rules is not None:
            menu.addAction("The sender's rules…", partial(self._dialogs.senders_rules, [design]))

    def _fill_convert(self, menu: QMenu) -> None:
        from designer.convert import targets

        if self._session.selection.loadout_shown:
            menu.addAction("Open a weapon to convert it").setEnabled(False)
            return
        game = self._session.game
        for system in targets(game.id):
            menu.addAction(NAMES[system], partial(self._weapons.convert, system))
        if menu.isEmpty():
            menu.addAction(f"{game.name} weapons cannot be converted").setEnabled(False)

    def _fill_themes(self, menu: QMenu) -> None:
        preferences = self._session.preferences
        _add_radio_items(menu, THEMES, preferences.theme, preferences.set_theme)

    def _fill_units(self, menu: QMenu) -> None:
        preferences = self._session.preferences
        _add_radio_items(menu, UNIT_SYSTEMS, preferences.notation.units, preferences.set_units)

    def _confirm(self, verb: str, menu_text: str) -> None:
        self._session.notices.tell(f"{verb}: {menu_text.replace('&&', '&')}")

    def _action(self, name: str, text: str, run: Callable[[], object], *shortcuts: str) -> QAction:
        action = QAction(text, self)
        action.triggered.connect(lambda: run())  # Without the signal's `checked`.
        return self._register(name, action, *shortcuts)

    def _register(self, name: str, action: QAction, *shortcuts: str) -> QAction:
        action.setObjectName(f"action-{name}")
        action.setShortcuts([QKeySequence(keys) for keys in shortcuts])
        self.actions[name] = action
        return action

    def _add_named(self, menu: QMenu, *names: str) -> None:
        menu.addActions([self.actions[name] for name in names])


def _add_items(menu: QMenu, items: list[Item]) -> None:
    for item in items:
        if isinstance(item, QAction):
            menu.addAction(item)
        elif isinstance(item, QMenu):
            menu.addMenu(item)
        elif isinstance(item, Submenu):
            inner = submenu(menu, item.text)
            inner.aboutToShow.connect(inner.clear)
            inner.aboutToShow.connect(partial(item.fill, inner))
        else:
            menu.addSeparator()


def _add_radio_items(menu: QMenu, options: Mapping[str, str], current: str, choose: Callable[[str], None]) -> None:
    group = menu.findChild(QActionGroup) or QActionGroup(menu)
    for key, text in options.items():
        action = menu.addAction(text, partial(choose, key))
        action.setCheckable(True)
        action.setChecked(key == current)
        group.addAction(action)
