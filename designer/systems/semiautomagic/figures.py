"""A gun's figures, put together."""

from collections.abc import Mapping
from typing import NamedTuple

from designer.core.derived import Derived
from designer.core.fields import Choices
from designer.core.notation import counted
from designer.core.sheet import FigureRow
from designer.systems.semiautomagic import areas, rounds, size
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

    @property
    def guest(self) -> "Weapon | None":
        return self.underslung

    def shortfall(self, mode: str) -> str:
        """Why the weapon cannot feed one of its modes, to follow the mode's name. Empty if it can."""
        fired, held = self.modes[mode].values["rounds"].value, self.stats["capacity"].value
        return f"fires {counted(fired, 'round')}, but the weapon holds {held:,}" if fired > held else ""


def weapon(catalogue: Catalogue, choices: Choices, situation: Choices) -> Weapon:
    """The underslung weapon's mass counts once, in its host's, and that total sets the effort of firing either."""
    gun = Gun(catalogue, choices)
    if not choices["underslung"]:
        stats = _stats(gun, situation)
        return Weapon(gun, stats, _modes(gun, stats, stats["mass_loaded"], situation))
    under = Gun(catalogue, choices["underslung"], is_underslung=True)
    under_stats = _stats(under, situation)
    stats = _stats(gun, situation, under_stats)
    mass = stats["mass_loaded"]
    underslung = Weapon(under, under_stats, _modes(under, under_stats, mass, situation))
    return Weapon(gun, stats, _modes(gun, stats, mass, situation), underslung)


def _stats(gun: Gun, situation: Choices, underslung: Mapping[str, Derived] | None = None) -> dict[str, Derived]:
    empty, ammunition = size.empty_mass(gun), size.ammo_mass(gun)
    each = size.rounds_in_each(gun)
    capacity = each.times(*size.linking(gun))
    increment = size.range_increment(gun, situation)
    added_cost = [underslung["cost"].as_term(_UNDERSLUNG)] if underslung else []
    added_mass = [underslung["mass_loaded"].as_term(_UNDERSLUNG)] if underslung else []
    stats = {
        "cost": size.cost(gun, added_cost),
        "mass_empty": empty,
        "mass_loaded": size.loaded_mass(gun, empty, ammunition, capacity.value, added_mass),
        "range_increment": increment,
        "range_max": size.maximum_range(gun, increment),
        "damage_die": rounds.damage_die(gun),
        "damage_bonus": rounds.damage_bonus(gun),
        "damage_type": rounds.damage_type(gun),
        "armour_piercing": rounds.armour_piercing(gun),
        "capacity": capacity,
        "ammo_cost": size.ammo_cost(gun),
        "ammo_mass": ammunition,
        **rounds.reload_times(gun, each),
        "jamming": rounds.jamming(gun),
        "scale": Derived.start(gun.calibre.term("scale")),
        "physical_scale": size.physical_scale(gun, empty),
        "form": size.form(gun),
        **areas.ammunition_areas(gun),
    }
    if gun.has("auto_level") or gun.has("area"):
        stats["scatter"] = areas.scatter_square(gun, situation["shooter_scale"])
    return stats


def _modes(gun: Gun, stats: Mapping[str, Derived], mass: Derived, situation: Choices) -> dict[str, FigureRow]:
    limits = effort_limits(gun.catalogue, situation["strength"], situation["shooter_scale"])
    return mode_rows(gun, situation, mass, stats["damage_bonus"], limits)
