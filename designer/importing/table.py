"""Rows of cells, and which of them is the header."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from designer.core.cells import spelling
from designer.importing.limits import MOST_COLUMNS, MOST_ROWS, MOST_TABLES, too_many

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
        trimmed = [cell.strip(_PADDING) if cell and type(cell) is str else cell for cell in cells]
        if not all(map(is_blank, trimmed)):
            filled.append(Row(number, trimmed))
        if len(filled) > MOST_ROWS + HEADER_WITHIN:
            raise too_many("rows", MOST_ROWS)
    return filled


def header_score(cells: Sequence[str]) -> tuple[bool, int]:
    """A header names the weapon, and has more cells of plain words than a title or a weapon has."""
    words = [cell for cell in cells[:MOST_COLUMNS] if _WORDS.fullmatch(cell[:100])]
    return len(words) > 1 and any(spelling(cell) in NAME_HEADINGS for cell in words), len(words)


def tables_of(source: str, rows: Iterable[Row]) -> list[Table]:
    """Whatever is above the first header is a title. A later header with other columns starts another table."""
    filled = filled_rows(rows)
    if not filled:
        return []
    top = filled[:HEADER_WITHIN]
    best = max(top, key=lambda row: header_score(row.cells))
    known = set(map(spelling, best.cells))
    start = next(place for place, row in enumerate(top) if row is best or _is_header(row.cells, known))
    if len(filled) - start - 1 > MOST_ROWS:
        raise too_many("rows", MOST_ROWS)
    headings = filled[start].cells
    sections: list[tuple[Sequence[str], list[Row]]] = [(headings, [])]
    for row in filled[start + 1 :]:
        headings, body = sections[-1]
        if row.cells == headings:
            continue
        if not body and _is_lower_header(row.cells, headings):
            sections[-1] = _stacked(headings, row.cells), body
        elif not _is_header(row.cells, known):
            body.append(row)
        elif row.cells[1:] != headings[1:]:
            sections.append((row.cells, []))
            known.update(map(spelling, row.cells))
    if len(sections) > MOST_TABLES:
        raise too_many("headers", MOST_TABLES)
    return [Table(source, headings, body) for headings, body in sections]


def _is_header(cells: Sequence[str], known: set[str]) -> bool:
    """It has no figure, and two of the headings that are known already."""
    if any(cell[:1].isdigit() for cell in cells):
        return False
    return len(known.intersection(spelling(cell[:100]) for cell in cells) - {""}) > 1


def _is_lower_header(cells: Sequence[str], headings: Sequence[str]) -> bool:
    """Such as Short, Medium and Long, under a Range that spans all three."""
    under_blanks = [cell for heading, cell in zip_longest(headings, cells) if cell and not heading]
    words = all(_WORDS.fullmatch(cell[:100]) for cell in cells if cell)
    return bool(under_blanks) and words and cells[0] in ("", headings[0])


def _stacked(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    headings = []
    spanning = ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        spanning = above or spanning
        headings.append(above if below in ("", above) else f"{spanning} {below}".strip())
    return headings
