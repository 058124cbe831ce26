"""The tables in an Excel workbook, one for each sheet."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from datetime import date, time, timedelta
from itertools import islice

from designer.core.errors import InvalidInput
from designer.importing.limits import LARGEST_WORKBOOK, MOST_COLUMNS, MOST_WORKBOOK_CELLS, too_large, too_many
from designer.importing.records import cell_of
from designer.importing.table import Row, Table, table_of

_CELL = re.compile(rb"[<:](?:c|row)[\s/>]")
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
    tables = [table_of(f"{source}, sheet {name}" if len(sheets) > 1 else source, rows) for name, rows in sheets.items()]
    return [table for table in tables if table]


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
    from openpyxl import load_workbook
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet

    sheets = {}
    room = 2 * _ROWS_IN_A_SHEET
    # It warns of each feature that it would lose if it saved the file.
    with warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for sheet in workbook.worksheets:
            if isinstance(sheet, ReadOnlyWorksheet):
                sheet.reset_dimensions()  # Some programs write the wrong size.
                sheets[sheet.title], length = _rows(sheet.iter_rows(values_only=True), room)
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


def _cell(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return str(value).removesuffix(" 00:00:00")
    return cell_of(value)
