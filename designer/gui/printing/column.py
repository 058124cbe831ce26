"""The parts of a stat block, set in a column of one width and one size of text."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from designer.core.block import BlockEntry
from designer.export.plot import ACCENT, FAINT, INK, RULE, WASH, Plot
from designer.export.report import ILLEGAL
from designer.export.sections import Section
from designer.gui.printing.figures import plot_strip
from designer.gui.printing.lettering import Style, colour
from designer.gui.printing.strips import Cell, Mark, Strip, kept, paragraph, rule, side_by_side

_Rows = Sequence[Sequence[str]]
_TILE_SPACE = 0.3


class Column:
    def __init__(self, width: float, size: int) -> None:
        self.width, self.size = width, size
        self.body, self.bold = Style(size), Style(size, bold=True)
        self.small = Style(round(size * 0.85), colour=FAINT)
        self.fine = Style(max(round(size * 0.72), 18), colour=FAINT)
        self._cell = Style(round(size * 0.92))

    def gap(self, ems: float) -> Strip:
        return Strip(ems * self.size)

    def heading(self, title: str) -> list[Strip]:
        return kept([self.gap(0.7), *paragraph(title, Style(self.size, True, ACCENT), self.width), self.gap(0.15)])

    def entries(self, entries: Sequence[BlockEntry], above: Sequence[BlockEntry] = ()) -> list[Strip]:
        """Indented at least as far as the entries `above`."""
        widest = max((self.bold.width(entry.label) for entry in (*entries, *above)), default=0)
        labels = min(widest, 0.32 * self.width)
        indent = labels + 0.8 * self.size
        strips: list[Strip] = []
        for label, text, _ in entries:
            strips += [rule(self.width, 0.3 * self.size, RULE)] if strips else []
            cells = Cell(0, labels + 1, label, self.bold), Cell(indent, self.width - indent, text, self.body)
            *lines, last = side_by_side(*cells)
            strips += [*kept(lines), last]
        return strips

    def notices(self, notices: Sequence[BlockEntry]) -> list[Strip]:
        """Set off by a bar, and in bold if the design is illegal, so that neither relies on colour."""
        strips = []
        indent, height = 0.7 * self.size, self._cell.line_height

        def bar(painter: QPainter, top: float) -> None:
            painter.fillRect(QRectF(0, top, 0.25 * self.size, height + 0.5), colour(ACCENT))

        for label, text, _ in notices:
            style = Style(self._cell.size, True, ACCENT) if label == ILLEGAL else self._cell
            lines = side_by_side(Cell(indent, self.width - indent, f"{label}: {text}", style))
            strips += [*(line._replace(backdrop=bar) for line in lines), self.gap(0.3)]
        return strips

    def tiles(self, entries: Sequence[BlockEntry]) -> list[Strip]:
        """Large figures in a row. They shrink before they take a second row, and one too long for a tile is listed."""
        space = _TILE_SPACE * self.size
        for scale in (1.35, 1.15, 1):
            large = Style(round(self.size * scale), bold=True)
            needs = [max(large.width(text), self.small.width(label)) + 2 * space for label, text, _ in entries]
            if sum(needs) + space * (len(needs) - 1) <= self.width:
                return [self._tile_row(entries, needs, large)] if entries else []
        if len(entries) == 1:
            return [*self.entries(entries), self.gap(0.3)]
        middle = (len(entries) + 1) // 2
        return self.tiles(entries[:middle]) + self.tiles(entries[middle:])

    def _tile_row(self, entries: Sequence[BlockEntry], needs: Sequence[float], large: Style) -> Strip:
        space = _TILE_SPACE * self.size
        height = self.small.line_height + large.line_height + 2.2 * space
        marks, boxes, x = [], [], 0.0
        for (label, text, _), width in zip(entries, _shared(needs, self.width - space * (len(needs) - 1)), strict=True):
            for y, words, style in ((0, label, self.small), (self.small.line_height, text, large)):
                marks.append(Mark(x + (width - style.width(words)) / 2, y + 1.2 * space, words, style))
            boxes.append((x, width))
            x += width + space

        def backdrop(painter: QPainter, top: float) -> None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(WASH))
            for left, width in boxes:
                painter.drawRoundedRect(QRectF(left, top, width, height), space, space)

        return Strip(height + 1.5 * space, marks, backdrop)

    def plot(self, plot: Plot, height: float) -> list[Strip]:
        if not plot:
            return []
        caption = paragraph(plot.caption, self.fine, self.width) if plot.caption else []
        axes = kept([plot_strip(plot, self.width, height, self.small), self.gap(0.25)])
        return [*self.heading(plot.title), *axes, *kept(caption[:-1]), *(caption[-1:] or [self.gap(0)])]

    def section(self, section: Section) -> list[Strip]:
        strips = self.heading(section.title)
        for rows in self._parts(section.rows):
            strips += [*self._table(rows), self.gap(0.3)]
        for line in section.lines:
            strips += [*paragraph(line, self._cell, self.width), self.gap(0.15)] if line else [self.gap(0.4)]
        return strips

    def holds(self, section: Section) -> bool:
        """Whether its table fits across the column in one piece."""
        return sum(self._needs(section.rows)) <= self.width

    def _needs(self, rows: _Rows) -> list[float]:
        """The width of each column of a table. A heading may wrap, and so may a very long cell."""
        bold = self._cell._replace(bold=True)
        widest = (
            max(0, *map(bold.width, heading.split()), *map(self._cell.width, cells))
            for heading, *cells in zip(*rows, strict=True)
        )
        return [min(width + 1 + 0.7 * self.size, 0.42 * self.width) for width in widest]

    def _parts(self, rows: _Rows) -> Iterator[_Rows]:
        """A table that is too wide is cut into several, each beginning with the columns that name its rows."""
        needs = self._needs(rows)
        naming = 2 if len(needs) > 2 and not all(row[0] for row in rows[1:]) and sum(needs[:2]) < self.width / 2 else 1
        start = naming
        for end in range(naming + 1, len(needs) + 1):
            if end == len(needs) or sum(needs[:naming]) + sum(needs[start : end + 1]) > self.width:
                yield [[*row[:naming], *row[start:end]] for row in rows]
                start = end
        if len(needs) == 1:
            yield rows

    def _table(self, rows: _Rows) -> list[Strip]:
        widths = _shared(self._needs(rows), self.width)
        starts = [sum(widths[:place]) for place in range(len(widths))]

        def lines(row: Sequence[str], style: Style) -> list[Strip]:
            places = zip(starts, widths, row, strict=True)
            return side_by_side(*(Cell(x, width - 0.7 * self.size, text, style) for x, width, text in places))

        head = kept([*lines(rows[0], self._cell._replace(bold=True)), rule(self.width, 0.3 * self.size, INK, 2)])
        strips = list(head)
        for row in rows[1:]:
            body = [*kept(lines(row, self._cell)), rule(self.width, 0.2 * self.size, RULE)]
            strips += [strip._replace(heading=tuple(head)) for strip in body]
        return strips


def _shared(needs: Sequence[float], room: float) -> list[float]:
    """Widths that fill `room`: what is spare goes to all alike, and what is lacking comes off the widest."""
    if sum(needs) <= room:
        return [need + (room - sum(needs)) / len(needs) for need in needs]
    rising = sorted(needs)
    cap = max((room - sum(rising[:place])) / (len(rising) - place) for place in range(len(rising)))
    return [min(need, cap) for need in needs]
