"""What to roll, by way of firing and range band. The window, `odds`, stat blocks, cards and macros all read this."""

from collections.abc import Sequence
from typing import NamedTuple

from designer.core.numbers import Number
from designer.core.odds import Band, Curve, Shot


class RollRow(NamedTuple):
    """One way of firing. It has a cell for each column: the band that covers it, or None past the shot's reach."""

    shot: Shot
    cells: tuple[Band | None, ...]


class RollTable(NamedTuple):
    """`edges` has the far edge of each column. `title` is the `group` of its shots."""

    title: str
    edges: tuple[Number, ...]
    rows: tuple[RollRow, ...]


def roll_table(curves: Sequence[Curve], title: str = "") -> RollTable:
    """With a column for every edge of every curve, so that one band may fill several."""
    edges = tuple(sorted({band.far for curve in curves for band in curve.bands}))
    rows = [RollRow(curve.shot, tuple(_band_at(curve, edge) for edge in edges)) for curve in curves]
    return RollTable(title, edges, tuple(rows))


def roll_tables(curves: Sequence[Curve]) -> list[RollTable]:
    """One for each group of shots, such as an underslung weapon's, whose bands are its own."""
    groups = dict.fromkeys(curve.shot.group for curve in curves)
    return [roll_table([curve for curve in curves if curve.shot.group == group], group) for group in groups]


def _band_at(curve: Curve, distance: Number) -> Band | None:
    return next((band for band in curve.bands if distance <= band.far), None)
