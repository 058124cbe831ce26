"""Which house rules are in force for a design file that a command is given."""

import os
from pathlib import Path

from designer.core.errors import InvalidInput
from designer.storage.files import reading
from designer.storage.folders import armoury_folder
from designer.storage.games import Games
from designer.storage.house_rules import FILE_NAME, load_house_rules


class RulesInForce:
    """The house rules for any design file, which are the same whether it is named alone or by its folder.

    They are the first of: the `rules` file; those of the `armoury` given; the nearest `house-rules.toml` in or above
    the file's folder; those of the user's usual armoury. Raises `InvalidInput` if what is given cannot be used.
    """

    def __init__(self, rules: Path | None = None, armoury: Path | None = None) -> None:
        self._armoury = armoury_folder(armoury)
        self._by_folder: dict[Path, Games | InvalidInput] = {}
        self._given: Games | None = None
        if armoury and not os.path.isdir(self._armoury):  # noqa: PTH112
            raise InvalidInput.because("there is no such armoury folder", source=str(armoury))
        if rules:
            self._given = load_house_rules(rules)
        elif armoury:
            self._given = _rules_in(self._armoury) or Games()

    def for_file(self, path: str | Path) -> Games:
        """Raises `InvalidInput`, naming the house rules, if they cannot be used."""
        games = self._given or self._for_folder(Path(os.path.abspath(path)).parent)  # noqa: PTH100
        if isinstance(games, InvalidInput):
            raise games.found_in(games.source)
        return games

    def _for_folder(self, folder: Path) -> Games | InvalidInput:
        if folder not in self._by_folder:
            try:
                self._by_folder[folder] = _rules_in(folder) or self._inherited(folder)
            except InvalidInput as invalid:
                self._by_folder[folder] = invalid
        return self._by_folder[folder]

    def _inherited(self, folder: Path) -> Games | InvalidInput:
        """An armoury inherits nothing, as in the window."""
        if folder == self._armoury:
            return Games()
        at_the_top = folder == folder.parent
        return self._for_folder(self._armoury if at_the_top else folder.parent)


def _rules_in(folder: Path) -> Games | None:
    path = folder / FILE_NAME
    with reading(path):
        found = path.exists()
    return load_house_rules(path) if found else None
