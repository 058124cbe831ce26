"""JSON: a list of someone's records, or our own export or design file."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from decimal import Decimal

from designer.core.design import Design
from designer.core.errors import InvalidInput, fold
from designer.core.forms.cells import ExactNumber
from designer.core.forms.form import folded_keys
from designer.importing.table import MOST_COLUMNS, MOST_ROWS, Row, Table, filled_rows, too_many
from designer.storage.design_file import read_design
from designer.storage.games import Games
from designer.storage.json_file import FORMAT

Record = Mapping[str, object]

_EXPORTED_KEYS = ("system", "name", "choices", "build", "typed", "id", "description", "tags", "notes", "converted")
_EXCEL_DIGITS = 15


def records_in(raw: object) -> list[Record]:
    """The records of a list, or of the lists in a wrapper such as `{"weapons": […]}`. A loadout gives its weapons."""
    records: list[Record] = []
    for item in raw if isinstance(raw, list) else [raw]:
        if not isinstance(item, dict):
            raise InvalidInput.because('is not a list of records such as [{"name": "Rifle", …}]')
        keys = set(map(fold, item))
        lists = [value for value in item.values() if _is_list_of_records(value)]
        if {"totals", "weapons"} <= keys:
            records += records_in(folded_keys(item)["weapons"])
        elif item is raw and lists and "choices" not in keys:
            records += [record for each in lists for record in each]
        else:
            records.append(item)
    if len(records) > MOST_ROWS:
        raise too_many("records", MOST_ROWS)
    return records


def _is_list_of_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def is_our_own(record: Record) -> bool:
    return {"system", "choices"} <= set(map(fold, record))


def exported_design(record: Record, games: Games) -> Design:
    """Reads the choices and texts of an exported weapon. Its figures are worked out again."""
    table = folded_keys(record)
    if "format" in table:
        return read_design(table, games)
    return read_design({key: table[key] for key in _EXPORTED_KEYS if key in table} | {"format": FORMAT}, games)


def table_of_records(source: str, records: Sequence[tuple[int, Record]]) -> Table:
    """Makes a table of numbered records. Keys that differ only in case are one column."""
    headings: dict[str, str] = {}
    flat = []
    for number, record in records:
        cells = {}
        for key, text in _flattened(record):
            headings.setdefault(fold(key), key.strip())
            cells[fold(key)] = text
        if len(headings) > MOST_COLUMNS:
            raise too_many("keys", MOST_COLUMNS)
        flat.append((number, cells))
    rows = (Row(number, [cells.get(key, "") for key in headings]) for number, cells in flat)
    return Table(source, list(headings.values()), filled_rows(rows))


def _flattened(record: Record) -> Iterator[tuple[str, str]]:
    """A record's headings and cells. `{"range": {"short": 25}}` has the column `range short`."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from ((f"{key} {inner}", cell_of(item)) for inner, item in value.items())
        elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
            # Its own keys may mark a part of it as secret, and the aside sends it all to the notes.
            yield f"{key} (nested)", cell_of(value)
        elif isinstance(value, list):
            yield key, ", ".join(map(cell_of, value))
        else:
            yield key, cell_of(value)


def cell_of(value: object) -> str:
    """The text for a value of JSON's or of a workbook's."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, date | time | timedelta):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return ExactNumber(value)
    if isinstance(value, float):
        return ExactNumber(f"{Decimal(f'{value:.{_EXCEL_DIGITS}g}'):f}")
    return json.dumps(value, ensure_ascii=False)
