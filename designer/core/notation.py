"""Numbers as people read them. Units and separators are for display only and never reach a design."""

from fractions import Fraction
from typing import NamedTuple

from designer.core.numbers import Number, Value
from designer.core.stats import Stat

NOT_APPLICABLE = "–"
UNIT_SYSTEMS = {"game": "Each game's own", "metric": "Metric", "imperial": "Imperial"}

_POUND, _FOOT = Fraction("0.45359237"), Fraction("0.3048")
_CONVERSIONS: dict[tuple[str, str], tuple[str, Number]] = {
    ("metric", "lb"): ("kg", _POUND),
    ("metric", "ft"): ("m", _FOOT),
    ("metric", "yd"): ("m", 3 * _FOOT),
    ("imperial", "kg"): ("lb", 1 / _POUND),
    ("imperial", "m"): ("ft", 1 / _FOOT),
}
_PLACES = {"kg": 3, "%": 1, "ft": 1, "yd": 1}


class Notation(NamedTuple):
    """How one reader wants numbers written: a key of `UNIT_SYSTEMS`, and their locale's marks."""

    units: str = "game"
    decimal: str = "."
    group: str = ","
    minus: str = "-"

    def number(self, value: Number, places: int = 2, signed: bool = False, pad: int = 0) -> str:
        """Writes a number, rounded half up, once. Trailing zeros go, but a fraction keeps at least `pad` places."""
        scale = 10**places
        top, bottom = value.numerator, value.denominator
        whole, part = divmod((2 * abs(top) * scale + bottom) // (2 * bottom), scale)
        text = f"{whole:,}".replace(",", self.group)
        if part:
            text += self.decimal + f"{part:0{places}}".rstrip("0").ljust(pad, "0")
        if top < 0 and (whole or part):
            return self.minus + text
        return f"+{text}" if signed else text

    def conversion(self, unit: str) -> tuple[str, Number]:
        """The unit to show, and what to multiply by to get it."""
        return _CONVERSIONS.get((self.units, unit), (unit, 1))

    def amount(self, value: Number, unit: str = "", signed: bool = False, extra_places: int = 0) -> str:
        unit, factor = self.conversion(unit)
        places = _PLACES.get(unit, 2) + extra_places
        if factor != 1:
            value *= factor
        if unit == "kg" and not extra_places and abs(value.numerator) >= value.denominator:
            places = 2  # Grams matter in a round, but not in a gun.
        if unit == "$":
            text = self.number(value, places, signed, pad=2)
            digits = text.lstrip(self.minus + "+")
            return f"{text.removesuffix(digits)}${digits}"
        if unit == "%":
            return self._chance(value, places, signed)
        if unit == "dots":
            return "●" * int(value) if 0 < value <= 10 and not signed else self.number(value, 0, signed)
        text = self.number(value, places, signed)
        return f"{text} {unit}" if unit else text

    def show(self, value: Value, stat: Stat) -> str:
        if value is None:
            return NOT_APPLICABLE
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if isinstance(value, str):
            return stat.words.get(value, value)
        return stat.prefix + self.amount(value, stat.unit, stat.signed) + stat.suffix

    def _chance(self, chance: Number, places: int, signed: bool) -> str:
        """Writes a chance as a percentage. 0% and 100% are kept for the impossible and the certain."""
        text = self.number(chance * 100, places, signed)
        least = Fraction(1, 10**places)
        if text.lstrip("+") == "0" and chance:
            plus = "+" if signed else ""
            text = (self.minus if chance < 0 else plus) + "<" + self.number(least, places)
        elif text == "100" and chance < 1:
            text = ">" + self.number(100 - least, places)
        return text + "%"


PLAIN = Notation()
TYPESET = Notation(minus="−")
"""For text that is made before any reader is known, such as labels and rolls."""


def plural(noun: str, count: Number) -> str:
    return noun if count == 1 else f"{noun}s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {plural(noun, count)}"


def counted_dice(count: int, signed: bool = False) -> str:
    return f"{TYPESET.number(count, signed=signed)} {'die' if abs(count) == 1 else 'dice'}"
