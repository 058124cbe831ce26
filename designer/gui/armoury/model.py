"""The weapons as rows: searched, filtered, sorted and grouped, with figures worked out only when wanted."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from designer.core.design import Design
from designer.core.game import Evaluation, Game
from designer.core.numbers import Number
from designer.core.work import Work
from designer.gui.state.jobs import Job
from designer.gui.state.session import Session
from designer.gui.widgets.arithmetic import starred
from designer.gui.widgets.text import tooltip
from designer.storage.documents import WeaponDocument
from designer.systems import NAMES

MINE = "mine"
Index = QModelIndex | QPersistentModelIndex


class Heading(NamedTuple):
    """`group` is `MINE`, or the game whose presets follow."""

    group: str
    title: str
    size: int
    open: bool


class Summary(NamedTuple):
    texts: tuple[str, ...]
    ranks: tuple[float | None, ...]
    legal: bool


class ArmouryModel(QAbstractTableModel):
    """Column 0 is the name. With `figures`, the headline stats of `game` follow, and then the tags."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.rows: list[Heading | WeaponDocument] = []
        self.query, self.system, self.figures = "", "", False
        self.closed = set(NAMES) - {session.game.id}
        self.preset_systems: list[str] = []
        self.game = session.game
        self._order = 0, False
        self._rules = session.games
        self._groups: dict[str, list[WeaponDocument]] = {}
        self._words: dict[WeaponDocument, str] = {}
        self._summaries: dict[WeaponDocument, Summary] = {}
        self._summarised_under: object = None
        self.summarising = Job(self)

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.game.headline) + 2 if self.figures else 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return ["Name", *(self.game.stat(key).label for key in self.game.headline), "Tags"][section]
        return None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return self.text(self.rows[index.row()], index.column())
        if role == Qt.ItemDataRole.ToolTipRole and isinstance(entry := self.rows[index.row()], WeaponDocument):
            tags = ", ".join(entry.design.tags) if entry.design and not index.column() else ""
            return tooltip(entry.fault or f"{self.text(entry, index.column())}\n{tags}".strip())
        return None

    def text(self, row: Heading | WeaponDocument, column: int) -> str:
        if column == 0:
            return row.title if isinstance(row, Heading) else row.name
        if isinstance(row, Heading) or row.design is None:
            return ""
        if column > len(self.game.headline):
            return ", ".join(row.design.tags)
        return self.summary(row, row.design).texts[column - 1] if row.design.system == self.game.id else ""

    def summary(self, entry: WeaponDocument, design: Design) -> Summary:
        if entry not in self._summaries:
            session = self._session
            weapon = session.shown if design is session.design else session.evaluate(design)
            notation = session.preferences.notation
            keys = weapon.game.headline
            texts = tuple(starred(weapon.show(key, notation), *weapon.sheet.figures(key)) for key in keys)
            self._summaries[entry] = Summary(texts, tuple(_rank(weapon, key) for key in keys), weapon.sheet.legal)
        return self._summaries[entry]

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = max(column, 0), order == Qt.SortOrder.DescendingOrder
        self.regroup()

    def take_in(self, entries: Sequence[WeaponDocument]) -> None:
        """After an edit, the rows are only rebuilt if the edit could have moved, added or hidden one."""
        moved, session = not entries, self._session
        painted = self._summaries.get(session.current)
        for entry in entries:
            self._summaries.pop(entry, None)
            before, self._words[entry] = self._words.get(entry), _search_words(entry)
            listed = before is not None and entry in self._session.weapons
            same_place = before and before.partition("\n")[0] == self._words[entry].partition("\n")[0]
            moved = moved or not (listed and same_place) or bool(self.query or self._order[0])
            if entry not in self._session.weapons:
                del self._words[entry]
        if moved:
            self.regroup()
            return
        legal = self.summary(session.current, session.design).legal
        if self.figures or list(entries) != [session.current] or not painted or painted.legal != legal:
            self._repaint()

    def show_figures(self, shown: bool) -> None:
        self.beginResetModel()
        self.figures, self._summarised_under = shown, None
        self.endResetModel()
        if shown:
            self.follow_session()
        else:
            self.regroup()

    def follow_session(self) -> None:
        """The figures depend on the rules, the shooter and the units; their columns, on the game."""
        session = self._session
        game: Game = session.games[self.system] if self.system else session.game
        under = game, session.preferences.situation(game), session.preferences.notation
        if session.games is not self._rules or (self.figures and under != self._summarised_under):
            self._rules, self._summarised_under = session.games, under
            self._summaries.clear()
            self.beginResetModel()
            self.game = game
            self.endResetModel()
            self.regroup()

    def regroup(self) -> None:
        groups = {MINE: list(self._session.weapons)}
        groups |= {system: self._session.presets.of(system) for system in self.preset_systems}
        self._groups = groups
        column, backwards = self._order if self.figures else (0, False)
        by_figure = 0 < column <= len(self.game.headline)
        if by_figure and any(map(self._lacks_summary, self._all())):
            self.summarising.start(self._summarise(), lambda _: self.regroup())
            by_figure = False
        for entries in groups.values():
            entries.sort(key=lambda entry: entry.name.casefold(), reverse=backwards and not column)
            if by_figure:
                entries.sort(key=lambda entry: self._figure_key(entry, column - 1, backwards))
            elif column > len(self.game.headline):
                entries.sort(key=lambda entry: self.text(entry, column).casefold(), reverse=backwards)
        self.refilter()

    def refilter(self) -> None:
        wanted = self.query.casefold().split()
        rows: list[Heading | WeaponDocument] = []
        for group, entries in self._groups.items():
            if self.system:
                entries = [entry for entry in entries if entry.design is None or entry.design.system == self.system]
            for word in wanted:
                entries = [entry for entry in entries if word in (self._words.get(entry) or self._learn(entry))]
            if entries or group == MINE:
                is_open = group not in self.closed or bool(wanted) or group == self.system
                rows.append(
                    Heading(group, "Mine" if group == MINE else f"{NAMES[group]} presets", len(entries), is_open)
                )
                rows += entries if is_open else ()
        if rows != self.rows:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
        else:
            self._repaint()

    def _repaint(self) -> None:
        self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, self.columnCount() - 1))

    def _learn(self, entry: WeaponDocument) -> str:
        self._words[entry] = _search_words(entry)
        return self._words[entry]

    def _all(self) -> list[WeaponDocument]:
        return [entry for entries in self._groups.values() for entry in entries]

    def _lacks_summary(self, entry: WeaponDocument) -> bool:
        return entry not in self._summaries and entry.design is not None and entry.design.system == self.game.id

    def _summarise(self) -> Work[None]:
        for entry in self._all():
            if entry.design and self._lacks_summary(entry):
                self.summary(entry, entry.design)
                yield

    def _figure_key(self, entry: WeaponDocument, place: int, backwards: bool) -> tuple[bool, float]:
        """Weapons without the figure come last in either direction."""
        ours = entry.design and entry.design.system == self.game.id
        rank = self._summaries[entry].ranks[place] if ours else None
        return rank is None, -(rank or 0) if backwards else rank or 0


def _rank(weapon: Evaluation, key: str) -> float | None:
    """A figure of the modes sorts by the first mode's."""
    figures = weapon.sheet.figures(key)
    rank: Number | None = weapon.game.stat(key).rank(figures[0].value) if figures else None
    return None if rank is None else float(rank)


def _search_words(entry: WeaponDocument) -> str:
    """The name on the first line; then the game, tags, parts and the start of the notes."""
    if (design := entry.design) is None:
        return entry.file.casefold()
    parts = [value for value in design.choices.values() if isinstance(value, str)]
    parts += [
        item for value in design.choices.values() if isinstance(value, tuple) for item in value if isinstance(item, str)
    ]
    return f"{design.name}\n{' '.join([NAMES[design.system], *design.tags, *parts])} {design.notes[:2000]}".casefold()
