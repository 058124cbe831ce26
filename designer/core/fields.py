"""A setting declared once, with its type, limits, default and help. Files, `--set` and the window all read it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from designer.core.errors import InvalidInput, fold, quoted
from designer.core.notation import Notation
from designer.core.numbers import Number, exact
from designer.core.violations import RuleViolation

Choices = Mapping[str, Any]
"""Values by field key. Lists are tuples, and nothing is ever changed in place."""

MOST_ITEMS = 200
_WORD = re.compile(r'\s*"(.*?,.*?)"\s*(?=,|$)|([^,]+)')
SPACES = " \t\r\n\u00a0"


@dataclass(eq=False, repr=False)
class Field(ABC):
    """Fields of one `group` share a row of the form. `when` is asked of the weapon's choices, and hides the field."""

    key: str
    label: str
    default: Any = None
    _: KW_ONLY
    help: str = ""
    group: str = ""
    when: Callable[[Choices], bool] | None = None

    @abstractmethod
    def read(self, raw: Any) -> Any:
        """The value for what a JSON or TOML file holds, or `InvalidInput`."""

    def parse(self, text: str) -> Any:
        """The value for what someone typed on a command line, or `InvalidInput`."""
        return self.read(text)

    def show(self, value: Any, notation: Notation) -> str:
        return str(value)

    def usable(self, value: Any) -> tuple[Any, tuple[RuleViolation, ...]]:
        """The value without the parts that the rules in force lack, and what is wrong with it."""
        return value, ()

    def restoring(self, value: Any, original: Any) -> Any:
        """A value that was worked out from `usable(original)`, with the parts that this left out put back."""
        return value

    def shown(self, choices: Choices) -> bool:
        return self.when is None or self.when(choices)


def expected(wanted: str, raw: Any) -> InvalidInput:
    if isinstance(raw, list | dict):
        found = "a list" if isinstance(raw, list) else "a table"
    elif isinstance(raw, str):
        found = f"the text {quoted(raw)}"
    else:
        found = "null" if raw is None else _brief(raw)
    return InvalidInput.because(f"expected {wanted}, found {found}")


def _brief(raw: object) -> str:
    return "a huge number" if isinstance(raw, int) and raw.bit_length() > 100 else str(raw).lower()


def read_list(raw: Any, wanted: str) -> list[Any]:
    if not isinstance(raw, list):
        raise expected(wanted, raw)
    if len(raw) > MOST_ITEMS:
        raise InvalidInput.because(f"has {len(raw):,} items; the limit is {MOST_ITEMS}")
    return raw


@dataclass(eq=False, repr=False)
class Flag(Field):
    default: bool = False

    def read(self, raw: Any) -> bool:
        if not isinstance(raw, bool):
            raise expected("true or false", raw)
        return raw

    def parse(self, text: str) -> bool:
        return self.read({"true": True, "false": False}.get(fold(text), text))

    def show(self, value: Any, notation: Notation) -> str:
        return "yes" if value else "no"


@dataclass(eq=False, repr=False, kw_only=True)
class Amount(Field):
    """A number within limits. Given `absent`, the word for it, the value may also be null."""

    least: Number = 0
    most: Number = 1_000_000
    unit: str = ""
    absent: str = ""

    def read(self, raw: Any) -> Number | None:
        if raw is None and self.absent:
            return None
        if isinstance(raw, bool) or not isinstance(raw, int | float):
            raise expected("a number", raw)
        if not float(self.least) <= raw <= float(self.most):
            limits = f"{Notation().number(self.least, 6)} to {Notation().number(self.most, 6)}"
            raise InvalidInput.because(f"{_brief(raw)} is outside the limits, {limits}")
        return exact(raw)

    def parse(self, text: str) -> Number | None:
        if self.absent and fold(text) in ("none", "null", fold(self.absent)):
            return None
        try:
            return self.read(float(text) if "." in text else int(text))
        except ValueError:
            raise expected("a number", text) from None

    def show(self, value: Any, notation: Notation) -> str:
        if value is None:
            return self.absent
        if self.unit == "%":
            return notation.number(value, 4) + "%"
        return notation.amount(value, self.unit, extra_places=2)


@dataclass(eq=False, repr=False, kw_only=True)
class Whole(Amount):
    """A whole number. Given `names` for all its values, the window shows buttons rather than a spin box."""

    step: int = 1
    names: Mapping[int, str] = field(default_factory=dict)

    def read(self, raw: Any) -> Number | None:
        value = super().read(raw)
        if value is not None and value.denominator != 1:
            raise expected("a whole number", raw)
        return value

    def show(self, value: Any, notation: Notation) -> str:
        return self.names.get(value) or super().show(value, notation)


@dataclass(eq=False, repr=False)
class Text(Field):
    """`verbatim` text is kept to the letter, spaces and line breaks included; other text is trimmed."""

    default: str = ""
    _: KW_ONLY
    longest: int = 200
    verbatim: bool = False

    def read(self, raw: Any) -> str:
        if not isinstance(raw, str):
            raise expected("text", raw)
        if len(raw) > self.longest:
            raise InvalidInput.because(f"is {len(raw):,} characters long; the limit is {self.longest:,}")
        return raw if self.verbatim else raw.strip(SPACES)


@dataclass(eq=False, repr=False)
class Words(Field):
    """A list of short texts, typed with commas between them. One with a comma in it goes in quotes."""

    default: tuple[str, ...] = ()
    _: KW_ONLY
    longest: int = 200

    def __post_init__(self) -> None:
        self._word = Text("", "", longest=self.longest)

    def read(self, raw: Any) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(self._word.read, read_list(raw, "a list of texts")))))

    def parse(self, text: str) -> tuple[str, ...]:
        return self.read([in_quotes or bare for in_quotes, bare in _WORD.findall(text)])

    def show(self, value: Any, notation: Notation) -> str:
        return ", ".join(f'"{word}"' if "," in word else word for word in value)
