"""Bursts: what each size trades, and the size that deals the most."""

from functools import lru_cache

from designer.core.block import Dice
from designer.core.derived import Derived, Term
from designer.core.sheet import FigureRow, Grid
from designer.systems.msf_high.chances import average_total, reaching
from designer.systems.msf_high.stats import BURST_COLUMNS
from designer.systems.msf_high.tables import Book
from designer.systems.msf_high.weapon import Weapon, attacks_per_load

_SIZES_LISTED = 5


def burst_name(shots: int) -> str:
    return f"Burst of {shots}" if shots > 1 else "Single"


def _for_further_shots(book: Book, column: str, shots: int) -> Derived:
    return Derived.start(book.burst.term(column)).times(Term(shots - 1, "Shots after the first"))


@lru_cache(maxsize=512)
def burst_terms(book: Book, column: str, shots: int) -> tuple[Term, ...]:
    """What a burst adds `to_hit` or to `damage`: nothing for one shot."""
    return (_for_further_shots(book, column, shots).as_term(burst_name(shots)),) if shots > 1 else ()


@lru_cache(maxsize=256)
def burst_grid(book: Book, most: int, capacity: int) -> Grid:
    """Every size of a short burst, and evenly spread sizes of a long one."""
    sizes = sorted({1, *(-(-most * step // (_SIZES_LISTED - 1)) for step in range(1, _SIZES_LISTED))})
    lines = {
        str(shots): FigureRow(
            burst_name(shots),
            {
                "to_hit": _for_further_shots(book, "to_hit", shots),
                "damage_bonus": _for_further_shots(book, "damage", shots),
                "attacks_per_load": attacks_per_load(book, capacity, shots),
            },
        )
        for shots in (sizes if most > _SIZES_LISTED else range(1, most + 1))
    }
    return Grid("bursts", "Bursts", BURST_COLUMNS, lines)


def best_size(weapon: Weapon, needed: int) -> int:
    """The smallest burst with the most expected damage, where a single shot hits on a roll of `needed`."""
    if weapon.most_shots == 1 or weapon.damage is None:
        return 1
    damage = weapon.damage
    return _best_size(weapon.book, weapon.pool.dice, needed, damage.dice.sets, damage.bonus, weapon.most_shots)


@lru_cache(maxsize=1024)
def _best_size(book: Book, pool: Dice, needed: int, sets: tuple[Dice, ...], bonus: int, most: int) -> int:
    """Products are compared crosswise as whole numbers, because reducing each one would take most of the time."""
    to_hit, each, least = book.burst["to_hit"], book.burst["damage"], book.damage["least"]
    ceiling = int(average_total(sets, bonus + each * (most - 1), least)) + 1
    best, top, bottom = 1, 0, 1
    for further in range(most):
        hit = reaching(pool, needed - to_hit * further)
        ways, to_beat = hit.numerator * bottom, top * hit.denominator
        if ways * ceiling <= to_beat:
            break
        damage = average_total(sets, bonus + each * further, least)
        if ways * damage.numerator > to_beat * damage.denominator:
            best, top, bottom = further + 1, hit.numerator * damage.numerator, hit.denominator * damage.denominator
    return best
