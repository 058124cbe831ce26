"""A table's figures as text: their decimal mark, those that became dates, and whether the rules bear them out."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from designer.core.cells import Cell, ExactNumber, spelling
from designer.core.errors import InvalidInput
from designer.core.game import Game
from designer.core.notation import PLAIN
from designer.core.numbers import Value, plain
from designer.core.sheet import Sheet
from designer.core.stats import Stat
from designer.importing.table import Row

_DECIMAL = re.compile(r"[$+-]?(?:\d+([.,])(?:\d{1,2}|\d{4,})|0([.,])\d+) ?[a-z]*", re.IGNORECASE)
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"""\d{{4}}-\d\d-\d\d.* | \d\d?[/.-]\d\d?[/.-](19|20)\d\d | 0\d[/.]\d\d[/.]\d\d
        | \d\d?[ .-]+{_MONTH}([ -]\d+)? | {_MONTH}[ -]\d+""",
    re.VERBOSE | re.IGNORECASE,
)
_ASIDE = re.compile(r"\(.*")
_ROUNDING = Fraction(1, 20)
_HALF = Fraction(1, 2)


def decimal_mark(rows: Iterable[Row], places: Sequence[int]) -> str:
    """The one that figures such as `0,75` in these columns show. Empty if they show neither, or both."""
    texts = {row.cells[place] for row in rows for place in places if place < len(row.cells)}
    figures = [_DECIMAL.fullmatch(text) for text in texts if not isinstance(text, ExactNumber)]
    marks = {figure[1] or figure[2] for figure in figures if figure}
    return marks.pop() if len(marks) == 1 else ""


def refuse_date(text: str) -> None:
    if _DATE.fullmatch(text):
        advice = "format the column as Text and type it again"
        raise InvalidInput.because(f"is a date, which a spreadsheet makes of a cell such as 2/3/4; {advice}")


def disagreement(cell: Cell, keys: Sequence[str], game: Game, sheet: Sheet) -> str:
    """What to say if the cell is none of these stats, give or take its rounding."""
    figures = [(game.stat(key), sheet.stats[key].value) for key in keys if key in sheet.stats]
    if not figures:
        return "is not a figure that these rules give this weapon"
    stat, value = figures[0]
    try:
        if any(_agrees(cell, *figure) for figure in figures):
            return ""
    except InvalidInput as invalid:
        return f"cannot be checked ({invalid}); the rules give {PLAIN.show(value, stat)}"
    return f"is not what the rules give, which is {PLAIN.show(value, stat)}"


def _agrees(cell: Cell, stat: Stat, value: Value) -> bool:
    if value is None or isinstance(value, str):
        return spelling(_ASIDE.sub("", cell.text)) == spelling(PLAIN.show(value, stat))
    if isinstance(cell.text, ExactNumber) and cell.unit in ("", stat.unit) and cell.text == str(plain(value)):
        return True
    difference = abs(Fraction(cell.number(cell.text, stat.unit) - value))
    return difference <= (_HALF if stat.unit == "$" else max(_ROUNDING, Fraction(value) / 200))
