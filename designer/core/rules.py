"""Rule tables: each figure with its standing, so that every number worked from it can say whose it is."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from designer.core.derived import Standing, Term
from designer.core.form import Form

Overlay = Mapping[str, Any]
"""One game's house rules: `{table: {row: {column: value}}, section: {column: value}, "rulings": {id: option}}`."""

RULINGS = "rulings"


class Table(NamedTuple):
    """The shape of one part of a rule file.

    A table has rows by id, each with a `name` column; a `single` one is just one set of figures.
    Given `noun`, users may add rows, and must give the columns in `required`.
    `links` says, for a column that lists ids, which tables they are rows of.
    """

    key: str
    label: str
    columns: Form
    single: bool = False
    noun: str = ""
    required: tuple[str, ...] = ("name",)
    links: Mapping[str, tuple[str, ...]] | None = None


class Source(NamedTuple):
    standing: Standing
    note: str = ""


PUBLISHED = Source(Standing.PUBLISHED)


class RuleRow:
    """`row["cost"]` is the bare value; `row.term("cost")` is the same value ready for a derivation."""

    def __init__(self, table: Table, row_id: str, values: Mapping[str, Any], sources: Mapping[str, Source]) -> None:
        self.table = table
        self.id = row_id
        self.values = values
        self.name: str = table.label if table.single else values["name"]
        self._sources = sources
        self._terms: dict[tuple[str, str], Term] = {}

    def __getitem__(self, column: str) -> Any:
        return self.values[column]

    def source(self, column: str) -> Source:
        return self._sources.get(column, PUBLISHED)

    def term(self, column: str, label: str = "") -> Term:
        """Labelled by the row's name, or in a single table by the column's. `label` must be one of a fixed few."""
        if (term := self._terms.get((column, label))) is None:
            name = label or (self.table.columns.fields[column].label if self.table.single else self.name)
            term = self._terms[column, label] = Term(self.values[column], name, *self.source(column))
        return term


class Ruling(NamedTuple):
    """A question that the game's text answers twice. Each of `options` names an answer; `ours` is the default."""

    id: str
    name: str
    why: str
    options: Mapping[str, str]
    ours: str


class Change(NamedTuple):
    """One figure on which two rule books differ. A side that lacks the whole row has None."""

    table: Table
    row_id: str
    row_name: str
    column: str
    before: Any
    after: Any


class RuleBook(NamedTuple):
    """One game's rules with a user's house rules merged in. A single table's one row has the id ""."""

    tables: Mapping[str, Table]
    rows: Mapping[str, Mapping[str, RuleRow]]
    rulings: Mapping[str, Ruling]
    overlay: Overlay

    def section(self, key: str) -> RuleRow:
        return self.rows[key][""]

    def answer(self, ruling_id: str) -> str:
        return str(self.overlay.get(RULINGS, {}).get(ruling_id, self.rulings[ruling_id].ours))

    def changes_to(self, other: "RuleBook") -> list[Change]:
        """Every differing figure. A row that only one side has is listed by its columns that are not at default."""
        changes = []
        for key, table in self.tables.items():
            for row_id, row in {**self.rows[key], **other.rows[key]}.items():
                old, new = self.rows[key].get(row_id), other.rows[key].get(row_id)
                for column, default in table.columns.defaults.items():
                    before, after = (default if side is None else side[column] for side in (old, new))
                    if before != after:
                        changes.append(Change(table, row_id, row.name, column, old and before, new and after))
        return changes
