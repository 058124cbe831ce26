"""Finds what a game says about lists of its weapons: the `COLUMNS` of its `columns` module, if it has one."""

from importlib import import_module

from designer.core.columns import Columns
from designer.core.game import Game
from designer.systems import optional_module


def columns_for(game: Game) -> Columns:
    module = optional_module(game, "columns")
    kind: type[Columns] = import_module(module).COLUMNS if module else Columns
    return kind(game)
