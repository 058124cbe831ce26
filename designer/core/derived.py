"""A number is its derivation: steps whose last result is the value, so the two cannot disagree."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from enum import Enum, IntEnum
from typing import Any, Generic, NamedTuple

from designer.core.generics import TypeVar
from designer.core.numbers import Number, Value, ratio

T = TypeVar("T", bound=Value, default=Value, covariant=True)
V = TypeVar("V", bound=Value, default=Value)
N = TypeVar("N", bound=Number, default=Number)
M = TypeVar("M", bound=Number, default=Number)


class Standing(IntEnum):
    """Who says so, from the firmest to the least official."""

    CHOSEN = 0
    PUBLISHED = 1
    RULING = 2
    ASSUMED = 3
    HOUSE = 4

    @property
    def word(self) -> str:
        return ("your choice", "published", "ruling", "assumed", "house rule")[self]


class Op(Enum):
    """What a step does to the result before it."""

    START = "start"
    PLUS = "plus"
    TIMES = "times"
    OVER = "over"
    PERCENT = "percent"
    AT_LEAST = "at least"
    AT_MOST = "at most"
    ROUND_DOWN = "round down"
    ROUND_UP = "round up"


class Working(NamedTuple):
    """A derivation shown under another. With no unit, it has the unit of the one that it explains."""

    label: str
    derived: Derived
    unit: str | None = None

    @staticmethod
    def of(term: Term, unit: str = "") -> Working:
        """One figure shown by itself."""
        return Working(term.label, Derived.start(term), unit)


class Term(NamedTuple, Generic[T]):
    """One figure that goes into a derivation, and where it comes from."""

    amount: T
    label: str
    standing: Standing = Standing.PUBLISHED
    note: str = ""
    because: tuple[Working, ...] = ()

    def with_amount(self, amount: V, label: str = "") -> Term[V]:
        """Another figure on the same authority."""
        return Term(amount, label or self.label, self.standing, self.note, self.because)


class Step(NamedTuple):
    """One line of arithmetic. `base` is what a percentage is of."""

    op: Op
    term: Term
    result: Any  # Rounding changes the type along a derivation, so only `Derived` knows that of the last step.
    base: Number | None = None


def chosen(amount: V, label: str) -> Term[V]:
    """A figure that the user set."""
    return Term(amount, label, Standing.CHOSEN)


class Derived(tuple[Step, ...], Generic[T]):
    """Steps in order, ending in a value of type `T`.

    Each verb returns a longer derivation. Those that take several terms also take none.
    """

    __slots__ = ()

    @staticmethod
    def start(term: Term[V]) -> Derived[V]:
        """Begin at a figure. A word looked up in a table begins here too, with its inputs in `term.because`."""
        return Derived((Step(Op.START, term, term.amount),))

    @property
    def value(self) -> T:
        result: T = self[-1].result
        return result

    @property
    def standing(self) -> Standing:
        """The least official standing of anything that went into the value."""
        return max(term.standing for term in self.terms())

    def terms(self) -> Iterator[Term]:
        """Every term, those of the workings underneath included."""
        for step in self:
            yield step.term
            for working in step.term.because:
                yield from working.derived.terms()

    def as_term(self, label: str, unit: str | None = None) -> Term[T]:
        """This value as one figure of another derivation, which can still be opened."""
        return Term(self[-1].result, label, Standing.PUBLISHED, "", (Working(label, self, unit),))

    def plus(self: Derived[N], *terms: Term[M]) -> Derived[N | M]:
        for term in terms:
            self = Derived((*self, Step(Op.PLUS, term, self[-1].result + term.amount)))
        return self

    def minus(self: Derived[N], *terms: Term[M]) -> Derived[N | M]:
        for term in terms:
            self = Derived((*self, Step(Op.PLUS, term.with_amount(-term.amount), self[-1].result - term.amount)))
        return self

    def times(self: Derived[N], *terms: Term[M]) -> Derived[N | M]:
        for term in terms:
            self = Derived((*self, Step(Op.TIMES, term, self[-1].result * term.amount)))
        return self

    def over(self: Derived[Number], term: Term[Number]) -> Derived[Number]:
        return Derived((*self, Step(Op.OVER, term, ratio(self.value, term.amount))))

    def plus_percent(self: Derived[Number], *terms: Term[Number]) -> Derived[Number]:
        """Percentages given together add up: each is of the value before the first, so their order never matters."""
        base = self[-1].result
        percent: Number = 100
        for term in terms:
            percent += term.amount
            result = ratio(base.numerator * percent, base.denominator * 100)
            self = Derived((*self, Step(Op.PERCENT, term, result, base)))
        return self

    def at_least(self: Derived[N], term: Term[M]) -> Derived[N | M]:
        """A floor, which shows as a step only when it bites."""
        return self if self[-1].result >= term.amount else Derived((*self, Step(Op.AT_LEAST, term, term.amount)))

    def at_most(self: Derived[N], term: Term[M]) -> Derived[N | M]:
        """A ceiling, which shows as a step only when it bites."""
        return self if self[-1].result <= term.amount else Derived((*self, Step(Op.AT_MOST, term, term.amount)))

    def round_down(self: Derived[Number], standing: Standing = Standing.PUBLISHED) -> Derived[int]:
        return Derived((*self, Step(Op.ROUND_DOWN, Term(None, "Rounded down", standing), math.floor(self.value))))

    def round_up(self: Derived[Number], standing: Standing = Standing.PUBLISHED) -> Derived[int]:
        return Derived((*self, Step(Op.ROUND_UP, Term(None, "Rounded up", standing), math.ceil(self.value))))

    def whole_or_down(self: Derived[Number]) -> Derived[int]:
        """Rounds down, which shows as a step only when there is a fraction."""
        return Derived(self) if self.value.denominator == 1 else self.round_down()

    def whole_or_up(self: Derived[Number]) -> Derived[int]:
        """Rounds up, which shows as a step only when there is a fraction."""
        return Derived(self) if self.value.denominator == 1 else self.round_up()


def unless(neutral: int, *terms: Term[V]) -> Iterable[Term[V]]:
    """The terms that change anything: `unless(0, …)` for sums and `unless(1, …)` for products."""
    return [term for term in terms if term.amount != neutral]
