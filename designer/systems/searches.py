"""Finds a game's search. A game can be searched if its package has a `search` module, which names its `SEARCH`."""

from importlib import import_module
from typing import TYPE_CHECKING

from designer.core.game import Game
from designer.systems import optional_module

if TYPE_CHECKING:
    from designer.core.search import Search


def is_searchable(game: Game) -> bool:
    """Known without loading the search."""
    return optional_module(game, "search") is not None


def search_for(game: Game) -> Search | None:
    module = optional_module(game, "search")
    return import_module(module).SEARCH(game) if module else None
