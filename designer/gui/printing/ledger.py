"""A list with a name on the left of each row and figures on the right: a bill, a price list or a loot table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.export.plot import FAINT, RULE
from designer.gui.printing.flow import (
    Flowable,
    TextBox,
    height_of,
    kept_together,
    kept_with_next,
    rule,
    text_lines,
)
from designer.gui.printing.pictures import WeaponPicture
from designer.gui.printing.text_style import TextStyle, scaled_size

# In ems.
_GUTTER, _PICTURE_WIDTH, _PICTURE_HEIGHT = 1.5, 6.4, 2.3
_MOST_FOR_FIGURES = 0.55


class LedgerRow(NamedTuple):
    """`key` goes before the name, as the faces of a die do, and `remark` beneath it."""

    name: str
    figures: Sequence[str]
    remark: str = ""
    picture: WeaponPicture | None = None
    key: str = ""
    bold: bool = False


def ledger(heading: LedgerRow, rows: Sequence[LedgerRow], width: float, font_size: int) -> Iterator[Flowable]:
    """Sets rows under their heading. A column that is blank in every row is left out."""
    if rows:
        yield from _Ledger(heading, rows, width, font_size).stack()


class _Ledger:
    """The columns of a list at one font size."""

    def __init__(self, heading: LedgerRow, rows: Sequence[LedgerRow], width: float, font_size: int) -> None:
        self._heading = heading
        self._rows = rows
        self._width = width
        self._plain = TextStyle(font_size)
        self._bold = TextStyle(font_size, bold=True)
        self._small = TextStyle(scaled_size(font_size, 0.82), colour=FAINT)
        gutter = _GUTTER * font_size
        needs = {}
        for column, title in enumerate(heading.figures):
            widest = max(self._style(row).width(row.figures[column]) for row in rows)
            if widest:
                needs[column] = max(widest, self._small.width(title)) + gutter
        squeeze = min(_MOST_FOR_FIGURES * width / max(sum(needs.values()), 1), 1)
        self._figure_widths = {column: need * squeeze for column, need in needs.items()}
        widest_key = max(self._bold.width(row.key) for row in (heading, *rows))
        self._picture_left = widest_key + gutter if widest_key else 0
        self._name_left = self._picture_left
        if any(row.picture for row in rows):
            self._name_left += (_PICTURE_WIDTH + 0.5) * font_size
        self._figures_left = width - sum(self._figure_widths.values())

    def stack(self) -> Iterator[Flowable]:
        heading = kept_with_next(self._first_line(self._heading, self._small, self._small))
        yield from heading
        for row in self._rows:
            lines = kept_together([rule(self._width, 0.45 * self._plain.size, RULE), *self._row(row)])
            yield from (line._replace(table_heading=tuple(heading)) for line in lines)

    def _style(self, row: LedgerRow) -> TextStyle:
        return self._bold if row.bold else self._plain

    def _row(self, row: LedgerRow) -> list[Flowable]:
        lines = self._first_line(row, self._bold if row.remark else self._style(row), self._style(row))
        if row.remark:
            lines += text_lines(TextBox(self._name_left, self._width - self._name_left, row.remark, self._small))
        picture, em = row.picture, self._plain.size
        if not picture:
            return lines
        height = min(height_of(lines[:2]), _PICTURE_HEIGHT * em)

        def graphics(painter: QPainter, top: float) -> None:
            picture.paint(painter, QRectF(self._picture_left, top, _PICTURE_WIDTH * em, height))

        return [lines[0]._replace(graphics=graphics), *lines[1:]]

    def _first_line(self, row: LedgerRow, name_style: TextStyle, figure_style: TextStyle) -> list[Flowable]:
        boxes = [TextBox(self._name_left, self._figures_left - self._name_left, row.name, name_style)]
        if row.key:
            boxes.insert(0, TextBox(0, self._picture_left, row.key, self._bold))
        x, gap = self._figures_left, self._plain.size / 3
        for column, width in self._figure_widths.items():
            boxes.append(TextBox(x + gap, width - gap, row.figures[column], figure_style, align=1))
            x += width
        return text_lines(*boxes)
