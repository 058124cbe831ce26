"""A weapon as cards, pages or a plot."""

from collections.abc import Sequence

from designer.core.block import BlockEntry
from designer.core.game import Evaluation
from designer.export.clean_text import clean
from designer.export.dice import in_words
from designer.export.options import Options
from designer.export.plot import Plot
from designer.export.report import Report, headline, report
from designer.export.sections import Section
from designer.gui.printing.column import Column
from designer.gui.printing.figures import silhouette_strip
from designer.gui.printing.frames import CARD, PLOT, Face, Shape, first_room, framed
from designer.gui.printing.strips import Strip, beside, height_of

# How far from their least towards their greatest height the pictures must grow before text may be larger.
_COMFORT = 0.25


def weapon_faces(weapon: Evaluation, options: Options, shape: Shape) -> list[Face]:
    """Text is as large as it can be with everything on one face, or failing that with the stat block and plot there."""
    said = report(weapon, options)
    front = _Front(weapon, said, options, shape)
    room = first_room(said, shape)
    columns = [Column(shape.inner_width, size) for size in shape.sizes]
    for column in columns:
        rest = _sections(said.sections, column)
        if front.fits(column, room - height_of(rest)):
            return framed(said, shape, front.strips(column, room - height_of(rest)) + rest)
    column = next((column for column in columns[1:] if front.fits(column, room)), columns[1])
    # The pictures take a little of the spare room, and leave the rest for what follows.
    room = min(room, front.least_height(column) + 2 * _COMFORT * front.stretch)
    return framed(said, shape, front.strips(column, room) + _sections(said.sections, columns[-2]))


def plot_faces(weapon: Evaluation, options: Options) -> list[Face]:
    said = report(weapon, options._replace(full=False))
    plot = Plot(weapon, options.metric, options.notation)
    column = Column(PLOT.inner_width, PLOT.sizes[0])
    notices = column.notices(said.notices)
    spare = first_room(said, PLOT) - height_of(notices + column.plot(plot, 0))
    return framed(said, PLOT, notices + column.plot(plot, max(spare, PLOT.plot[0])))


class _Front:
    """The stat block and the pictures. Spare room goes to the pictures, the headline figures and the dice."""

    def __init__(self, weapon: Evaluation, said: Report, options: Options, shape: Shape) -> None:
        self._weapon, self._said, self._notation, self._shape = weapon, said, options.notation, shape
        self._plot = Plot(weapon, options.metric, options.notation)
        self._pieces = weapon.game.silhouette(weapon.sheet)
        self._ranges = (shape.silhouette if self._pieces else (0, 0), shape.plot if self._plot else (0, 0))
        self.stretch = sum(most - least for least, most in self._ranges)
        self._set: dict[Column, tuple[list[Strip], list[Strip], list[Strip], float]] = {}

    def fits(self, column: Column, room: float) -> bool:
        """The pictures are squeezed to their least only in the smallest text."""
        comfort = 0 if column.size == self._shape.sizes[-1] else _COMFORT * self.stretch
        return self.least_height(column) + comfort <= room

    def least_height(self, column: Column) -> float:
        return self._words(column)[-1]

    def _words(self, column: Column) -> tuple[list[Strip], list[Strip], list[Strip], float]:
        if column not in self._set:
            said = self._said
            notices, block = column.notices(said.notices), column.entries(said.listed)
            tiles = column.tiles(said.entries) if said.as_row else []
            height = height_of([*notices, *tiles, *block, *column.plot(self._plot, 0)])
            self._set[column] = notices, tiles, block, height + sum(least for least, _ in self._ranges)
        return self._set[column]

    def strips(self, column: Column, room: float) -> list[Strip]:
        _, game, sheet = self._weapon
        notices, tiles, block, height = self._words(column)
        spare = room - height

        def if_room(strips: list[Strip]) -> list[Strip]:
            nonlocal spare
            if spare - height_of(strips) < 2 * _COMFORT * self.stretch:
                return []
            spare -= height_of(strips)
            return strips

        if spare > 2 * _COMFORT * self.stretch:
            tiles = tiles or if_room(column.tiles(headline(self._weapon, self._notation)))
            if rolls := [BlockEntry(clean(roll.label), clean(in_words(roll))) for roll in game.rolls(sheet)]:
                block = block + if_room([*column.heading("Dice"), *column.entries(rolls, self._said.listed)])
        # A stat block that needs a second face anyway has no reason to cramp its pictures.
        share = min(spare / (self.stretch or 1), 1) if spare >= 0 else 2 * _COMFORT
        picture, axes = (least + share * (most - least) for least, most in self._ranges)
        top = [silhouette_strip(self._pieces, column.width, picture)] if self._pieces else []
        return [*notices, *top, *tiles, *block, *column.plot(self._plot, axes)]


def _sections(sections: Sequence[Section], column: Column) -> list[Strip]:
    """Short, narrow tables go two abreast."""
    gutter = 1.5 * column.size
    half = Column((column.width - gutter) / 2, column.size)
    strips: list[Strip] = []
    waiting: tuple[Section, list[Strip]] | None = None
    for section in sections:
        narrow = half.section(section) if section.rows and half.holds(section) else []
        fits = bool(narrow) and height_of(narrow) < CARD.height * 0.55
        if waiting and fits:
            strips.append(beside(waiting[1], narrow, half.width + gutter))
            waiting = None
            continue
        strips += column.section(waiting[0]) if waiting else []
        waiting = (section, narrow) if fits else None
        strips += [] if fits else column.section(section)
    return strips + (column.section(waiting[0]) if waiting else [])
