"""What can be done to the selected loadouts."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from designer.core.notation import counted
from designer.core.purposes import PURPOSES, Purpose, starter
from designer.gui.loadouts.menus import add_by_name, of_game
from designer.gui.state.loadouts import Loadouts
from designer.gui.state.session import Session
from designer.gui.widgets.buttons import submenu
from designer.storage.documents import LoadoutDocument, WeaponDocument
from designer.systems import NAMES


class LoadoutActions(QObject):
    """The commands on whole loadouts. `selected` gives those that they apply to, which is none while a weapon is."""

    created = Signal()
    export_requested = Signal(str)
    """The id of a format, or "" for the one last used."""
    stock_requested = Signal()

    def __init__(
        self, session: Session, loadouts: Loadouts, selected: Callable[[], list[LoadoutDocument]], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.selected = selected
        self._session = session
        self._loadouts = loadouts

    def new(self, purpose: Purpose, system: str = "") -> LoadoutDocument:
        """With no `system`, for the game on show."""
        existing = [document.value for document in self._loadouts.all if document.value]
        loadout = starter(purpose, system or self._session.system_on_show, existing)
        document = self._loadouts.create(loadout, loadout.name)
        self.created.emit()
        return document

    def duplicate(self) -> None:
        self._loadouts.duplicate(self.selected())

    def delete(self) -> None:
        deleted = self.selected()
        what, pronoun = (deleted[0].name, "it") if len(deleted) == 1 else (counted(len(deleted), "loadout"), "them")
        self._session.read_all()
        before = len(self._session.weapons)
        self._loadouts.delete(deleted, f"Delete {what}")
        stock = before - len(self._session.weapons)
        if stock:
            what, pronoun = f"{what} and {counted(stock, 'stocked gun')}", "them"
        self._session.notices.tell(f"Deleted {what}. Undo brings {pronoun} back.")

    def add(self, weapons: Sequence[WeaponDocument], document: LoadoutDocument) -> None:
        with self._session.notices.reporting():
            self._loadouts.add_weapons(document, weapons)

    def fill_new(self, menu: QMenu) -> None:
        """Each purpose for the game on show, and the other games in submenus."""
        system = self._session.system_on_show
        self._add_purposes(menu, system)
        others = submenu(menu, "Loadout for another game")
        for other, name in NAMES.items():
            if other != system:
                self._add_purposes(submenu(others, name), other)

    def fill_add_to(self, menu: QMenu, weapons: Sequence[WeaponDocument]) -> None:
        systems = [weapon.design.system for weapon in weapons if weapon.design]
        if not systems:
            menu.addAction("Select a weapon first").setEnabled(False)
            return
        add_by_name(menu, of_game(self._loadouts, systems[0]), partial(self.add, weapons))
        menu.addSeparator()
        for purpose in PURPOSES:
            menu.addAction(f"New {purpose.name.lower()}", partial(self._add_to_new, weapons, purpose, systems[0]))

    def _add_purposes(self, menu: QMenu, system: str) -> None:
        for purpose in PURPOSES:
            menu.addAction(purpose.name, partial(self.new, purpose, system))

    def _add_to_new(self, weapons: Sequence[WeaponDocument], purpose: Purpose, system: str) -> None:
        self.add(weapons, self.new(purpose, system))
