"""A derivation laid out as rows of text, for the window and the exports."""

from typing import NamedTuple

from designer.core.derived import Derived, Op, Standing, Step, Working
from designer.core.notation import Notation
from designer.core.numbers import Value
from designer.core.stats import Stat

# Enough that the rows add up to the total as printed.
_EXTRA_PLACES = 2


class Explanation(NamedTuple):
    """One step of a derivation as text. `parts` are the rows that open underneath it."""

    label: str
    amount: str
    result: str
    standing: Standing
    note: str
    parts: tuple[Explanation, ...]


def explain(derived: Derived, stat: Stat, notation: Notation) -> tuple[Explanation, ...]:
    """Makes a row for each step, each with the rows of the workings behind it."""
    return tuple(_explain_step(step, stat, notation) for step in derived)


def explain_working(working: Working, stat: Stat, notation: Notation) -> Explanation:
    """Makes one row for the working's value, with its steps underneath."""
    if working.unit is not None:
        stat = Stat("", "", working.unit)
    derived = working.derived
    parts = explain(derived, stat, notation)
    if len(parts) == 1 and parts[0].label == working.label:
        return parts[0]
    return Explanation(working.label, "", _show(derived.value, stat, notation), derived.standing, "", parts)


def _explain_step(step: Step, stat: Stat, notation: Notation) -> Explanation:
    term = step.term
    parts = tuple(explain_working(working, stat, notation) for working in term.because)
    standing = max([term.standing, *(part.standing for part in parts)])
    if len(parts) == 1 and parts[0].label == term.label:
        parts = parts[0].parts
    result = _show(step.result, stat, notation)
    return Explanation(term.label, _amount(step, stat, notation), result, standing, term.note, parts)


def _amount(step: Step, stat: Stat, notation: Notation) -> str:
    amount = step.term.amount
    if amount is None or isinstance(amount, str):
        return ""
    unit = "" if stat.unit == "dots" else stat.unit
    match step.op:
        case Op.PLUS:
            return notation.amount(amount, unit, True, _EXTRA_PLACES)
        case Op.TIMES | Op.OVER:
            return f"{'×' if step.op is Op.TIMES else '÷'} {notation.number(amount, 4)}"
        case Op.PERCENT:
            return f"{notation.number(amount, 4, signed=True)}% of {_show(step.base, stat, notation)}"
        case Op.AT_LEAST | Op.AT_MOST:
            return f"{step.op.value} {_show(amount, stat, notation)}"
        case _:
            return ""


def _show(value: Value, stat: Stat, notation: Notation) -> str:
    if value is None or isinstance(value, str | bool):
        return notation.show(value, stat)
    return stat.prefix + notation.amount(value, "" if stat.unit == "dots" else stat.unit, stat.signed, _EXTRA_PLACES)
