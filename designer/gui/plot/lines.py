"""What is plotted, and how each line is told from the others."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPen

from designer.core.game import Evaluation
from designer.core.numbers import Number
from designer.core.odds import Band, Odds, Shot
from designer.gui.widgets.theme import Colours

_DASHES: tuple[list[float], ...] = ([], [4, 2], [1, 1.5], [6, 2, 1, 2], [9, 3], [2, 3], [6, 2, 1, 2, 1, 2], [1, 4])
_GHOST_ALPHA = 70


class Series(NamedTuple):
    name: str
    bands: tuple[Band, ...]
    odds_at: Callable[[Number], Odds]


def series_of(weapon: Evaluation, shot: Shot, name: str = "") -> Series:
    _, game, sheet = weapon
    return Series(name or shot.name, game.bands(sheet, shot.situation), partial(game.odds, sheet, shot.situation))


def every_shot(weapon: Evaluation) -> list[Series]:
    return [series_of(weapon, shot) for shot in weapon.game.shots(weapon.sheet)]


def line_pen(c: Colours, place: int, ghost: bool = False) -> QPen:
    """Each place has its own dashes as well as its own colour. A ghost is the same colour, wide and faint."""
    colour = QColor(c.curves[place % len(c.curves)])
    colour.setAlpha(_GHOST_ALPHA if ghost else 255)
    # A cosmetic pen's width is in the screen's own pixels.
    width = (4 if ghost else 2) * QGuiApplication.primaryScreen().devicePixelRatio()
    pen = QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.MiterJoin)
    pen.setCosmetic(True)
    if not ghost and (dashes := _DASHES[place % len(_DASHES)]):
        pen.setDashPattern(dashes)
    return pen
