"""The main pane of a loadout's page: its name, its totals, what is in it, and what is wrong with it."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMenu, QWidget

from designer.core.bill import Bill
from designer.core.fields import Choices
from designer.core.loadout import Gear, Loadout
from designer.core.purposes import LOOT, SHOP, purpose_of
from designer.gui.build.violations import Violations
from designer.gui.forms.editors import FormContext, LineEditor
from designer.gui.loadouts.actions import LoadoutActions
from designer.gui.loadouts.dragging import accept_weapons, dragged_weapons
from designer.gui.loadouts.lines import WEAPON, Line
from designer.gui.loadouts.menus import fill_with_weapons
from designer.gui.loadouts.model import ITEM, LinesModel
from designer.gui.loadouts.table import LinesTable
from designer.gui.loadouts.totals import Totals
from designer.gui.state.loadouts import Loadouts
from designer.gui.state.session import Session
from designer.gui.widgets.buttons import button, menu_button, submenu
from designer.gui.widgets.caption import Caption
from designer.gui.widgets.inputs import as_title
from designer.gui.widgets.layouts import column, fill_as_panel, row
from designer.gui.widgets.wrapping_row import WrappingRow
from designer.storage.design_file import NAME
from designer.storage.documents import LoadoutDocument, WeaponDocument
from designer.storage.loadout_file import MOST_LINES
from designer.systems import MAIN_SYSTEM

_MOST_PROBLEMS = 20


class ContentsPane(QWidget):
    """Shows and edits one loadout, first `document`. Weapons can be dropped anywhere on it."""

    def __init__(
        self, session: Session, loadouts: Loadouts, actions: LoadoutActions, document: LoadoutDocument
    ) -> None:
        super().__init__()
        self._session = session
        self._loadouts = loadouts
        self._actions = actions
        self._document = document
        self._name = LineEditor(NAME, FormContext(self._rename, prefix="loadout-"), required=True)
        self.name_box = as_title(self._name.box)
        self._caption = Caption()
        self._totals = Totals()
        self._model = LinesModel(loadouts.bill(document), session.preferences.notation, self)
        self.table = LinesTable(self._model)
        self._problems = Violations(session, "loadout-problems")
        self._print = button("loadout-print", "Print…", partial(actions.export_requested.emit, "pdf"), primary=True)
        self._stock = button("loadout-stock", "Stock with guns…", actions.stock_requested.emit)
        add_weapon = menu_button("loadout-add-weapon", "Add weapon", self._fill_weapons)
        add_gear = button("loadout-add-gear", "Add gear", self._add_gear, "Anything that is not a weapon.")
        export = button("loadout-export", "Export…", partial(actions.export_requested.emit, ""))
        tools = WrappingRow([add_weapon], [add_gear], [self._stock], [export, self._print], spread=True)
        title = row((column(self.name_box, self._caption, spacing=0), 1))
        layout = column(title, self._totals, tools, (self.table, 1), self._problems)
        layout.setContentsMargins(14, 8, 12, 8)
        self.setLayout(layout)
        fill_as_panel(self)
        self.setAcceptDrops(True)
        self._model.edited.connect(self._edit)
        self.table.opened.connect(self._open)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._show_context_menu)

    def show_bill(self, document: LoadoutDocument, bill: Bill) -> None:
        session, loadout = self._session, bill.loadout
        is_another, self._document = document is not self._document, document
        if is_another:
            self._name.forget()
        purpose, notation = purpose_of(loadout), session.preferences.notation
        self._name.show(loadout.name)
        self._caption.set_text(f"{purpose.name} · {bill.game.name}" if session.has_read else "Reading the armoury…")
        self._print.set_title(f"Print {purpose.paper}…")
        self._print.setAccessibleName(f"Print {purpose.paper}")
        self._stock.setVisible(loadout.system == MAIN_SYSTEM and (purpose in (SHOP, LOOT) or _has_stock(loadout)))
        self._totals.show_bill(bill, notation)
        self._model.show_bill(bill, notation, is_another)
        if is_another:
            self.table.scrollToTop()
        # The limits come last in the bill, and matter most.
        self._problems.show_violations(bill.violations[-_MOST_PROBLEMS:] if session.has_read else ())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_weapons(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if accept_weapons(event):
            self._actions.add(dragged_weapons(event.mimeData(), self._session), self._document)

    @property
    def _loadout(self) -> Loadout:
        return self._model.bill.loadout

    def _edit(self, loadout: Loadout, text: str) -> None:
        """A cell may be closing because its loadout has gone, or the page has been left."""
        if self._document.value is self._loadout:
            self._loadouts.edit(self._document, loadout, text)

    def _rename(self, changes: Choices, merge: bool) -> None:
        self._loadouts.edit(self._document, self._loadout.with_name(NAME.of(changes)), "Rename", NAME.key)

    def _fill_weapons(self, menu: QMenu) -> None:
        fill_with_weapons(menu, self._session, self._loadouts, self._loadout.system, self._add_weapon)

    def _add_weapon(self, weapon: WeaponDocument) -> None:
        self._actions.add([weapon], self._document)

    def _add_gear(self) -> None:
        loadout = self._loadout
        if len(loadout.gear) >= MOST_LINES:
            self._session.notices.tell(f"A loadout holds at most {MOST_LINES:,} kinds of gear.")
            return
        self._edit(loadout._replace(gear=(*loadout.gear, Gear("Gear", quantity=loadout.people))), "Add gear")
        self.table.start_typing(len(self._model.lines) - 1, ITEM)

    def _weapon_of(self, line: Line) -> WeaponDocument | None:
        is_weapon = line.kind == WEAPON and line.weapon
        return self._loadouts.weapon_of(self._loadout.weapons[line.place]) if is_weapon else None

    def _open(self, line: Line) -> None:
        weapon = self._weapon_of(line)
        if weapon:
            self._session.select(weapon, self._document)

    def _show_context_menu(self, point: QPoint) -> None:
        lines = self.table.selected()
        if not lines:
            return
        menu = QMenu(self.table)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        found = [(self._weapon_of(line), line) for line in lines]
        weapons = {weapon: line for weapon, line in found if weapon}
        if weapons:
            self._add_weapon_items(menu, weapons)
        menu.addAction("&Remove", partial(self.table.remove, lines))
        menu.popup(self.table.viewport().mapToGlobal(point))

    def _add_weapon_items(self, menu: QMenu, weapons: dict[WeaponDocument, Line]) -> None:
        lines, held = list(weapons.values()), self._loadout.weapons
        menu.addAction("&Open", partial(self._open, lines[0]))
        self._actions.fill_add_to(submenu(menu, "&Add to loadout"), list(weapons))
        unloaded = [line.place for line in lines if not held[line.place].rounds]
        if unloaded:
            menu.addAction("Add ro&unds", partial(self._loadouts.add_rounds, self._document, unloaded))
        if any(held[line.place].stocked for line in lines):
            menu.addAction("Add to &my weapons", partial(self._loadouts.adopt, list(weapons)))
        menu.addSeparator()


def _has_stock(loadout: Loadout) -> bool:
    return any(line.stocked for line in loadout.weapons)
