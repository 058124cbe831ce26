"""A loadout's bill as the cells of a table."""

from dataclasses import replace

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from designer.core.bill import Bill, BilledWeapon
from designer.core.carrying import DOTS
from designer.core.derived import Derived
from designer.core.fields import Amount, Whole
from designer.core.notation import NOT_APPLICABLE, Notation
from designer.core.numbers import Number, ratio
from designer.core.stats import Stat
from designer.gui.loadouts.lines import (
    GEAR,
    ROUNDS,
    WEAPON,
    Line,
    gear_lines,
    lead_figures,
    weapon_lines,
    with_gear,
    with_quantity,
)
from designer.gui.widgets.text import tooltip
from designer.storage.loadout_file import COUNT, GEAR_COST, GEAR_MASS

Index = QModelIndex | QPersistentModelIndex
HEADINGS = "Item", "Damage · range", "Count", "Price each", "Mass each", "Cost", "Mass", ""
ITEM, FIGURES, QUANTITY, PRICE, UNIT_MASS, COST, MASS, REMOVE = range(len(HEADINGS))

_DOTS_COST = Whole(GEAR_COST.key, GEAR_COST.label, 0, most=10)
_ROOT = QModelIndex()
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


class LinesModel(QAbstractTableModel):
    """The `lines` of a `bill`. It changes nothing itself: `edited` gives the new loadout and the edit's name."""

    edited = Signal(object, str)

    def __init__(self, bill: Bill, notation: Notation, parent: QObject) -> None:
        super().__init__(parent)
        self.bill = bill
        self.notation = notation
        self.lines: list[Line] = []
        self._of_weapons: list[tuple[BilledWeapon, list[Line]]] = []
        self.show_bill(bill, notation, is_another=True)

    def show_bill(self, bill: Bill, notation: Notation, is_another: bool) -> None:
        """Most edits change a row or two, and only those are painted again."""
        before, lines = self.lines, self._lines_of(bill)
        keeps_rows = not is_another and notation == self.notation and _shape(lines) == _shape(before)
        if not keeps_rows:
            self.beginResetModel()
        self.bill, self.notation, self.lines = bill, notation, lines
        if not keeps_rows:
            self.endResetModel()
            return
        for number, (old, new) in enumerate(zip(before, lines, strict=True)):
            if old is not new and (new.kind != GEAR or _gear_figures(old) != _gear_figures(new)):
                # One cell at a time, because a view told of more repaints every row.
                for column in range(REMOVE):
                    cell = self.index(number, column)
                    self.dataChanged.emit(cell, cell)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if orientation == Qt.Orientation.Vertical:
            is_spoken = role == Qt.ItemDataRole.AccessibleTextRole and section < len(self.lines)
            return self.lines[section].item.name if is_spoken else None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            side = Qt.AlignmentFlag.AlignLeft if section <= FIGURES else Qt.AlignmentFlag.AlignRight
            return side | Qt.AlignmentFlag.AlignVCenter
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return HEADINGS[section] or "Remove"
        return HEADINGS[section] if role == Qt.ItemDataRole.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if index.isValid() and is_editable(self.lines[index.row()], index.column()) else _FIXED

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        line, column = self.lines[index.row()], index.column()
        if role == Qt.ItemDataRole.DisplayRole:
            return self.text(line, column)
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"Remove {line.item.name}" if column == REMOVE else self.text(line, column)
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return self._help(line, column)
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(f"{line.item.name}\n{self._help(line, column)}".strip())
        return None

    def text(self, line: Line, column: int) -> str:
        notation = self.notation
        if column == ITEM:
            return line.name if line.weapon or line.kind == GEAR else f"{line.name} (missing)"
        if column == FIGURES:
            is_only_load = line.kind == ROUNDS and line.weapon and len(line.weapon.sheet.loads) < 2
            return lead_figures(line.weapon, notation) if line.weapon and not is_only_load else ""
        if column == QUANTITY:
            is_for_each = line.kind == ROUNDS and self.bill.loadout.weapons[line.place].quantity > 1
            return notation.number(line.quantity) + (" each" if is_for_each else "")
        if line.kind == ROUNDS and line.rounds_place is None:
            return ""
        if column == REMOVE:
            return "✕"
        figure, stat = self.figure(line, column)
        if figure is None:
            return NOT_APPLICABLE
        if column != UNIT_MASS:
            return notation.show(figure.value, stat)
        return notation.show(ratio(figure.value, line.item.quantity), stat) if line.item.quantity else NOT_APPLICABLE

    def figure(self, line: Line, column: int) -> tuple[Derived[Number] | None, Stat]:
        """The arithmetic behind a cell, if it has any. That of the whole mass includes the mass of one."""
        if column in (UNIT_MASS, MASS):
            return line.item.mass, self.bill.mass_stat
        return {PRICE: line.item.price, COST: line.item.cost}.get(column), self.bill.money_stat

    def number_at(self, index: Index) -> tuple[Amount, Number]:
        """The limits and the value of a cell that takes a number. A price is typed without the markup."""
        line = self.lines[index.row()]
        if index.column() == QUANTITY:
            return COUNT, line.quantity
        gear = self.bill.loadout.gear[line.place]
        if index.column() == PRICE and self.bill.money_stat.unit == DOTS:
            return _DOTS_COST, gear.cost
        if index.column() == PRICE:
            return replace(GEAR_COST, unit=self.bill.money_stat.unit), gear.cost
        return replace(GEAR_MASS, unit=self.bill.mass_stat.unit), gear.mass

    def set_number(self, index: Index, number: Number) -> None:
        line, loadout = self.lines[index.row()], self.bill.loadout
        if index.column() == QUANTITY:
            self.edited.emit(with_quantity(loadout, line, int(number)), "Count")
            return
        gear = loadout.gear[line.place]
        gear = gear._replace(cost=number) if index.column() == PRICE else gear._replace(mass=number)
        self.edited.emit(with_gear(loadout, line.place, gear), "Gear")

    def set_name(self, index: Index, name: str) -> None:
        place, loadout = self.lines[index.row()].place, self.bill.loadout
        self.edited.emit(with_gear(loadout, place, loadout.gear[place]._replace(name=name)), "Gear")

    def _lines_of(self, bill: Bill) -> list[Line]:
        known, self._of_weapons = self._of_weapons, []
        lines: list[Line] = []
        for place, billed in enumerate(bill.weapons):
            is_known = place < len(known) and known[place][0] is billed
            self._of_weapons.append(known[place] if is_known else (billed, list(weapon_lines(billed, place))))
            lines += self._of_weapons[-1][1]
        return [*lines, *gear_lines(bill)]

    def _help(self, line: Line, column: int) -> str:
        if column == QUANTITY and line.kind == ROUNDS:
            return "How many rounds go with each gun, counting those loaded in it."
        if is_editable(line, column):
            return "Type to change it."
        if column == ITEM and line.weapon:
            return "Click to open the weapon." if line.kind == WEAPON else "Add loads on the weapon's Ammunition tab."
        return "Click for the arithmetic." if self.figure(line, column)[0] else ""


def is_editable(line: Line, column: int) -> bool:
    return column == QUANTITY or (line.kind == GEAR and column in (ITEM, PRICE, UNIT_MASS))


def _shape(lines: list[Line]) -> list[str]:
    return [line.kind for line in lines]


def _gear_figures(line: Line) -> list[object]:
    item = line.item
    return [item.name, item.quantity, *(figure.value for figure in (item.price, item.mass) if figure)]
