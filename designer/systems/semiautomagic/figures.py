"""A gun's figures, put together."""

from collections.abc import Mapping
from typing import NamedTuple

from designer.core.derived import Derived
from designer.core.notation import Notation, counted
from designer.core.numbers import Number, as_number
from designer.core.sheet import FigureRow
from designer.systems.semiautomagic import rounds, size
from designer.systems.semiautomagic.choices import Situation
from designer.systems.semiautomagic.modes import mode_rows
from designer.systems.semiautomagic.parts import Gun
from designer.systems.semiautomagic.stats import MODE_STATS, STATS

_STATS = {stat.key: stat for stat in (*STATS, *MODE_STATS)}


class Weapon(NamedTuple):
    """A gun with its figures worked out for one shooter, and likewise the weapon that hangs under it."""

    gun: Gun
    stats: Mapping[str, Derived]
    modes: Mapping[str, FigureRow]
    underslung: Weapon | None = None

    def number(self, key: str, mode: str = "") -> Number:
        """Returns a stat, or a figure of one mode. Raises if there is none of that key and type, as `whole` does."""
        return as_number(self._figure(key, mode).value)

    def whole(self, key: str, mode: str = "") -> Derived[int]:
        """Returns a stat or a figure of one mode that is a whole number, with its steps."""
        return self._figure(key, mode).as_whole()

    def word(self, key: str, mode: str = "") -> str:
        return str(self._figure(key, mode).value)

    def show(self, key: str, notation: Notation, mode: str = "") -> str:
        """Words a stat, or a figure of one mode, with its unit or sign."""
        return notation.show(self._figure(key, mode).value, _STATS[key])

    def _figure(self, key: str, mode: str) -> Derived:
        return self.modes[mode].values[key] if mode else self.stats[key]

    @property
    def band_edges(self) -> list[Number]:
        return size.band_edges(self.gun, self.number("range_increment"))

    @property
    def purpose(self) -> str:
        """What its rounds make of it, as in "Grenade launcher". Empty for a gun that fires bullets."""
        if "line" in self.gun.amounts("area"):
            return "Flamethrower"
        if self.gun.has("launched"):
            return "Gas launcher" if self.gun.has("harmless") else "Grenade launcher"
        return ""

    @property
    def barrel_name(self) -> str:
        """What it is called while it hangs under another weapon."""
        return self.purpose or f"Underslung {'shotgun' if 'shotgun' in self.gun.ids else self.gun.calibre.name}"

    def shortfall(self, mode: str) -> str:
        """Says why the weapon cannot feed one of its modes, to follow the mode's name. Empty if it can."""
        fired, held = self.whole("rounds", mode).value, self.whole("capacity").value
        return f"fires {counted(fired, 'round')}, but the weapon holds {held:,}" if fired > held else ""


def weapon(gun: Gun, situation: Situation, host_mass: Derived[Number] | None = None) -> Weapon:
    """Works out a gun's figures. The effort of firing an underslung gun is set by the loaded mass of its host."""
    bonus, die = rounds.damage_bonus(gun), rounds.damage_die(gun)
    empty, increment = size.empty_mass(gun), size.range_increment(gun, situation)
    loaded = size.loaded_mass(gun, empty)
    stats: dict[str, Derived] = {
        "damage": rounds.damage_dice(gun, die, bonus),
        "damage_die": die,
        "damage_bonus": bonus,
        "damage_average": rounds.average_damage(gun, die, bonus),
        "damage_type": rounds.damage_type(gun),
        "armour_piercing": rounds.armour_piercing(gun),
        **rounds.areas(gun, situation["shooter_scale"]),
        "cost": size.cost(gun),
        "mass_loaded": loaded,
        "mass_empty": empty,
        "scale": Derived.start(gun.calibre.whole_term("scale")),
        "physical_scale": size.physical_scale(gun, empty),
        "form": size.form(gun),
        "range_increment": increment,
        "range_max": size.maximum_range(gun, increment),
        "capacity": size.capacity(gun),
        "ammo_cost": size.ammo_cost(gun),
        "ammo_mass": size.ammo_mass(gun),
        **rounds.reload_times(gun, size.rounds_in_each(gun)),
        "jamming": rounds.jamming(gun),
    }
    underslung = weapon(gun.underslung, situation, loaded) if gun.underslung else None
    return Weapon(gun, stats, mode_rows(gun, situation, host_mass or loaded, bonus), underslung)
