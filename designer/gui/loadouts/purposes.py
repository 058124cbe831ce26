"""What a loadout is for. It is not stored: a shooter makes it someone's kit, and a markup makes it a shop."""

from collections.abc import Iterable
from typing import NamedTuple

from designer.core.loadout import Loadout


class Purpose(NamedTuple):
    """`layout` is the export layout that suits it, and `paper` what that is called."""

    name: str
    layout: str
    paper: str


CHARACTER = Purpose("Character", "sheet", "sheet")
SQUAD = Purpose("Squad", "sheet", "sheet")
SHOP = Purpose("Shop", "prices", "price list")
LOOT = Purpose("Loot", "loot", "loot table")
PURPOSES = CHARACTER, SQUAD, SHOP, LOOT

_USUAL_SQUAD = 5
_USUAL_MARKUP = 50


def purpose_of(loadout: Loadout) -> Purpose:
    if loadout.shooter is None and loadout.markup_percent:
        return SHOP
    if loadout.people > 1:
        return SQUAD
    return LOOT if loadout.shooter is None and loadout.budget is None else CHARACTER


def is_character(loadout: Loadout, system: str) -> bool:
    return loadout.system == system and purpose_of(loadout) is CHARACTER


def starter(purpose: Purpose, system: str, existing: Iterable[Loadout]) -> Loadout:
    """A party usually starts equal, so a character has the limits of the last one of that game."""
    loadout = Loadout(system, f"New {purpose.name.lower()}")
    if purpose is SHOP:
        return loadout._replace(markup_percent=_USUAL_MARKUP)
    if purpose is SQUAD:
        return loadout._replace(shooter={}, people=_USUAL_SQUAD)
    if purpose is LOOT:
        return loadout
    party = [each for each in existing if is_character(each, system)]
    last = party[-1] if party else loadout
    return loadout._replace(shooter={}, budget=last.budget, carry_limit=last.carry_limit)
