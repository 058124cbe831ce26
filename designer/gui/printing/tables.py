"""Ruled tables on a card."""

from collections.abc import Sequence
from itertools import accumulate

from designer.export.plot import INK, RULE
from designer.gui.printing.flow import Flowable, TextBox, kept_with_next, rule, text_lines
from designer.gui.printing.text_style import TextStyle

TableRows = Sequence[Sequence[str]]
"""The headings, and then the rows."""

_GUTTER = 0.75


def needed_widths(rows: TableRows, style: TextStyle, room: float) -> list[float]:
    """Measures the width that each column needs. A heading may wrap, and so may a very long cell."""
    bold = style._replace(bold=True)
    needs = []
    for heading, *cells in zip(*rows, strict=True):
        widest = max(0, *map(bold.width, heading.split()), *map(style.width, cells))
        needs.append(min(widest + 1 + _GUTTER * style.size, 0.42 * room))
    return needs


def shared_widths(needs: Sequence[float], room: float) -> list[float]:
    """Widths that fill `room`: what is spare goes to all alike, and what is lacking comes off the widest."""
    if sum(needs) <= room:
        return [need + (room - sum(needs)) / len(needs) for need in needs]
    rising = sorted(needs)
    cap = max((room - sum(rising[:count])) / (len(rising) - count) for count in range(len(rising)))
    return [min(need, cap) for need in needs]


def table(rows: TableRows, style: TextStyle, room: float) -> list[Flowable]:
    """Sets a ruled table.

    One that is too wide is cut into several, each beginning with the columns that name its rows.
    """
    if not rows:
        return []
    needs = needed_widths(rows, style, room)
    first_has_gaps = not all(row[0] for row in rows[1:])
    naming = 2 if first_has_gaps and sum(needs[:2]) < room / 2 else 1
    count = len(needs)
    while count > naming + 1 and sum(needs[:count]) > room:
        count -= 1
    stack = _ruled([row[:count] for row in rows], shared_widths(needs[:count], room), style)
    if count < len(needs):
        stack += table([[*row[:naming], *row[count:]] for row in rows], style, room)
    return stack


def _ruled(rows: TableRows, widths: Sequence[float], style: TextStyle) -> list[Flowable]:
    *starts, room = accumulate(widths, initial=0.0)
    gutter = _GUTTER * style.size

    def lines(row: Sequence[str], row_style: TextStyle) -> list[Flowable]:
        cells = zip(starts, widths, row, strict=True)
        return text_lines(*(TextBox(x, width - gutter, text, row_style) for x, width, text in cells))

    heading = kept_with_next([*lines(rows[0], style._replace(bold=True)), rule(room, style.size / 3, INK, 2)])
    stack = list(heading)
    for row in rows[1:]:
        body = [*kept_with_next(lines(row, style)), rule(room, style.size / 5, RULE)]
        stack += [each._replace(table_heading=tuple(heading)) for each in body]
    return [*stack, Flowable(style.size / 3)]
