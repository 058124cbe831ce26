"""Finds a game's search. A game can be searched if its package has a `search` module, which names its `SEARCH`."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from designer.core.game import Game

if TYPE_CHECKING:
    from designer.core.search import Search


def is_searchable(game: Game) -> bool:
    """Known without loading the search."""
    return _exists(_module_name(game))


def search_for(game: Game) -> "Search | None":
    if not is_searchable(game):
        return None
    search: Search = import_module(_module_name(game)).SEARCH(game)
    return search


@cache
def _exists(module: str) -> bool:
    return find_spec(module) is not None


def _module_name(game: Game) -> str:
    package, _, _ = type(game).__module__.rpartition(".")
    return f"{package}.search"
