"""What the mappings read from a Semiautomagic weapon."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from designer.core.notation import PLAIN, counted, plural
from designer.core.numbers import Number, exact, ratio
from designer.systems.semiautomagic.figures import Weapon
from designer.systems.semiautomagic.parts import Gun, Part


class SourceFigure(NamedTuple):
    """`phrase` names it in the account. A feature is True or False, and a name is text."""

    value: Any
    phrase: str


def measures(weapon: Weapon, settings: Mapping[str, Any]) -> dict[str, SourceFigure]:
    features = _features(weapon, settings)
    return {**_size(weapon, features["handgun"].value, settings), **_round(weapon), **features}


def is_action(part: Part) -> bool:
    """Whether it gives a mode of fire."""
    return not part.effects.keys().isdisjoint(("grants", "auto_level"))


def _of(noun: str, value: Number, unit: str = "", detail: str = "") -> SourceFigure:
    return SourceFigure(value, f"{noun} of {PLAIN.amount(value, unit)}" + (f" ({detail})" if detail else ""))


def _product(gun: Gun, *effects: str) -> Number:
    product: Number = math.prod(term.amount for effect in effects for term in gun.effects(effect))
    return product


def _size(weapon: Weapon, handgun: bool, settings: Mapping[str, Any]) -> dict[str, SourceFigure]:
    gun, stat = weapon.gun, {key: figure.value for key, figure in weapon.stats.items()}
    load = ratio(stat["ammo_mass"] * stat["capacity"], 10)
    mass = stat["mass_loaded"] - load
    share = exact(settings["handgun_bulk"]) if handgun else 1
    kick = gun.calibre["recoil"] * _product(gun, "recoil_times", "slow_fire_recoil") * gun.linked
    extras = sum(not is_action(part) for part in gun.mods)
    rounds = min(max(mode.values["rounds"].value for mode in weapon.modes.values()), stat["capacity"])
    return {
        "mass": _of("an unloaded mass", mass, "kg"),
        "load": SourceFigure(load, f"{PLAIN.amount(load, 'kg')} of ammunition"),
        "bulk": _of("a bulk", mass * share, "kg", f"its mass × {PLAIN.number(share)}, as a handgun" * handgun),
        "burden": _of("a burden", max(stat["mass_loaded"], kick), detail="the greater of mass and one shot's recoil"),
        "cost": _of("a cost", stat["cost"], "$"),
        "scale": _of("a weapon scale", stat["scale"]),
        "capacity": _of("a capacity", stat["capacity"]),
        "rounds": SourceFigure(rounds, f"{counted(rounds, 'round')} in its largest attack"),
        "extras": SourceFigure(extras, f"{extras} {plural('modification', extras)} besides the action"),
    }


def _round(weapon: Weapon) -> dict[str, SourceFigure]:
    gun, stat = weapon.gun, {key: figure.value for key, figure in weapon.stats.items()}
    die, bonus, increment = stat["damage_die"], stat["damage_bonus"], stat["range_increment"]
    # A larger die raises the average roll by half a point a side.
    power = bonus + ratio(die - gun.catalogue.damage["die"], 2)
    return {
        "calibre": SourceFigure(gun.calibre.name, "the calibre"),
        "power": _of("a power", power, detail=f"damage 1d{die}{bonus:+}"),
        "bullet": _of("a calibre damage", gun.calibre["damage"]),
        "piercing": _of("armour piercing", stat["armour_piercing"]),
        "increment": _of("a range increment", increment, "m"),
        "precision": _of("a precision", ratio(increment, gun.calibre["range"]), detail="range ÷ the calibre's own"),
        "blast_scale": _of("a blast scale", stat.get("blast_scale", 0)),
    }


def _features(weapon: Weapon, settings: Mapping[str, Any]) -> dict[str, SourceFigure]:
    gun, modes = weapon.gun, weapon.modes
    auto = max([int(mode.removeprefix("auto-")) for mode in modes if mode.startswith("auto-")], default=0)
    by_hand = "single" in modes and len(modes) == 1
    found = {
        "auto": SourceFigure(auto > 0, "automatic fire"),
        "rapid": SourceFigure(auto >= settings["rapid_level"], f"Auto {auto}"),
        "burst": SourceFigure("burst" in modes, "burst fire"),
        "bursts": SourceFigure(auto > 0 or "burst" in modes, "firing bursts"),
        "burst_only": SourceFigure("burst" in modes and not auto, "burst fire"),
        "semi": SourceFigure("semi" in modes, "semi-automatic fire"),
        "by_hand": SourceFigure(by_hand, "an action worked by hand"),
        "self_loading": SourceFigure(not by_hand, "firing without being worked by hand"),
        "repeater": SourceFigure(gun.choices["capacity"] > 1, "a magazine"),
        "handgun": SourceFigure(weapon.stats["form"].value == "pistol" and not auto, "a handgun's form"),
        "blast": SourceFigure("blast_scale" in weapon.stats, "blast rounds"),
        "solid": SourceFigure("blast_scale" not in weapon.stats, "rounds without a blast"),
        "harmless": SourceFigure(bool(gun.effects("harmless")), "rounds that deal no damage"),
        "expanding": SourceFigure(weapon.stats["armour_piercing"].value < 0, "expanding rounds"),
        "reliable": SourceFigure(
            bool(gun.effects("reliable") or gun.effects("rerolls_jam")), "a build that seldom jams"
        ),
    }
    found |= {
        f"feed:{key}": SourceFigure(feed is gun.feed, f"{feed.name} feed") for key, feed in gun.catalogue.feeds.items()
    }
    return found | {f"mod:{key}": SourceFigure(key in gun.ids, part.name) for key, part in gun.catalogue.mods.items()}
