"""A loadout as the user keeps it: a character's kit, a squad's issue, a shop's stock or a cache of loot."""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from designer.core.design import Design
from designer.core.errors import fold
from designer.core.fields import Choices
from designer.core.numbers import Number

MOST_COUNT = 1_000_000


class Rounds(NamedTuple):
    """Ammunition for one copy of a weapon, the rounds in it included.

    Attributes:
        load: The load's name when the count was set, or blank for the usual one.
        load_id: Which load it is, whatever it is called now. Without one, the name says.
        barrel: The key of the barrel that fires them, or blank for the main one.
    """

    quantity: int
    load: str = ""
    load_id: str = ""
    barrel: str = ""


class WeaponLine(NamedTuple):
    """Copies of the design with that `id`.

    `name` is what the weapon was called when it was added, to say which one is missing. A `stocked` weapon was made
    for this loadout, and is listed under it rather than among the user's own.
    """

    id: str
    quantity: int = 1
    rounds: tuple[Rounds, ...] = ()
    name: str = ""
    stocked: bool = False


class Gear(NamedTuple):
    """Anything that is not a weapon. `cost` and `mass` are of one, in the game's own units."""

    name: str
    cost: Number = 0
    mass: Number = 0
    quantity: int = 1


class Loadout(NamedTuple):
    """A named list of weapons, ammunition and gear.

    Attributes:
        shooter: The situation's Shooter fields that are set. With None, nobody in particular carries it.
        budget: For everything, in the game's money. Where that is dots, it is the most that one item may cost.
        carry_limit: For each of `people`, who share the whole list equally.
        description: For players. `notes` are the game master's.
        designs: The weapons that travel inside a shared loadout.
        purpose: `character`, `squad`, `shop` or `loot`, or blank if its file does not say.
    """

    system: str
    name: str
    weapons: tuple[WeaponLine, ...] = ()
    gear: tuple[Gear, ...] = ()
    shooter: Choices | None = None
    budget: Number | None = None
    carry_limit: Number | None = None
    markup_percent: Number = 0
    people: int = 1
    description: str = ""
    notes: str = ""
    id: str = ""
    designs: tuple[Design, ...] = ()
    purpose: str = ""

    def with_id(self, id: str) -> Loadout:
        return self._replace(id=id)

    def with_name(self, name: str) -> Loadout:
        return self._replace(name=name)

    def holds(self, id: str) -> bool:
        return any(fold(line.id) == fold(id) for line in self.weapons)

    def fingerprint(self) -> Hashable:
        """Returns a value that is equal for the same loadout, whatever its id."""
        shooter = None if self.shooter is None else frozenset(self.shooter.items())
        return (*self._replace(id="", designs=(), shooter=None), shooter)


def by_id(designs: Iterable[Design]) -> Mapping[str, Design]:
    """Indexes designs by folded id."""
    return {fold(design.id): design for design in designs}
