"""Finds what a game says about buying and carrying: the `CARRYING` of its `carrying` module, if it has one."""

from functools import lru_cache
from importlib import import_module

from designer.core.errors import fold
from designer.core.forms.fields import Choices
from designer.core.game import Game
from designer.core.loadouts.bill import Bill, Biller, situation_for
from designer.core.loadouts.carrying import Carrying
from designer.core.loadouts.loadout import Loadout, by_id
from designer.systems import optional_module


@lru_cache(maxsize=16)
def carrying_for(game: Game) -> Carrying:
    module = optional_module(game, "carrying")
    kind: type[Carrying] = import_module(module).CARRYING if module else Carrying
    return kind(game)


def bill_for(loadout: Loadout, game: Game, situation: Choices | None = None) -> Bill:
    """Works out a loadout that has its weapons inside it."""
    designs = by_id(loadout.designs)
    return Biller(carrying_for(game)).bill(loadout, lambda id: designs.get(fold(id)), situation)


def owners_situation(loadout: Loadout, weapon_id: str, game: Game, situation: Choices) -> Choices:
    """Puts a packed loadout's shooter in the situation, with what their whole load does to one weapon's rolls."""
    if loadout.shooter is not None and carrying_for(game).counted_by_lines:
        for billed in bill_for(loadout, game, situation).weapons:
            if billed.weapon and fold(billed.line.id) == fold(weapon_id):
                return billed.weapon.sheet.situation
    return situation_for(loadout, game, situation)
