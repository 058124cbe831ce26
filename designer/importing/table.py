"""Rows of cells, and which of them is the header."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from designer.core.cells import spelling
from designer.importing.limits import MOST_COLUMNS, MOST_ROWS, too_many

NAME_HEADINGS = ("name", "weapon", "weaponname", "gun", "firearm", "item", "model", "type")
"""As `spelling` gives them, the likeliest first."""
HEADER_WITHIN = 30

_PADDING = " \t\r\n\u00a0\u3000\ufeff\u200b"
_NOTHING = re.compile(r"[-–—−=_?\s]*|n/?a\.?|none|null", re.IGNORECASE)
_WORDS = re.compile(r"\D*[^\W\d]\D*")


class Row(NamedTuple):
    """`number` is the row's as its file's own program shows it."""

    number: int
    cells: Sequence[str]


class Table(NamedTuple):
    """`source` names it in messages. `system` is its game, if it says.

    `decimal` is the mark that goes with its separator: spreadsheets use semicolons where it is a comma.
    """

    source: str
    headings: Sequence[str]
    rows: Sequence[Row]
    system: str = ""
    decimal: str = "."

    def title_of(self, place: int) -> str:
        """A column's heading, or its number if it has none."""
        return " ".join(self.headings[place].split()) or f"Column {place + 1}"


def is_blank(text: str) -> bool:
    """Empty, or one of the ways of writing "does not apply"."""
    return not text or bool(_NOTHING.fullmatch(text))


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    """Without empty rows or stray spaces. Raises `InvalidInput` past the limits."""
    filled = []
    for number, cells in rows:
        if len(cells) > MOST_COLUMNS:
            raise too_many("columns", MOST_COLUMNS)
        # A number from a workbook has no padding, and must stay an `ExactNumber`.
        trimmed = [cell.strip(_PADDING) if type(cell) is str else cell for cell in cells]
        if not all(map(is_blank, trimmed)):
            filled.append(Row(number, trimmed))
        if len(filled) > MOST_ROWS + HEADER_WITHIN:
            raise too_many("rows", MOST_ROWS)
    return filled


def header_score(cells: Sequence[str]) -> tuple[bool, int]:
    """A header names the weapon, and has more cells of plain words than a title or a weapon has."""
    words = [cell for cell in cells[:MOST_COLUMNS] if _WORDS.fullmatch(cell[:100])]
    return len(words) > 1 and any(spelling(cell) in NAME_HEADINGS for cell in words), len(words)


def table_of(source: str, rows: Iterable[Row]) -> Table | None:
    """Whatever is above the header is a title. None if every row is empty."""
    filled = filled_rows(rows)
    if not filled:
        return None
    top = range(min(len(filled), HEADER_WITHIN))
    place = max(top, key=lambda place: header_score(filled[place].cells))
    if len(filled) - place - 1 > MOST_ROWS:
        raise too_many("rows", MOST_ROWS)
    headings = filled[place].cells
    return Table(source, headings, [row for row in filled[place + 1 :] if row.cells != headings])
