"""A loadout's totals, as large figures that open their arithmetic."""

from functools import partial
from typing import NamedTuple

from designer.core.bill import Bill
from designer.core.carrying import DOTS
from designer.core.derived import Derived, chosen
from designer.core.notation import Notation
from designer.core.numbers import Number
from designer.core.stats import Stat
from designer.gui.widgets.arithmetic import open_figure
from designer.gui.widgets.figure_button import FigureButton
from designer.gui.widgets.theme import colours
from designer.gui.widgets.wrapping_row import WrappingRow

_KEYS = "cost", "left", "mass", "spare"


class Total(NamedTuple):
    """One figure, with a heading above it and a note below."""

    heading: str
    figure: Derived[Number]
    stat: Stat
    note: str


def totals_of(bill: Bill, notation: Notation) -> dict[str, Total]:
    """Only those that mean something for this loadout."""
    loadout, money, mass = bill.loadout, bill.money_stat, bill.mass_stat
    totals = {}
    if money.unit == DOTS:
        budget = "" if loadout.budget is None else f"Resources {notation.show(loadout.budget, money)}"
        totals["cost"] = Total("Costliest item", bill.cost, money, budget)
    else:
        markup = f"with {notation.number(loadout.markup_percent)}% markup" if loadout.markup_percent else ""
        totals["cost"] = Total("Cost", bill.cost, money, markup or _for_each(bill, bill.cost, money, notation))
        if bill.money_left:
            budget = notation.show(loadout.budget, money)
            totals["left"] = Total("Money left", bill.money_left, money, f"of {budget}")
    if bill.items and not any(item.cost for item in bill.items) and loadout.budget is None:
        del totals["cost"]
    if any(item.mass for item in bill.items):
        totals["mass"] = Total("Mass", bill.mass, mass, _for_each(bill, bill.mass, mass, notation))
    if bill.mass_left:
        limit = f"of {notation.show(loadout.carry_limit, mass)}{' each' if loadout.people > 1 else ''}"
        totals["spare"] = Total("Mass left", bill.mass_left, mass, limit)
    return totals


def _for_each(bill: Bill, figure: Derived[Number], stat: Stat, notation: Notation) -> str:
    people = bill.loadout.people
    return f"{notation.show(figure.over(chosen(people, 'People')).value, stat)} each" if people > 1 else ""


class Totals(WrappingRow):
    """Cost and mass, and what is left of each."""

    def __init__(self) -> None:
        super().__init__()
        self._buttons = {key: FigureButton(f"explain-loadout-{key}", f"loadout-{key}") for key in _KEYS}
        self._totals: dict[str, Total] = {}
        self._title = ""
        self._notation = Notation()
        for key, each in self._buttons.items():
            self.add(each)
            each.clicked.connect(partial(self._explain, key))

    def show_bill(self, bill: Bill, notation: Notation) -> None:
        self._totals, self._title, self._notation = totals_of(bill, notation), bill.loadout.name, notation
        for key, each in self._buttons.items():
            each.setVisible(key in self._totals)
            if key in self._totals:
                heading, figure, stat, note = self._totals[key]
                ink = colours().bad if figure.value < 0 else None
                each.show_figure(heading, notation.show(figure.value, stat), note, ink)

    def _explain(self, key: str) -> None:
        total = self._totals[key]
        stat = Stat(key, total.heading, total.stat.unit)
        open_figure(self._buttons[key], self._title, total.figure, stat, self._notation)
