"""The order of the weapons within a section."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

from PySide6.QtCore import QCollatorSortKey

from designer.core.game import Game
from designer.core.work import Work
from designer.gui.armoury.summary import WeaponSummary
from designer.gui.widgets.collation import natural_key
from designer.storage.documents import WeaponDocument

SortKey = QCollatorSortKey | tuple[bool, float]


class Ordering(NamedTuple):
    """By a column of the table, and where that is equal by name. The columns are name, `game`'s headline, tags."""

    summary: Callable[[WeaponDocument], WeaponSummary]
    game: Game
    column: int = 0
    descending: bool = False

    def sorted(self, weapons: Sequence[WeaponDocument]) -> Work[list[WeaponDocument]]:
        by_name = yield from self._sorted_by(attrgetter("name_key"), weapons, self.descending and self.column == 0)
        if self.column == 0:
            return by_name
        key = _tags_key if self.column > len(self.game.headline) else self._figure_key
        return (yield from self._sorted_by(key, by_name, self.descending))

    def _sorted_by(
        self, key: Callable[[WeaponSummary], SortKey], weapons: Sequence[WeaponDocument], descending: bool
    ) -> Work[list[WeaponDocument]]:
        keys = {}
        for weapon in weapons:
            keys[weapon] = key(self.summary(weapon))
            yield None
        return sorted(weapons, key=keys.__getitem__, reverse=descending)

    def _figure_key(self, summary: WeaponSummary) -> SortKey:
        """Weapons without the figure come last in either direction."""
        rank = summary.rank(self.game.headline[self.column - 1]) if summary.system == self.game.id else None
        if rank is None:
            return not self.descending, 0
        return self.descending, rank


def _tags_key(summary: WeaponSummary) -> SortKey:
    return natural_key(summary.tags)
