"""Real dice for a table of any length."""

import math
from typing import NamedTuple

_DICE = (4, 6, 8, 10, 12, 20, 100)
_LARGEST = _DICE[-1]


class DieTable(NamedTuple):
    """A die, and for each row the faces that pick it. Every face picks one row."""

    sides: int
    faces: tuple[range, ...]

    @property
    def die(self) -> str:
        return f"d{self.sides}"

    @property
    def labels(self) -> list[str]:
        """Each row's faces as a table prints them: "4", or "5–8"."""
        return [str(each[0]) if len(each) == 1 else f"{each[0]}–{each[-1]}" for each in self.faces]


def die_table(rows: int) -> DieTable:
    """Picks the smallest die that makes 1 to 100 rows equally likely, or else a d100, which comes nearest."""
    sides = next((sides for sides in _DICE if sides % rows == 0), _LARGEST)
    return DieTable(sides, tuple(range(part.start + 1, part.stop + 1) for part in _shares(sides, rows)))


def loot_tables(rows: int) -> list[range]:
    """The rows that each table has. Over 100 rows need several, and a first roll to pick one of them."""
    return _shares(rows, math.ceil(rows / _LARGEST))


def _shares(total: int, parts: int) -> list[range]:
    """Cuts `range(total)` into parts whose lengths differ by 1 at most."""
    return [range(total * part // parts, total * (part + 1) // parts) for part in range(parts)]
