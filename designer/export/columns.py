"""Text in aligned columns."""

from collections.abc import Sequence
from unicodedata import combining, east_asian_width


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    return [aligned(row, widths) for row in rows]


def aligned(row: Sequence[str], widths: Sequence[int]) -> str:
    cells = (cell + " " * (width - text_width(cell)) for cell, width in zip(row, widths, strict=True))
    return "  ".join(cells).rstrip()


def text_width(text: str) -> int:
    """Measures text in a fixed-width font, where an ideograph takes two places and a combining accent none."""
    return len(text) if text.isascii() else sum(map(_letter_width, text))


def _letter_width(letter: str) -> int:
    if east_asian_width(letter) in "WF":
        return 2
    return 0 if combining(letter) else 1
