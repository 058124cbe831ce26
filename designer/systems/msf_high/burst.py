"""Bursts: what each size trades, and the size that deals the most."""

import math
from functools import lru_cache

from designer.core.block import Dice
from designer.core.derived import Derived, Term
from designer.core.sheet import FigureRow, Grid
from designer.systems.msf_high.chances import average_total, reaching
from designer.systems.msf_high.stats import BURST_COLUMNS
from designer.systems.msf_high.tables import Catalogue
from designer.systems.msf_high.weapon import Weapon, attacks_per_load, damage_of_a_hit

_SIZES_LISTED = 5


def burst_name(shots: int) -> str:
    return f"Burst of {shots}" if shots > 1 else "Single"


def _for_further_shots(catalogue: Catalogue, column: str, shots: int) -> Derived[int]:
    return Derived.start(catalogue.burst.whole_term(column)).times(Term(shots - 1, "Shots after the first"))


@lru_cache(maxsize=512)
def burst_terms(catalogue: Catalogue, column: str, shots: int) -> tuple[Term[int], ...]:
    """What a burst adds `to_hit` or to `damage`: nothing for one shot."""
    return (_for_further_shots(catalogue, column, shots).as_term(burst_name(shots)),) if shots > 1 else ()


@lru_cache(maxsize=256)
def burst_grid(catalogue: Catalogue, most: int, capacity: int) -> Grid:
    """Every size of a short burst, and evenly spread sizes of a long one."""
    rows = {
        str(shots): FigureRow(
            burst_name(shots),
            {
                "to_hit": _for_further_shots(catalogue, "to_hit", shots),
                "damage_bonus": _for_further_shots(catalogue, "damage", shots),
                "attacks_per_load": attacks_per_load(catalogue, capacity, shots),
            },
        )
        for shots in _listed_sizes(most)
    }
    return Grid("bursts", "Bursts", BURST_COLUMNS, rows)


def _listed_sizes(most: int) -> list[int]:
    if most <= _SIZES_LISTED:
        return list(range(1, most + 1))
    gaps = _SIZES_LISTED - 1
    return [1, *(math.ceil(most * step / gaps) for step in range(1, gaps + 1))]


def sizes_shown(weapon: Weapon, picked: int) -> list[int]:
    """One shot, the burst that was picked or else half a burst, and a full one."""
    most = weapon.most_shots
    return sorted({1, picked if 1 < picked < most else (most + 1) // 2, most})


def burst_average(weapon: Weapon, shots: int) -> Derived:
    """The average damage of a hit with a burst of this size."""
    if weapon.damage is None or shots == 1:
        return weapon.stats["damage_average"]
    return damage_of_a_hit(weapon.catalogue, weapon.damage, *burst_terms(weapon.catalogue, "damage", shots))


def burst_stats(weapon: Weapon, shots: int) -> dict[str, Derived]:
    """The weapon's stats when every attack is a burst of this size."""
    return {
        **weapon.stats,
        "damage_average": burst_average(weapon, shots),
        "attacks_per_load": attacks_per_load(weapon.catalogue, weapon.choices["capacity"], shots),
    }


def best_size(weapon: Weapon, needed: int) -> int:
    """The smallest burst with the most expected damage, where a single shot hits on a roll of `needed`."""
    if weapon.most_shots == 1 or weapon.damage is None:
        return 1
    damage = weapon.damage
    return _best_size(weapon.catalogue, weapon.pool.dice, needed, damage.dice.sets, damage.bonus, weapon.most_shots)


@lru_cache(maxsize=1024)
def _best_size(catalogue: Catalogue, pool: Dice, needed: int, sets: tuple[Dice, ...], bonus: int, most: int) -> int:
    """Products are compared crosswise as whole numbers, because reducing each one would take most of the time."""
    to_hit, each, least = (
        catalogue.burst.whole("to_hit"),
        catalogue.burst.whole("damage"),
        catalogue.damage.whole("least"),
    )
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
