"""Loadouts in a few words."""

from designer.core.bill import Bill
from designer.core.carrying import DOTS
from designer.core.notation import Notation, counted
from designer.core.purposes import SHOP, purpose_of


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
