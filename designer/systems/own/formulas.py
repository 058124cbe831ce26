"""Reads dice notation, and fills a formula's names in. A formula is only ever data."""

import math
import operator
from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from designer.core.errors import InputIssue, InvalidInput, fold, quoted, unknown
from designer.core.formula import COMPARISONS, DICE, MINUS, SUM, Formula, Node, has_dice, names_in
from designer.core.numbers import Number, ratio

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

LONGEST = 200
DEEPEST = 10
MOST_DICE = 100
MOST_SIDES = 1000
LARGEST = 10**12

FUNCTIONS: Mapping[str, Callable[..., Number]] = {"min": min, "max": max, "floor": math.floor, "ceil": math.ceil}
OPERATIONS: Mapping[str, Callable[..., Number]] = {
    SUM: operator.add,
    MINUS: operator.neg,
    "*": operator.mul,
    "/": ratio,
    **FUNCTIONS,
}

_GRAMMAR = r"""
    ?start: sum | sum COMPARE sum -> operation
    ?sum: signed | sum SIGN signed -> operation
    ?signed: product | SIGN product -> sign
    ?product: rolled | product TIMES factor -> operation
    ?factor: rolled | SIGN rolled -> sign
    ?rolled: closed | name | dice
    dice: [closed] D closed [EXPLODE] [pick]
    pick: KEEP [whole | group] [EXPLODE] | COUNT COMPARE (closed | name) [EXPLODE]
    ?closed: whole | group | NAME "(" sum ("," sum)* ")" -> call
    ?group: "(" sum ")"
    whole: WHOLE
    name: NAME

    WHOLE: /[0-9]+/
    NAME: /(?!d\s*[0-9(])[^\W\d]\w*/i
    D.2: /d(?!\s*[^\W\d](?!(in|ax|loor|eil)\s*\())/i
    EXPLODE: /[x!]/i
    KEEP: /k[hl]/i
    COUNT: /cs/i
    COMPARE: /[<>]=?|[≤≥]/
    SIGN: /[-+−]/
    TIMES: /[*×\/÷]/
    %ignore /\s+/
"""
_TYPESET = str.maketrans({"−": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">="})


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr")


def parse(text: str, names: Collection[str] = (), compares: bool = False, dice: bool = True) -> Formula:
    """Reads a formula over these names, or raises `InvalidInput` with the column of its first mistake."""
    reader = _Reader(names, dice)
    formula = reader.read(_tree(text))
    if compares and not reader.compared_at:
        raise _mistake(len(text) + 1, "expected >=, >, <= or <, and then the number to reach")
    if reader.compared_at and not compares:
        raise _mistake(reader.compared_at, "expected an amount here, not a comparison")
    return formula


@lru_cache(maxsize=512)
def _tree(text: str) -> Tree[Token]:
    from lark import UnexpectedInput

    if len(text) > LONGEST:
        raise InvalidInput.because(f"is {len(text):,} characters long; the limit is {LONGEST}")
    depths = list(accumulate((letter == "(") - (letter == ")") for letter in text))
    if DEEPEST + 1 in depths:
        raise _mistake(depths.index(DEEPEST + 1) + 1, f"brackets nest more than {DEEPEST} deep")
    try:
        return _parser().parse(text)
    except UnexpectedInput as failure:
        if getattr(getattr(failure, "token", None), "type", "") == "$END":
            lacking = "a closing bracket" if depths and depths[-1] > 0 else "a number, a name or dice"
            raise _mistake(len(text) + 1, f"expected {lacking}") from None
        place = failure.pos_in_stream or 0
        raise _mistake(place + 1, f"did not expect {quoted(text[place : place + 12])}") from None


def _mistake(column: int, cause: str) -> InvalidInput:
    return InvalidInput(InputIssue("", f"column {column}: {cause}", column))


class _Reader:
    """Turns lark's tree into a formula, checking its names and limits."""

    def __init__(self, names: Collection[str], dice: bool) -> None:
        self._names = names
        self._dice = dice
        self.compared_at = 0

    def read(self, tree: Tree[Token]) -> Formula:
        children: list[Any] = tree.children
        if tree.data == "dice" and children[-1]:
            children = [*children[:-1], *children[-1].children]
        read = [child if isinstance(child, str | None) else self.read(child) for child in children]
        column = next(child.start_pos + 1 for child in children if hasattr(child, "start_pos"))
        try:
            return self._formula(str(tree.data), read, column)
        except InvalidInput as invalid:
            raise _mistake(column, str(invalid)) from None

    def _formula(self, rule: str, read: list[Any], column: int) -> Formula:
        match rule, read:
            case "whole", [digits]:
                return _within_limits(int(digits))
            case "name", [name]:
                if fold(name) not in self._names:
                    raise InvalidInput.because(unknown("name", name, self._names))
                return fold(name)
            case "call", [name, *args]:
                if fold(name) not in FUNCTIONS:
                    raise InvalidInput.because(unknown("function", name, FUNCTIONS))
                if (len(args) == 1) != (fold(name) in ("floor", "ceil")):
                    raise InvalidInput.because(f"{name} takes {'two amounts or more' if len(args) == 1 else 'one'}")
                return combined(fold(name), *args)
            case "sign", [sign, arg]:
                return combined(SUM if sign == SUM else MINUS, arg)
            case "operation", [left, op, right]:
                op = op.translate(_TYPESET)
                if op in COMPARISONS:
                    self.compared_at = column
                return combined(SUM, left, combined(MINUS, right)) if op == MINUS else combined(op, left, right)
        if not self._dice:
            raise InvalidInput.because("dice cannot be rolled here")
        count, _, sides, explodes, *pick = read
        dice = Node(DICE, (1 if count is None else count, sides), bool(explodes))
        if len(pick) > 1:
            *words, number, explodes_after = pick
            picked = (*dice.args, 1 if number is None else number)
            dice = Node(DICE, picked, bool(explodes or explodes_after), fold("".join(words)).translate(_TYPESET))
        return simplified(dice)


def filled_in(formula: Formula, values: Mapping[str, Formula]) -> Formula:
    """Puts values in place of the names that have one, and simplifies. Raises `InvalidInput` past a limit."""
    if isinstance(formula, Node):
        return _filled_in(formula, frozendict({name: values[name] for name in names_in(formula) if name in values}))
    return values.get(formula, formula) if isinstance(formula, str) else formula


@lru_cache(maxsize=4096)
def _filled_in(node: Node, values: frozendict[str, Formula]) -> Formula:
    return simplified(node._replace(args=tuple(filled_in(arg, values) for arg in node.args))) if values else node


def combined(op: str, *args: Formula) -> Formula:
    return simplified(Node(op, args))


def terms(formula: Formula) -> tuple[list[Formula], Number]:
    """Splits a formula into the terms that it adds up, and the plain number that it adds to them."""
    added = formula.args if isinstance(formula, Node) and formula.op == SUM else (formula,)
    numbers = [term for term in added if not isinstance(term, Node | str)]
    return [term for term in added if isinstance(term, Node | str)], sum(numbers)


def simplified(node: Node) -> Formula:
    """Does a node's arithmetic where its operands are numbers. A sum becomes flat, with its number last."""
    op, args = node.op, node.args
    if op == DICE:
        return _simplified_dice(node)
    if op == SUM:
        split = [terms(arg) for arg in args]
        number = _within_limits(sum(number for _, number in split))
        added = [term for others, _ in split for term in others] + ([number] if number else [])
        return Node(SUM, tuple(added)) if len(added) > 1 else next(iter(added), 0)
    if op == "/" and args[1] == 0:
        raise InvalidInput.because("divides by zero")
    if op not in COMPARISONS and not any(isinstance(arg, Node | str) for arg in args):
        return _within_limits(OPERATIONS[op](*args))
    match op, args:
        case "-", [Node("+", added_up)]:
            return combined(SUM, *(combined(MINUS, term) for term in added_up))
        case ("-", [Node("-", [same])]) | ("*" | "/", [same, 1]) | ("*", [1, same]):
            return same
        case "*", [0, _] | [_, 0]:
            return 0
    return node


def _simplified_dice(node: Node) -> Formula:
    if any(map(has_dice, node.args)):
        raise InvalidInput.because("rolls for the count or the size of other dice, which must be plain numbers")
    # A successful face may be a fraction, but a count or a size is rounded down.
    last = 2 if node.pick.startswith("cs") else 3
    args = [arg if isinstance(arg, Node | str) else math.floor(arg) for arg in node.args[:last]]
    count, sides = args[:2]
    if isinstance(count, int) and count > MOST_DICE:
        raise InvalidInput.because(f"rolls {count:,} dice; the limit is {MOST_DICE}")
    if isinstance(count, int) and count < 1:
        return 0
    if isinstance(sides, int) and not 1 + node.explodes <= sides <= MOST_SIDES:
        raise InvalidInput.because(f"rolls a d{sides}; a die has {1 + node.explodes} to {MOST_SIDES:,} sides")
    return node._replace(args=(*args, *node.args[last:]))


def _within_limits(number: Number) -> Number:
    if not -LARGEST <= number <= LARGEST or number.denominator > LARGEST:
        raise InvalidInput.because(f"has a number past the limit of {LARGEST:,}")
    return ratio(number, 1)
