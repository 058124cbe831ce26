"""A gun's figures, put together."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from designer.core.derived import Derived, Term
from designer.core.notation import counted
from designer.core.numbers import Number, as_number
from designer.core.sheet import FigureRow, Figures, LazyFigures
from designer.systems.semiautomagic import areas, rounds, size
from designer.systems.semiautomagic.choices import Situation, WeaponChoices
from designer.systems.semiautomagic.effects import DAMAGE_BONUS_EFFECTS, RANGE_EFFECTS
from designer.systems.semiautomagic.memo import depends_on
from designer.systems.semiautomagic.modes import mode_rows
from designer.systems.semiautomagic.parts import Catalogue, Gun


class Weapon(NamedTuple):
    """A gun with its figures worked out for one shooter, and likewise the weapon that hangs under it."""

    gun: Gun
    stats: Mapping[str, Derived]
    modes: Mapping[str, FigureRow]
    underslung: Weapon | None = None

    def number(self, key: str, mode: str = "") -> Number:
        """A stat, or a figure of one mode. Raises if there is none of that key and type, as `whole` does."""
        return as_number(self._figure(key, mode).value)

    def whole(self, key: str, mode: str = "") -> Derived[int]:
        """A stat or a figure of one mode that is a whole number, with its steps."""
        return self._figure(key, mode).as_whole()

    def _figure(self, key: str, mode: str) -> Derived:
        return self.modes[mode].values[key] if mode else self.stats[key]

    @property
    def purpose(self) -> str:
        """What its rounds make of it, as in "Grenade launcher". Empty for a gun that fires bullets."""
        if self.gun.has_word("area", "line"):
            return "Flamethrower"
        if self.gun.has("launched"):
            return "Gas launcher" if self.gun.has("harmless") else "Grenade launcher"
        return ""

    @property
    def barrel_name(self) -> str:
        """What it is called while it hangs under another weapon."""
        return self.purpose or f"Underslung {'shotgun' if 'shotgun' in self.gun.ids else self.gun.calibre.name}"

    def shortfall(self, mode: str) -> str:
        """Why the weapon cannot feed one of its modes, to follow the mode's name. Empty if it can."""
        fired, held = self.whole("rounds", mode).value, self.whole("capacity").value
        return f"fires {counted(fired, 'round')}, but the weapon holds {held:,}" if fired > held else ""


class GunFigures:
    """One gun's figures, each worked out when first read. Those of the gun under it add to its cost and mass."""

    def __init__(self, gun: Gun, situation: Situation, underslung: LazyFigures | None = None) -> None:
        self.gun = gun
        self._situation = situation
        self._underslung = underslung

    @cached_property
    def stats(self) -> Mapping[str, Derived]:
        (_, body), (_, feeding) = self._body, self._feeding
        return {**self._damage, "cost": self._cost, "mass_loaded": self.mass, **body, **self._ranges, **feeding}

    @cached_property
    def modes(self) -> Mapping[str, FigureRow]:
        return mode_rows(self.gun, self._situation, self._mass_in_hand())

    def stats_with(self, key: str) -> Mapping[str, Derived]:
        match key:
            case "cost":
                return {key: self._cost}
            case "mass_loaded":
                return {key: self.mass}
            case "range_increment":
                return self._ranges
            case "damage" | "damage_average":
                return self._damage
            case "ammo_cost":
                return self._feeding[1]
        return self.stats

    @cached_property
    def mass(self) -> Derived[Number]:
        (empty, _), (ammunition, _) = self._body, self._feeding
        return size.loaded_mass(self.gun, empty, ammunition, self._added("mass_loaded"))

    def _mass_in_hand(self) -> Derived[Number]:
        return self.mass

    @cached_property
    def _cost(self) -> Derived[Number]:
        return size.cost(self.gun, self._added("cost"))

    @cached_property
    def _damage(self) -> Mapping[str, Derived]:
        return _damage(self.gun, self._situation)

    @cached_property
    def _ranges(self) -> Mapping[str, Derived]:
        return ranges(self.gun, self._situation)

    @cached_property
    def _body(self) -> tuple[Derived[Number], Mapping[str, Derived]]:
        return _body(self.gun, self._situation)

    @cached_property
    def _feeding(self) -> tuple[Term[Number], Mapping[str, Derived]]:
        return _feeding(self.gun, self._situation)

    def _added(self, key: str) -> list[Term[Number]]:
        if self._underslung is None:
            return []
        return [self._underslung.stats_with(key)[key].as_number().as_term("Underslung weapon")]


class UnderslungFigures(GunFigures):
    """Its mass counts once, in its host's, and that total sets the effort of firing either."""

    def __init__(self, catalogue: Catalogue, host: WeaponChoices, situation: Situation) -> None:
        assert host["underslung"]
        super().__init__(Gun(catalogue, host["underslung"], is_underslung=True), situation)
        self._host = host

    def _mass_in_hand(self) -> Derived[Number]:
        return GunFigures(Gun(self.gun.catalogue, self._host), self._situation, self).mass


def weapon(catalogue: Catalogue, choices: WeaponChoices, situation: Situation) -> Weapon:
    under = UnderslungFigures(catalogue, choices, situation) if choices["underslung"] else None
    host = GunFigures(Gun(catalogue, choices), situation, under)
    underslung = Weapon(under.gun, under.stats, mode_rows(under.gun, situation, host.mass)) if under else None
    return Weapon(host.gun, host.stats, host.modes, underslung)


def host_figures(
    catalogue: Catalogue, choices: WeaponChoices, situation: Situation, known: Weapon | None = None
) -> GunFigures:
    """`known` is an underslung weapon in the same situation, which is not worked out again if these choices have it."""
    under: LazyFigures | None = None
    if known and known.gun.choices is choices["underslung"]:
        under = Figures(known.stats, known.modes, known)
    elif choices["underslung"]:
        under = UnderslungFigures(catalogue, choices, situation)
    return GunFigures(Gun(catalogue, choices), situation, under)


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
