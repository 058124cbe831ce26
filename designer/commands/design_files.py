"""The many designs that `export` may be given."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from designer.commands.inputs import warn_of_other_rules
from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.fields import Choices
from designer.core.game import Evaluation, Game
from designer.storage.design_file import load_design
from designer.storage.design_listing import design_files
from designer.storage.rules_in_force import RulesInForce

_MOST_KEPT = 1000


class DesignFiles:
    """The designs in some files and folders, each under the house rules in force for it.

    All are checked at once, and each fault goes to standard error. `files` lists them all, and `names` and `games`
    those that can be used. Only the first are kept in memory; the rest are read again when they are reached.
    """

    def __init__(self, paths: Sequence[Path], rules: RulesInForce) -> None:
        self.files: list[str] = []
        self.names: list[str] = []
        self.games: list[Game] = []
        self._rules = rules
        self._usable: list[str] = []
        self._kept: dict[str, tuple[Design, Game]] = {}
        self._faults: set[str] = set()
        for path in paths:
            try:
                self.files += design_files(path)
            except InvalidInput as invalid:
                self._report(invalid)
        for file in self.files:
            try:
                self._check(file)
            except InvalidInput as invalid:
                self._report(invalid)

    @property
    def all_usable(self) -> bool:
        return not self._faults

    def evaluations(self, situations: Mapping[Game, Choices]) -> Iterator[Evaluation]:
        for file in self._usable:
            design, game = self._kept.get(file) or self._load(file)
            yield game.evaluate(design, situations.get(game))

    def _check(self, file: str) -> None:
        design, game = self._load(file)
        warn_of_other_rules(file, design, game)
        self._usable.append(file)
        self.names.append(design.name)
        if game not in self.games:
            self.games.append(game)
        if len(self._kept) < _MOST_KEPT:
            self._kept[file] = design, game

    def _load(self, file: str) -> tuple[Design, Game]:
        games = self._rules.for_file(file)
        design = load_design(Path(file), games)
        return design, games[design.system]

    def _report(self, invalid: InvalidInput) -> None:
        """Broken house rules are named once, not for every design that they hold up."""
        if str(invalid) not in self._faults:
            self._faults.add(str(invalid))
            print(invalid, file=sys.stderr)
