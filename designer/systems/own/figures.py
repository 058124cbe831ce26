"""The figures of a user's game, and a form that keeps what was stored under an earlier version of the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from designer.core.errors import InvalidInput, nearest, quoted
from designer.core.forms.fields import Amount, Choices, Field, Text
from designer.core.forms.form import Form, folded_keys, read_each
from designer.core.formula import Formula
from designer.core.notation import PLAIN
from designer.core.numbers import Number, plain
from designer.core.violations import QuickFix, RuleViolation, error, warning
from designer.systems.own.chances import MOST_STEPS, Roller, mean
from designer.systems.own.formulas import LARGEST, parse

_ANY_NUMBER = Amount("", "", least=-LARGEST, most=LARGEST)
_ANY_TEXT = Text("", "", longest=1000)


class Figure(NamedTuple):
    """One figure of a weapon, a shooter or a target. `was` has the keys under which it used to be stored."""

    type: str
    field: Field
    was: tuple[str, ...]
    mapping: Mapping[str, object]

    @property
    def unit(self) -> str:
        return self.field.unit if isinstance(self.field, Amount) else ""


@dataclass(eq=False, repr=False)
class DiceText(Text):
    """Dice and numbers, such as 2d6+1."""

    def read(self, raw: object) -> str:
        text = super().read(str(raw) if type(raw) is int else raw)
        read_dice(text)
        return text


@lru_cache(maxsize=1024)
def read_dice(text: str) -> tuple[Formula, Number]:
    """Returns the formula and its average, or raises `InvalidInput`."""
    formula = parse(text)
    # A list may hold thousands of weapons, and a figure's steps are many.
    return formula, mean(Roller(MOST_STEPS // 3).ways(formula))


class KeepingForm(Form):
    """A form that also holds, without counting them, the values of figures that were removed or changed in type."""

    def __init__(self, figures: Mapping[str, Figure], *others: Field) -> None:
        super().__init__(*(figure.field for figure in figures.values()), *others)
        self._was = {old: key for key, figure in figures.items() for old in figure.was if old not in self.fields}

    def read_given(self, raw: object) -> dict[str, object]:
        return read_each(self.under_new_keys(folded_keys(raw)), self._kept)

    def read_known(self, raw: object) -> dict[str, object]:
        return self.read_given(raw)

    def usable(self, choices: Choices) -> tuple[Choices, tuple[RuleViolation, ...]]:
        known, violations = dict(self.defaults), []
        for key, value in self.under_new_keys(choices).items():
            if field := self.fields.get(key):
                try:
                    known[key] = field.usable(field.read(plain(value)))[0]
                except InvalidInput as invalid:
                    usual = field.show(field.default, PLAIN)
                    message = f"{field.label}: {invalid}. It is kept, but the figures use {usual}."
                    violations.append(error(message, QuickFix(f"Use {usual}", {key: field.default})))
        return known, (*violations, *self._misspelt(choices, known))

    def counted(self, choices: Choices) -> Choices:
        return {key: value for key, value in self.usable(choices)[0].items() if key in choices}

    def follow_on(self, choices: Choices, changes: Choices) -> Choices:
        """Keeps a figure's old keys up to date, so that undoing its renaming loses no edit."""
        return {**{old: changes[key] for old, key in self._was.items() if key in changes and old in choices}, **changes}

    def under_new_keys(self, choices: Choices) -> Choices:
        return {**{key: choices[old] for old, key in self._was.items() if old in choices}, **choices}

    def _kept(self, key: str, raw: object) -> object:
        fallback: Field = _ANY_TEXT if isinstance(raw, str) else _ANY_NUMBER
        try:
            return self.fields.get(key, fallback).read(raw)
        except InvalidInput:
            if isinstance(raw, bool) or not isinstance(raw, str | int | float):
                raise
        return fallback.read(raw)

    def _misspelt(self, choices: Choices, known: Choices) -> Sequence[RuleViolation]:
        """Warns of each key that is nearly that of a figure which is still at its default."""
        unset = [key for key, value in known.items() if value == self.defaults[key]]
        strays = [key for key in choices if key not in self.fields and key not in self._was][: self.MOST_ISSUES]
        meant = {key: nearest(key, unset, cutoff=0.75) for key in strays}
        return [
            warning(f"{quoted(key)} is kept, but is no figure of this game; the nearest is {quoted(match)}.")
            for key, match in meant.items()
            if match and choices[key] != known[match]
        ]
