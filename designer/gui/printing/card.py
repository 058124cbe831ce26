"""A card: a border, a header and a footer around a stack of flowables. A full page is only a larger card."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from designer.export.plot import ACCENT, FAINT, INK, RULE
from designer.export.report import Report
from designer.gui.printing.flow import Flowable, TextBox, height_of, paginate, paint_stack, paragraph, text_lines
from designer.gui.printing.text_style import TextStyle

_GAP_UNDER_HEADER = 0.8


class CardSize(NamedTuple):
    """The measures of a kind of card. `margin` is left blank for the scissors, and `padding` is inside the border.

    `font_sizes` are tried in turn. The heights of the pictures are each a least and a greatest.
    """

    width: float
    height: float
    margin: float
    padding: float
    font_sizes: tuple[int, ...]
    silhouette_heights: tuple[float, float]
    plot_heights: tuple[float, float]

    @property
    def text_width(self) -> float:
        return self.width - 2 * (self.margin + self.padding)


STANDARD_CARD = CardSize(900, 1260, 22, 30, (27, 25, 23, 21), (120, 260), (170, 420))
PLOT_CARD = CardSize(1500, 1000, 16, 40, (32,), (0, 0), (400, 1000))


def full_page(width: float, height: float) -> CardSize:
    return CardSize(width, height, 40, 56, (43, 37, 33, 29), (200, 520), (330, 820))


class Card(NamedTuple):
    """One card, laid out and ready to paint."""

    size: CardSize
    header: Sequence[Flowable]
    body: Sequence[Flowable]
    footer: Sequence[Flowable]

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        margin, padding = self.size.margin, self.size.padding
        border = QRectF(0, 0, self.size.width - 2 * margin, self.size.height - 2 * margin)
        band = QRectF(0, 0, border.width(), height_of(self.header))
        corner = 0.8 * margin
        painter.save()
        painter.translate(x + margin, y + margin)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(INK))
        painter.drawRoundedRect(band, corner, corner)
        painter.fillRect(band.adjusted(0, corner, 0, 0), QColor(INK))
        painter.fillRect(QRectF(0, band.bottom(), band.width(), padding / 5), QColor(ACCENT))
        painter.setPen(QPen(QColor(INK), 2.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(border, corner, corner)
        painter.translate(padding, 0)
        paint_stack(painter, self.header)
        paint_stack(painter, self.body, band.bottom() + _GAP_UNDER_HEADER * padding)
        paint_stack(painter, self.footer, border.bottom() - height_of(self.footer))
        painter.restore()


def fill_cards(report: Report, size: CardSize, stack: Sequence[Flowable]) -> list[Card]:
    """What does not fit on one card goes on to another."""
    bodies = paginate(stack, body_height(report, size), body_height(report, size, continued=True))
    cards = []
    for number, body in enumerate(bodies, start=1):
        numbering = f"{number} of {len(bodies)}" if len(bodies) > 1 else ""
        cards.append(Card(size, _header(report, size, number > 1), body, _footer(report, size, numbering)))
    return cards


def body_height(report: Report, size: CardSize, continued: bool = False) -> float:
    """The room between the header and the footer of a weapon's first card, or of a later one."""
    taken = height_of(_header(report, size, continued) + _footer(report, size, ""))
    return size.height - 2 * size.margin - _GAP_UNDER_HEADER * size.padding - taken


def _header(report: Report, size: CardSize, continued: bool) -> list[Flowable]:
    font_size, width = size.font_sizes[0], size.text_width
    style = TextStyle(font_size, bold=True, colour="white")
    if continued:
        name = paragraph(style.elided(report.name, width), style, width)
    else:
        name = paragraph(report.name, _enlarged(style, report.name, width), width)
    subtitle_style = TextStyle(round(font_size * 0.92), colour=RULE)
    subtitle = paragraph("Continued" if continued else report.subtitle, subtitle_style, width)
    gap = Flowable(0.55 * size.padding)
    return [gap, *name, *subtitle, gap]


def _enlarged(style: TextStyle, name: str, width: float) -> TextStyle:
    """As large as keeps the name to one line, or failing that to two."""
    for scale, most_lines in ((1.85, 1), (1.5, 1), (1.3, 2)):
        larger = style._replace(size=round(style.size * scale))
        if len(larger.wrapped(name, width)) <= most_lines:
            return larger
    return style


def _footer(report: Report, size: CardSize, numbering: str) -> list[Flowable]:
    style = TextStyle(round(size.font_sizes[0] * 0.66), colour=FAINT)
    reserved = 7 * style.size
    credit = TextBox(0, size.text_width - reserved, report.credit, style)
    number = TextBox(size.text_width - style.width(numbering), reserved, numbering, style)
    return [Flowable(0.3 * size.padding), *text_lines(credit, number), Flowable(0.5 * size.padding)]
