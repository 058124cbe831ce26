"""Figures for any totals of effects. Stand-in parts are put on a real `Gun`, so the sheet's own rules do the sums."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cache, lru_cache, partial

from designer.core.derived import Derived, Term
from designer.core.numbers import Number, Value, as_number
from designer.core.search import Formula, Quantity, Totals
from designer.core.sheet import Sheet
from designer.systems.semiautomagic import areas, attack, modes, rounds, size
from designer.systems.semiautomagic.choices import Situation, WeaponChoices
from designer.systems.semiautomagic.effects import RANGE_EFFECTS
from designer.systems.semiautomagic.effort import effort, effort_limits, hands
from designer.systems.semiautomagic.figures import Weapon, weapon
from designer.systems.semiautomagic.game import Semiautomagic
from designer.systems.semiautomagic.parts import Catalogue, Gun
from designer.systems.semiautomagic.search.stand_ins import add_stand_ins

# Derivations are many small objects, and keeping them all would make the collector's pauses long.
_REMEMBERED = 32

_Mods = tuple[str, ...]


class Formulas:
    """The formulas for one design, given as its `bare` sheet with none of the parts that are varied.

    Cost, mass and range take many values, so each is worked out alone, which is far quicker than a whole weapon.
    """

    def __init__(self, game: Semiautomagic, bare: Sheet[Weapon]) -> None:
        self._game = game
        self._bare = bare
        self._choices = game.form.typed(WeaponChoices, {**bare.choices, "ammo": bare.weapon.gun.choices["ammo"]})
        self._situation = game.situation.typed(Situation, bare.situation)
        self._catalogue = catalogue = Catalogue(game.rules)  # Its own, since stand-ins are added to it.
        self._stat_slopes = size.slopes(catalogue) | rounds.slopes(catalogue) | areas.slopes() | modes.slopes(catalogue)
        self._odds_slopes = attack.slopes(catalogue, self._situation)
        self._limits = effort_limits(catalogue, self._situation["strength"], self._situation["shooter_scale"])
        self._stand_ins = cache(partial(add_stand_ins, catalogue))
        self._weapon = lru_cache(_REMEMBERED)(self._new_weapon)
        self._masses = lru_cache(_REMEMBERED)(self._new_masses)
        self._range = lru_cache(_REMEMBERED)(self._new_range)
        self._recoil = cache(self._new_recoil)
        self._loaded_mass = cache(self._new_loaded_mass)
        self._edges = cache(self._new_edges)
        self._odds: dict[Hashable, Mapping[str, Value]] = {}

    def are_for(self, bare: Sheet[Weapon]) -> bool:
        return bare.choices == self._bare.choices and bare.situation == self._bare.situation

    def forget(self) -> None:
        """Its caches refer back to it, so they would otherwise wait for a full, slow garbage collection."""
        for remembered in (self._weapon, self._masses, self._range, self._recoil, self._loaded_mass, self._edges):
            remembered.cache_clear()
        self._odds.clear()

    def formula(self, quantity: Quantity) -> Formula:
        """Raises `KeyError` for a figure whose rule declares no slopes."""
        key = quantity.stat.key
        if quantity.distance is not None:
            return Formula(self._odds_slopes[key], partial(self._chance, key, quantity.distance))
        quick: dict[str, Callable[[str, Totals], Value]] = {
            "cost": self._cost,
            "ammo_cost": self._ammo_cost,
            **dict.fromkeys(("effort", "hands"), partial(self._from_effort, key)),
            **dict.fromkeys(("mass_empty", "mass_loaded", "physical_scale"), partial(self._from_mass, key)),
            **dict.fromkeys(("range_increment", "range_max"), partial(self._from_range, key)),
        }
        return Formula(self._stat_slopes[key], quick.get(key, partial(self._from_weapon, quantity)))

    def classify_action(self, asked: Sequence[Quantity], totals: Totals) -> Hashable | None:
        """All that the question can tell of an action: the mode fired and how. None if it cannot be fired."""
        own_modes = modes.fire_modes(self._gun(self._choices["calibre"], self._mods(totals)), self._situation)
        mode = self._situation["mode"] or next(iter(own_modes))
        if mode not in own_modes:
            return None
        fired = as_number(modes.rate(self._catalogue, mode).figures["rounds"].value)
        if fired > self._bare.weapon.number("capacity"):
            return None
        mode_matters = any(each.needs_distance or each.stat in self._game.mode_stats for each in asked)
        scatters = any(each.key == "scatter" for each in asked) and "auto_level" in totals
        return (mode, own_modes[mode], scatters) if mode_matters else scatters

    def _cost(self, calibre: str, totals: Totals) -> Value:
        return size.cost(self._gun(calibre, self._mods(totals)), self._underslung("cost")).value

    def _ammo_cost(self, calibre: str, totals: Totals) -> Value:
        return size.ammo_cost(self._gun(calibre, self._mods(totals))).value

    def _from_mass(self, key: str, calibre: str, totals: Totals) -> Value:
        gun, empty, loaded = self._masses(calibre, self._mods(totals))
        if key == "physical_scale":
            return size.physical_scale(gun, empty).value
        return empty.value if key == "mass_empty" else loaded.value

    def _from_range(self, key: str, calibre: str, totals: Totals) -> Value:
        gun, increment = self._range(calibre, self._mods(totals))
        return size.maximum_range(gun, increment).value if key == "range_max" else increment.value

    def _from_weapon(self, quantity: Quantity, calibre: str, totals: Totals) -> Value:
        built = self._weapon(calibre, self._mods(totals))
        return quantity.of(self._game, self._bare._replace(stats=built.stats, modes=built.modes))

    def _from_effort(self, key: str, calibre: str, totals: Totals) -> Value:
        mass_mods, other_mods = self._split(totals, self._stat_slopes["mass_loaded"])
        recoil = self._recoil(calibre, other_mods)
        if recoil is None:
            return None
        mass = self._loaded_mass(calibre, mass_mods)
        burden = effort(Derived.start(Term(mass, "Mass")), Derived.start(Term(recoil, "Recoil")), self._limits)
        return burden.value if key == "effort" else hands(self._gun(calibre, other_mods), burden).value

    def _new_recoil(self, calibre: str, mods: _Mods) -> Number | None:
        built = self._weapon(calibre, mods)
        mode = self._situation["mode"] or next(iter(built.modes))
        return built.number("recoil", mode) if mode in built.modes else None

    def _new_loaded_mass(self, calibre: str, mods: _Mods) -> Number:
        _, _, loaded = self._masses(calibre, mods)
        return loaded.value

    def _chance(self, key: str, distance: Number, calibre: str, totals: Totals) -> Value:
        """Ranges that put the target in the same band share their odds."""
        range_mods, _ = self._split(totals, self._stat_slopes["range_increment"])
        _, other_mods = self._split(totals, RANGE_EFFECTS)
        band = bisect_left(self._edges(calibre, range_mods), distance)
        shot = (calibre, other_mods, distance, band)
        if shot not in self._odds:
            built = self._weapon(calibre, other_mods)
            _, increment = self._range(calibre, range_mods)
            sheet = self._bare._replace(weapon=built._replace(stats={**built.stats, "range_increment": increment}))
            self._odds[shot] = self._game.odds(sheet, self._situation, distance).values
        return self._odds[shot][key]

    def _new_edges(self, calibre: str, mods: _Mods) -> Sequence[Number]:
        gun, increment = self._range(calibre, mods)
        return tuple(attack.band_edges(Weapon(gun, {"range_increment": increment}, {})))

    def _new_weapon(self, calibre: str, mods: _Mods) -> Weapon:
        return weapon(self._catalogue, {**self._choices, "calibre": calibre, "mods": mods}, self._situation)

    def _new_masses(self, calibre: str, mods: _Mods) -> tuple[Gun, Derived[Number], Derived[Number]]:
        gun = self._gun(calibre, mods)
        empty = size.empty_mass(gun)
        held = self._bare.weapon.whole("capacity").value
        ammunition = size.rounds_mass(size.ammo_mass(gun), held)
        return gun, empty, size.loaded_mass(gun, empty, ammunition, self._underslung("mass_loaded"))

    def _new_range(self, calibre: str, mods: _Mods) -> tuple[Gun, Derived[Number]]:
        gun = self._gun(calibre, mods)
        return gun, size.range_increment(gun, self._situation)

    def _underslung(self, key: str) -> list[Term[Number]]:
        underslung = self._bare.weapon.underslung
        return [Term(underslung.number(key), "Underslung weapon")] if underslung else []

    def _gun(self, calibre: str, mods: _Mods) -> Gun:
        choices: WeaponChoices = {**self._choices, "calibre": calibre, "mods": mods}
        return Gun(self._catalogue, choices)

    def _mods(self, totals: Totals) -> _Mods:
        ids = []
        for effect in sorted(totals):
            ids += self._stand_ins(effect, totals[effect])
        return tuple(ids)

    def _split(self, totals: Totals, effects: Collection[str]) -> tuple[_Mods, _Mods]:
        """Stand-ins for these effects, and for the rest, so that each half can be remembered by itself."""
        these = {effect: amount for effect, amount in totals.items() if effect in effects}
        rest = {effect: amount for effect, amount in totals.items() if effect not in effects}
        return self._mods(these), self._mods(rest)
