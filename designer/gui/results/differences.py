"""How a previewed weapon's figures differ from those of the one shown."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from designer.core.derived import Derived
from designer.core.game import Evaluation
from designer.core.notation import Notation
from designer.core.numbers import Value
from designer.core.sheet import FigureRow, Sheet
from designer.core.stats import Stat

FigureMap = Mapping[str, Derived]


class Difference(NamedTuple):
    """A previewed change in words. `gain` is 1 for better, -1 for worse, and 0 for neither or both.

    `barrel` is the group of the shots whose figure it is, if they are not the weapon's own.
    """

    text: str
    gain: int
    barrel: str = ""


def value_of(figures: FigureMap, key: str) -> Value:
    return figures[key].value if key in figures else None


def gain(stat: Stat, before: FigureMap, after: FigureMap) -> int:
    """Whether that figure gets better (1) or worse (-1). Text such as 1d6+10 goes by the number that ranks it."""
    key = stat.ranked_by or stat.key
    return stat.gain(value_of(before, key), value_of(after, key))


def difference(key: str, shown: Evaluation, previewed: Evaluation, notation: Notation) -> Difference | None:
    """A stat's change as an amount; a figure of the modes as what it would become."""
    stat, before, after = shown.game.stat(key), shown.sheet, previewed.sheet
    if key in before.stats or key in after.stats:
        return _changed(stat, before.stats, after.stats, notation)
    becomes = previewed.show(key, notation)
    if becomes == shown.show(key, notation):
        return None
    # Like is compared with like: a mode that is merely gained or lost is neither better nor worse.
    pairs = [(mode, after.modes[each]) for each, mode in before.modes.items() if each in after.modes]
    pairs = pairs or list(zip(before.modes.values(), after.modes.values(), strict=False))[:1]
    gains = {gain(stat, old.values, new.values) for old, new in pairs} - {0}
    return Difference(f"→ {becomes}", gains.pop() if len(gains) == 1 else 0)


def ways_of_firing(weapon: Evaluation) -> dict[str, FigureRow]:
    """The gun's modes and then those of any other barrel, each with every figure that goes with it."""
    _, game, sheet = weapon
    rows = {key: FigureRow(mode.name, {**sheet.stats, **mode.values}) for key, mode in sheet.modes.items()}
    for shot in game.shots(sheet):
        if shot.group:
            rows[shot.key] = FigureRow(shot.name, shot.figures)
    return rows


def every_difference(
    shown: Evaluation, previewed: Evaluation, notation: Notation, leaving_out: Collection[str] = ()
) -> list[Difference]:
    """Each change with the name of its figure: modes gained and lost, then stats, then the figures of each row."""
    game, before, after = shown.game, shown.sheet, previewed.sheet
    old_ways, new_ways = ways_of_firing(shown), ways_of_firing(previewed)
    found = [Difference(f"gains {way.name}", 1) for key, way in new_ways.items() if key not in old_ways]
    found += [Difference(f"loses {way.name}", -1) for key, way in old_ways.items() if key not in new_ways]
    stats = [stat for stat in game.stats if not stat.part_of]
    mode_stats = [stat for stat in game.mode_stats if not stat.part_of]
    found += _named([stat for stat in stats if stat.key not in leaving_out], before.stats, after.stats, notation)
    own_modes = [(old_ways[key], new_ways[key]) for key in before.modes if key in after.modes]
    if not own_modes:
        own_modes = list(zip(old_ways.values(), new_ways.values(), strict=False))[:1]
    found += _of_rows([stat for stat in mode_stats if stat.key not in leaving_out], own_modes, notation)
    barrels = {shot.key: shot.group for shot in game.shots(before) if shot.group}
    for barrel in dict.fromkeys(barrels.values()):
        pairs = [(old_ways[key], way) for key, way in new_ways.items() if barrels.get(key) == barrel]
        found += [change._replace(barrel=barrel) for change in _of_rows(stats + mode_stats, pairs, notation)]
    # A second barrel's grid has only figures that are listed already.
    return found if barrels else found + _of_grids(before, after, notation)


def _of_grids(before: Sheet, after: Sheet, notation: Notation) -> list[Difference]:
    found: list[Difference] = []
    old_grids = {grid.key: grid.lines for grid in before.grids}
    for grid in after.grids:
        old_lines = old_grids.get(grid.key, {})
        pairs = [(old_lines[key], line) for key, line in grid.lines.items() if key in old_lines]
        found += _of_rows(grid.columns, pairs, notation)
    return found


def _changed(stat: Stat, before: FigureMap, after: FigureMap, notation: Notation) -> Difference | None:
    old, new = value_of(before, stat.key), value_of(after, stat.key)
    if old == new:
        return None
    if isinstance(old, str | bool | None) or isinstance(new, str | bool | None) or stat.prefix:
        becomes = "none" if new is None else notation.show(new, stat)
        return Difference(f"→ {becomes}", gain(stat, before, after))
    return Difference(notation.amount(new - old, stat.unit, signed=True), gain(stat, before, after))


def _named(stats: Sequence[Stat], before: FigureMap, after: FigureMap, notation: Notation) -> Iterator[Difference]:
    for stat in stats:
        change = _changed(stat, before, after, notation)
        if change:
            yield change._replace(text=f"{stat.label} {change.text}")


def _of_rows(
    stats: Sequence[Stat], pairs: Sequence[tuple[FigureRow, FigureRow]], notation: Notation
) -> Iterator[Difference]:
    """A change that every row shares is given once; any other names its rows."""
    rows_by_change: dict[Difference, list[str]] = {}
    for old, new in pairs:
        for change in _named(stats, old.values, new.values, notation):
            rows_by_change.setdefault(change, []).append(old.name)
    for change, names in rows_by_change.items():
        yield change if len(names) == len(pairs) else change._replace(text=f"{change.text} ({', '.join(names)})")
