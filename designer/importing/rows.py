"""Turns a table into designs."""

from collections.abc import Sequence

from designer.core.columns import Column
from designer.core.game import Game
from designer.core.work import Work, finish
from designer.importing.list_rows import ListReader
from designer.importing.matching import fields_among, matches
from designer.importing.outcome import TableOutcome
from designer.importing.own_rows import ExportReader, is_our_export
from designer.importing.table import Table
from designer.storage.games import Games

_ROWS_TRIED = 20


def likeliest_game(table: Table, games: Games, preferred: str = "") -> str:
    """The one that the table names, or else that makes the most sense of its headings and first rows."""
    sample = table._replace(rows=table.rows[:_ROWS_TRIED])

    def fit(system: str) -> tuple[bool, int, int, bool]:
        matched = matches(table, games[system])
        designs = finish(read_rows(sample, games[system], matched)).designs
        return bool(designs), fields_among(matched), len(designs), system == preferred

    return table.system or max(games, key=fit)


def read_rows(table: Table, game: Game, matched: Sequence[Column] | None = None) -> Work[TableOutcome]:
    """`matched` is the user's own choice of a field for each column. Our own export needs none."""
    reader: ExportReader | ListReader
    if is_our_export(table):
        reader = ExportReader(table, game)
    else:
        reader = ListReader(table, game, matched or matches(table, game))
    if reader.fault:
        return TableOutcome(table, fault=reader.fault)
    rows = []
    for done, row in enumerate(table.rows):
        rows.append(reader.read(row))
        yield done / len(table.rows)
    if not any(row.design or row.failed for row in rows):
        return TableOutcome(table, rows, fault="no row has any of a weapon's figures")
    return TableOutcome(table, rows, reader.remarks())
