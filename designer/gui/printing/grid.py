"""Cards arranged on a page."""

from collections.abc import Iterable
from itertools import product

from PySide6.QtCore import QLineF
from PySide6.QtGui import QColor, QPainter, QPen

from designer.core.work import Work
from designer.export.options import Options
from designer.export.plot import FAINT
from designer.gui.printing.card import POKER_CARD, STANDARD_CARD, Card, full_page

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
