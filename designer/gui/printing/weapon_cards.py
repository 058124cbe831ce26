"""What goes on a weapon's cards, and how large."""

from collections.abc import Sequence

from designer.core.block import BlockEntry
from designer.core.game import Evaluation
from designer.core.notation import Notation
from designer.core.silhouette import Piece
from designer.export.clean_text import clean
from designer.export.dice import in_words
from designer.export.options import Options
from designer.export.plot import ExportedPlot
from designer.export.report import Report, headline, report
from designer.gui.printing.card import PLOT_CARD, Card, CardSize, body_height, fill_cards
from designer.gui.printing.flow import Flowable, height_of
from designer.gui.printing.pictures import silhouette_picture
from designer.gui.printing.typesetter import Typesetter

# How far from their least height towards their greatest the pictures must get before other things may have room.
_GROWTH_BEFORE_LARGER_TEXT = 0.25
_GROWTH_BEFORE_EXTRAS = 0.5


def weapon_cards(weapon: Evaluation, options: Options, size: CardSize) -> list[Card]:
    """Text is as large as it can be with everything on one card, or failing that with the stat block and plot there."""
    said = report(weapon, options)
    plot = ExportedPlot(weapon, options.metric, options.notation)
    pieces = weapon.game.silhouette(weapon.sheet)
    room = body_height(said, size)
    fronts = []
    for font_size in size.font_sizes:
        typesetter = Typesetter(size.text_width, font_size)
        front = _Front(said, pieces, plot, size, typesetter)
        sections = typesetter.sections(said.sections)
        front_room = room - height_of(sections)
        if front.fits(front_room):
            front.add_extras(weapon, options.notation, front_room)
            return fill_cards(said, size, front.stack(front.growth(front_room)) + sections)
        fronts.append(front)
    front = next((front for front in fronts[1:] if front.fits(room)), fronts[1])
    # A stat block that needs a second card anyway has no reason to cramp its pictures.
    growth = min(front.growth(room), _GROWTH_BEFORE_EXTRAS) if front.fits(room) else _GROWTH_BEFORE_EXTRAS
    sections = Typesetter(size.text_width, size.font_sizes[-2]).sections(said.sections)
    return fill_cards(said, size, front.stack(growth) + sections)


def plot_cards(weapon: Evaluation, options: Options) -> list[Card]:
    """The plot alone, under any notices."""
    said = report(weapon, options._replace(full=False))
    plot = ExportedPlot(weapon, options.metric, options.notation)
    typesetter = Typesetter(PLOT_CARD.text_width, PLOT_CARD.font_sizes[0])
    notices = typesetter.notices(said.notices)
    spare = body_height(said, PLOT_CARD) - height_of(notices + typesetter.plot(plot, 0))
    return fill_cards(said, PLOT_CARD, notices + typesetter.plot(plot, max(spare, PLOT_CARD.plot_heights[0])))


class _Front:
    """The stat block and the pictures at one font size. The pictures grow to fill the room that the text leaves."""

    def __init__(
        self, said: Report, pieces: Sequence[Piece], plot: ExportedPlot, size: CardSize, typesetter: Typesetter
    ) -> None:
        self._report = said
        self._pieces = pieces
        self._plot = plot
        self._typesetter = typesetter
        self._in_smallest_text = typesetter.font_size == size.font_sizes[-1]
        self._picture_heights = (size.silhouette_heights if pieces else (0, 0), size.plot_heights if plot else (0, 0))
        self._stretch = max(sum(most - least for least, most in self._picture_heights), 1)
        self._notices = typesetter.notices(said.notices)
        self._tiles = typesetter.tiles(said.entries) if said.as_row else []
        self._block = typesetter.entries(said.listed) + typesetter.description(said.description)
        self._least_height = height_of(self.stack(0))

    def growth(self, room: float) -> float:
        """What fills `room`: 0 for the least pictures and 1 for the greatest. Below 0, even the least do not fit."""
        return min((room - self._least_height) / self._stretch, 1)

    def fits(self, room: float) -> bool:
        return self.growth(room) >= (0 if self._in_smallest_text else _GROWTH_BEFORE_LARGER_TEXT)

    def add_extras(self, weapon: Evaluation, notation: Notation, room: float) -> None:
        """The headline figures and then the dice, each if it leaves the pictures large enough."""
        if self.growth(room) <= _GROWTH_BEFORE_EXTRAS:
            return
        if not self._tiles:
            self._tiles = self._if_room(self._typesetter.tiles(headline(weapon, notation)), room)
        rolls = [BlockEntry(clean(roll.label), clean(in_words(roll))) for roll in weapon.game.rolls(weapon.sheet)]
        if rolls:
            dice = self._typesetter.heading("Dice") + self._typesetter.entries(rolls, self._report.listed)
            self._block += self._if_room(dice, room)

    def stack(self, growth: float) -> list[Flowable]:
        silhouette_height, plot_height = (least + growth * (most - least) for least, most in self._picture_heights)
        silhouette = silhouette_picture(self._pieces, self._typesetter.width, silhouette_height)
        plot = self._typesetter.plot(self._plot, plot_height)
        return [*self._notices, silhouette, *self._tiles, *self._block, *plot]

    def _if_room(self, extra: list[Flowable], room: float) -> list[Flowable]:
        if self.growth(room - height_of(extra)) < _GROWTH_BEFORE_EXTRAS:
            return []
        self._least_height += height_of(extra)
        return extra
