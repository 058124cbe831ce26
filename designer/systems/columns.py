"""Finds what a game says about lists of its weapons: the `COLUMNS` of its `columns` module, if it has one."""

from importlib import import_module
from importlib.util import find_spec

from designer.core.columns import Columns
from designer.core.game import Game


def columns_for(game: Game) -> Columns:
    package, _, _ = type(game).__module__.rpartition(".")
    module = f"{package}.columns"
    kind: type[Columns] = import_module(module).COLUMNS if find_spec(module) else Columns
    return kind(game)
