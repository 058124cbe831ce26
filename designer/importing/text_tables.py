"""Tables in text: CSV with any usual separator, cells copied from a spreadsheet, and Markdown."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from designer.core.errors import InvalidInput
from designer.importing.secrets import COMMENT, comment_text
from designer.importing.table import (
    HEADER_WITHIN,
    LONGEST_LINE,
    MOST_COLUMNS,
    MOST_ROWS,
    Row,
    Table,
    filled_rows,
    header_score,
    tables_of,
    too_large,
    too_many,
)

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


def text_tables(source: str, text: str, remarks: list[str]) -> list[Table]:
    """Finds the tables, and adds to `remarks` a line for each hidden row."""
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise too_many("lines", _MOST_LINES)
    if max(map(len, text.replace("\r", "\n").split("\n"))) > LONGEST_LINE:
        raise too_large(LONGEST_LINE, "has a line longer than")
    if _MARKDOWN_RULE.search(text, 0, _SAMPLE):
        lines, hidden = _markdown_lines(text)
        grids = _markdown_grids(lines)
        if grids or hidden:
            remarks += [row.left_out(source) for row in filled_rows(hidden)]
            return [table for grid in grids for table in tables_of(source, grid)]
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


def _markdown_lines(text: str) -> tuple[list[Row], list[Row]]:
    """The lines that are shown, each as one cell, and the rows that lie wholly in comments, which may span lines."""
    text = re.sub(r"\r\n?", "\n", text).replace("\0", "")
    all_comments = iter(COMMENT.findall(text))
    shown, hidden, number = [], [], 1
    for marked in COMMENT.sub("\0", text).split("\n"):
        cells = _written_cells(marked) if "\0" in marked else []
        comments = [(place, next(all_comments)) for place, cell in enumerate(cells) for _ in range(cell.count("\0"))]
        if not comments or marked.strip("\0|> \t"):
            shown.append(Row(number, [marked.replace("\0", "")], comments))
        else:
            inside = enumerate("|".join(comment for _, comment in comments).split("\n"), number)
            rows = [(at, line) for at, line in inside if "|" in line + marked and not _MARKDOWN_RULE.match(line)]
            hidden += [Row(at, [comment_text(cell.strip()) for cell in _written_cells(line)]) for at, line in rows]
        number += 1 + sum(comment.count("\n") for _, comment in comments)
    return shown, hidden


def _written_cells(line: str) -> list[str]:
    return _BAR.split(line.lstrip("> \t").removeprefix("|"))


def _markdown_grids(lines: list[Row]) -> list[list[Row]]:
    """The rows of each table, numbered by their lines."""
    from markdown_it import MarkdownIt

    texts = [line.cell(0) for line in lines]
    if sum("|" in text for text in texts) > MOST_ROWS + HEADER_WITHIN:
        raise too_many("rows", MOST_ROWS)
    if any(text.count("|") > MOST_COLUMNS + 1 for text in texts):
        raise too_many("columns", MOST_COLUMNS)
    inline = MarkdownIt().enable("strikethrough")
    grids: list[list[Row]] = []
    place, cells = 0, list[str]()
    for token in MarkdownIt().enable("table").disable(["inline", "code"]).parse("\n".join(texts)):
        if token.type == "table_open":
            grids.append([])
        elif token.type == "tr_open" and token.map:
            place, cells = token.map[0], []
        elif token.type == "inline":
            cells.append(_unmarked(token.content, inline))
        elif token.type == "tr_close":
            # Markdown drops the cells past the last heading, which would hide that the rest are out of place.
            number, (text,), comments = lines[place]
            extra = filter(str.strip, _written_cells(text)[len(cells) :])
            grids[-1].append(Row(number, [*cells, *extra], comments))
    return grids


def _unmarked(cell: str, parser: MarkdownIt) -> str:
    """The cell as it is shown, with no bold, links or escapes."""
    if not _MARKUP.search(cell):
        return cell
    tokens = parser.parseInline(_WIKI_LINK.sub(r"\1", cell))[0].children or []
    return "".join("\n" if token.content.lower().startswith("<br") else token.content for token in tokens)
