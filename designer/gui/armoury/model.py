"""The library as rows: in sections, sorted and filtered."""

from collections.abc import Sequence
from statistics import median_low

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from designer.core.notation import counted
from designer.core.work import Work
from designer.gui.armoury.loadout_listing import LoadoutListing
from designer.gui.armoury.ordering import Ordering
from designer.gui.armoury.search import simplified
from designer.gui.armoury.sections import (
    LOADOUTS,
    MINE,
    PRESETS,
    Caption,
    Heading,
    Listed,
    Presets,
    Row,
    Section,
    keys_around,
    measured_rows,
    other_games,
    presets_by_kind,
    rearranged,
    unfolded,
)
from designer.gui.armoury.summary import WeaponSummary
from designer.gui.state.jobs import Job
from designer.gui.state.loadouts import Loadouts
from designer.gui.state.pins import Pins
from designer.gui.state.session import Session
from designer.gui.widgets.text import tooltip
from designer.storage.armoury import id_of
from designer.storage.documents import LoadoutDocument, WeaponDocument
from designer.systems import MAIN_SYSTEM, NAMES

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_MOST_ARRANGED_AT_ONCE = 100
_SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_DRAGGABLE = _SELECTABLE | Qt.ItemFlag.ItemIsDragEnabled


class ArmouryModel(QAbstractTableModel):
    """Headings and documents. Column 0 is the name; with `shows_figures`, `game`'s headline figures and tags follow.

    A large armoury is arranged in the background, so `rows` may be a moment behind the session.
    `system` is the one game that is listed, or empty for all.
    """

    def __init__(self, session: Session, pins: Pins, loadouts: Loadouts) -> None:
        super().__init__(session)
        self.rows: list[Row] = []
        self.row_numbers: dict[Row, int] = {}
        self.game = session.game
        self.shows_figures = False
        self.system = ""
        self._session = session
        self._pins = pins
        self._loadouts = LoadoutListing(session, loadouts)
        self._loadout_rows: list[Row] = []
        self._stocked: set[WeaponDocument] = set()
        self._words: list[str] = []
        self._sort_column = 0
        self._descending = False
        self._open = {LOADOUTS, MINE, PRESETS}
        self._closed_in_search: set[str] = set()
        self._unfolded_for: WeaponDocument | None = None
        self._presets: Presets = {}
        self._sorted: list[Section] | None = None
        self._filtered: list[Section] = []
        self._summaries: dict[WeaponDocument, WeaponSummary] = {}
        self._games = session.games
        self._figures_basis: object = None
        self._arranging = Job(self)
        self._preparing = Job(self)
        self._loading = Job(self)
        session.listed.connect(self._follow_weapons)
        session.loadouts_listed.connect(self._follow_loadouts)
        session.changed.connect(self._follow_session)
        session.preferences.changed.connect(self._repaint)
        pins.changed.connect(self._repaint)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.game.headline) + 2 if self.shows_figures else 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if orientation == Qt.Orientation.Vertical:
            is_spoken = role == Qt.ItemDataRole.AccessibleTextRole and section < len(self.rows)
            return self.rows[section].name if is_spoken else None
        if section >= self.columnCount():
            return None
        heading = ["Name", *(self.game.stat(key).label for key in self.game.headline), "Tags"][section]
        if role == Qt.ItemDataRole.DisplayRole:
            return "\n".join(heading.rsplit(" ", 1))  # On one line, most are much wider than their figures.
        return heading if role == Qt.ItemDataRole.AccessibleTextRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _DRAGGABLE if index.isValid() and isinstance(self.rows[index.row()], WeaponDocument) else _SELECTABLE

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        row, column = self.rows[index.row()], index.column()
        if role == Qt.ItemDataRole.DisplayRole:
            return self.text(row, column)
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self.text(row, column) if column else self._spoken_name(row)
        if isinstance(row, Heading):
            return None
        if role == Qt.ItemDataRole.AccessibleDescriptionRole and column == 0:
            return self.caption(row).line
        if role == Qt.ItemDataRole.ToolTipRole:
            tags = self.summary(row).tags if isinstance(row, WeaponDocument) else ""
            lines = [self.text(row, column)] if column else [row.name, self.caption(row).line, tags]
            return tooltip(row.fault or "\n".join(lines).strip())
        return None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sort_column = max(column, 0)
        self._descending = order == Qt.SortOrder.DescendingOrder
        self._sort_again()

    def text(self, row: Row, column: int) -> str:
        if column == 0:
            return row.name
        if not isinstance(row, WeaponDocument):
            return ""
        summary = self.summary(row)
        if column > len(self.game.headline):
            return summary.tags
        return summary.figures()[column - 1] if summary.system == self.game.id else ""

    def caption(self, document: Listed) -> Caption:
        if isinstance(document, LoadoutDocument):
            return self._loadouts.caption(document, self._leading_system)
        weapon = document
        summary = self.summary(weapon)
        line = summary.line()
        # The game goes without saying under a heading of presets, and for the one that the list leads with.
        if not weapon.preset and summary.system not in ("", self._leading_system):
            line = f"{line} · {NAMES[summary.system]}"
        return Caption(weapon.name, line, summary.problem, weapon in self._pins)

    def summary(self, weapon: WeaponDocument) -> WeaponSummary:
        if weapon not in self._summaries:
            self._summaries[weapon] = WeaponSummary(weapon, self._session)
        return self._summaries[weapon]

    def passes_filters(self, document: Listed) -> bool:
        if isinstance(document, LoadoutDocument):
            return self._loadouts.passes(document, self._words, self.system)
        summary = self.summary(document)
        if self.system and summary.system not in ("", self.system):
            return False
        return all(word in summary.search_text for word in self._words)

    def load_presets(self) -> None:
        self._loading.start(self._read_presets(), self._set_presets)

    def set_query(self, query: str) -> None:
        self._words = simplified(query).split()
        self._closed_in_search.clear()
        self._filter_again()

    def set_system(self, system: str) -> None:
        if system != self.system:
            self.system = system
            self._unfolded_for = None
            self._follow_session()
            self._sort_again()

    def show_figures(self, shown: bool) -> None:
        self.beginResetModel()
        self.shows_figures = shown
        self.endResetModel()
        self._unfolded_for = None
        self._follow_session()

    @property
    def arranging(self) -> bool:
        return self._arranging.running

    def finish_arranging(self) -> None:
        self._arranging.finish()

    def toggle_section(self, key: str) -> None:
        """A search opens every section, and what is folded during it is forgotten afterwards."""
        if self._words:
            self._closed_in_search ^= {key}
        else:
            self._open ^= {key}
        self._show_rows(self._filtered)

    @property
    def _leading_system(self) -> str:
        """Not the game in hand, or the list would be rearranged under the pointer."""
        return self.system or MAIN_SYSTEM

    def _is_open(self, key: str) -> bool:
        return key not in self._closed_in_search if self._words else key in self._open

    def _spoken_name(self, row: Row) -> str:
        """The name, and in words whatever the view shows by marks."""
        if isinstance(row, Heading):
            noun = "loadout" if row.key == LOADOUTS else "weapon"
            remarks = [counted(row.size, noun), "expanded" if row.expanded else "collapsed"]
        else:
            caption = self.caption(row)
            remarks = [caption.problem, "pinned" if caption.pinned else ""]
        return ", ".join(filter(None, [row.name, *remarks]))

    def _read_presets(self) -> Work[Presets]:
        for preset in self._session.presets.of(self._leading_system):
            _ = self.summary(preset).kind  # Or listing them would work them all out in one step.
            yield None
        presets = {}
        for system in NAMES:
            presets[system] = self._session.presets.of(system)
            yield None
        return presets

    def _set_presets(self, presets: Presets) -> None:
        self._presets = presets
        self._sort_again()

    def _follow_session(self) -> None:
        """The rows depend on the rules; with figures, also on the game in the columns, its situation and the units."""
        session = self._session
        basis = None
        game = session.games[self.system] if self.system else session.game
        if self.shows_figures:
            basis = game, session.preferences.situation(game), session.preferences.notation
        if session.games is self._games and basis == self._figures_basis:
            if self._unfold_current():
                self._show_rows(self._filtered)
            return
        if session.games is not self._games:
            self._summaries.clear()
        self._games = session.games
        self._figures_basis = basis
        self.beginResetModel()
        self.game = game
        self.endResetModel()
        self._sort_again()

    def _unfold_current(self) -> bool:
        """Opens the sections round a weapon that has just come to hand, and says whether any was closed."""
        current = self._session.current
        if current is self._unfolded_for or self._session.selection.loadout:
            return False
        around = keys_around(current, self._filtered)
        if around:
            self._unfolded_for = current
        closed = set(around) - self._open
        self._open |= closed
        return bool(closed)

    def _follow_weapons(self, changed: Sequence[WeaponDocument]) -> None:
        """Most changes are edits to the current weapon which leave it in its row, and those cost next to nothing."""
        current = self._session.current
        before = self._summaries.get(current)
        for weapon in changed:
            self._summaries.pop(weapon, None)
        is_edit = len(changed) == 1 and changed[0] is current and current in self.row_numbers
        if is_edit and before and self._keeps_its_row(before, self.summary(current)):
            if self.shows_figures or not self.summary(current).is_listed_like(before):
                self._repaint_row(self.row_numbers[current])
            self._repaint_loadouts([row for row in self._loadout_rows if _holds(row, current)])
        else:
            self._sort_again()

    def _repaint_row(self, row: int) -> None:
        """One cell at a time, because a view told of more repaints every row."""
        for column in range(self.columnCount()):
            cell = self.index(row, column)
            self.dataChanged.emit(cell, cell)

    def _follow_loadouts(self, changed: Sequence[LoadoutDocument]) -> None:
        if self._session.stocked() != self._stocked:
            self._sort_again()
        elif self._listed_loadouts() != self._loadout_rows:
            self._show_rows(self._filtered)
        else:
            self._repaint_loadouts(changed or self._loadout_rows)

    def _listed_loadouts(self) -> list[Row]:
        """The table has none, as its columns are a weapon's."""
        return [] if self.shows_figures else self._loadouts.rows(self._words, self.system, self._is_open(LOADOUTS))

    def _repaint_loadouts(self, rows: Sequence[Row]) -> None:
        for row in rows:
            if row in self.row_numbers:
                cell = self.index(self.row_numbers[row], 0)
                self.dataChanged.emit(cell, cell)

    def _keeps_its_row(self, before: WeaponSummary, after: WeaponSummary) -> bool:
        if self._words or self.arranging or (self.shows_figures and self._sort_column):
            return False
        return before.name == after.name and before.system == after.system

    def _sort_again(self) -> None:
        self._sorted = None
        self._filter_again()

    def _filter_again(self) -> None:
        self._preparing.cancel()
        self._arranging.start(self._arrange(), self._arranged)
        if len(self._session.weapons) <= _MOST_ARRANGED_AT_ONCE:
            self.finish_arranging()

    def _arrange(self) -> Work[list[Section]]:
        if self._sorted is None:
            ordering = Ordering(self.summary, self.game)
            if self.shows_figures:
                ordering = ordering._replace(column=self._sort_column, descending=self._descending)
            self._sorted = yield from rearranged(self._sections(), ordering.sorted)
        filtered = yield from rearranged(self._sorted, self._passing)
        if self.shows_figures:
            for row in measured_rows(list(unfolded(filtered, self._is_open))):
                self.text(row, 1)  # Or sizing the columns would work them all out in one step.
                yield None
        return filtered

    def _arranged(self, filtered: list[Section]) -> None:
        self._show_rows(filtered)
        self._preparing.start(self._prepare(list(self._session.weapons)))

    def _sections(self) -> list[Section]:
        self._stocked = self._session.stocked()
        sections = [Section(MINE, "My weapons", self._session.own_weapons(), listed_when_empty=True)]
        if self.shows_figures:
            # In one section, so that sorting ranks them all.
            return [*sections, Section(PRESETS, "Presets", self._presets.get(self.game.id, ()))]
        leading = self._presets.get(self._leading_system, ())
        kinds = presets_by_kind(leading, lambda preset: self.summary(preset).kind)
        presets = Section(PRESETS, "Presets", sections=sorted(kinds, key=self._place_of_kind))
        return [*sections, presets, other_games(self._presets, self._leading_system)]

    def _place_of_kind(self, kind: Section) -> tuple[float, int]:
        """By its usual lead figure. That is damage, so handguns come before rifles, and artillery last."""
        lead = self._session.games[self._leading_system].headline[0]
        return median_low(self.summary(weapon).rank(lead) or 0 for weapon in kind.documents), -kind.size

    def _passing(self, weapons: Sequence[WeaponDocument]) -> Work[list[WeaponDocument]]:
        if not (self._words or self.system):
            return list(weapons)
        passing = []
        for weapon in weapons:
            if self.passes_filters(weapon):
                passing.append(weapon)
            yield None
        return passing

    def _prepare(self, weapons: list[WeaponDocument]) -> Work[None]:
        """Works out in idle moments what searching, and then sorting, would otherwise wait for."""
        for weapon in weapons:
            _ = self.summary(weapon).search_text
            yield None
        for weapon in weapons:
            if weapon.design:
                self.summary(weapon).rank_all()
            yield None

    def _show_rows(self, filtered: list[Section]) -> None:
        self._filtered = filtered
        self._unfold_current()
        self._loadout_rows = self._listed_loadouts()
        rows = [*self._loadout_rows, *unfolded(filtered, self._is_open)]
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


def _holds(row: Row, weapon: WeaponDocument) -> bool:
    return isinstance(row, LoadoutDocument) and row.value is not None and row.value.holds(id_of(weapon))
