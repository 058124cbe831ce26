"""A formula in dice notation as a tree of plain data, and how it is written out."""

import operator
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from designer.core.numbers import Number

DICE, SUM, MINUS = "d", "+", "-"
COMPARISONS: Mapping[str, Callable[[Number, Number], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
}
TYPESET_MARKS = frozendict({"-": "−", "*": "×", ">=": "≥", "<=": "≤", "cs>=": " ({}+)", "cs<=": " ({} or less)"})


class Node(NamedTuple):
    """An operator, function or comparison with its operands. `SUM` has two or more, and `MINUS` negates one.

    `DICE` has a count and a number of sides. Its `pick` is `kh`, `kl`, or `cs` and a comparison, and has a third.
    """

    op: str
    args: tuple[Formula, ...]
    explodes: bool = False
    pick: str = ""


type Formula = Number | str | Node
"""A string is the name of a figure."""


def parts(formula: Formula) -> Iterator[Formula]:
    """Yields the formula and everything inside it."""
    yield formula
    if isinstance(formula, Node):
        for arg in formula.args:
            yield from parts(arg)


@lru_cache(maxsize=1024)
def names_in(formula: Formula) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part for part in parts(formula) if isinstance(part, str)))


def has_dice(formula: Formula) -> bool:
    return any(isinstance(part, Node) and part.op == DICE for part in parts(formula))


def written(
    formula: Formula, marks: Mapping[str, str] = frozendict(), special: Callable[[Node], str] | None = None
) -> str:
    """Writes a formula with as few brackets as it needs.

    `marks` has other spellings of operators and names. `special` writes the nodes for which it gives any text.
    """

    def operand(arg: Formula, binding: int = 0) -> str:
        text = written(arg, marks, special)
        return f"({text})" if _binding(arg) < binding else text

    def in_dice(arg: Formula) -> str:
        return str(arg) if isinstance(arg, int) and arg >= 0 else f"({operand(arg)})"

    minus = marks.get(MINUS, MINUS)
    if not isinstance(formula, Node):
        return marks.get(formula, formula) if isinstance(formula, str) else str(formula).replace(MINUS, minus)
    if text := special and special(formula):
        return text
    op, (first, *rest), explodes, pick = formula
    if op == DICE:
        picked = "" if not pick or (pick[0] == "k" and rest[1] == 1) else in_dice(rest[1])
        pick = marks[pick].format(picked) if pick[2:] and pick in marks else pick + picked
        return f"{in_dice(first)}d{in_dice(rest[0])}{'x' * explodes}{pick}"
    if op == SUM:
        return operand(first) + "".join(term if term.startswith(minus) else SUM + term for term in map(operand, rest))
    if op == MINUS:
        return minus + operand(first, 2)
    if op in COMPARISONS:
        return f"{operand(first)} {marks.get(op, op)} {operand(rest[0])}"
    if op in "*/":
        return operand(first, 2) + marks.get(op, op) + operand(rest[0], 3)
    return f"{op}({', '.join(map(operand, formula.args))})"


def _binding(formula: Formula) -> int:
    """Ranks how tightly a formula holds together: a sum least, then a product, then anything else."""
    if isinstance(formula, Node):
        return {SUM: 1, MINUS: 1, "*": 2, "/": 2}.get(formula.op, 3)
    if isinstance(formula, str):
        return 3
    return 1 if formula < 0 else 2 if formula.denominator > 1 else 3
