"""Every game under one set of house rules."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from designer.core.errors import InputIssue, InvalidInput, unknown
from designer.core.forms.form import folded_keys
from designer.core.game import Builds, Game
from designer.core.rules.overlay import rule_book
from designer.storage.bundled import first_ids, rule_file
from designer.systems import MAIN_SYSTEM, NAMES, game_class


class Games(Mapping[str, Game]):
    """Games by id. House-ruled ones are checked at once, raising `InvalidInput`; the rest load when first asked for."""

    def __init__(self, house_rules: Mapping[str, Any] | None = None) -> None:
        self._loaded: dict[str, Game] = {}
        issues: list[InputIssue] = []
        for system, overlay in folded_keys(house_rules or {}).items():
            try:
                if system not in NAMES:
                    raise InvalidInput.because(unknown("game", system, NAMES))
                self._loaded[system] = self.link(load_game(system, overlay))
            except InvalidInput as invalid:
                issues += invalid.under(system)
        if issues:
            raise InvalidInput(*issues)

    def link(self, game: Game) -> Game:
        """Lets a game take builds under these house rules. Nothing is loaded until a build is needed."""
        game.load_builds = None if game.id == MAIN_SYSTEM else partial(self._builds, game)
        return game

    def _builds(self, game: Game) -> Builds | None:
        common = rule_file("convert")
        table = game.mapping or common.get(game.id)
        return Builds(self[MAIN_SYSTEM], table, common) if table else None

    def __getitem__(self, system: str) -> Game:
        if system not in self._loaded:
            if system not in NAMES:
                raise KeyError(system)
            self._loaded[system] = self.link(load_game(system, {}))
        return self._loaded[system]

    def __contains__(self, system: object) -> bool:
        return system in NAMES

    def __iter__(self) -> Iterator[str]:
        return iter(NAMES)

    def __len__(self) -> int:
        return len(NAMES)


def load_game(system: str, overlay: Any) -> Game:
    """Loads one game under house rules as a file holds them; `plain` turns a book's `overlay` back into that."""
    game = game_class(system)
    book = rule_book(game.tables, rule_file(system), overlay, first_ids(system) if overlay else None)
    return Games().link(game(book))
