"""What a game offers so that the finder can search it.

A build is a frame (a calibre, a class) with a set of fittings. Fittings matter only through the totals of their
effects, and a gauge works one figure out from those totals by the game's ordinary rule functions.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from enum import Enum
from functools import cached_property
from typing import ClassVar, NamedTuple

from designer.core.fields import Choices, Field
from designer.core.game import Game
from designer.core.notation import PLAIN, Notation
from designer.core.numbers import Number, Value
from designer.core.options import Choice, Option
from designer.core.sheet import Sheet
from designer.core.stats import Stat
from designer.core.violations import RuleViolation

Totals = Mapping[str, Number]
"""Effects by key. One that is left out changes nothing."""

UNORDERED = 0
"""The slope of an effect of which more may raise a figure or lower it."""


class Measure(NamedTuple):
    """A figure that can be a goal or be required. Odds need a distance, which `at` gives them."""

    stat: Stat
    needs_distance: bool = False
    distance: Number | None = None

    @property
    def key(self) -> str:
        """As typed on a command line. Odds that have no distance yet are `hit@`."""
        if not self.needs_distance:
            return self.stat.key
        typed = "" if self.distance is None else PLAIN._replace(group="").number(self.distance, 6)
        return f"{self.stat.key}@{typed}"

    def at(self, distance: Number) -> "Measure":
        return self._replace(distance=distance) if self.needs_distance else self

    def label(self, game: Game, notation: Notation) -> str:
        return self.stat.label + ("" if self.distance is None else f" at {game.axis.show(self.distance, notation)}")

    def of(self, game: Game, sheet: Sheet) -> Value:
        """None if this weapon has no such figure."""
        if self.distance is not None:
            return game.odds(sheet, sheet.situation, self.distance).values[self.stat.key]
        mode = game.mode_fired(sheet)
        figure = sheet.stats.get(self.stat.key) or (mode and mode.values.get(self.stat.key))
        return figure.value if figure else None


class Total(Enum):
    """How the amounts of one effect combine. Those of a product are above 0, and those of `HIGHEST` at least 0."""

    SUM = "sum"
    PRODUCT = "product"
    HIGHEST = "highest"


class Frame(NamedTuple):
    """Of two builds with the same goal and cost, the one with less `complexity` in all is the simpler."""

    id: str
    name: str
    complexity: int = 0


class Fitting(NamedTuple):
    """Something that a build may have, or if `fixed` always has. It has at most one of a `family`.

    One that depends on others names them in `watches`. `among` is then given those of them that the build has, and
    returns the `effects` that remain, or None if the rules forbid that company.
    """

    id: str
    effects: Totals
    family: str = ""
    complexity: int = 1
    fixed: bool = False
    watches: frozenset[str] = frozenset()
    among: Callable[[set[str]], Totals | None] | None = None


class Gauge(NamedTuple):
    """Reads a figure for a frame's id and some totals, which need not be those of any one build.

    `slopes` has every effect that can change the figure: `MORE` if more of it never lowers the figure, `LESS` if it
    never raises it, or else `UNORDERED`. Only unordered effects may decide whether there is a figure at all.
    """

    slopes: Mapping[str, int]
    read: Callable[[str, Totals], Value]


class Gate(NamedTuple):
    """Sorts totals of a few effects, whatever the frame: None shuts them out, and those of one kind are as one."""

    effects: tuple[str, ...]
    kind: Callable[[Totals], Hashable | None]


class Space(NamedTuple):
    """The builds for one starting design and situation. Among equals, an earlier frame wins.

    An effect that is not in `totals` is a sum. A build is legal if the gates let it through and each of `checks`
    reads true. `choices` takes a frame's id and the fittings that are not fixed.
    """

    frames: Sequence[Frame]
    fittings: Sequence[Fitting]
    gauge: Callable[[Measure], Gauge]
    choices: Callable[[str, Sequence[Fitting]], Choices]
    totals: Mapping[str, Total]
    gates: Sequence[Gate] = ()
    checks: Sequence[Gauge] = ()


class Relaxation(NamedTuple):
    """A change to what the search holds fixed that might let a build fit. `change` gives the changed choices.

    Those with one `subject` are alternatives, the smallest first.
    """

    subject: str
    cause: str
    label: str
    change: Callable[[Choices], Choices]


class Search(ABC):
    """One game as the finder and its dialog see it.

    `default_goal`, `default_requirements` and `cost_key` are keys of `measures`. `unranked` are the stats that are
    mere words. `keep_keys` are the choices that the search varies unless told to keep them; the first is the frame's.
    """

    cost_key: ClassVar[str]
    default_goal: ClassVar[str]
    default_requirements: ClassVar[tuple[str, ...]]
    keep_keys: ClassVar[tuple[str, ...]]
    unranked: ClassVar[tuple[str, ...]] = ()

    parts: Sequence[Option] = ()
    """The fittings that a user can insist on or forbid."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def space(self, choices: Choices, situation: Choices, keep: Collection[str], asked: Sequence[Measure]) -> Space:
        """Both mappings have every key. Only the measures `asked` will be gauged."""

    @abstractmethod
    def summary(self, choices: Choices, notation: Notation) -> str:
        """What the search chose for a build, in a line."""

    def can_fire(self, sheet: Sheet) -> bool:
        """Whether the weapon is of use in the situation's mode."""
        return self.game.mode_fired(sheet) is not None

    def faults(self, choices: Choices) -> Sequence[RuleViolation]:
        """The errors in a starting design that lie in what the search holds fixed, and so are in every build."""
        return ()

    def relaxations(self, choices: Choices, situation: Choices) -> Sequence[Relaxation]:
        return ()

    @cached_property
    def measures(self) -> Mapping[str, Measure]:
        """By key: the stats, the keys of a mode, then the odds."""
        figures = [Measure(stat) for stat in (*self.game.stats, *self.game.mode_stats) if stat.key not in self.unranked]
        odds = [Measure(metric, needs_distance=True) for metric in self.game.metrics]
        return {measure.key: measure for measure in figures + odds}

    @property
    def cost(self) -> Measure:
        return self.measures[self.cost_key]

    @property
    def keepable(self) -> Sequence[Field]:
        return [self.game.form.fields[key] for key in self.keep_keys]

    @property
    def modes(self) -> Choice:
        field = self.game.situation.fields[self.game.mode_key]
        assert isinstance(field, Choice)
        return field
