"""Which house rules are in force for a design file that a command is given."""

import os
from pathlib import Path

from designer.core.errors import InvalidInput
from designer.storage.files import read_limited, reading
from designer.storage.folders import armoury_folder
from designer.storage.games import Games
from designer.storage.house_rules import FILE_NAME, decode_house_rules


class RulesInForce:
    """The house rules for any design file, which are the same whether it is named alone or by its folder.

    They are the first of: the `rules` file; those of the `armoury` given; the nearest `house-rules.toml` in or above
    the file's folder; those of the user's usual armoury. Raises `InvalidInput` if what is given cannot be used.
    """

    def __init__(self, rules: Path | None = None, armoury: Path | None = None) -> None:
        self._armoury = armoury_folder(armoury)
        self._by_folder: dict[Path, Games | InvalidInput] = {}
        self._given: Games | InvalidInput | None = None
        if armoury and not os.path.isdir(self._armoury):  # noqa: PTH112
            raise InvalidInput.because("there is no such armoury folder", source=str(armoury))
        if rules or armoury:
            self._given = _load_rules(rules) if rules else self._in_force(self._armoury)
            self.for_file("")

    def for_file(self, path: str | Path) -> Games:
        """Returns the games for one file. Raises `InvalidInput`, naming the house rules, if they cannot be used."""
        games = self._given or self._in_force(Path(os.path.abspath(path)).parent)  # noqa: PTH100
        if isinstance(games, InvalidInput):
            raise games.found_in(games.source)
        return games

    def _in_force(self, folder: Path) -> Games | InvalidInput:
        """Returns a folder's own rules, or else those that it inherits. An armoury inherits none, as in the window."""
        if folder not in self._by_folder:
            try:
                if os.path.exists(folder / FILE_NAME):
                    self._by_folder[folder] = _load_rules(folder / FILE_NAME)
                elif folder == self._armoury:
                    self._by_folder[folder] = Games()
                else:
                    self._by_folder[folder] = self._in_force(folder.parent if folder.parents else self._armoury)
            except InvalidInput as invalid:
                self._by_folder[folder] = invalid
        return self._by_folder[folder]


def _load_rules(path: Path) -> Games:
    with reading(path):
        return decode_house_rules(read_limited(path))
