"""Where an injury lands."""

from functools import lru_cache

from designer.core.derived import Derived, Term
from designer.core.sheet import FigureRow, Grid
from designer.systems.small_arms.stats import LOCATION_COLUMNS
from designer.systems.small_arms.tables import Book


def roll_name(book: Book) -> str:
    return f"{book.location_roll['number']}d{book.location_roll['sides']}"


def _ways(number: int, sides: int) -> list[int]:
    """By the total rolled."""
    ways = [1]
    for _ in range(number):
        ways = [sum(ways[max(total - sides, 0) : total]) for total in range(len(ways) + sides)]
    return ways


@lru_cache(maxsize=16)
def location_grid(book: Book) -> Grid:
    """Each location takes the totals above the one before it, and the last takes any that are left."""
    roll = book.location_roll
    ways = _ways(roll["number"], roll["sides"])
    source = max(roll.source("number"), roll.source("sides"))
    outcomes = Term(sum(ways), f"Ways to roll {roll_name(book)}", *source)
    lines, least = {}, 1
    for row in book.locations:
        most = max(row["up_to"], len(ways) - 1) if row is book.locations[-1] else row["up_to"]
        totals = f"{least}–{most}" if least < most else str(most) if least == most else None
        matching = row.term("up_to", "Ways to roll this location")._replace(amount=sum(ways[least : most + 1]))
        figures = {
            "roll": Derived.start(row.term("up_to")._replace(amount=totals)),
            "chance": Derived.start(Term(1, "Every injury")).over(outcomes).times(matching),
        }
        lines[row.id], least = FigureRow(row.name, figures), most + 1
    return Grid("locations", f"Injury location ({roll_name(book)})", LOCATION_COLUMNS, lines)
