"""A gun's figures, put together."""

from collections.abc import Mapping
from typing import NamedTuple

from designer.core.derived import Derived, Term
from designer.core.notation import counted
from designer.core.numbers import Number, as_number
from designer.core.sheet import FigureRow
from designer.systems.semiautomagic import areas, rounds, size
from designer.systems.semiautomagic.choices import Situation, WeaponChoices
from designer.systems.semiautomagic.effects import DAMAGE_BONUS_EFFECTS, RANGE_EFFECTS
from designer.systems.semiautomagic.memo import depends_on
from designer.systems.semiautomagic.modes import mode_rows
from designer.systems.semiautomagic.parts import Catalogue, Gun

_NO_STATS: Mapping[str, Derived] = {}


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
        return self._figure(key, mode).as_whole()

    def _figure(self, key: str, mode: str) -> Derived:
        return self.modes[mode].values[key] if mode else self.stats[key]

    def shortfall(self, mode: str) -> str:
        """Why the weapon cannot feed one of its modes, to follow the mode's name. Empty if it can."""
        fired, held = self.whole("rounds", mode).value, self.whole("capacity").value
        return f"fires {counted(fired, 'round')}, but the weapon holds {held:,}" if fired > held else ""


def weapon(catalogue: Catalogue, choices: WeaponChoices, situation: Situation) -> Weapon:
    """The underslung weapon's mass counts once, in its host's, and that total sets the effort of firing either."""
    gun, under_gun = Gun(catalogue, choices), _underslung_gun(catalogue, choices)
    under_stats = _stats(under_gun, situation) if under_gun else {}
    stats = _stats(gun, situation, under_stats)
    mass = stats["mass_loaded"].as_number()
    underslung = Weapon(under_gun, under_stats, mode_rows(under_gun, situation, mass)) if under_gun else None
    return Weapon(gun, stats, mode_rows(gun, situation, mass), underslung)


def host_alone(like: Weapon, choices: WeaponChoices, situation: Situation) -> Weapon:
    """The stats and modes of `weapon`, for choices that may hang the same gun under it as `like` has."""
    if not like.underslung or like.underslung.gun.choices is not choices["underslung"]:
        return weapon(like.gun.catalogue, choices, situation)
    gun = Gun(like.gun.catalogue, choices)
    stats = _stats(gun, situation, like.underslung.stats)
    return Weapon(gun, stats, mode_rows(gun, situation, stats["mass_loaded"].as_number()))


def underslung_alone(like: Weapon, choices: WeaponChoices, situation: Situation) -> Weapon:
    """The `underslung` of `weapon`, which must have one. It needs only the mass of its host."""
    catalogue = like.gun.catalogue
    gun = _underslung_gun(catalogue, choices)
    assert gun
    stats = _stats(gun, situation)
    mass = _mass(Gun(catalogue, choices), situation, stats["mass_loaded"])
    return Weapon(gun, stats, mode_rows(gun, situation, mass))


def figure_alone(catalogue: Catalogue, choices: WeaponChoices, situation: Situation, key: str) -> Derived | None:
    """A stat of `weapon`, or else its first mode's. Those that lists are sorted by need only a part of the work."""
    gun, under_gun = Gun(catalogue, choices), _underslung_gun(catalogue, choices)
    if key == "cost":
        return _cost(gun, _cost(under_gun) if under_gun else None)
    if key == "mass_loaded":
        return _mass(gun, situation, _mass(under_gun, situation) if under_gun else None)
    if key == "range_increment":
        return ranges(gun, situation)[key]
    if key == "damage_average":
        return _damage(gun, situation)[key]
    whole = weapon(catalogue, choices, situation)
    tables = (whole.stats, *(mode.values for mode in whole.modes.values()))
    return next((table[key] for table in tables if key in table), None)


def _underslung_gun(catalogue: Catalogue, choices: WeaponChoices) -> Gun | None:
    return Gun(catalogue, choices["underslung"], is_underslung=True) if choices["underslung"] else None


def _stats(gun: Gun, situation: Situation, underslung: Mapping[str, Derived] = _NO_STATS) -> Mapping[str, Derived]:
    empty, body = _body(gun, situation)
    ammunition, feeding = _feeding(gun, situation)
    return {
        **_damage(gun, situation),
        "cost": _cost(gun, underslung.get("cost")),
        "mass_loaded": size.loaded_mass(gun, empty, ammunition, _added(underslung.get("mass_loaded"))),
        **body,
        **ranges(gun, situation),
        **feeding,
    }


def _cost(gun: Gun, underslung: Derived | None = None) -> Derived[Number]:
    return size.cost(gun, _added(underslung))


def _mass(gun: Gun, situation: Situation, underslung: Derived | None = None) -> Derived[Number]:
    empty, _ = _body(gun, situation)
    ammunition, _ = _feeding(gun, situation)
    return size.loaded_mass(gun, empty, ammunition, _added(underslung))


def _added(underslung: Derived | None) -> list[Term[Number]]:
    return [underslung.as_number().as_term("Underslung weapon")] if underslung else []


@depends_on(("mass_base", "mass_percent", "mass_flat", "form_scale"), choices=("linked", "form"))
def _body(gun: Gun, situation: Situation) -> tuple[Derived[Number], Mapping[str, Derived]]:
    """The empty mass, and the stats of the gun as an object."""
    empty = size.empty_mass(gun)
    return empty, {
        "mass_empty": empty,
        "scale": Derived.start(gun.calibre.whole_term("scale")),
        "physical_scale": size.physical_scale(gun, empty),
        "form": size.form(gun),
    }


@depends_on((*RANGE_EFFECTS, "area"), situation=("far_shot",))
def ranges(gun: Gun, situation: Situation) -> Mapping[str, Derived[Number]]:
    increment = size.range_increment(gun, situation)
    return {"range_increment": increment, "range_max": size.maximum_range(gun, increment)}


@depends_on(
    (*DAMAGE_BONUS_EFFECTS, "die_steps", "harmless", "damage_type", "armour_piercing", "area", "auto_level"),
    situation=("shooter_scale",),
)
def _damage(gun: Gun, situation: Situation) -> Mapping[str, Derived]:
    bonus, die = rounds.damage_bonus(gun), rounds.damage_die(gun)
    stats: dict[str, Derived] = {
        "damage": rounds.damage_dice(gun, die, bonus),
        "damage_die": die,
        "damage_bonus": bonus,
        "damage_average": rounds.average_damage(gun, die, bonus),
        "damage_type": rounds.damage_type(gun),
        "armour_piercing": rounds.armour_piercing(gun),
        **areas.ammunition_areas(gun),
    }
    if gun.has("auto_level") or gun.has("area"):
        stats["scatter"] = areas.scatter_square(gun, situation["shooter_scale"])
    return stats


@depends_on(
    ("ammo_cost_percent", "ammo_mass_percent", "most_rounds", *rounds.FEED_EFFECTS),
    choices=("feed", "capacity", "linked"),
)
def _feeding(gun: Gun, situation: Situation) -> tuple[Term[Number], Mapping[str, Derived]]:
    """The mass of the rounds in a full gun, and the stats of its feed and ammunition."""
    each, ten_rounds = size.rounds_in_each(gun), size.ammo_mass(gun)
    capacity = each.times(*size.linking(gun))
    return size.rounds_mass(ten_rounds, capacity.value), {
        "capacity": capacity,
        "ammo_cost": size.ammo_cost(gun),
        "ammo_mass": ten_rounds,
        **rounds.reload_times(gun, each),
        "jamming": rounds.jamming(gun),
    }
