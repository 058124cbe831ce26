"""What an option would do to the weapon in hand, in a few words: "+$450 · +10 m"."""

import re
from collections import Counter, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from designer.core.fields import Choices
from designer.core.game import Evaluation, Game
from designer.core.notation import Notation
from designer.core.numbers import Number
from designer.core.sheet import Figures, LazyFigures
from designer.core.stats import Stat
from designer.gui.forms.option_figures import Change, OptionFigures

_DICE = re.compile(r"\dd|d\d")
_MASSES = ("kg", "lb")
_NO_DAMAGE = ("none", "0")
_REMEMBERED_BUILDS = 8


class Click(NamedTuple):
    """What one option's button does.

    Attributes:
        changes: To the design's choices.
        held: The weapon has the option, so the click takes it off and the caption says what having it does.
        words: What the game says of it that no figure shows.
        priced_by: The stat that it is paid for in, if not the weapon's price.
        subject: The key of the nested weapon whose option it is, if it is not the host's.
        is_burden: It fits a nested weapon, whose use is in none of the host's figures.
    """

    changes: Choices
    held: bool = False
    words: str = ""
    priced_by: str = ""
    subject: str = ""
    is_burden: bool = False


class TableCell(NamedTuple):
    """A figure as it reads, and the number that it is sorted by."""

    text: str
    rank: Number | None


class _Roles(NamedTuple):
    """A game's figures by their part in a caption. No sum of money is among the `headline` or the `others`.

    The unit alone says which of the `unlabelled` is meant.
    """

    price: str
    headline: list[Stat]
    others: list[Stat]
    unlabelled: set[str]


class Effects:
    """Works out each option as its click would. Call `follow` whenever the weapon or its situation changes.

    Editors keep their captions in `remembered`, which comes back with a recent build, as when a click is undone.
    """

    def __init__(self, shown: Evaluation, notation: Notation) -> None:
        self._recent: deque[tuple[object, dict[Hashable, tuple[str, ...]]]] = deque(maxlen=_REMEMBERED_BUILDS)
        self.follow(shown, notation)

    def follow(self, shown: Evaluation, notation: Notation) -> None:
        self._shown, self.game, self.notation = shown, shown.game, notation
        self._roles = _roles_in(shown.game)
        figures = Figures(shown.sheet.stats, shown.sheet.modes, shown.sheet.weapon)
        self._figures_now: dict[str, LazyFigures] = {"": figures}
        build = shown.design.choices, shown.sheet.situation, shown.game, notation
        self.remembered = next((captions for each, captions in self._recent if each == build), {})
        self._recent.appendleft((build, self.remembered))

    def caption(self, click: Click) -> tuple[str, ...]:
        """The price and the main effect. There is room for a second if there is no price, or it goes by the title.

        Only the figures that it takes to fill that room are worked out.
        """
        now, then = self._now(click.subject), self._then(click)
        option = OptionFigures(then, now, self.game) if click.held else OptionFigures(now, then, self.game)
        paid = option.rise_in(click.priced_by or self._roles.price)
        price = self.notation.amount(paid, "$", signed=not click.held) if paid else ""
        effects = () if price and click.held and not click.priced_by else self._effects(click, option, paid)
        parts = filter(None, chain((price, click.words), effects))
        return tuple(islice(parts, 3 if price and click.priced_by else 2))

    def cells(self, click: Click, keys: Sequence[str]) -> list[TableCell]:
        """Those figures of the weapon after the click."""
        figures = self._then(click)
        return [self._cell(figures, key) for key in keys]

    def plain(self, changes: Choices, keys: Sequence[str]) -> list[str]:
        """Those figures of a weapon with no choices but these."""
        figures = self.game.figures({**self.game.form.defaults, **changes}, self.game.situation.defaults)
        stats = map(self.game.stat, keys)
        return [self._worded(stat, self._cell(figures, stat.key).text) for stat in stats]

    def summary(self, subject: str) -> list[str]:
        """The headline figures of that nested weapon."""
        figures = self._now(subject)
        stats = map(self.game.stat, self.game.headline)
        return [self._worded(stat, self._cell(figures, stat.key).text) for stat in stats]

    def _cell(self, figures: LazyFigures, key: str) -> TableCell:
        stat = self.game.stat(key)
        first_mode = next((mode.values for mode in figures.modes.values()), {})
        values = {**first_mode, **figures.stats}
        value = values[key].value if key in values else None
        ranked = values[stat.ranked_by].value if stat.ranked_by in values else value
        return TableCell(self.notation.show(value, stat), stat.rank(ranked))

    def _then(self, click: Click) -> LazyFigures:
        design, game, sheet = self._shown
        choices = game.choices_after(sheet, game.follow_on(design.choices, click.changes))
        return game.figures_like(sheet, choices, click.subject)

    def _now(self, subject: str) -> LazyFigures:
        if subject not in self._figures_now:
            self._figures_now[subject] = self._then(Click({}, subject=subject))
        return self._figures_now[subject]

    def _effects(self, click: Click, option: OptionFigures, paid: Number) -> Iterator[str]:
        """The main one first. What is paid for is a gain, and what saves money is a loss."""
        main = 1 if paid >= 0 and not click.is_burden else -1
        # Beside a price and the game's own words, only the figure that leads the headline is worth the room.
        stats = self._roles.headline[:1] if paid and click.words else self._roles.headline
        lesser, gains, unsaid = [], False, ""
        for change in option.changes(_not_chosen(stats, click)):
            stat = change.stat
            gains |= change.gain > 0
            if stat.ranked_by and change.new in _NO_DAMAGE:
                unsaid = stat.ranked_by
                yield "no damage"
            elif stat.key == unsaid:
                continue
            elif _leads(change, main, stats[0] if click.priced_by else None):
                yield self._text(change)
            else:
                lesser.append(change)
        if not (click.words or gains) and (main > 0 or click.priced_by):
            others = option.changes(_not_chosen(self._roles.others, click))
            lesser = _first_gain(others, neutral=paid > 0 or bool(click.priced_by)) + lesser
        if click.priced_by:
            lesser.sort(key=lambda change: change.stat.unit in _MASSES)
        yield from (self._text(change) for change in lesser if change.stat.key != unsaid)

    def _text(self, change: Change) -> str:
        stat, old, new, _ = change
        if isinstance(old, str | bool | None) or isinstance(new, str | bool | None) or stat.prefix:
            return self._worded(stat, self.notation.show(new, stat))
        amount = self.notation.amount(new - old, stat.unit, signed=True)
        return amount if stat.key in self._roles.unlabelled else f"{amount} {stat.label.lower()}"

    def _worded(self, stat: Stat, text: str) -> str:
        if stat.key in self._roles.unlabelled or stat.unit in _MASSES or _DICE.search(text):
            return text
        return f"{stat.label.lower()} {text.lower() if stat.words else text}"


@lru_cache(maxsize=8)
def _roles_in(game: Game) -> _Roles:
    units = {key: game.stat(key).unit for key in game.headline}
    uses = Counter(units.values())
    others = dict.fromkeys(stat.key for stat in (*game.stats, *game.mode_stats) if stat.key not in units)
    return _Roles(
        price=next((key for key, unit in units.items() if unit == "$"), ""),
        headline=[stat for stat in map(game.stat, units) if stat.unit != "$"],
        others=[stat for stat in map(game.stat, others) if stat.unit != "$"],
        unlabelled={key for key, unit in units.items() if unit not in ("", "dots") and uses[unit] == 1},
    )


def _leads(change: Change, main: int, damage: Stat | None) -> bool:
    """Given `damage`, it is of ammunition. That leads with its damage for better or worse, and never with its mass."""
    if damage is None:
        return change.gain == main
    return change.stat is damage or (change.gain == main and change.stat.unit not in _MASSES)


def _not_chosen(stats: Iterable[Stat], click: Click) -> list[Stat]:
    """A figure that is the choice itself would only repeat the option."""
    return [stat for stat in stats if stat.key not in click.changes]


def _first_gain(changes: Iterable[Change], neutral: bool) -> list[Change]:
    """The first that is for the better or, failing that and given `neutral`, no worse."""
    found = []
    for change in changes:
        # A bare number that the weapon did not have before says nothing by itself.
        if change.old is None and not change.stat.unit:
            continue
        if change.gain > 0:
            return [change]
        if neutral and change.gain == 0:
            found.append(change)
    return found[:1]
