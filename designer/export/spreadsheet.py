"""CSV: a row a weapon, with numbers that a spreadsheet can add up and text that it leaves alone."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal

from designer.core.block import BlockEntry
from designer.core.game import Evaluation
from designer.core.notation import Notation
from designer.core.numbers import Value
from designer.export.backlog import Backlog
from designer.export.choice_cells import choice_cells, figure_text
from designer.export.clean_text import clean
from designer.export.export import Export, Pieces
from designer.export.figures import about, bare_number, flat_figures
from designer.export.options import Options
from designer.export.report import Report, with_loads
from designer.storage.design_file import TAGS

# Without it, Excel does not read the file as UTF-8.
BYTE_ORDER_MARK = "\ufeff"

_FORMULA_STARTS = ("=", "+", "-", "@")
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    "|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?"
)
_NUMBER_OR_DATE = re.compile(
    rf"(?=.*\d)([\d\s.,:/()%$€£¥+-]|(?<=[\d.])[et](?=[\d+-])|{_MONTH})+([ap]m|(?<= )[ap])?", re.IGNORECASE
)
_OTHER_VALUE = re.compile(r"true|false|#n/a|#[\w/]+[!?]", re.IGNORECASE)

_Cells = dict[str, Value | Decimal]


def write(export: Export) -> Pieces:
    decimal = export.options.notation.decimal
    rows: Backlog[dict[str, str]] = Backlog()
    # Games differ in their columns, and those of a kind stay together.
    column_groups: list[dict[str, None]] = [{}, {}, {}, {}, {}]
    for weapon in export.weapons():
        row: dict[str, str] = {}
        for keys, cells in zip(column_groups, _cell_groups(weapon, export.options), strict=True):
            keys.update(dict.fromkeys(cells))
            row = {key: _cell(value, decimal) for key, value in cells.items()} | row
        rows.append(row)
        yield None
    header: dict[str, None] = {}
    for keys in column_groups:
        header |= keys
    yield BYTE_ORDER_MARK + _line((_cell(key, decimal) for key in header), decimal)
    for row in rows:
        yield _line((row.get(key, "") for key in header), decimal)


def _line(cells: Iterable[str], decimal: str) -> str:
    line = io.StringIO()
    # Where the decimal mark is a comma, spreadsheets expect semicolons between cells.
    csv.writer(line, delimiter=";" if decimal == "," else ",").writerow(cells)
    return line.getvalue()


def _cell_groups(weapon: Evaluation, options: Options) -> tuple[Mapping[str, Value | Decimal], ...]:
    card = with_loads(weapon, options._replace(full=False))
    figures = flat_figures(weapon.game.stats, weapon.sheet.stats, options.notation)
    modes = _mode_cells(weapon, options.notation)
    return about(weapon, card), figures, modes, _text_cells(weapon, card, options), _design_cells(weapon, options)


def _design_cells(weapon: Evaluation, options: Options) -> _Cells:
    """What `import` makes the design from again."""
    design, game, _ = weapon
    cells: _Cells = {"id": clean(design.id)}
    for column, cell in choice_cells(game.form, design.choices, options.notation.decimal).items():
        cells[column] = "\n".join(map(clean, cell.split("\n"))) if isinstance(cell, str) else cell
    return cells


def _mode_cells(weapon: Evaluation, notation: Notation) -> _Cells:
    cells: _Cells = {}
    for mode, line in weapon.sheet.modes.items():
        for key, value in flat_figures(weapon.game.mode_stats, line.values, notation).items():
            cells[clean(f"{mode}.{key}")] = value
    return cells


def _text_cells(weapon: Evaluation, card: Report, options: Options) -> _Cells:
    cells: _Cells = {
        "stat_block": _joined(card.entries),
        "remarks": _joined(card.remarks),
        "notices": _joined(card.notices),
        "tags": clean(TAGS.show(weapon.design.tags, options.notation)),
    }
    if options.game_master:
        cells["notes"] = "\n".join(card.notes)
    cells["kind"] = card.kind
    cells["loads"] = "\n".join(f"{entry.label}: {entry.text}" for entry in card.loads)
    return cells


def _joined(entries: Iterable[BlockEntry]) -> str:
    return "; ".join(f"{entry.label}: {entry.text}" for entry in entries)


def _cell(value: Value | Decimal, decimal: str) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return f"'{value}" if _would_be_converted(value) else value
    return figure_text(value, decimal) if isinstance(value, Decimal) else bare_number(value, decimal)


def cell_text(cell: str) -> str:
    """A cell as it was before the apostrophe that kept it text."""
    return cell.removeprefix("'") if _would_be_converted(cell) else cell


def _would_be_converted(text: str) -> bool:
    """Whether, but for apostrophes before it, a spreadsheet would take it for a formula, number, date or constant."""
    text = text.lstrip("'").strip()
    return text.startswith(_FORMULA_STARTS) or bool(_NUMBER_OR_DATE.fullmatch(text) or _OTHER_VALUE.fullmatch(text))
