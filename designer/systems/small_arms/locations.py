"""Where an injury lands."""

from functools import lru_cache

from designer.core.derived import Derived, Term
from designer.core.sheet import FigureRow, Grid
from designer.systems.small_arms.stats import LOCATION_COLUMNS
from designer.systems.small_arms.tables import Catalogue


def roll_name(catalogue: Catalogue) -> str:
    return f"{catalogue.location_roll.whole('number')}d{catalogue.location_roll.whole('sides')}"


def _ways(number: int, sides: int) -> list[int]:
    """By the total rolled."""
    ways = [1]
    for _ in range(number):
        ways = [sum(ways[max(total - sides, 0) : total]) for total in range(len(ways) + sides)]
    return ways


def _totals(least: int, most: int) -> str | None:
    if least > most:
        return None
    return str(most) if least == most else f"{least}–{most}"


@lru_cache(maxsize=16)
def location_grid(catalogue: Catalogue) -> Grid:
    """Each location takes the totals above the one before it, and the last takes any that are left."""
    roll = catalogue.location_roll
    ways = _ways(roll.whole("number"), roll.whole("sides"))
    source = max(roll.source("number"), roll.source("sides"))
    outcomes = Term(sum(ways), f"Ways to roll {roll_name(catalogue)}", *source)
    rows, least = {}, 1
    for row in catalogue.locations:
        most = max(row.whole("up_to"), len(ways) - 1) if row is catalogue.locations[-1] else row.whole("up_to")
        matching = row.whole_term("up_to", "Ways to roll this location").with_amount(sum(ways[least : most + 1]))
        figures: dict[str, Derived] = {
            "roll": Derived.start(row.whole_term("up_to").with_amount(_totals(least, most))),
            "chance": Derived.start(Term(1, "Every injury")).over(outcomes).times(matching),
        }
        rows[row.id] = FigureRow(row.name, figures)
        least = most + 1
    return Grid("locations", f"Injury location ({roll_name(catalogue)})", LOCATION_COLUMNS, rows)
