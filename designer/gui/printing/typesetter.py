"""The parts of a stat block as flowables."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from designer.core.block import BlockEntry
from designer.export.plot import ACCENT, FAINT, RULE, WASH, ExportedPlot
from designer.export.report import ILLEGAL
from designer.export.sections import Section
from designer.gui.printing.flow import (
    Flowable,
    PlacedText,
    TextBox,
    height_of,
    kept_with_next,
    paragraph,
    rule,
    side_by_side,
    text_lines,
)
from designer.gui.printing.pictures import plot_picture
from designer.gui.printing.tables import needed_widths, shared_widths, table
from designer.gui.printing.text_style import TextStyle

_TILE_PADDING = 0.3
_TALLEST_PAIRED_TABLE = 700


class Typesetter:
    """Sets text in a column of one width, at one font size."""

    def __init__(self, width: float, font_size: int) -> None:
        self.width = width
        self.font_size = font_size
        self._body = TextStyle(font_size)
        self._bold = TextStyle(font_size, bold=True)
        self._compact = TextStyle(round(font_size * 0.92))
        self._small = TextStyle(round(font_size * 0.85), colour=FAINT)
        self._fine_print = TextStyle(max(round(font_size * 0.72), 18), colour=FAINT)

    def heading(self, title: str) -> list[Flowable]:
        lines = paragraph(title, self._bold._replace(colour=ACCENT), self.width)
        return kept_with_next([self._gap(0.7), *lines, self._gap(0.15)])

    def entries(self, entries: Sequence[BlockEntry], aligned_with: Sequence[BlockEntry] = ()) -> list[Flowable]:
        """Labels in bold down the left, with their text beside them."""
        widest = max((self._bold.width(entry.label) for entry in (*entries, *aligned_with)), default=0)
        label_width = min(widest, 0.32 * self.width)
        indent = label_width + 0.8 * self.font_size
        stack: list[Flowable] = []
        for entry in entries:
            if stack:
                stack.append(rule(self.width, 0.3 * self.font_size, RULE))
            label = TextBox(0, label_width + 1, entry.label, self._bold)
            *lines, last = text_lines(label, TextBox(indent, self.width - indent, entry.text, self._body))
            stack += [*kept_with_next(lines), last]
        return stack

    def description(self, lines: Sequence[str]) -> list[Flowable]:
        return [self._gap(0.5), *self._prose(lines, self._compact._replace(italic=True))] if lines else []

    def notices(self, notices: Sequence[BlockEntry]) -> list[Flowable]:
        """Set off by a bar, and in bold if the design is illegal, so that neither relies on colour."""
        indent = 0.7 * self.font_size

        def bar(painter: QPainter, top: float) -> None:
            painter.fillRect(QRectF(0, top, 0.25 * self.font_size, self._compact.line_height + 0.5), QColor(ACCENT))

        stack = []
        for notice in notices:
            style = self._compact._replace(bold=True, colour=ACCENT) if notice.label == ILLEGAL else self._compact
            lines = text_lines(TextBox(indent, self.width - indent, f"{notice.label}: {notice.text}", style))
            stack += [line._replace(graphics=bar) for line in lines]
            stack.append(self._gap(0.3))
        return stack

    def tiles(self, entries: Sequence[BlockEntry]) -> list[Flowable]:
        """Large figures in a row. They shrink before they take a second row, and one too long for a tile is listed."""
        if not entries:
            return []
        padding = _TILE_PADDING * self.font_size
        room = self.width - padding * (len(entries) - 1)
        for scale in (1.35, 1.15, 1):
            large = TextStyle(round(self.font_size * scale), bold=True)
            needs = [max(large.width(each.text), self._small.width(each.label)) + 2 * padding for each in entries]
            if sum(needs) <= room:
                return [self._tile_row(entries, shared_widths(needs, room), large)]
        if len(entries) == 1:
            return [*self.entries(entries), self._gap(0.3)]
        middle = (len(entries) + 1) // 2
        return self.tiles(entries[:middle]) + self.tiles(entries[middle:])

    def plot(self, plot: ExportedPlot, height: float) -> list[Flowable]:
        """Its title, its axes of this height and its caption, which all stay on one card."""
        if not plot:
            return []
        picture = plot_picture(plot, self.width, height, self._small)
        stack = [picture, self._gap(0.25), *paragraph(plot.caption, self._fine_print, self.width)]
        return self.heading(plot.title) + kept_with_next(stack[:-1]) + stack[-1:]

    def sections(self, sections: Sequence[Section]) -> list[Flowable]:
        """Short, narrow tables go two abreast."""
        gutter = 1.5 * self.font_size
        half = Typesetter((self.width - gutter) / 2, self.font_size)
        stack: list[Flowable] = []
        waiting = list(sections)
        while waiting:
            section = waiting.pop(0)
            left = half._short_table(section) if waiting else []
            right = half._short_table(waiting[0]) if left else []
            if right:
                stack.append(side_by_side(left, right, half.width + gutter))
                del waiting[0]
            else:
                stack += self._section(section)
        return stack

    def _short_table(self, section: Section) -> list[Flowable]:
        """The section, if it is a table that is short and fits across in one piece."""
        if not section.rows or sum(needed_widths(section.rows, self._compact, self.width)) > self.width:
            return []
        stack = self._section(section)
        return stack if height_of(stack) < _TALLEST_PAIRED_TABLE else []

    def _section(self, section: Section) -> list[Flowable]:
        rows = table(section.rows, self._compact, self.width)
        return self.heading(section.title) + rows + self._prose(section.lines, self._compact)

    def _prose(self, lines: Sequence[str], style: TextStyle) -> list[Flowable]:
        stack = []
        for line in lines:
            stack += [*paragraph(line, style, self.width), self._gap(0.15)] if line else [self._gap(0.4)]
        return stack

    def _tile_row(self, entries: Sequence[BlockEntry], widths: Sequence[float], large: TextStyle) -> Flowable:
        padding, small = _TILE_PADDING * self.font_size, self._small
        height = small.line_height + large.line_height + 2.2 * padding
        texts, tiles = [], []
        x, y = 0.0, 1.2 * padding
        for (label, text, _), width in zip(entries, widths, strict=True):
            texts.append(PlacedText(x + (width - small.width(label)) / 2, y, label, small))
            texts.append(PlacedText(x + (width - large.width(text)) / 2, y + small.line_height, text, large))
            tiles.append(QRectF(x, 0, width, height))
            x += width + padding

        def graphics(painter: QPainter, top: float) -> None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(WASH))
            for tile in tiles:
                painter.drawRoundedRect(tile.translated(0, top), padding, padding)

        return Flowable(height + 1.5 * padding, texts, graphics)

    def _gap(self, ems: float) -> Flowable:
        return Flowable(ems * self.font_size)
