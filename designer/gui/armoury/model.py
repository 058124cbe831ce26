"""The weapons as rows: grouped, sorted and filtered."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QCollatorSortKey, QModelIndex, QPersistentModelIndex, Qt

from designer.core.notation import counted
from designer.core.work import Work
from designer.gui.armoury.search import simplified
from designer.gui.armoury.summary import WeaponSummary
from designer.gui.state.jobs import Job
from designer.gui.state.pins import Pins
from designer.gui.state.session import Session
from designer.gui.widgets.collation import natural_key
from designer.gui.widgets.text import tooltip
from designer.storage.documents import WeaponDocument
from designer.systems import MAIN_SYSTEM, NAMES

MINE = "mine"
Index = QModelIndex | QPersistentModelIndex
Groups = dict[str, list[WeaponDocument]]
"""Weapons by group: `MINE`, or the id of a game for its presets."""

SortKey = QCollatorSortKey | tuple[bool, float]
_ROOT = QModelIndex()
_MOST_ARRANGED_AT_ONCE = 100


class Heading(NamedTuple):
    """The row above a group of weapons. `size` counts those that pass the filters."""

    group: str
    size: int
    expanded: bool

    @property
    def name(self) -> str:
        return "Mine" if self.group == MINE else f"{NAMES[self.group]} presets"


Row = Heading | WeaponDocument


class ArmouryModel(QAbstractTableModel):
    """Headings and weapons. Column 0 is the name; with `shows_figures`, `game`'s headline figures and the tags follow.

    A large armoury is arranged in the background, so `rows` may be a moment behind the session.
    """

    def __init__(self, session: Session, pins: Pins) -> None:
        super().__init__(session)
        self.rows: list[Row] = []
        self.row_numbers: dict[Row, int] = {}
        self.game = session.game
        self.shows_figures = False
        self.system = ""
        self._session = session
        self._pins = pins
        self._words: list[str] = []
        self._sort_column = 0
        self._descending = False
        self._collapsed = set(NAMES) - {session.game.id}
        self._presets: Groups = {}
        self._sorted: Groups | None = None
        self._filtered: Groups = {}
        self._summaries: dict[WeaponDocument, WeaponSummary] = {}
        self._games = session.games
        self._figures_basis: object = None
        self._arranging = Job(self)
        self._preparing = Job(self)
        session.listed.connect(self._follow_weapons)
        session.changed.connect(self._follow_session)
        pins.changed.connect(self._repaint)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.game.headline) + 2 if self.shows_figures else 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role != Qt.ItemDataRole.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        labels = [self.game.stat(key).label for key in self.game.headline]
        return ["Name", *labels, "Tags"][section]

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        row, column = self.rows[index.row()], index.column()
        if role == Qt.ItemDataRole.DisplayRole:
            return self.text(row, column)
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self.text(row, column) if column else self._spoken_name(row)
        if role == Qt.ItemDataRole.ToolTipRole and isinstance(row, WeaponDocument):
            tags = "" if column else self.summary(row).tags
            return tooltip(row.fault or f"{self.text(row, column)}\n{tags}".strip())
        return None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sort_column = max(column, 0)
        self._descending = order == Qt.SortOrder.DescendingOrder
        self._sort_again()

    def text(self, row: Row, column: int) -> str:
        if column == 0:
            return row.name
        if isinstance(row, Heading):
            return ""
        summary = self.summary(row)
        if column > len(self.game.headline):
            return summary.tags
        return summary.figures()[column - 1] if summary.system == self.game.id else ""

    def summary(self, weapon: WeaponDocument) -> WeaponSummary:
        if weapon not in self._summaries:
            self._summaries[weapon] = WeaponSummary(weapon, self._session)
        return self._summaries[weapon]

    def game_name(self, weapon: WeaponDocument) -> str:
        """Empty where it goes without saying: under a heading of presets, and for the main game."""
        system = self.summary(weapon).system
        return "" if weapon.preset or system in ("", MAIN_SYSTEM) else NAMES[system]

    def is_pinned(self, weapon: WeaponDocument) -> bool:
        return weapon in self._pins

    def passes_filters(self, weapon: WeaponDocument) -> bool:
        summary = self.summary(weapon)
        if self.system and summary.system not in ("", self.system):
            return False
        return all(word in summary.search_text for word in self._words)

    def set_presets(self, presets: Groups) -> None:
        self._presets = presets
        self._sort_again()

    def set_query(self, query: str) -> None:
        self._words = simplified(query).split()
        self._filter_again()

    def set_system(self, system: str) -> None:
        """Lists only one game's weapons, or with "" every game's."""
        self.system = system
        self._follow_session()
        self._filter_again()

    def show_figures(self, shown: bool) -> None:
        self.beginResetModel()
        self.shows_figures = shown
        self.endResetModel()
        self._follow_session()

    @property
    def arranging(self) -> bool:
        return self._arranging.running

    def finish_arranging(self) -> None:
        self._arranging.finish()

    def toggle_group(self, group: str) -> None:
        self._collapsed ^= {group}
        self._show_rows(self._filtered)

    def expand_group(self, group: str) -> None:
        if group in self._collapsed:
            self.toggle_group(group)

    def _spoken_name(self, row: Row) -> str:
        """The name, and in words whatever the view shows by marks."""
        if isinstance(row, Heading):
            remarks = [counted(row.size, "weapon"), "expanded" if row.expanded else "collapsed"]
        else:
            remarks = [self.game_name(row), self.summary(row).problem, "pinned" if self.is_pinned(row) else ""]
        return ", ".join(filter(None, [row.name, *remarks]))

    def _follow_session(self) -> None:
        """The rows depend on the rules; with figures, also on the game in the columns, its situation and the units."""
        session = self._session
        basis = None
        game = session.games[self.system] if self.system else session.game
        if self.shows_figures:
            basis = game, session.preferences.situation(game), session.preferences.notation
        if session.games is self._games and basis == self._figures_basis:
            return
        if session.games is not self._games:
            self._summaries.clear()
        self._games = session.games
        self._figures_basis = basis
        self.beginResetModel()
        self.game = game
        self.endResetModel()
        self._sort_again()

    def _follow_weapons(self, changed: Sequence[WeaponDocument]) -> None:
        """Most changes are edits to the current weapon which leave it in its row, and those cost next to nothing."""
        current = self._session.current
        before = self._summaries.get(current)
        for weapon in changed:
            self._summaries.pop(weapon, None)
        after = self.summary(current)
        is_edit = len(changed) == 1 and changed[0] is current and current in self.row_numbers
        if not (is_edit and before and self._keeps_its_row(before, after)):
            self._sort_again()
        elif self.shows_figures or before.problem != after.problem:
            self._repaint()

    def _keeps_its_row(self, before: WeaponSummary, after: WeaponSummary) -> bool:
        if self._words or self.arranging or (self.shows_figures and self._sort_column):
            return False
        return before.name == after.name and before.system == after.system

    def _sort_again(self) -> None:
        self._sorted = None
        self._preparing.cancel()
        self._filter_again()

    def _filter_again(self) -> None:
        self._arranging.start(self._arrange(), self._show_rows)
        if len(self._session.weapons) <= _MOST_ARRANGED_AT_ONCE:
            self.finish_arranging()

    def _arrange(self) -> Work[Groups]:
        if self._sorted is None:
            groups = {MINE: list(self._session.weapons), **self._presets}
            for group, weapons in groups.items():
                groups[group] = yield from self._in_order(weapons)
            self._sorted = groups
            self._preparing.start(self._prepare(groups[MINE]))
        filtered: Groups = {}
        for group, weapons in self._sorted.items():
            filtered[group] = []
            for weapon in weapons:
                if self.passes_filters(weapon):
                    filtered[group].append(weapon)
                yield None
        return filtered

    def _prepare(self, weapons: list[WeaponDocument]) -> Work[None]:
        for weapon in weapons:
            self.summary(weapon).prepare()
            yield None

    def _in_order(self, weapons: list[WeaponDocument]) -> Work[list[WeaponDocument]]:
        """By the column picked, and where that is equal by name."""
        column = self._sort_column if self.shows_figures else 0
        descending = self._descending and self.shows_figures
        weapons = yield from self._sorted_by(attrgetter("name_key"), weapons, descending and column == 0)
        if column > len(self.game.headline):
            weapons = yield from self._sorted_by(lambda summary: natural_key(summary.tags), weapons, descending)
        elif column:
            weapons = yield from self._sorted_by(self._figure_key, weapons, descending)
        return weapons

    def _sorted_by(
        self, key: Callable[[WeaponSummary], SortKey], weapons: list[WeaponDocument], descending: bool
    ) -> Work[list[WeaponDocument]]:
        keys = {}
        for weapon in weapons:
            keys[weapon] = key(self.summary(weapon))
            yield None
        return sorted(weapons, key=keys.__getitem__, reverse=descending)

    def _figure_key(self, summary: WeaponSummary) -> SortKey:
        """Weapons without the figure come last in either direction."""
        rank = summary.ranks()[self._sort_column - 1] if summary.system == self.game.id else None
        if rank is None:
            return not self._descending, 0
        return self._descending, rank

    def _show_rows(self, filtered: Groups) -> None:
        self._filtered = filtered
        rows: list[Row] = []
        for group, weapons in filtered.items():
            expanded = group not in self._collapsed or bool(self._words) or group == self.system
            if weapons or group == MINE:
                rows.append(Heading(group, len(weapons), expanded))
            if expanded:
                rows += weapons
        if rows == self.rows:
            self._repaint()
            return
        self.beginResetModel()
        self.rows = rows
        self.row_numbers = {row: number for number, row in enumerate(rows)}
        self.endResetModel()

    def _repaint(self) -> None:
        if self.rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, self.columnCount() - 1))
