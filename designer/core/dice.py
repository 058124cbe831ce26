"""Exact odds for several dice added together, counted as whole numbers of ways."""

from collections.abc import Sequence
from functools import lru_cache


@lru_cache(maxsize=512)
def ways_by_total(die: tuple[int, ...], count: int) -> tuple[int, ...]:
    """Counts the ways for so many dice to give each total from 0 up, where `die[n]` faces of one are worth n.

    A d6 is `(0, 1, 1, 1, 1, 1, 1)`, and a d6 that succeeds on 5 or more is `(4, 2)`.
    """
    if not die[0]:
        return (0,) * count + ways_by_total(die[1:], count)
    return tuple(lowest_totals(die, count, (len(die) - 1) * count + 1))


def lowest_totals(die: Sequence[int], count: int, totals: int) -> list[int]:
    """Counts the ways for only so many totals from 0 up. Some face of the die must be worth 0."""
    # Miller's recurrence gives the coefficients of a polynomial's power without multiplying it out.
    ways = [die[0] ** count]
    for total in range(1, totals):
        worths = range(1, min(total + 1, len(die)))
        grown = sum(((count + 1) * worth - total) * die[worth] * ways[total - worth] for worth in worths)
        ways.append(grown // (total * die[0]))
    return ways
