"""Semiautomagic for the finder: a calibre is a frame, and a modification a fitting.

Totals are gauged by fitting one stand-in part for each effect to a real `Gun`, so the sheet's own rules do the sums.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Any

from designer.core.derived import Derived
from designer.core.fields import Choices
from designer.core.game import Game
from designer.core.notation import Notation
from designer.core.numbers import Number, Value
from designer.core.options import Toggles
from designer.core.rules import RuleRow
from designer.core.search import (
    UNORDERED,
    Fitting,
    Frame,
    Gate,
    Gauge,
    Measure,
    Relaxation,
    Search,
    Space,
    Total,
    Totals,
)
from designer.core.sheet import Sheet
from designer.core.stats import LESS, MORE
from designer.core.violations import RuleViolation
from designer.systems.semiautomagic import attack, size
from designer.systems.semiautomagic.effort import effort, effort_limits
from designer.systems.semiautomagic.figures import Weapon, weapon
from designer.systems.semiautomagic.modes import fire_modes, rate
from designer.systems.semiautomagic.parts import RANGE_EFFECTS, Catalogue, Gun, Part
from designer.systems.semiautomagic.tables import MODS, MOST_ROUNDS

# Derivations are many small objects, and keeping them all would make the collector's pauses long.
_REMEMBERED = 128
_COST = ("cost_percent", "cost_flat")
_MASS = ("mass_base", "mass_percent", "mass_flat")
_ACTION = ("semi", "burst", "auto_level")
_RECOIL = (*_ACTION, "recoil_times", "slow_fire_recoil")
_DIE = ("die_steps", "stepped")
_SHOT = (*_ACTION, *_DIE, "attack_bonus", "damage_bonus", "damage_per_band", "armour_piercing")
_TOTALS = {
    **dict.fromkeys(("mass_base", "range_base", "range_total", "recoil_times", "slow_fire_recoil"), Total.PRODUCT),
    **dict.fromkeys((*_ACTION, "stepped", "mount", "unrifled"), Total.HIGHEST),
}
# Effects that are no column of their own. Steps that cancel out still bring an odd die within the rules' limits.
_STAND_INS: Mapping[str, Sequence[tuple[str, Any]]] = {
    "semi": [("grants", "semi")],
    "burst": [("grants", "burst")],
    "stepped": [("die_steps", 1), ("die_steps", -1)],
}


class SemiautomagicSearch(Search):
    cost_key = "cost"
    default_goal = "range_increment"
    default_requirements = ("cost", "effort", "mass_loaded", "recoil", "range_increment", "damage_bonus", "hit@")
    keep_keys = ("calibre",)
    unranked = ("damage_type", "jamming")

    def __init__(self, game: Game, catalogue: Catalogue | None = None) -> None:
        super().__init__(game)
        self._catalogue = catalogue or Catalogue(game.rules)
        self._bench: _Bench | None = None
        mods = game.form.fields["mods"]
        assert isinstance(mods, Toggles)
        self.parts = mods.options

    def space(self, choices: Choices, situation: Choices, keep: Collection[str], asked: Sequence[Measure]) -> Space:
        catalogue, start = self._catalogue, choices["calibre"]
        bench = self._bench_for(self.game.sheet({**choices, "mods": ()}, situation))
        ammo = set(bench.sheet.choices["ammo"])
        rows = sorted(catalogue.calibres.values(), key=lambda row: row.id != start)
        # All that counts of the ammunition here is the company that it needs or bans; the bench has its effects.
        loads = [_fitting(catalogue.ammo[id], ammo) for id in sorted(ammo)]
        fittings = [
            *(_fitting(part, ammo) for part in catalogue.mods.values()),
            *(load._replace(effects={}, family="", complexity=0, fixed=True) for load in loads),
        ]
        gates = [Gate(_ACTION, partial(bench.action, asked))]
        if choices["underslung"]:
            gates.append(Gate(("mount",), lambda totals: totals.get("mount")))
        slopes = _slopes(catalogue, fittings, ammo)
        return Space(
            [Frame(row.id, row.name) for row in rows if "calibre" not in keep or row.id == start],
            fittings,
            lambda measure: Gauge(slopes.get(measure.at(0).key, {}), bench.reader(measure)),
            lambda calibre, mods: {"calibre": calibre, "mods": tuple(mod.id for mod in mods)},
            _TOTALS,
            gates,
        )

    def summary(self, choices: Choices, notation: Notation) -> str:
        shown = (self.game.form.fields[key].show(choices[key], notation) for key in ("calibre", "mods"))
        return ", ".join(filter(None, shown))

    def can_fire(self, sheet: Sheet) -> bool:
        mode = self.game.mode_fired(sheet)
        return mode is not None and mode.values["rounds"].value <= sheet.stats["capacity"].value

    def faults(self, choices: Choices) -> Sequence[RuleViolation]:
        bare = self.game.sheet({**choices, "calibre": self.game.form.defaults["calibre"], "mods": ()})
        errors = [each for each in bare.violations if each.severity == "error"]
        return [each for each in errors if all("mods" not in fix.changes for fix in each.fixes)]

    def relaxations(self, choices: Choices, situation: Choices) -> Sequence[Relaxation]:
        relaxations = list(self._larger_magazines(choices, situation["mode"]))
        for part in (self._catalogue.ammo[id] for id in choices["ammo"]):
            cause, label = f"The {part.name} ammunition is in the way.", f"Remove {part.name}"
            relaxations.append(Relaxation(f"ammo {part.id}", cause, label, partial(_unloading, part.id)))
        if choices["underslung"]:
            cause, label = "The underslung weapon is in the way.", "Remove the underslung weapon"
            relaxations.append(Relaxation("underslung", cause, label, lambda _: {"underslung": None}))
        return relaxations

    def _bench_for(self, bare: Sheet) -> "_Bench":
        """One answer takes many searches of the same design, which can share what is already worked out."""
        if not self._bench or (self._bench.sheet.choices, self._bench.sheet.situation) != (
            bare.choices,
            bare.situation,
        ):
            self._bench = _Bench(self.game, bare)
        return self._bench

    def _larger_magazines(self, choices: Choices, asked: str | None) -> Iterator[Relaxation]:
        catalogue, linked = self._catalogue, choices["linked"]
        rates = [rate(catalogue, mode) for mode in ([asked] if asked else self._first_modes(choices))]
        needs = {-(-each.figures["rounds"].value // linked): each for each in reversed(rates)}
        feeds = [catalogue.feeds[choices["feed"]], *catalogue.feeds.values()]
        for rounds, fired in sorted(needs.items()):
            feed = next((each for each in feeds if rounds <= (each.row["most_rounds"] or MOST_ROUNDS)), None)
            if feed and rounds > choices["capacity"]:
                cause = (
                    f"The magazine is in the way: {fired.name} needs {rounds:,} rounds in each gun, "
                    f"and it holds {choices['capacity']:,}."
                )
                label = f"Hold {rounds:,}" + ("" if feed is feeds[0] else f" with {feed.name} feed")
                yield Relaxation("capacity", cause, label, partial(_holding, feed.id, rounds))

    def _first_modes(self, choices: Choices) -> list[str]:
        plain = {**self.game.form.defaults, "linked": choices["linked"]}
        guns = (Gun(self._catalogue, {**plain, "mods": (id,)}) for id in self._catalogue.mods)
        return [next(iter(fire_modes(gun, self.game.situation.defaults))) for gun in guns]


def _holding(feed: str, rounds: int, choices: Choices) -> Choices:
    return {"feed": feed, "capacity": rounds} if rounds > choices["capacity"] else {}


def _unloading(ammo: str, choices: Choices) -> Choices:
    return {"ammo": tuple(id for id in choices["ammo"] if id != ammo)}


def _fitting(part: Part, ammo: set[str]) -> Fitting:
    def effects(ids: set[str]) -> Totals:
        amounts = {key: term.amount for key, term in part.effects_among(ids, slung=False).items()}
        flags = [amounts.get("grants"), "stepped" if "die_steps" in amounts else None]
        numbers = {key: amount for key, amount in amounts.items() if not isinstance(amount, str)}
        return numbers | dict.fromkeys(filter(None, flags), 1)

    def among(mods: set[str]) -> Totals | None:
        ids = mods | ammo
        if (part.needs and ids.isdisjoint(part.needs)) or not (ids - {part.id}).isdisjoint(part.excludes):
            return None
        return effects(ids) if part.table == "mods" else {}

    watches = frozenset((*part.needs, *part.excludes, *part.range_waived_by))
    return Fitting(part.id, effects(ammo), part.row["family"], watches=watches, among=among)


def _slopes(catalogue: Catalogue, fittings: Sequence[Fitting], ammo: set[str]) -> dict[str, Mapping[str, int]]:
    """Which effects each figure rests on, and which way. House rules can upset an order that is usually safe."""

    def amounts(key: str) -> list[Number]:
        return [each.effects[key] for each in fittings if key in each.effects]

    def sloping(slope: int, *keys: str) -> dict[str, int]:
        return dict.fromkeys(keys, slope)

    action, rules = sloping(UNORDERED, *_ACTION), catalogue.damage
    mass, reach = sloping(MORE, *_MASS), sloping(MORE, *RANGE_EFFECTS)
    if sum(min(amount, 0) for amount in amounts("mass_percent")) < -100 and max(amounts("mass_flat"), default=0) > 0:
        mass["mass_base"] = UNORDERED
    scales = [int(row.id) for row in sorted(catalogue.scales.values(), key=lambda row: row["mass"])]
    die = sloping(MORE, "die_steps")
    if not rules["smallest_die"] <= rules["die"] <= rules["largest_die"]:
        die["stepped"] = UNORDERED
    nearer_hits = catalogue.attack["band_penalty"] <= 0
    gains = amounts("damage_per_band") + [catalogue.ammo[id].row["damage_per_band"] for id in ammo]
    hit = action | sloping(MORE, "attack_bonus") | (reach if nearer_hits else sloping(UNORDERED, *reach))
    harm = hit | die | sloping(MORE, "damage_bonus", "damage_per_band")
    if max(gains, default=0) > 0:
        harm |= sloping(UNORDERED, *reach)
    recoil = sloping(MORE, *_RECOIL) | action
    return {
        "cost": sloping(MORE, *_COST),
        **dict.fromkeys(("mass_empty", "mass_loaded"), mass),
        "physical_scale": mass if scales == sorted(scales) else sloping(UNORDERED, *mass),
        **dict.fromkeys(("range_increment", "range_max"), reach),
        "damage_die": die,
        **{key: sloping(MORE, key) for key in ("damage_bonus", "armour_piercing")},
        "reload": sloping(UNORDERED, "unrifled"),
        "form": sloping(MORE, "form_scale"),
        **dict.fromkeys(("scatter", "rounds", "defence_bonus", "hits", "area_scale", "area"), action),
        "recoil": recoil,
        "effort": mass | recoil,
        "attack_bonus": action | sloping(MORE, "attack_bonus"),
        "perception_dc": action | sloping(MORE, "hearing_dc", "slow_fire_dc") | sloping(LESS, "damage_bonus"),
        "hit@0": hit,
        "damage@0": harm,
        "dying@0": harm | sloping(LESS, "armour_piercing"),
        "wound@0": harm | sloping(UNORDERED, "armour_piercing"),
    }


_Mods = tuple[str, ...]


class _Bench:
    """The starting design with any calibre and any totals. Each figure is kept by the effects that it rests on."""

    def __init__(self, game: Game, sheet: Sheet) -> None:
        self.sheet, self._game, self._situation = sheet, game, sheet.situation
        self._catalogue = Catalogue(game.rules)
        self._limits = effort_limits(self._catalogue, sheet.situation["strength"], sheet.situation["shooter_scale"])
        guest = sheet.weapon.guest
        self._guest = {key: [guest.stats[key].as_term("")] if guest else [] for key in ("cost", "mass_loaded")}
        self._stand_ins = cache(self._new_stand_ins)
        recent = lru_cache(maxsize=_REMEMBERED)
        self._weapon, self._mass, self._range = (
            recent(self._new_weapon),
            recent(self._new_mass),
            recent(self._new_range),
        )
        self._odds: dict[Hashable, Mapping[str, Value]] = {}

    def reader(self, measure: Measure) -> Callable[[str, Totals], Value]:
        """The figures that take many values are worked out alone, which is far quicker than a whole weapon."""
        key = measure.stat.key
        if measure.distance is not None:
            return partial(self._chance, key, measure.distance)
        readers: dict[str, Callable[[str, Totals], Value]] = {
            "cost": self._cost,
            "effort": self._effort,
            **dict.fromkeys(("mass_empty", "mass_loaded", "physical_scale"), partial(self._of_mass, key)),
            **dict.fromkeys(("range_increment", "range_max"), partial(self._of_range, key)),
        }
        return readers.get(key, partial(self._figure, measure))

    def action(self, asked: Sequence[Measure], totals: Totals) -> Hashable | None:
        """All that the question can tell of an action: the mode fired and how. None if it cannot be fired."""
        gun = self._gun(self.sheet.choices["calibre"], self._mods(totals, _ACTION))
        modes = fire_modes(gun, self._situation)
        mode = self._situation["mode"] or next(iter(modes))
        if (
            mode not in modes
            or rate(self._catalogue, mode).figures["rounds"].value > self.sheet.stats["capacity"].value
        ):
            return None
        matters = any(each.needs_distance or each.stat in self._game.mode_stats for each in asked)
        scatters = any(each.key == "scatter" for each in asked) and "auto_level" in totals
        return (mode, modes[mode]) if matters else (), scatters

    def _cost(self, calibre: str, totals: Totals) -> Value:
        return _value(size.cost(self._gun(calibre, self._mods(totals, _COST)), self._guest["cost"]))

    def _of_mass(self, key: str, calibre: str, totals: Totals) -> Value:
        gun, empty, loaded = self._mass(calibre, self._mods(totals, _MASS))
        return _value(
            size.physical_scale(gun, empty) if key == "physical_scale" else empty if key == "mass_empty" else loaded
        )

    def _of_range(self, key: str, calibre: str, totals: Totals) -> Value:
        gun, increment = self._range(calibre, self._mods(totals, RANGE_EFFECTS))
        return _value(size.maximum_range(gun, increment) if key == "range_max" else increment)

    def _effort(self, calibre: str, totals: Totals) -> Value:
        modes = self._weapon(calibre, self._mods(totals, _RECOIL)).modes
        mode = self._game.mode_fired(self.sheet._replace(modes=modes))
        _, _, loaded = self._mass(calibre, self._mods(totals, _MASS))
        return _value(effort(loaded, mode.values["recoil"], self._limits)) if mode else None

    def _figure(self, measure: Measure, calibre: str, totals: Totals) -> Value:
        built = self._weapon(calibre, self._mods(totals, totals))
        return measure.of(self._game, self.sheet._replace(stats=built.stats, modes=built.modes))

    def _chance(self, key: str, distance: Number, calibre: str, totals: Totals) -> Value:
        mods = self._mods(totals, _SHOT)
        gun, increment = self._range(calibre, self._mods(totals, RANGE_EFFECTS))
        reach = {"range_increment": increment}
        shot = calibre, mods, distance, bisect_left(attack.band_edges(Weapon(gun, reach, {})), distance)
        if shot not in self._odds:
            built = self._weapon(calibre, mods)
            built = built._replace(stats={**built.stats, **reach})
            self._odds[shot] = self._game.odds(self.sheet._replace(weapon=built), self._situation, distance).values
        return self._odds[shot][key]

    def _new_weapon(self, calibre: str, mods: _Mods) -> Weapon:
        return weapon(self._catalogue, {**self.sheet.choices, "calibre": calibre, "mods": mods}, self._situation)

    def _new_mass(self, calibre: str, mods: _Mods) -> tuple[Gun, Derived, Derived]:
        gun, rounds = self._gun(calibre, mods), self.sheet.stats["capacity"].value
        empty = size.empty_mass(gun)
        return gun, empty, size.loaded_mass(gun, empty, size.ammo_mass(gun), rounds, self._guest["mass_loaded"])

    def _new_range(self, calibre: str, mods: _Mods) -> tuple[Gun, Derived]:
        gun = self._gun(calibre, mods)
        return gun, size.range_increment(gun, self._situation)

    def _gun(self, calibre: str, mods: _Mods) -> Gun:
        return Gun(self._catalogue, {**self.sheet.choices, "calibre": calibre, "mods": mods})

    def _mods(self, totals: Totals, keys: Collection[str]) -> _Mods:
        return tuple([id for key in keys if key in totals for id in self._stand_ins(key, totals[key])])

    def _new_stand_ins(self, key: str, amount: Number) -> list[str]:
        """Their ids have capitals, which those of real parts never do."""
        ids = []
        for column, cell in _STAND_INS.get(key, [(key, amount)]):
            ids.append(f"STAND-IN {key} {cell}")
            self._catalogue.mods[ids[-1]] = Part(RuleRow(MODS, ids[-1], {**MODS.columns.defaults, column: cell}, {}))
        return ids


def _value(figure: Derived) -> Value:
    value: Value = figure.value
    return value


SEARCH = SemiautomagicSearch
