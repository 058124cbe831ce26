"""What each kind of evidence tells about a firearm."""

from functools import lru_cache

from designer.core.derived import Derived, Term, Working, chosen, unless
from designer.core.numbers import Number
from designer.core.rules import RuleRow
from designer.core.sheet import FigureRow, Grid
from designer.systems.small_arms import dice
from designer.systems.small_arms.stats import IDENTIFY_COLUMNS
from designer.systems.small_arms.tables import Catalogue


@lru_cache(maxsize=256)
def identification_grid(
    catalogue: Catalogue, rarity: int, complexity: int, proficiency: int, specialized: bool
) -> Grid:
    pool = dice.pool(catalogue, proficiency, specialized)
    grounds = (Working.of(term) for term in dice.assumptions(catalogue))
    because = (Working("Dice", pool, ""), *grounds)
    rows = {
        key: _evidence_row(catalogue, row, rarity, complexity, pool.value, because)
        for key, row in catalogue.evidence.items()
    }
    return Grid("identification", "Identification", IDENTIFY_COLUMNS, rows)


@lru_cache(maxsize=256)
def easiest_identification(catalogue: Catalogue, rarity: int, complexity: int) -> Derived[int]:
    """The difficulty of learning all, with the best evidence."""
    best = min(catalogue.evidence.values(), key=lambda evidence: evidence.whole("difficulty"))
    return _difficulties(best, rarity, complexity)["all"]


def _difficulties(evidence: RuleRow, rarity: int, complexity: int) -> dict[str, Derived[int]]:
    """Of each result, from the best to the worst."""
    kind = Derived.start(evidence.whole_term("difficulty"))
    base = kind.plus(*unless(0, chosen(rarity, "Rarity")))
    return {"all": base.plus(*unless(0, chosen(complexity, "Complexity"))), "base": base, "class": kind}


def _evidence_row(
    catalogue: Catalogue, evidence: RuleRow, rarity: int, complexity: int, pool: int, because: tuple[Working, ...]
) -> FigureRow:
    needed = _difficulties(evidence, rarity, complexity)
    figures: dict[str, Derived] = dict(needed)
    better: Number = 0
    for result, difficulty in needed.items():
        reached = dice.success(catalogue, pool, difficulty.value)
        chance = Derived.start(Term(reached, f"Meets difficulty {difficulty.value}", because=because))
        if better and catalogue.dice.flag("best_result"):
            chance = chance.plus(catalogue.dice.flag_term("best_result", "Learns more than this").with_amount(-better))
        figures[f"{result}_chance"] = chance
        better = reached
    return FigureRow(evidence.name, figures)
