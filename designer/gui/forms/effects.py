"""What an option would do to the weapon in hand, in a few words: "+$450 · +10 m"."""

import re
from collections import Counter, deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import NamedTuple

from designer.core.derived import Derived
from designer.core.fields import Choices
from designer.core.game import Evaluation, Game
from designer.core.notation import Notation
from designer.core.numbers import Number, Value
from designer.core.sheet import Figures, LazyFigures
from designer.core.stats import Stat

_DICE = re.compile(r"\dd|d\d")
_MASSES = ("kg", "lb")
_NO_DAMAGE = ("none", "0")
_REMEMBERED_BUILDS = 8
_Pair = tuple[Mapping[str, Derived], Mapping[str, Derived]]
"""The stats, or one mode's figures, before and after a click."""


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
    of_weapon: set[str]
    of_modes: set[str]


class _Change(NamedTuple):
    stat: Stat
    old: Value
    new: Value
    gain: int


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
        option = _Option(click, *((then, now) if click.held else (now, then)))
        paid = option.rise_in(click.priced_by or self._roles.price)
        price = self.notation.amount(paid, "$", signed=not click.held) if paid else ""
        effects = () if price and click.held and not click.priced_by else self._effects(option, paid)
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

    def _effects(self, option: "_Option", paid: Number) -> Iterator[str]:
        """The main one first. What is paid for is a gain, and what saves money is a loss."""
        click, main = option.click, 1 if paid >= 0 and not option.click.is_burden else -1
        # Beside a price and the game's own words, only the figure that leads the headline is worth the room.
        stats = self._roles.headline[:1] if paid and click.words else self._roles.headline
        lesser, gains, unsaid = [], False, ""
        for change in option.changes(stats, self._roles):
            stat = change.stat
            gains |= change.gain > 0
            if stat.ranked_by and change.new in _NO_DAMAGE:
                unsaid = stat.ranked_by
                yield "no damage"
            elif stat.key == unsaid:
                continue
            # The mass of a magazine of it is the least of what ammunition does.
            elif change.gain == main and not (click.priced_by and stat.unit in _MASSES):
                yield self._text(change)
            else:
                lesser.append(change)
        if not (click.words or gains) and (main > 0 or click.priced_by):
            others = option.changes(self._roles.others, self._roles)
            lesser = _first_gain(others, neutral=paid > 0 or bool(click.priced_by)) + lesser
        if click.priced_by:
            lesser.sort(key=lambda change: change.stat.unit in _MASSES)
        yield from (self._text(change) for change in lesser if change.stat.key != unsaid)

    def _text(self, change: _Change) -> str:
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
        of_weapon={stat.key for stat in game.stats},
        of_modes={stat.key for stat in game.mode_stats},
    )


class _Option:
    """The weapon's figures without an option and with it."""

    def __init__(self, click: Click, without: LazyFigures, having: LazyFigures) -> None:
        self.click = click
        self._without = without
        self._having = having

    def rise_in(self, key: str) -> Number:
        if not key:
            return 0
        return _number(self._having.stats_with(key).get(key)) - _number(self._without.stats_with(key).get(key))

    def changes(self, stats: Sequence[Stat], roles: _Roles) -> Iterator[_Change]:
        """Each where it first differs. A figure that is the choice itself would only repeat the option."""
        for stat in stats:
            key = stat.key
            if key in self.click.changes:
                continue
            for before, after in self._pairs(key, roles):
                old, new = before.get(key), after.get(key)
                if new is not old and new is not None and (old is None or old.value != new.value):
                    yield _Change(stat, old.value if old else None, new.value, _gain(stat, before, after))
                    break

    def _pairs(self, key: str, roles: _Roles) -> list[_Pair]:
        pairs = [(self._without.stats_with(key), self._having.stats_with(key))] if key in roles.of_weapon else []
        return pairs + self._like_modes if key in roles.of_modes else pairs

    @cached_property
    def _like_modes(self) -> list[_Pair]:
        """Each mode with itself, or if it is new with the one that it replaces."""
        before, after = self._without.modes, self._having.modes
        lost = [mode for key, mode in before.items() if key not in after]
        pairs = []
        for key, mode in after.items():
            if key in before:
                pairs.append((before[key].values, mode.values))
            elif lost:
                pairs.append((lost[-1].values, mode.values))
        return pairs


def _first_gain(changes: Iterable[_Change], neutral: bool) -> list[_Change]:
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


def _gain(stat: Stat, before: Mapping[str, Derived], after: Mapping[str, Derived]) -> int:
    key = stat.ranked_by or stat.key
    if key not in before or key not in after:
        return stat.better
    old, new = stat.rank(before[key].value), stat.rank(after[key].value)
    if old is None or new is None or old == new:
        return 0
    return stat.better if new > old else -stat.better


def _number(figure: Derived | None) -> Number:
    value = figure.value if figure else None
    return 0 if isinstance(value, str | None) else value
