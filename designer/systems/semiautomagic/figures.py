"""A gun's figures, put together."""

from collections.abc import Mapping
from typing import NamedTuple

from designer.core.derived import Derived
from designer.core.notation import counted
from designer.core.numbers import Number, as_number
from designer.core.sheet import FigureRow
from designer.systems.semiautomagic import areas, rounds, size
from designer.systems.semiautomagic.choices import Situation, WeaponChoices
from designer.systems.semiautomagic.effort import effort_limits
from designer.systems.semiautomagic.modes import mode_rows
from designer.systems.semiautomagic.parts import Catalogue, Gun

_UNDERSLUNG = "Underslung weapon"


class Weapon(NamedTuple):
    """A gun with its figures worked out for one shooter, and likewise the weapon that hangs under it."""

    gun: Gun
    stats: Mapping[str, Derived]
    modes: Mapping[str, FigureRow]
    underslung: "Weapon | None" = None

    def number(self, key: str, mode: str = "") -> Number:
        """A stat, or a figure of one mode. Raises if there is none of that key and type, as `whole` does."""
        return as_number(self._figure(key, mode).value)

    def whole(self, key: str, mode: str = "") -> Derived[int]:
        """A stat or a figure of one mode that is a whole number, with its steps."""
        figure = self._figure(key, mode)
        if not isinstance(figure.value, int):
            raise TypeError(f"{key} is not a whole number")
        return Derived(figure)

    def _figure(self, key: str, mode: str) -> Derived:
        return self.modes[mode].values[key] if mode else self.stats[key]

    def shortfall(self, mode: str) -> str:
        """Why the weapon cannot feed one of its modes, to follow the mode's name. Empty if it can."""
        fired, held = self.whole("rounds", mode).value, self.whole("capacity").value
        return f"fires {counted(fired, 'round')}, but the weapon holds {held:,}" if fired > held else ""


def weapon(catalogue: Catalogue, choices: WeaponChoices, situation: Situation) -> Weapon:
    """The underslung weapon's mass counts once, in its host's, and that total sets the effort of firing either."""
    under = None
    if choices["underslung"]:
        under = _stats(Gun(catalogue, choices["underslung"], is_underslung=True), situation)
    host = _stats(Gun(catalogue, choices), situation, under)
    limits = effort_limits(catalogue, situation["strength"], situation["shooter_scale"])

    def with_modes(worked: _Stats, underslung: Weapon | None = None) -> Weapon:
        modes = mode_rows(worked.gun, situation, host.mass, worked.damage_bonus, limits)
        return Weapon(worked.gun, worked.by_key, modes, underslung)

    return with_modes(host, with_modes(under) if under else None)


class _Stats(NamedTuple):
    """A gun's stats by key, and those among them from which further figures are worked."""

    gun: Gun
    by_key: Mapping[str, Derived]
    cost: Derived[Number]
    mass: Derived[Number]
    damage_bonus: Derived[int]


def _stats(gun: Gun, situation: Situation, underslung: _Stats | None = None) -> _Stats:
    empty, ammunition = size.empty_mass(gun), size.ammo_mass(gun)
    each = size.rounds_in_each(gun)
    capacity = each.times(*size.linking(gun))
    increment = size.range_increment(gun, situation)
    added_cost = [underslung.cost.as_term(_UNDERSLUNG)] if underslung else []
    added_mass = [underslung.mass.as_term(_UNDERSLUNG)] if underslung else []
    cost = size.cost(gun, added_cost)
    mass = size.loaded_mass(gun, empty, ammunition, capacity.value, added_mass)
    damage_bonus = rounds.damage_bonus(gun)
    die = rounds.damage_die(gun)
    stats: dict[str, Derived] = {
        "damage": rounds.damage_dice(gun, die, damage_bonus),
        "cost": cost,
        "mass_empty": empty,
        "mass_loaded": mass,
        "range_increment": increment,
        "range_max": size.maximum_range(gun, increment),
        "damage_die": die,
        "damage_bonus": damage_bonus,
        "damage_average": rounds.average_damage(gun, die, damage_bonus),
        "damage_type": rounds.damage_type(gun),
        "armour_piercing": rounds.armour_piercing(gun),
        "capacity": capacity,
        "ammo_cost": size.ammo_cost(gun),
        "ammo_mass": ammunition,
        **rounds.reload_times(gun, each),
        "jamming": rounds.jamming(gun),
        "scale": Derived.start(gun.calibre.whole_term("scale")),
        "physical_scale": size.physical_scale(gun, empty),
        "form": size.form(gun),
        **areas.ammunition_areas(gun),
    }
    if gun.has("auto_level") or gun.has("area"):
        stats["scatter"] = areas.scatter_square(gun, situation["shooter_scale"])
    return _Stats(gun, stats, cost, mass, damage_bonus)
