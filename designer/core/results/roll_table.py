"""What to roll, by way of firing and range band. The window, `odds`, stat blocks, cards and macros all read this."""

from collections.abc import Sequence
from typing import NamedTuple

from designer.core.numbers import Number
from designer.core.odds import Band, Curve, Shot


class RollRow(NamedTuple):
    """One way of firing. It has a cell for each column: the band that covers it, or None past the shot's reach.

    Where several bands are folded into the last column, its cell is the nearest of them and `folded` has them all.
    """

    shot: Shot
    cells: tuple[Band | None, ...]
    folded: tuple[Band, ...] = ()


class RollTable(NamedTuple):
    """The rolls of one barrel. `edges` has the far edge of each column, and `title` is the `group` of its shots."""

    title: str
    edges: tuple[Number, ...]
    rows: tuple[RollRow, ...]

    def band_name(self, column: int) -> str:
        """Names a column's range band, if the game does and it is the same one for every way of firing."""
        names = {band.odds.band for row in self.rows if (band := row.cells[column])}
        return names.pop() if len(names) == 1 else ""


def roll_table(curves: Sequence[Curve], title: str = "", fold: bool = False) -> RollTable:
    """Sets curves out with a column for every edge of any of them, so that one band may fill several."""
    edges = sorted({band.far for curve in curves for band in curve.bands})
    first = curves[0].shot.fold if fold and curves else None
    far = [edge for edge in edges if first and edge > first.distance]
    # The folded column is read at its nearest edge, and headed by its farthest.
    read_at = edges[: len(edges) - len(far)] + far[:1]
    rows = []
    for shot, bands in curves:
        cells = tuple(next((band for band in bands if edge <= band.far), None) for edge in read_at)
        folded = tuple(band for band in bands if far and band.far >= far[0])
        rows.append(RollRow(shot, cells, folded if len(folded) > 1 else ()))
    return RollTable(title, tuple(read_at[:-1] + edges[-1:]), tuple(rows))


def roll_tables(curves: Sequence[Curve], fold: bool = False) -> list[RollTable]:
    """Makes a table for each barrel, since an underslung weapon's bands are its own."""
    groups = dict.fromkeys(curve.shot.group for curve in curves)
    return [roll_table([curve for curve in curves if curve.shot.group == group], group, fold) for group in groups]
