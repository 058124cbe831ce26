"""What a loadout is for. That decides how it starts and what it prints."""

from collections.abc import Iterable
from typing import NamedTuple

from designer.core.carrying import Carrying
from designer.core.loadout import MOST_COUNT, Loadout


class Purpose(NamedTuple):
    """A kind of loadout. `layout` is the export layout that suits it, and `paper` what that is called."""

    name: str
    layout: str
    paper: str

    @property
    def id(self) -> str:
        return self.name.lower()


CHARACTER = Purpose("Character", "sheet", "sheet")
SQUAD = Purpose("Squad", "sheet", "sheet")
SHOP = Purpose("Shop", "prices", "price list")
LOOT = Purpose("Loot", "loot", "loot table")
PURPOSES = CHARACTER, SQUAD, SHOP, LOOT

OWN_LAYOUT = "own"
"""In place of a layout: each loadout has that of its purpose."""

_USUAL_SQUAD = 5
_USUAL_MARKUP = 50


def purpose_of(loadout: Loadout) -> Purpose:
    """Says what a loadout is for. Where its file does not, a markup makes it a shop and a shooter someone's kit."""
    for purpose in (SHOP, LOOT):
        if loadout.purpose == purpose.id:
            return purpose
    if loadout.purpose in (CHARACTER.id, SQUAD.id):
        return SQUAD if loadout.people > 1 else CHARACTER
    if loadout.shooter is None and loadout.markup_percent:
        return SHOP
    if loadout.people > 1:
        return SQUAD
    return LOOT if loadout.shooter is None and loadout.budget is None else CHARACTER


def with_purpose(loadout: Loadout, purpose: Purpose) -> Loadout:
    if purpose is CHARACTER:
        loadout = with_people(loadout, 1)
    loadout = loadout._replace(purpose=purpose.id)
    return with_people(loadout, _USUAL_SQUAD) if purpose is SQUAD and loadout.people == 1 else loadout


def with_people(loadout: Loadout, people: int) -> Loadout:
    """Changes the number of people, so that whatever everyone had, everyone still has.

    One machine gun among five stays one, and so does a shop's stock.
    """

    def shared(quantity: int) -> int:
        each, left_over = divmod(quantity, loadout.people)
        return quantity if left_over else min(each * people, MOST_COUNT)

    if purpose_of(loadout) in (SHOP, LOOT):
        return loadout._replace(people=people)
    weapons = tuple(line._replace(quantity=shared(line.quantity)) for line in loadout.weapons)
    gear = tuple(line._replace(quantity=shared(line.quantity)) for line in loadout.gear)
    return loadout._replace(people=people, weapons=weapons, gear=gear)


def is_character(loadout: Loadout, system: str) -> bool:
    return loadout.system == system and purpose_of(loadout) is CHARACTER


def starter(purpose: Purpose, carrying: Carrying, existing: Iterable[Loadout]) -> Loadout:
    """Makes a new loadout. A party usually starts equal, so a character has the limits of the last one of that game."""
    system = carrying.game.id
    loadout = Loadout(system, f"New {purpose.id}", purpose=purpose.id)
    if purpose is SHOP:
        return loadout._replace(markup_percent=_USUAL_MARKUP if carrying.has_prices else 0)
    if purpose is SQUAD:
        return loadout._replace(shooter={}, people=_USUAL_SQUAD)
    if purpose is LOOT:
        return loadout
    party = [each for each in existing if is_character(each, system)]
    last = party[-1] if party else loadout
    budget = last.budget if carrying.has_prices and last.budget is not None else carrying.starting_money
    return loadout._replace(shooter={}, budget=budget, carry_limit=last.carry_limit)
