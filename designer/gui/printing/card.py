"""A card: a title and a footer around a stack of flowables. A full page is only a larger card."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from designer.core.work import Work
from designer.export.options import Options
from designer.export.plot import FAINT, RULE
from designer.gui.printing.flow import Flowable, TextBox, height_of, paginate, paint_stack, paragraph, text_lines
from designer.gui.printing.text_style import TextStyle, scaled_size

_OUTLINE_WIDTH = 2


class CardSize(NamedTuple):
    """The measures of a kind of card. `corner` is the radius of its outline, which a page does not have.

    `font_sizes` are tried in turn; one below the smallest type only closes up the gaps and the large figures.
    `picture_heights` are the least and the greatest.
    """

    width: float
    height: float
    padding: float
    corner: float
    font_sizes: tuple[int, ...]
    picture_heights: tuple[float, float]
    plot_height: float

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.padding

    @property
    def text_height(self) -> float:
        return self.height - 2 * self.padding


STANDARD_CARD = CardSize(900, 1260, 46, 34, (33, 30, 27, 24), (130, 290), 400)
POKER_CARD = CardSize(630, 880, 32, 30, (26, 23, 22, 18), (60, 210), 300)
PLOT_CARD = CardSize(1500, 1000, 50, 34, (32,), (0, 0), 400)


def full_page(width: float, height: float) -> CardSize:
    return CardSize(width, height, 50, 0, (39, 35, 32, 29), (200, 440), 440)


class Card(NamedTuple):
    """One card, laid out and ready to paint."""

    size: CardSize
    body: Sequence[Flowable]
    footer: Sequence[Flowable]

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        size = self.size
        painter.save()
        painter.translate(x, y)
        if size.corner:
            inset = _OUTLINE_WIDTH / 2
            outline = QRectF(0, 0, size.width, size.height).adjusted(inset, inset, -inset, -inset)
            painter.setPen(QPen(QColor(RULE), _OUTLINE_WIDTH))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(outline, size.corner, size.corner)
        painter.translate(size.padding, size.padding)
        paint_stack(painter, self.body)
        paint_stack(painter, self.footer, size.text_height - height_of(self.footer))
        painter.restore()


Cards = Iterator[Card | None]
"""Cards as they are laid out, with None for each pause in long work."""


class CardFrame:
    """What every card of one weapon or loadout has: its credit, and after the first card, its name and number."""

    def __init__(self, size: CardSize, name: str, credit: str) -> None:
        self.size = size
        self._name = name
        self._credit = credit
        self._footer_style = TextStyle(scaled_size(size.font_sizes[0], 0.58), colour=FAINT)
        self._footer = self._footer_with("")
        self.room = size.text_height - height_of(self._footer)

    def fill(self, stack: Sequence[Flowable], fine_print: Sequence[Flowable] = ()) -> list[Card]:
        """Puts a stack on as many cards as it needs. On a single card, `fine_print` is at the foot."""
        if height_of(stack) + height_of(fine_print) <= self.room + 0.01:
            return [Card(self.size, stack, [*fine_print, *self._footer])]
        heading = self._later_heading()
        bodies = paginate([*stack, *fine_print], self.room, self.room - height_of(heading))
        cards: list[Card] = []
        for number, body in enumerate(bodies, start=1):
            footer = self._footer_with(f"{number} of {len(bodies)}" if len(bodies) > 1 else "")
            cards.append(Card(self.size, heading + body if cards else body, footer))
        return cards

    def _later_heading(self) -> list[Flowable]:
        style, width = TextStyle(self.size.font_sizes[-1] + 4, bold=True), self.size.text_width
        continued = ", continued"
        name = style.elided(self._name, width - style.width(continued) - style.size)
        return [*paragraph(name + continued, style, width), Flowable(style.size / 2)]

    def _footer_with(self, numbering: str) -> list[Flowable]:
        style, width = self._footer_style, self.size.text_width
        reserved = 6 * style.size
        credit = TextBox(0, width - reserved, self._credit, style)
        number = TextBox(width - reserved, reserved, numbering, style, align=1)
        return [Flowable(style.size / 4), *text_lines(credit, number)]


CARD_SIZES = {"cards": STANDARD_CARD, "poker": POKER_CARD}
"""The layouts that are cut out."""

_CUT_MARK = 14


class CardGrid:
    """As many cards as fit on a printable area, centred and with marks to cut along; or one card that fills it.

    Paper too small for a card is treated as larger, so `width` and `height` may exceed those given.
    """

    def __init__(self, width: float, height: float, options: Options) -> None:
        card = CARD_SIZES.get(options.layout, STANDARD_CARD)
        growth = max(1, card.width / width, card.height / height)
        self.width = width * growth
        self.height = height * growth
        self._to_cut_out = options.layout in CARD_SIZES
        self.card_size = card if self._to_cut_out else full_page(self.width, self.height)
        self._columns = max(int(self.width // self.card_size.width), 1)
        self._rows = max(int(self.height // self.card_size.height), 1)
        self.capacity = self._columns * self._rows

    def corner(self, row: int, column: int) -> tuple[float, float]:
        """The top left of a card's place."""
        x = self.width / 2 + (column - self._columns / 2) * self.card_size.width
        y = self.height / 2 + (row - self._rows / 2) * self.card_size.height
        return x, y

    def paint(self, painter: QPainter, cards: Iterable[Card]) -> Work[None]:
        """Paints a page of cards, along the rows."""
        for index, card in enumerate(cards):
            row, column = divmod(index, self._columns)
            card.paint(painter, *self.corner(row, column))
            painter.setPen(QPen(QColor(FAINT), 1.2))
            for place in product((row, row + 1), (column, column + 1)) if self._to_cut_out else ():
                x, y = self.corner(*place)
                painter.drawLine(QLineF(x - _CUT_MARK, y, x + _CUT_MARK, y))
                painter.drawLine(QLineF(x, y - _CUT_MARK, x, y + _CUT_MARK))
            yield None
