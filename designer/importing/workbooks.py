"""The tables in an Excel workbook, one for each sheet."""

import io
import re
import warnings
import zipfile
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from openpyxl.comments.comment_sheet import CommentSheet
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS_MAX_SIZE
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import COMMENTS_NS
from openpyxl.xml.functions import fromstring

from designer.core.errors import InvalidInput, one_line
from designer.importing.records import cell_of
from designer.importing.table import (
    LARGEST_WORKBOOK,
    MOST_COLUMNS,
    MOST_WORKBOOK_CELLS,
    Row,
    Table,
    filled_rows,
    tables_of,
    too_large,
    too_many,
)

_CELL = re.compile(rb"[<:](?:c|row)[\s/>]")
_TRIM = "delete the empty rows and columns, or save it as CSV"
# Narrower than this, in characters or points, a column or a row shows nothing.
_LEAST_SIZE = 1
_SHOWS_NOTHING = (";;;", ";;")


def workbook_tables(source: str, data: bytes, remarks: list[str]) -> list[Table]:
    """Finds the tables, and adds to `remarks` a line for each hidden sheet and row.

    A formula gives the value that was last worked out for it.
    """
    try:
        _check_size(data)
        # It warns of each feature that it would lose if it saved the file.
        with warnings.catch_warnings(action="ignore"):
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            reader.read()
            sheets = [(sheet, link) for sheet, link in reader.parser.find_sheets() if "chartsheet" not in link.Type]
            tables = []
            for sheet, link in sheets:
                name = f"{source}, sheet {sheet.name}" if len(sheets) > 1 else source
                if sheet.state in ("hidden", "veryHidden"):
                    remarks.append(one_line(f"{name}: is hidden, and left out"))
                else:
                    tables += _sheet_tables(name, reader, link.target, remarks)
            return tables
    except InvalidInput:
        raise
    except Exception:  # openpyxl has no exception of its own for a damaged file, and raises a dozen kinds.
        raise InvalidInput.because("is damaged, or is not an Excel workbook (.xlsx)") from None


def _check_size(data: bytes) -> None:
    """Refuses a workbook that is too large, before it is parsed. No more is unpacked than the zip file declares."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if "/media/" not in member.filename]
        if sum(member.file_size for member in members) > LARGEST_WORKBOOK:
            raise too_large(LARGEST_WORKBOOK, "unpacks to more than")
        room = MOST_WORKBOOK_CELLS
        for member in members:
            with archive.open(member) as file:
                cells = _CELL.finditer(file.read(member.file_size + 1))
            room -= sum(1 for _ in islice(cells, room + 1))
            if room < 0:
                raise too_many("cells", MOST_WORKBOOK_CELLS, _TRIM)


def _sheet_tables(source: str, reader: ExcelReader, member: str, remarks: list[str]) -> list[Table]:
    """Reads one sheet with openpyxl's parser, since its streamed sheets know nothing of merges or what is hidden."""
    book: Any = reader.wb
    xml = io.BytesIO(reader.archive.read(member))
    parser = WorkSheetParser(xml, reader.shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats)
    formats = {id for id, code in enumerate(book._number_formats, BUILTIN_FORMATS_MAX_SIZE) if code in _SHOWS_NOTHING}
    invisible = {id for id, style in enumerate(book._cell_styles) if style.numFmtId in formats}
    comments = _comments(reader, member)
    grid: dict[int, dict[int, str]] = defaultdict(dict)
    for number, cells in parser.parse():
        for cell in cells:
            place, text = cell["column"] - 1, cell_of(cell["value"])
            if text and cell["style_id"] in invisible:
                comments[number].append((place, text))
            elif text:
                grid[number][place] = text
    _fill_merges(grid, parser.merged_cells.mergeCell if parser.merged_cells else ())
    width = max(map(max, grid.values()), default=0) + 1
    if width > MOST_COLUMNS:
        raise too_many("columns", MOST_COLUMNS, _TRIM)
    rows = filled_rows(Row(at, [grid[at].get(place, "") for place in range(width)], comments[at]) for at in grid)
    hidden_rows = {int(number) for number, each in parser.row_dimensions.items() if _is_hidden(each, "ht")}
    remarks += [row.left_out(source) for row in rows if row.number in hidden_rows]
    hidden_columns: set[int] = set()
    for each in parser.column_dimensions.values():
        if _is_hidden(each, "width"):
            hidden_columns.update(range(int(each["min"]) - 1, min(int(each["max"]), width)))
    return tables_of(source, (row for row in rows if row.number not in hidden_rows), frozenset(hidden_columns))


def _is_hidden(dimension: Mapping[str, Any], size: str) -> bool:
    return dimension.get("hidden") in ("1", "true") or float(dimension.get(size, _LEAST_SIZE)) < _LEAST_SIZE


def _comments(reader: ExcelReader, member: str) -> defaultdict[int, list[tuple[int, str]]]:
    """By row, the comments on a sheet's cells, each with its place."""
    found = defaultdict(list)
    links = get_rels_path(member)  # type: ignore[no-untyped-call]
    for link in get_dependents(reader.archive, links).find(COMMENTS_NS) if links in reader.valid_files else ():
        sheet: Any = CommentSheet.from_tree(fromstring(reader.archive.read(link.target)))  # type: ignore[arg-type]
        for cell, comment in sheet.comments:
            number, column = coordinate_to_tuple(cell)
            found[number].append((column - 1, comment.text))
    return found


def _fill_merges(grid: dict[int, dict[int, str]], merges: Iterable[CellRange]) -> None:
    """Copies a cell that is merged down several rows to each of them."""
    numbers = sorted(grid)
    room = MOST_WORKBOOK_CELLS
    for merge in merges:
        below = numbers[bisect_right(numbers, merge.min_row) : bisect_right(numbers, merge.max_row)]
        room -= len(below)
        if room < 0:
            raise too_many("cells", MOST_WORKBOOK_CELLS, _TRIM)
        if text := grid.get(merge.min_row, {}).get(merge.min_col - 1):
            for number in below:
                grid[number][merge.min_col - 1] = text
