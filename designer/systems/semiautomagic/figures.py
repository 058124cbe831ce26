"""A gun's figures, put together."""

from collections.abc import Mapping
from typing import NamedTuple

from designer.core.derived import Derived
from designer.core.fields import Choices
from designer.core.sheet import FigureRow
from designer.systems.semiautomagic import rounds, size
from designer.systems.semiautomagic.effort import effort_limits
from designer.systems.semiautomagic.modes import mode_rows
from designer.systems.semiautomagic.parts import Catalogue, Gun

_UNDERSLUNG = "Underslung weapon"


class Weapon(NamedTuple):
    gun: Gun
    stats: Mapping[str, Derived]
    modes: Mapping[str, FigureRow]
    underslung: "Weapon | None" = None

    @property
    def guest(self) -> "Weapon | None":
        return self.underslung


def weapon(catalogue: Catalogue, choices: Choices, situation: Choices) -> Weapon:
    """The underslung weapon's mass counts once, in its host's, and that total sets the effort of firing either."""
    gun = Gun(catalogue, choices)
    lower = Gun(catalogue, choices["underslung"], is_underslung=True) if choices["underslung"] else None
    slung_stats = _stats(lower, situation, None) if lower else None
    stats = _stats(gun, situation, slung_stats)
    mass = stats["mass_loaded"]
    underslung = _armed(lower, slung_stats, situation, mass, None) if lower and slung_stats else None
    return _armed(gun, stats, situation, mass, underslung)


def _stats(gun: Gun, situation: Choices, underslung: Mapping[str, Derived] | None) -> dict[str, Derived]:
    empty, ammunition = size.empty_mass(gun), size.ammo_mass(gun)
    each = size.rounds_in_each(gun)
    capacity = each.times(*size.linking(gun))
    increment = size.range_increment(gun, situation)
    guest_cost, guest_mass = (
        [underslung[key].as_term(_UNDERSLUNG)] if underslung else [] for key in ("cost", "mass_loaded")
    )
    return {
        "cost": size.cost(gun, guest_cost),
        "mass_empty": empty,
        "mass_loaded": size.loaded_mass(gun, empty, ammunition, capacity.value, guest_mass),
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
        **rounds.ammunition_areas(gun),
    }


def _armed(gun: Gun, stats: dict[str, Derived], situation: Choices, mass: Derived, underslung: Weapon | None) -> Weapon:
    limits = effort_limits(gun.catalogue, situation["strength"], situation["shooter_scale"])
    if gun.effects("auto_level") or gun.effects("area"):
        stats["scatter"] = rounds.scatter_square(gun, situation["shooter_scale"])
    return Weapon(gun, stats, mode_rows(gun, situation, mass, stats["damage_bonus"], limits), underslung)
