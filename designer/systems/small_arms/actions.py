"""Attacking and suppressing: their difficulty in each range category, and their odds."""

from collections.abc import Mapping
from functools import lru_cache

from designer.core.derived import Derived, Standing, Term, Working, chosen
from designer.core.odds import Odds
from designer.core.rules import RuleRow
from designer.core.sheet import FigureRow, Grid
from designer.systems.small_arms import dice
from designer.systems.small_arms.stats import RANGE_COLUMNS
from designer.systems.small_arms.tables import Catalogue

_NO_MISFIRE = Term(None, "Misfires are left out", Standing.ASSUMED, "We know no rule for critical failure.")
_POOR = Term(None, "Poor equipment changes no odds", Standing.ASSUMED, "We know no rule for what it does.")
_OUT_OF_RANGE = Derived.start(Term(None, "Beyond the maximum range"))


def farthest(action: RuleRow, effective: int) -> int:
    return effective + action.whole("most_beyond")


def _for_each(action: RuleRow, column: str, count: int, label: str) -> list[Term[int]]:
    if not count or not action.whole(column):
        return []
    return [Derived.start(action.whole_term(column, "Each")).times(Term(count, "Categories")).as_term(label)]


@lru_cache(maxsize=2048)
def difficulty(action: RuleRow, effective: int, category: int) -> Derived[int]:
    """In a category that the action reaches."""
    return Derived.start(action.whole_term("base", "Base difficulty")).plus(
        *_for_each(action, "within", min(category, effective), "Within effective range"),
        *_for_each(action, "beyond", max(category - effective, 0), "Beyond effective range"),
    )


def group_difficulty(action: RuleRow, effective: int, category: int, area: int) -> Derived[int]:
    alone = difficulty(action, effective, category)
    if not area or not action.whole("area"):
        return alone
    wider = Derived.start(action.whole_term("area", "Each")).times(chosen(area, "Area categories past Adjacent"))
    return alone.plus(wider.as_term("Area"))


@lru_cache(maxsize=64)
def range_grid(catalogue: Catalogue, effective: int) -> Grid:
    last = max(farthest(action, effective) for action in catalogue.actions.values())
    rows = {}
    for category, name in enumerate(catalogue.categories[: last + 1]):
        difficulties = {
            key: difficulty(action, effective, category) if category <= farthest(action, effective) else _OUT_OF_RANGE
            for key, action in catalogue.actions.items()
        }
        rows[str(category)] = FigureRow(name, difficulties)
    return Grid("difficulty", "Difficulty by range", RANGE_COLUMNS, rows)


@lru_cache(maxsize=256)
def action_rows(catalogue: Catalogue, effective: int, fire: RuleRow) -> Mapping[str, FigureRow]:
    return {
        key: FigureRow(action.name, _action_figures(action, effective, fire))
        for key, action in catalogue.actions.items()
    }


def _action_figures(action: RuleRow, effective: int, fire: RuleRow) -> dict[str, Derived]:
    effect, per_success = _effects(action, fire)
    return {
        "nearest": difficulty(action, effective, 0),
        "effective": difficulty(action, effective, effective),
        "farthest": difficulty(action, effective, farthest(action, effective)),
        "effect": effect,
        "per_success": per_success,
        "span": Derived.start(action.text_term("span")),
    }


@lru_cache(maxsize=64)
def _effects(action: RuleRow, fire: RuleRow) -> tuple[Derived[int], Derived[int]]:
    """That of a success, and that of each additional one."""
    per_success = action.whole_term("per_success", "Each additional success")
    if action.id == "suppress" and not fire.flag("sustained"):
        per_success = fire.term("sustained").with_amount(0)
    return Derived.start(action.whole_term("effect")), Derived.start(per_success)


def odds(catalogue: Catalogue, action: RuleRow, fire: RuleRow, pool: Derived[int], needed: Derived[int]) -> Odds:
    effect, per_success = _effects(action, fire)
    average = dice.average_effect(catalogue, pool.value, needed.value, effect.value, per_success.value)
    attacking = action.id == "attack"
    values = {
        "hit": dice.success(catalogue, pool.value, needed.value),
        "damage": average if attacking else 0,
        "suppression": 0 if attacking else average,
        "difficulty": needed.value,
    }
    workings = [
        Working(f"Roll this many d{catalogue.dice.whole('sides')}", pool, ""),
        Working("Difficulty", needed, ""),
        Working("Severity" if attacking else "Suppression", effect, ""),
        Working("For each additional success", per_success, ""),
    ]
    if per_success.value:
        workings.append(Working.of(catalogue.dice.term("above_difficulty")))
    caveats = [*dice.assumptions(catalogue), _NO_MISFIRE]
    if not attacking and fire.text("equipment") == "poor":
        caveats.append(_POOR)
    hardest = pool.value // catalogue.dice.whole("per_difficulty")
    conditions = (f"Too few dice to meet a difficulty above {hardest}.",) if needed.value > hardest else ()
    return Odds(values, tuple(workings), "", tuple(caveats), conditions)
