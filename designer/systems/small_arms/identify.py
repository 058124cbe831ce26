"""What each kind of evidence tells about a firearm."""

from functools import lru_cache

from designer.core.derived import Derived, Term, Working, chosen, unless
from designer.core.numbers import Number
from designer.core.rules import RuleRow
from designer.core.sheet import FigureRow, Grid
from designer.systems.small_arms import dice
from designer.systems.small_arms.stats import IDENTIFY_COLUMNS
from designer.systems.small_arms.tables import Book


@lru_cache(maxsize=256)
def identification_grid(book: Book, rarity: int, complexity: int, proficiency: int, specialized: bool) -> Grid:
    pool = dice.pool(book, proficiency, specialized)
    grounds = (Working(term.label, Derived.start(term), "") for term in dice.assumptions(book))
    because = (Working("Dice", pool, ""), *grounds)
    lines = {key: _line(book, row, rarity, complexity, pool.value, because) for key, row in book.evidence.items()}
    return Grid("identification", "Identification", IDENTIFY_COLUMNS, lines)


def _line(
    book: Book, evidence: RuleRow, rarity: int, complexity: int, pool: int, because: tuple[Working, ...]
) -> FigureRow:
    kind = Derived.start(evidence.term("difficulty"))
    base = kind.plus(*unless(0, chosen(rarity, "Rarity")))
    needed = {"all": base.plus(*unless(0, chosen(complexity, "Complexity"))), "base": base, "class": kind}
    figures = dict(needed)
    better: Number = 0
    for result, difficulty in needed.items():
        reached = dice.success(book, pool, difficulty.value)
        chance = Derived.start(Term(reached, f"Meets difficulty {difficulty.value}", because=because))
        if better and book.dice["best_result"]:
            chance = chance.plus(book.dice.term("best_result", "Learns more than this")._replace(amount=-better))
        figures[f"{result}_chance"], better = chance, reached
    return FigureRow(evidence.name, figures)
