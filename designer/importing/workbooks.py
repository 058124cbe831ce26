"""The tables in an Excel workbook, one for each sheet."""

import io
import re
import warnings
import zipfile
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from datetime import date, time, timedelta
from itertools import islice

from designer.core.errors import InvalidInput
from designer.importing.limits import LARGEST_WORKBOOK, MOST_COLUMNS, MOST_WORKBOOK_CELLS, too_large, too_many
from designer.importing.records import cell_of
from designer.importing.table import Row, Table, tables_of

_CELL = re.compile(rb"[<:](?:c|row)[\s/>]")
_MERGE = re.compile(rb'[<:]mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)"')
_ROWS_IN_A_SHEET = 1_048_576
_TRIM = "delete the empty rows and columns, or save it as CSV"


def workbook_tables(source: str, data: bytes) -> list[Table]:
    """A formula gives the value that was last worked out for it."""
    try:
        _check_size(data)
        sheets = _sheets(data)
    except InvalidInput:
        raise
    except Exception:  # openpyxl has no exception of its own for a damaged file, and raises a dozen kinds.
        raise InvalidInput.because("is damaged, or is not an Excel workbook (.xlsx)") from None
    tables = []
    for name, rows in sheets.items():
        tables += tables_of(f"{source}, sheet {name}" if len(sheets) > 1 else source, rows)
    return tables


def _check_size(data: bytes) -> None:
    """Before anything is parsed. The sizes that the zip file declares are all that is ever unpacked."""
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


def _sheets(data: bytes) -> dict[str, list[Row]]:
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet

    sheets = {}
    room = 2 * _ROWS_IN_A_SHEET
    # It warns of each feature that it would lose if it saved the file.
    with warnings.catch_warnings(action="ignore"):
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.read()
        members = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        for sheet in reader.wb.worksheets:
            if isinstance(sheet, ReadOnlyWorksheet):
                sheet.reset_dimensions()  # Some programs write the wrong size.
                rows, length = _rows(sheet.iter_rows(values_only=True), room)
                sheets[sheet.title] = _with_merges_filled(rows, reader.archive.read(members[sheet.title]))
                room -= length
    return sheets


def _rows(sheet: Iterable[Sequence[object]], room: int) -> tuple[list[Row], int]:
    """The rows that have cells, all of one width, and how far down the sheet goes."""
    rows = []
    number = 0
    for number, values in enumerate(sheet, start=1):
        if number > room:
            raise too_many("cells", MOST_WORKBOOK_CELLS, _TRIM)
        if len(values) > MOST_COLUMNS:
            raise too_many("columns", MOST_COLUMNS, _TRIM)
        if values:
            rows.append(Row(number, [_cell(value) for value in values]))
    width = max((len(row.cells) for row in rows), default=0)
    return [Row(row.number, [*row.cells, *[""] * (width - len(row.cells))]) for row in rows], number


def _with_merges_filled(rows: list[Row], xml: bytes) -> list[Row]:
    """A cell merged down several rows holds for each of them. openpyxl skips merges when it streams a sheet."""
    from openpyxl.utils import column_index_from_string

    filled = {row.number: list(row.cells) for row in rows if any(row.cells)}
    numbers = list(filled)
    room = MOST_WORKBOOK_CELLS
    for column, first, last in _MERGE.findall(xml):
        place = column_index_from_string(column.decode()) - 1
        top = filled.get(int(first), [])
        below = numbers[bisect_right(numbers, int(first)) : bisect_right(numbers, int(last))]
        room -= len(below)
        if room < 0:
            raise too_many("cells", MOST_WORKBOOK_CELLS, _TRIM)
        if place < len(top):
            for number in below:
                filled[number][place] = top[place]
    return [Row(number, cells) for number, cells in filled.items()]


def _cell(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return str(value).removesuffix(" 00:00:00")
    return cell_of(value)
