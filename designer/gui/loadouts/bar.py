"""A loadout in brief: its line in the library, and the bar above a weapon that was opened from it."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from designer.core.loadouts.bill import Bill
from designer.core.loadouts.carrying import DOTS
from designer.core.loadouts.loadout import SHOP, purpose_of
from designer.core.notation import Notation, counted
from designer.gui.state.loadouts import Loadouts
from designer.gui.state.notices import named
from designer.gui.state.session import Session
from designer.gui.widgets.arithmetic import open_figure
from designer.gui.widgets.buttons import button, menu_button
from designer.gui.widgets.layouts import column, draw_box, row
from designer.gui.widgets.text import Caption, describe, no_shortcut, set_ink
from designer.gui.widgets.theme import colours, scaled


class LoadoutBar(QWidget):
    """Shows the way back, what the loadout has left and what the changes cost. It follows a preview too."""

    def __init__(self, session: Session, loadouts: Loadouts) -> None:
        super().__init__()
        self._session = session
        self._loadouts = loadouts
        self._back = button("loadout-back", "Back", session.go_back, "Back to the loadout (Alt+Left).")
        self._back.setMaximumWidth(scaled(140))
        self._left, self._upgrade = Caption(), Caption()
        describe(self._left, "loadout-balance", "")
        describe(self._upgrade, "loadout-upgrade", "")
        more = menu_button("loadout-more", "More", self._fill_menu)
        layout = row(self._back, (column(self._left, self._upgrade, spacing=1), 1), more, margin=4, spacing=8)
        self.setLayout(layout)
        session.changed.connect(self._refresh)
        session.preview_changed.connect(self._refresh)
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        draw_box(QPainter(self), QRectF(self.rect()), colours().tint, colours().tint)

    def _refresh(self) -> None:
        session = self._session
        _, document, loadout_shown, _ = session.selection
        if loadout_shown or not document:
            self.hide()
            return
        if self.parent():  # Or it would be shown as a window.
            self.show()
        bill = self._loadouts.bill(document, session.previewed)
        self._back.set_title(f"← {document.name}")
        self._back.setAccessibleName(f"Back to {document.name}")
        notation = session.preferences.notation
        in_all = [f"{notation.show(bill.cost.value, bill.money_stat)} in all"] if bill.cost.value else []
        parts = what_is_left(bill, notation) or in_all
        self._left.set_text(("With this: " if session.previewed and parts else "") + " · ".join(parts))
        is_over = any(left.value < 0 for left in (bill.money_left, bill.mass_left) if left)
        set_ink(self._left, colours().bad if is_over else colours().text)
        shooter = "the shooter under the plot" if bill.loadout.shooter is None else bill.loadout.name
        self._upgrade.set_text(self._upgrade_text(bill) or f"Odds are for {shooter}.")

    def _upgrade_text(self, bill: Bill) -> str:
        upgrade = self._loadouts.upgrade(self._session.previewed)
        if not (upgrade and upgrade.changes):
            return ""
        notation, unit = self._session.preferences.notation, bill.money_stat.unit
        price = f" {notation.amount(upgrade.cost.value, unit, signed=True)}" if upgrade.cost else ""
        return f"Upgrade{price}: {', '.join(upgrade.changes)}"

    def _fill_menu(self, menu: QMenu) -> None:
        weapon, document = self._session.current, self._session.selection.loadout
        assert document
        upgrade = self._loadouts.upgrade()
        menu.addAction("Show what the upgrade costs", self._explain_upgrade).setEnabled(bool(upgrade and upgrade.cost))
        others = [each for each in self._loadouts.using(weapon) if each is not document]
        if others:
            text = f"Change it for {document.name} alone, not for {named(others)}"
            menu.addAction(no_shortcut(text), self._loadouts.separate)
        if weapon in self._session.armoury.stocked():
            menu.addAction("Add to my weapons", lambda: self._loadouts.adopt([weapon]))

    def _explain_upgrade(self) -> None:
        upgrade, document = self._loadouts.upgrade(), self._session.selection.loadout
        if upgrade and upgrade.cost and document:
            stat, notation = self._loadouts.bill(document).money_stat, self._session.preferences.notation
            open_figure(self, "\n".join(upgrade.changes), upgrade.cost, stat, notation)


def summary_line(bill: Bill, notation: Notation) -> str:
    """Sums a loadout up, as in "2 guns · $1,535 of $3,000". A shop's whole stock is given no price."""
    loadout = bill.loadout
    noun = "gun" if all(each.ammunition or not each.weapon for each in bill.weapons) else "weapon"
    parts = [counted(sum(line.quantity for line in loadout.weapons), noun)]
    spent = notation.show(bill.cost.value, bill.money_stat)
    if bill.money_stat.unit == DOTS:
        parts += [] if loadout.budget is None else [f"Resources {notation.number(loadout.budget)}"]
    elif loadout.budget is not None:
        parts.append(f"{spent} of {notation.show(loadout.budget, bill.money_stat)}")
    elif bill.cost.value and purpose_of(loadout) is not SHOP:
        parts.append(spent)
    return " · ".join(parts)


def what_is_left(bill: Bill, notation: Notation) -> list[str]:
    """Says where a loadout stands against each limit, as in "$1,465 left" or "$200 over budget"."""
    parts = []
    money, mass = bill.money_left, bill.mass_left
    if money and bill.money_stat.unit == DOTS:
        parts.append("over budget" if money.value < 0 else "within budget")
    elif money:
        amount = notation.show(max(money.value, -money.value), bill.money_stat)
        parts.append(f"{amount} over budget" if money.value < 0 else f"{amount} left")
    if mass:
        amount = notation.show(max(mass.value, -mass.value), bill.mass_stat)
        parts.append(f"{amount} over the carrying limit" if mass.value < 0 else f"{amount} to spare")
    return parts
