"""What an option would do to the weapon in hand, in a few words: "+$450 · +10 m"."""

import re
from collections import Counter, deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from designer.core.derived import Derived
from designer.core.fields import Choices
from designer.core.game import Evaluation, Game
from designer.core.notation import Notation
from designer.core.numbers import Number, Value
from designer.core.sheet import Figures
from designer.core.stats import Stat

_DICE = re.compile(r"\dd|d\d")
_MASSES = ("kg", "lb")
_NO_DAMAGE = ("none", "0")
_REMEMBERED_BUILDS = 32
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
    """

    changes: Choices
    held: bool = False
    words: str = ""
    priced_by: str = ""
    subject: str = ""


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
        self._figures_now = {"": Figures(shown.sheet.stats, shown.sheet.modes, shown.sheet.weapon)}
        build = shown.design.choices, shown.sheet.situation, shown.game, notation
        self.remembered = next((captions for each, captions in self._recent if each == build), {})
        self._recent.appendleft((build, self.remembered))

    def caption(self, click: Click) -> tuple[str, ...]:
        """The price and the main effect. There is room for a second if there is no price, or it goes by the title."""
        sheet, choices, key = self._shown.sheet, self._choices_after(click), click.priced_by or self._roles.price
        if key and (click.held or click.words) and not click.priced_by:
            # With a price these have no room for a figure, so none is worked out.
            price, _ = self._price(click, sheet.stats.get(key), self.game.stat_like(sheet, choices, key))
            if price:
                return (price, click.words) if click.words else (price,)
        now, then = self._now(click.subject), self.game.figures_like(sheet, choices, click.subject)
        price, paid = self._price(click, now.stats.get(key), then.stats.get(key))
        before, after = (then, now) if click.held else (now, then)
        pairs = [(before.stats, after.stats), *_like_modes(before, after)]
        parts = filter(None, chain((price, click.words), self._effects(click, pairs, paid)))
        return tuple(islice(parts, 3 if price and click.priced_by else 2))

    def cells(self, click: Click, keys: Sequence[str]) -> list[TableCell]:
        """Those figures of the weapon after the click."""
        figures = self.game.figures_like(self._shown.sheet, self._choices_after(click), click.subject)
        return [self._cell(figures, key) for key in keys]

    def plain(self, changes: Choices, keys: Sequence[str]) -> list[str]:
        """Those figures of a weapon with no choices but these."""
        figures = self.game.figures({**self.game.form.defaults, **changes}, self.game.situation.defaults)
        stats = map(self.game.stat, keys)
        return [self._worded(stat, self._cell(figures, stat.key).text) for stat in stats]

    def _cell(self, figures: Figures, key: str) -> TableCell:
        stat = self.game.stat(key)
        first_mode = next((mode.values for mode in figures.modes.values()), {})
        values = {**first_mode, **figures.stats}
        value = values[key].value if key in values else None
        ranked = values[stat.ranked_by].value if stat.ranked_by in values else value
        return TableCell(self.notation.show(value, stat), stat.rank(ranked))

    def _choices_after(self, click: Click) -> Choices:
        design, game, sheet = self._shown
        return game.choices_after(sheet, game.follow_on(design.choices, click.changes))

    def _now(self, subject: str) -> Figures:
        if subject not in self._figures_now:
            _, game, sheet = self._shown
            self._figures_now[subject] = game.figures_like(sheet, game.choices_after(sheet, {}), subject)
        return self._figures_now[subject]

    def _effects(self, click: Click, pairs: Sequence[_Pair], paid: Number) -> Iterator[str]:
        """The main one first. What is paid for is a gain, and what saves money is a loss."""
        main = 1 if paid >= 0 else -1
        changes = sorted(_changes(self._roles.headline, click, pairs), key=lambda change: change.gain != main)
        if click.priced_by:
            # The mass of a magazine of it is the least of what ammunition does.
            changes.sort(key=lambda change: change.stat.unit in _MASSES)
        unexplained = not click.words and all(change.gain < 1 for change in changes)
        if unexplained and (paid >= 0 or click.priced_by):
            others = _changes(self._roles.others, click, pairs)
            changes = _first_gain(others, neutral=paid > 0 or bool(click.priced_by)) + changes
        lost = next((change.stat for change in changes if change.stat.ranked_by and change.new in _NO_DAMAGE), None)
        if lost:
            yield "no damage"
            changes = [change for change in changes if change.stat.key not in (lost.key, lost.ranked_by)]
        yield from map(self._text, changes)

    def _price(self, click: Click, now: Derived | None, then: Derived | None) -> tuple[str, Number]:
        """As it reads, and how much having the option adds. `then` is the figure after the click."""
        without, having = (then, now) if click.held else (now, then)
        rise = _number(having) - _number(without)
        return self.notation.amount(rise, "$", signed=not click.held) if rise else "", rise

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
    )


def _changes(stats: Sequence[Stat], click: Click, pairs: Sequence[_Pair]) -> Iterator[_Change]:
    """Each in the first pair where it differs. A figure that is the choice itself would only repeat the option."""
    for stat in stats:
        key = stat.key
        for before, after in pairs:
            if key not in after:
                continue
            old, new = before.get(key), after[key]
            if new is old or key in click.changes:
                continue
            if old is None or old.value != new.value:
                yield _Change(stat, old.value if old else None, new.value, _gain(stat, before, after))
                break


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


def _like_modes(before: Figures, after: Figures) -> list[_Pair]:
    """Each mode with itself, or if it is new with the one that it replaces."""
    lost = [mode for key, mode in before.modes.items() if key not in after.modes]
    pairs = []
    for key, mode in after.modes.items():
        if key in before.modes:
            pairs.append((before.modes[key].values, mode.values))
        elif lost:
            pairs.append((lost[-1].values, mode.values))
    return pairs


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
