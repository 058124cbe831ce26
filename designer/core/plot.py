"""What a plot shows: its steps, ranges, ticks, dashes and caption. The window and the exports only paint it."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from designer.core.game import Evaluation
from designer.core.notation import Notation
from designer.core.numbers import Number
from designer.core.odds import Axis, Band, Odds, Shot, caveats, conditions
from designer.core.stats import Stat

Ticks = list[tuple[float, str]]
"""Places along an axis, rising, each with its label."""

Points = tuple[list[float], list[float]]
"""The xs and the ys of a line."""

_DASHES = ((), (4, 2), (1, 1.5), (6, 2, 1, 2), (9, 3), (2, 3), (6, 2, 1, 2, 1, 2), (1, 4))
_SMALL_CHANCE = 0.2
_FLOAT_ERROR = 1e-9
_ROOM_FOR_LAST_LABEL = 1.04


class Series(NamedTuple):
    """The odds of one shot at every distance. `key` is the shot's, and `name` is what the legend calls it."""

    key: str
    name: str
    bands: tuple[Band, ...]
    odds_at: Callable[[Number], Odds]

    @property
    def bands_in_reach(self) -> tuple[Band, ...]:
        """Up to the last in which a shot is possible, which is where the line ends."""
        count = len(self.bands)
        while count and self.bands[count - 1].odds.reason:
            count -= 1
        return self.bands[:count]


class PlotModel(NamedTuple):
    """Everything on a plot, in the axes' own coordinates. The first and last y ticks are its bottom and top.

    A line's index gives its colour and dashes. `ghosts` are the faint lines of a preview, each with the index of the
    line whose colour it takes. A painter shows those of `x_ticks` that `spaced_ticks` finds room for.
    """

    lines: Sequence[Points]
    ghosts: Sequence[tuple[int, Points]]
    x_range: tuple[float, float]
    x_ticks: Ticks
    y_ticks: Ticks
    dots: Sequence[tuple[float, float]] = ()


class _DistanceScale(NamedTuple):
    """Where each band edge falls along the x axis."""

    positions: dict[Number, float]
    span: tuple[float, float]
    ticks: Ticks


def series_of(weapon: Evaluation, shot: Shot, name: str = "") -> Series:
    game, sheet = weapon.game, weapon.sheet
    bands = game.bands(sheet, shot.situation)
    return Series(shot.key, name or shot.name, bands, partial(game.odds, sheet, shot.situation))


def every_shot(weapon: Evaluation) -> list[Series]:
    return [series_of(weapon, shot) for shot in weapon.game.shots(weapon.sheet)]


def plot_odds(
    axis: Axis,
    metric: Stat,
    notation: Notation,
    series: Sequence[Series],
    previewed: Sequence[Series] = (),
    equal_bands: bool = False,
) -> PlotModel:
    """Exact steps at the band edges. With `equal_bands` each band is a column, and its labels have no unit."""
    scale = _distance_scale(axis, notation, [*series, *previewed], equal_bands)
    steps = partial(_steps, metric=metric, scale=scale)
    return plot_steps(steps, metric, notation, series, previewed, scale.span, scale.ticks)


def plot_steps(
    steps: Callable[[Series], Points],
    metric: Stat,
    notation: Notation,
    series: Sequence[Series],
    previewed: Sequence[Series],
    x_range: tuple[float, float],
    x_ticks: Ticks,
) -> PlotModel:
    """The lines that `steps` gives, with a y axis that holds them. An unchanged line has no ghost."""
    lines = [steps(each) for each in series]
    ghosts = []
    for index, each in zip(matching_lines(series, previewed), previewed, strict=True):
        points = steps(each)
        if index >= len(lines) or points != lines[index]:
            ghosts.append((index, points))
    values = [0.0]
    for _, ys in lines + [points for _, points in ghosts]:
        values += ys
    return PlotModel(lines, ghosts, x_range, x_ticks, value_ticks(metric, min(values), max(values), notation))


def matching_lines(series: Sequence[Series], previewed: Sequence[Series]) -> list[int]:
    """For each previewed shot, the index of the same shot in `series`. New shots are numbered on from the last."""
    keys = [each.key for each in series]
    keys += [each.key for each in previewed if each.key not in keys]
    return [keys.index(each.key) for each in previewed]


def _distance_scale(axis: Axis, notation: Notation, series: Sequence[Series], equal_bands: bool) -> _DistanceScale:
    found: set[Number] = set()
    for each in series:
        for band in each.bands_in_reach:
            found.update((band.near, band.far))
    edges = sorted(found)
    if not edges:
        return _DistanceScale({}, (0, 1), [])
    if axis.names:
        # A named distance is a column centred on its number.
        positions = {edge: float(edge) + 0.5 for edge in edges}
        ticks = [(float(edge), axis.show(edge, notation)) for edge in edges[1:]]
        return _DistanceScale(positions, (positions[edges[0]], positions[edges[-1]]), ticks)
    if equal_bands:
        positions = {edge: float(column) for column, edge in enumerate(edges)}
        factor = Fraction(notation.conversion(axis.unit)[1])
        ticks = [(x, notation.number(edge * factor, 1)) for edge, x in positions.items()]
        return _DistanceScale(positions, (0, len(edges) - 1), ticks)
    positions = {edge: float(edge) for edge in edges}
    ticks = [(x, axis.show(edge, notation) if edge else "0") for edge, x in positions.items()]
    return _DistanceScale(positions, (0, float(edges[-1]) * _ROOM_FOR_LAST_LABEL), ticks)


def _steps(series: Series, metric: Stat, scale: _DistanceScale) -> Points:
    xs: list[float] = []
    ys: list[float] = []
    for band in series.bands_in_reach:
        value = float(band.odds.values[metric.key] or 0)
        xs += (scale.positions[band.near], scale.positions[band.far])
        ys += (value, value)
    return xs, ys


def value_ticks(stat: Stat, lowest: float, highest: float, notation: Notation) -> Ticks:
    """Round numbers that take in 0. Chances are out of 100%, unless they would be lost along the bottom."""
    if stat.words:
        return [(float(rank), word) for rank, word in enumerate(stat.words.values())]
    if stat.unit == "%" and not 0 < highest < _SMALL_CHANCE:
        return [(quarter / 4, f"{quarter * 25}%") for quarter in range(5)]
    factor = notation.conversion(stat.unit)[1]
    ticks = round_ticks(min(lowest * factor, 0), max(highest * factor, 0))
    unit = "" if stat.unit == "dots" else stat.unit
    return [(float(tick / factor), notation.amount(tick / factor, unit, extra_places=1)) for tick in ticks]


def round_ticks(low: float, high: float) -> list[Fraction]:
    """About five steps of 1, 2 or 5 times a power of ten, from at or below `low` to at or above `high`."""
    rough = max(high - low, 0.005) / 5 if high > low else 1
    decade = Fraction(10) ** math.floor(math.log10(rough))
    step = next(each * decade for each in (1, 2, 5, 10) if each * decade >= rough * (1 - _FLOAT_ERROR))
    first = math.floor(low / step + _FLOAT_ERROR)
    last = max(math.ceil(high / step - _FLOAT_ERROR), first + 1)
    return [step * count for count in range(first, last + 1)]


def spaced_ticks(plot: PlotModel, width: float, text_width: Callable[[str], float]) -> Ticks:
    """The x ticks whose labels have room on an axis that is `width` long. The farthest has first claim."""
    near, far = plot.x_range
    ticks: Ticks = []
    free_below = math.inf
    for x, text in reversed(plot.x_ticks):
        half = text_width(f"{text} ") / 2 * (far - near) / max(width, 1)
        if x + half <= free_below:
            ticks.insert(0, (x, text))
            free_below = x - half
    return ticks


def dashes(index: int) -> tuple[float, ...]:
    """A line's dashes and gaps, in line widths, so that it can be told from the others without colour."""
    return _DASHES[index % len(_DASHES)]


def assumptions(series: Sequence[Series]) -> str:
    """A caption that says what weakens these shots, and what assumed or house-ruled figure shapes their odds."""
    return " ".join([*conditions(_all_odds(series)), assumed_in(series)]).strip()


def assumed_in(series: Sequence[Series]) -> str:
    """Only the assumed and house-ruled figures."""
    by_standing: dict[str, list[str]] = {}
    for term in caveats(_all_odds(series)):
        by_standing.setdefault(term.standing.word.capitalize(), []).append(term.label.rstrip("."))
    sentences = [f"{word}: {'. '.join(labels)}." for word, labels in by_standing.items()]
    return " ".join(sentences)


def _all_odds(series: Sequence[Series]) -> list[Odds]:
    all_odds: list[Odds] = []
    for each in series:
        all_odds += [band.odds for band in each.bands]
    return all_odds
