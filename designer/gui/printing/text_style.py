"""The font of cards: measuring, wrapping and drawing one line at a time."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from designer.export.plot import INK

_FAMILIES = ["Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "DejaVu Sans"]
_LEADING = 1.24
_SMALLEST = 22  # In tenths of a millimetre, so just over 6 points.
_SPACE_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=(?:m|s|kg|lb|ft|yd)\b)")


class TextStyle(NamedTuple):
    """The size, weight and colour of some text."""

    size: int
    bold: bool = False
    colour: str = INK
    italic: bool = False

    @property
    def line_height(self) -> float:
        return self.size * _LEADING

    @property
    def baseline(self) -> float:
        """How far below the top of its line the text stands."""
        return self.size * 0.97

    def width(self, text: str) -> float:
        return _width(self, text)

    def wrapped(self, text: str, width: float) -> tuple[str, ...]:
        """Breaks text into one line or more. A word is broken only if it is wider than a whole line."""
        return (text,) if self.width(text) <= width else _wrapped(self, text, width)

    def words_within(self, text: str, width: float) -> str:
        """Takes as many whole words from the start as fit, which may be none."""
        if self.width(text) <= width:
            return text
        line = self.wrapped(text, width)[0] if width > self.size else ""
        return line if text.startswith(f"{line} ") else line.rpartition(" ")[0]

    def elided(self, text: str, width: float) -> str:
        """Cuts text to as much as fits on one line."""
        if self.width(text) <= width:
            return text
        return self.wrapped(text, width - self.size)[0] + "…"

    def draw(self, painter: QPainter, x: float, top: float, text: str) -> None:
        """Draws one line, centred on the height of `line_height` below `top`."""
        self.draw_on_baseline(painter, x, top + self.baseline, text)

    def draw_on_baseline(self, painter: QPainter, x: float, y: float, text: str) -> None:
        if text:
            painter.setFont(_font(self))
            painter.setPen(QColor(self.colour))
            painter.drawText(QPointF(x, y), text)


def scaled_size(size: int, scale: float = 1) -> int:
    """Scales a font size, but never to one too small to read at the table."""
    return max(round(size * scale), _SMALLEST)


@cache
def _font(style: TextStyle) -> QFont:
    font = QFont()
    font.setFamilies(_FAMILIES)
    font.setPixelSize(style.size)
    font.setBold(style.bold)
    font.setItalic(style.italic)
    # Unhinted text has the same width on every device, and without ligatures a search of the PDF finds "rifle".
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setFeature(QFont.Tag("liga"), 0)
    return font


@lru_cache(maxsize=8192)
def _width(style: TextStyle, text: str) -> float:
    return QFontMetricsF(_font(style)).horizontalAdvance(text)


@lru_cache(maxsize=1024)
def _wrapped(style: TextStyle, text: str, width: float) -> tuple[str, ...]:
    layout = QTextLayout(_SPACE_BEFORE_A_UNIT.sub("\N{NO-BREAK SPACE}", text), _font(style))
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    units = text.encode("utf-16-le")  # Qt counts positions in these.
    lines = []
    layout.beginLayout()
    line = layout.createLine()
    while line.isValid():
        line.setLineWidth(width)
        start = 2 * line.textStart()
        end = start + 2 * line.textLength()
        lines.append(units[start:end].decode("utf-16-le").rstrip())
        line = layout.createLine()
    layout.endLayout()
    return tuple(lines)
