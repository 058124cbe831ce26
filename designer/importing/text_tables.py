"""Tables in text: CSV with any usual separator, cells copied from a spreadsheet, and Markdown."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from designer.core.errors import InvalidInput
from designer.importing.limits import LONGEST_LINE, MOST_COLUMNS, MOST_ROWS, too_large, too_many
from designer.importing.table import HEADER_WITHIN, Row, Table, header_score, tables_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_SEPARATORS = "\t,;|"
_SAMPLE = 64 * 1024
_END = "\0end"
_MOST_LINES = 25 * MOST_ROWS
_MARKDOWN_RULE = re.compile(r"^(?=[^\n]*\|)(?=[^\n]*-)[ \t|:-]+\r?$", re.MULTILINE)
_MARKUP = re.compile(r"[\\*_`~\[<&]")
_WIKI_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]")
_BAR = re.compile(r"(?<!\\)\|")


def text_tables(source: str, text: str) -> list[Table]:
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise too_many("lines", _MOST_LINES)
    if max(map(len, text.replace("\r", "\n").split("\n"))) > LONGEST_LINE:
        raise too_large(LONGEST_LINE, "has a line longer than")
    grids = _markdown_grids(text) if _MARKDOWN_RULE.search(text, 0, _SAMPLE) else []
    if grids:
        return list(chain.from_iterable(tables_of(source, grid) for grid in grids))
    separator = max(_SEPARATORS, key=lambda separator: _best_header(text[:_SAMPLE], separator))
    tables = tables_of(source, _separated_rows(text, separator))
    return [table._replace(decimal="," if separator == ";" else ".") for table in tables]


def _separated_rows(text: str, separator: str) -> Iterator[Row]:
    # A quote that is never closed would take in every row after it, and this line too.
    lines = chain(io.StringIO(text, newline=""), [_END])
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), start=1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise InvalidInput.because('has a " that is never closed', f"row {number}")
            yield Row(number, cells)
    except csv.Error:
        cause = f'has a cell of more than {csv.field_size_limit():,} characters, or a " that is never closed'
        raise InvalidInput.because(cause, f"row {number + 1}") from None


def _best_header(sample: str, separator: str) -> tuple[bool, int]:
    rows = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    return max(map(header_score, islice(filter(any, rows), HEADER_WITHIN)), default=(False, 0))


def _markdown_grids(text: str) -> list[list[Row]]:
    """A row's number is its line's."""
    from markdown_it import MarkdownIt

    lines = re.split(r"\r\n?|\n", text)
    if sum("|" in line for line in lines) > MOST_ROWS + HEADER_WITHIN:
        raise too_many("rows", MOST_ROWS)
    if any(line.count("|") > MOST_COLUMNS + 1 for line in lines):
        raise too_many("columns", MOST_COLUMNS)
    inline = MarkdownIt().enable("strikethrough")
    grids: list[list[Row]] = []
    number, cells = 0, list[str]()
    for token in MarkdownIt().enable("table").disable(["inline", "code"]).parse(text):
        if token.type == "table_open":
            grids.append([])
        elif token.type == "tr_open" and token.map:
            number, cells = token.map[0] + 1, []
        elif token.type == "inline":
            cells.append(_unmarked(token.content, inline))
        elif token.type == "tr_close":
            # Markdown drops the cells past the last heading, which would hide that the rest are out of place.
            written = _BAR.split(lines[number - 1].lstrip("> \t").removeprefix("|"))
            grids[-1].append(Row(number, [*cells, *filter(str.strip, written[len(cells) :])]))
    return grids


def _unmarked(cell: str, parser: MarkdownIt) -> str:
    """As the cell is shown, with no bold, links or escapes."""
    if not _MARKUP.search(cell):
        return cell
    pieces = []
    for token in parser.parseInline(_WIKI_LINK.sub(r"\1", cell))[0].children or []:
        pieces.append("\n" if token.content.lower().startswith("<br") else token.content)
    return "".join(pieces)
