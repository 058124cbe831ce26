"""Everything that follows from a design's choices."""

from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from designer.core.derived import Derived
from designer.core.forms.fields import Choices
from designer.core.forms.loads import Load
from designer.core.stats import Stat
from designer.core.violations import RuleViolation

W = TypeVar("W", default=object, covariant=True)
"""A game's own record of a weapon, which only that game reads."""


class FigureRow(NamedTuple):
    """A fire mode, or a row of another table."""

    name: str
    values: Mapping[str, Derived]


class Grid(NamedTuple):
    """A table of figures beside the modes. `key` is its name among the stats in JSON."""

    key: str
    title: str
    columns: tuple[Stat, ...]
    lines: Mapping[str, FigureRow]


class Meter(NamedTuple):
    """A budget being spent."""

    label: str
    spent: int
    budget: int


class Figures(NamedTuple, Generic[W]):
    """What a game works out. A stat that this weapon lacks may be left out. `weapon` is the game's own record."""

    stats: Mapping[str, Derived]
    modes: Mapping[str, FigureRow]
    weapon: W
    grids: tuple[Grid, ...] = ()
    meter: Meter | None = None


class Sheet(NamedTuple, Generic[W]):
    """A game's figures with what they were worked from. `choices` has only parts that the rules in force know.

    The figures are those with `load` in the gun, which is one of `loads`. `choices` and `violations` are the whole
    design's, whichever that is. A game or a weapon with no ammunition to choose has no loads.
    """

    choices: Choices
    situation: Choices
    stats: Mapping[str, Derived]
    modes: Mapping[str, FigureRow]
    violations: tuple[RuleViolation, ...]
    weapon: W
    grids: tuple[Grid, ...]
    meter: Meter | None
    loads: tuple[Load, ...] = ()
    load: Load | None = None

    @property
    def legal(self) -> bool:
        return all(violation.severity != "error" for violation in self.violations)

    def figures(self, key: str) -> list[Derived]:
        """A stat, or else that key of every mode."""
        if key in self.stats:
            return [self.stats[key]]
        return [mode.values[key] for mode in self.modes.values() if key in mode.values]


class Piece(NamedTuple):
    """`resources/silhouette/<part>.svg`, stretched about its own origin, which is then moved to `x`, `y`.

    A rifle is about 350 units long, and y grows downwards. Last of all, the piece is raised by `elevation` degrees
    about the picture's origin. Later pieces cover earlier ones.
    """

    part: str
    x: float = 0
    y: float = 0
    stretch_x: float = 1
    stretch_y: float = 1
    opacity: float = 1
    elevation: float = 0
