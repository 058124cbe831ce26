"""What an option would do to the weapon in hand, in a few words: "+$450 · +10 m"."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from designer.core.derived import Derived
from designer.core.fields import Choices
from designer.core.game import Evaluation, Game
from designer.core.notation import Notation
from designer.core.numbers import Number, Value
from designer.core.sheet import Sheet
from designer.core.stats import Stat

_DICE = re.compile(r"\dd|d\d")
_MASSES = ("kg", "lb")
_NO_DAMAGE = ("none", "0")
_MOST_PARTS = 3
_REMEMBERED_BUILDS = 64


class Click(NamedTuple):
    """What one option's button does.

    Attributes:
        changes: To the design's choices.
        held: The weapon has the option, so the click takes it off and the caption says what having it does.
        words: What the game says of it that no figure shows.
        priced_by: The stat that it is paid for in, if not the weapon's price. That is given in full, not as a change.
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


class _Figures(NamedTuple):
    stats: Mapping[str, Derived]
    modes: Mapping[str, Mapping[str, Derived]]


class _Keys(NamedTuple):
    """A game's figures by their part in a caption.

    `others` are those outside the headline. The unit alone says which of the `unlabelled` is meant.
    """

    price: str
    others: list[str]
    unlabelled: set[str]


class _Change(NamedTuple):
    stat: Stat
    old: Value
    new: Value
    gain: int


class Effects:
    """Works out each option as its click would. Call `follow` whenever the weapon or its situation changes."""

    def __init__(self, shown: Evaluation, notation: Notation) -> None:
        self._builds: dict[Hashable, dict[Hashable, tuple[str, ...]]] = {}
        self._captions: dict[Hashable, tuple[str, ...]] = {}
        self.follow(shown, notation)

    def follow(self, shown: Evaluation, notation: Notation) -> None:
        self._shown, self.game, self.notation = shown, shown.game, notation
        self._keys = _keys_of(shown.game)
        build = shown.game, notation, _frozen(shown.design.choices), _frozen(shown.sheet.situation)
        self._captions = self._builds.pop(build, {})
        self._builds[build] = self._captions
        if len(self._builds) > _REMEMBERED_BUILDS:
            del self._builds[next(iter(self._builds))]

    def caption(self, click: Click) -> tuple[str, ...]:
        """The price, then the effects, the main one first."""
        key = _frozen(click)
        if key not in self._captions:
            self._captions[key] = self._caption(click)
        return self._captions[key]

    def cells(self, click: Click, keys: Sequence[str]) -> list[TableCell]:
        """Those figures of the weapon after the click."""
        figures = self._figures(self._sheet_after(click.changes), click.subject)
        return [self._cell(figures, key) for key in keys]

    def plain(self, changes: Choices, keys: Sequence[str]) -> list[str]:
        """Those figures of a weapon with no choices but these."""
        figures = self._figures(self.game.sheet(changes), "")
        stats = map(self.game.stat, keys)
        return [self._worded(stat, self._cell(figures, stat.key).text) for stat in stats]

    def _cell(self, figures: _Figures, key: str) -> TableCell:
        stat = self.game.stat(key)
        values = {**next(iter(figures.modes.values()), {}), **figures.stats}
        value = values[key].value if key in values else None
        ranked = values[stat.ranked_by].value if stat.ranked_by in values else value
        return TableCell(self.notation.show(value, stat), stat.rank(ranked))

    def _sheet_after(self, changes: Choices) -> Sheet:
        design, game, sheet = self._shown
        return game.unchecked_sheet(sheet, game.follow_on(design.choices, changes))

    def _figures(self, sheet: Sheet, subject: str) -> _Figures:
        if subject:
            shots = {shot.key: shot.figures for shot in self.game.shots(sheet) if shot.situation.get(subject)}
            if shots:
                return _Figures(next(iter(shots.values())), shots)
        return _Figures(sheet.stats, {key: mode.values for key, mode in sheet.modes.items()})

    def _caption(self, click: Click) -> tuple[str, ...]:
        before = self._figures(self._shown.sheet, click.subject)
        after = self._figures(self._sheet_after(click.changes), click.subject)
        if click.held:
            before, after = after, before
        price, paid = self._price(click, before, after)
        if click.held and price and not click.priced_by:
            return (price, click.words) if click.words else (price,)
        # A figure that is the choice itself would only repeat the option's name.
        keys = [key for key in self.game.headline if key not in click.changes]
        headline = self._changes(keys, before, after)
        # What is paid for is a gain, and what saves money is a loss.
        main = 1 if paid >= 0 else -1
        changes = sorted(headline, key=lambda change: change.gain != main)
        if click.priced_by:
            # The mass of a magazine of it is the least of what ammunition does.
            changes.sort(key=lambda change: change.stat.unit in _MASSES)
        unexplained = not click.words and all(change.gain < 1 for change in changes)
        if unexplained and (paid >= 0 or click.priced_by):
            others = [key for key in self._keys.others if key not in click.changes]
            changes = [*self._other_gain(others, before, after, neutral=paid > 0 or bool(click.priced_by)), *changes]
        if click.words:
            changes = [change for change in changes if change.new not in _NO_DAMAGE]
        parts = (price, click.words, *map(self._text, changes[:_MOST_PARTS]))
        return tuple(filter(None, parts))[:_MOST_PARTS]

    def _price(self, click: Click, before: _Figures, after: _Figures) -> tuple[str, Number]:
        """As it reads, and how much it rises."""
        key = click.priced_by or self._keys.price
        old, new = _number(before.stats.get(key)), _number(after.stats.get(key))
        if click.priced_by and key in after.stats:
            return self.notation.show(new, self.game.stat(key)), new - old
        if new == old:
            return "", 0
        return self.notation.amount(new - old, "$", signed=not click.held), new - old

    def _other_gain(self, keys: Sequence[str], before: _Figures, after: _Figures, neutral: bool) -> list[_Change]:
        """The first of those figures that gets better or, failing that and given `neutral`, no worse."""
        found = []
        for change in self._changes(keys, before, after):
            # A bare number that the weapon did not have before says nothing by itself.
            if change.old is None and not change.stat.unit:
                continue
            if change.gain > 0:
                return [change]
            if neutral and change.gain == 0:
                found.append(change)
        return found[:1]

    def _changes(self, keys: Sequence[str], before: _Figures, after: _Figures) -> Iterator[_Change]:
        pairs = [(before.stats, after.stats), *_like_modes(before, after)]
        for key in keys:
            for old, new in pairs:
                if key in new and _differ(old.get(key), new[key]):
                    stat = self.game.stat(key)
                    if stat.unit != "$":
                        was = old[key].value if key in old else None
                        yield _Change(stat, was, new[key].value, _gain(stat, old, new))
                    break

    def _text(self, change: _Change) -> str:
        stat, old, new, _ = change
        if isinstance(old, str | bool | None) or isinstance(new, str | bool | None) or stat.prefix:
            return self._worded(stat, self.notation.show(new, stat))
        amount = self.notation.amount(new - old, stat.unit, signed=True)
        return amount if stat.key in self._keys.unlabelled else f"{amount} {stat.label.lower()}"

    def _worded(self, stat: Stat, text: str) -> str:
        if stat.key in self._keys.unlabelled or stat.unit in _MASSES or _DICE.search(text):
            return text
        return f"{stat.label.lower()} {text.lower() if stat.words else text}"


@lru_cache(maxsize=8)
def _keys_of(game: Game) -> _Keys:
    units = {key: game.stat(key).unit for key in game.headline}
    uses = Counter(units.values())
    return _Keys(
        price=next((key for key, unit in units.items() if unit == "$"), ""),
        others=[stat.key for stat in (*game.stats, *game.mode_stats) if stat.key not in units],
        unlabelled={key for key, unit in units.items() if unit not in ("", "dots") and uses[unit] == 1},
    )


def _like_modes(before: _Figures, after: _Figures) -> list[tuple[Mapping[str, Derived], Mapping[str, Derived]]]:
    """Each mode with itself, or if it is new with the one that it replaces."""
    lost = [values for key, values in before.modes.items() if key not in after.modes]
    pairs = []
    for key, values in after.modes.items():
        if key in before.modes:
            pairs.append((before.modes[key], values))
        elif lost:
            pairs.append((lost[-1], values))
    return pairs


def _differ(old: Derived | None, new: Derived) -> bool:
    return old is not new and (old is None or old.value != new.value)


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


def _frozen(value: object) -> Hashable:
    if isinstance(value, dict):
        return tuple(value), tuple(map(_frozen, value.values()))
    if isinstance(value, tuple) and value and not isinstance(value[0], str):
        return tuple(map(_frozen, value))
    return value
