"""Attacking and suppressing: their difficulty in each range category, and their odds."""

from collections.abc import Mapping
from functools import lru_cache

from designer.core.derived import Derived, Standing, Term, Working, chosen
from designer.core.odds import Odds
from designer.core.rules import RuleRow
from designer.core.sheet import FigureRow, Grid
from designer.systems.small_arms import dice
from designer.systems.small_arms.stats import RANGE_COLUMNS
from designer.systems.small_arms.tables import Book

_NO_MISFIRE = Term(None, "Misfires are left out", Standing.ASSUMED, "We know no rule for critical failure.")
_POOR = Term(None, "Poor equipment changes no odds", Standing.ASSUMED, "We know no rule for what it does.")
_OUT_OF_RANGE = Derived.start(Term(None, "Beyond the maximum range"))


def farthest(action: RuleRow, effective: int) -> int:
    return effective + int(action["most_beyond"])


def _for_each(action: RuleRow, column: str, count: int, label: str) -> list[Term]:
    if not count or not action[column]:
        return []
    return [Derived.start(action.term(column, "Each")).times(Term(count, "Categories")).as_term(label)]


@lru_cache(maxsize=2048)
def difficulty(action: RuleRow, effective: int, category: int) -> Derived:
    if category > farthest(action, effective):
        return _OUT_OF_RANGE
    return Derived.start(action.term("base", "Base difficulty")).plus(
        *_for_each(action, "within", min(category, effective), "Within effective range"),
        *_for_each(action, "beyond", max(category - effective, 0), "Beyond effective range"),
    )


@lru_cache(maxsize=64)
def range_grid(book: Book, effective: int) -> Grid:
    last = max(farthest(action, effective) for action in book.actions.values())
    lines = {
        str(category): FigureRow(name, {key: difficulty(row, effective, category) for key, row in book.actions.items()})
        for category, name in enumerate(book.categories[: last + 1])
    }
    return Grid("difficulty", "Difficulty by range", RANGE_COLUMNS, lines)


@lru_cache(maxsize=256)
def action_lines(book: Book, effective: int, fire: RuleRow) -> Mapping[str, FigureRow]:
    return {
        key: FigureRow(action.name, _action_figures(action, effective, fire)) for key, action in book.actions.items()
    }


def _action_figures(action: RuleRow, effective: int, fire: RuleRow) -> dict[str, Derived]:
    extra = action.term("per_success", "Each additional success")
    if action.id == "suppress" and not fire["sustained"]:
        extra = fire.term("sustained")._replace(amount=0)
    return {
        "nearest": difficulty(action, effective, 0),
        "effective": difficulty(action, effective, effective),
        "farthest": difficulty(action, effective, farthest(action, effective)),
        "effect": Derived.start(action.term("effect")),
        "per_success": Derived.start(extra),
        "span": Derived.start(action.term("span")),
    }


def group_difficulty(action: RuleRow, effective: int, category: int, area: int) -> Derived:
    alone = difficulty(action, effective, category)
    if not area or not action["area"]:
        return alone
    wider = Derived.start(action.term("area", "Each")).times(chosen(area, "Area categories past Adjacent"))
    return alone.plus(wider.as_term("Area"))


def odds(book: Book, action: RuleRow, line: FigureRow, fire: RuleRow, pool: Derived, needed: Derived) -> Odds:
    effect, extra = line.values["effect"], line.values["per_success"]
    average = dice.average_effect(book, pool.value, needed.value, effect.value, extra.value)
    attacking = action.id == "attack"
    values = {
        "hit": dice.success(book, pool.value, needed.value),
        "damage": average if attacking else 0,
        "suppression": 0 if attacking else average,
        "difficulty": needed.value,
    }
    workings = [
        Working(f"Roll this many d{book.dice['sides']}", pool, ""),
        Working("Difficulty", needed, ""),
        Working("Severity" if attacking else "Suppression", effect, ""),
        Working("For each additional success", extra, ""),
    ]
    if extra.value:
        counting = book.dice.term("above_difficulty")
        workings.append(Working(counting.label, Derived.start(counting), ""))
    poor = (_POOR,) if not attacking and fire["equipment"] == "poor" else ()
    return Odds(values, tuple(workings), caveats=(*dice.assumptions(book), _NO_MISFIRE, *poor))
