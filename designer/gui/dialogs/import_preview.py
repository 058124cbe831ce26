"""A table that is about to be imported: its cells, each column's match, and what each row will become."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from designer.core.game import Game
from designer.core.notation import Notation
from designer.gui.widgets.text import tooltip
from designer.gui.widgets.theme import colours
from designer.importing.outcome import Message, RowOutcome, TableOutcome
from designer.importing.table import Table

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_LONGEST_SHOWN = 200


class Preview(NamedTuple):
    """`matches` has a label for each column, and `held` the places of the rows that would add nothing new."""

    outcome: TableOutcome
    game: Game
    matches: Sequence[str]
    held: Collection[int] = ()

    @property
    def new_count(self) -> int:
        return len(self.outcome.designs) - len(self.held)


class PreviewModel(QAbstractTableModel):
    """The first column is what the row becomes; the table's own follow it."""

    def __init__(self, preview: Preview, notation: Notation, parent: QObject) -> None:
        super().__init__(parent)
        self._preview = preview
        self._notation = notation

    @property
    def _table(self) -> Table:
        return self._preview.outcome.table

    def show(self, preview: Preview) -> None:
        self.beginResetModel()
        self._preview = preview
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else 1 + len(self._table.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> str | None:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self._table.rows[section].number)
        if section == 0:
            return "Becomes"
        title, matches = self._table.title_of(section - 1)[:_LONGEST_SHOWN], self._preview.matches
        return f"{title}\n→ {matches[section - 1]}" if matches else title

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> str | QColor | None:
        if role == _Role.DisplayRole:
            return self._text(index)
        if role not in (_Role.ForegroundRole, _Role.ToolTipRole, _Role.AccessibleDescriptionRole):
            return None
        messages = self._messages(index)
        if not messages:
            return None
        if role == _Role.ForegroundRole:
            return colours().bad if any(message.fault for message in messages) else colours().caution
        lines = "\n".join(message.in_full(self._table, self._table.rows[index.row()]) for message in messages)
        return tooltip(lines) if role == _Role.ToolTipRole else lines

    def _outcome(self, index: _Index) -> RowOutcome | None:
        rows = self._preview.outcome.rows
        return rows[index.row()] if rows else None

    def _messages(self, index: _Index) -> list[Message]:
        outcome = self._outcome(index)
        if outcome is None:
            return []
        if index.column() == 0:
            return [message for message in outcome.messages if message.fault or message.place is None]
        return [message for message in outcome.messages if message.place == index.column() - 1]

    def _text(self, index: _Index) -> str:
        if index.column() > 0:
            cells = self._table.rows[index.row()].cells[index.column() - 1 :]
            return " ".join(cells[0][:_LONGEST_SHOWN].split()) if cells else ""
        outcome = self._outcome(index)
        if outcome is None:
            return ""
        if outcome.design is None:
            return "Can't be read" if outcome.failed else "Left out"
        if index.row() in self._preview.held:
            return "Already in the armoury"
        game = self._preview.game
        return game.summary(game.sheet(outcome.design.choices), self._notation)
