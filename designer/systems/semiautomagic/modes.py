"""Rates of fire: which a gun has, and the figures of each."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from designer.core.derived import Derived, Standing, Term, Working
from designer.core.fields import Choices
from designer.core.sheet import FigureRow
from designer.systems.semiautomagic.effort import Limits, effort
from designer.systems.semiautomagic.parts import Catalogue, Gun
from designer.systems.semiautomagic.rounds import area_across
from designer.systems.semiautomagic.size import linking, weapon_scale

_SILENT = Derived.start(Term(0, "Before the damage bonus"))


class Rate(NamedTuple):
    """A row of the rate-of-fire table. `slow` rates are the ones that a muzzle brake works on."""

    name: str
    figures: Mapping[str, Derived]
    slow: bool = False
    area: bool = False


@lru_cache(maxsize=256)
def rate(catalogue: Catalogue, mode: str) -> Rate:
    if row := catalogue.modes.get(mode):
        figures = {column: Derived.start(row.term(column)) for column in row.values if column != "name"}
        return Rate(row.name, figures, slow=mode in ("single", "semi"), area=mode.startswith("auto"))
    if mode == "double-tap":
        rounds = Derived.start(catalogue.attack.term("double_tap_rounds"))
        return Rate("Double Tap", {**rate(catalogue, "burst").figures, "rounds": rounds})
    level = int(mode.removeprefix("auto-"))
    figures = dict(rate(catalogue, f"auto-{level - 1}").figures)
    for column in catalogue.faster_auto.values:
        step = catalogue.faster_auto.term(column, f"Auto {level}")
        figures[column] = figures[column].times(step) if column in ("rounds", "recoil") else figures[column].plus(step)
    return Rate(f"Auto {level}", figures, area=True)


def fire_modes(gun: Gun, situation: Choices) -> dict[str, str]:
    """Each mode, slowest first, with the mode that each single gun is in, which is what sets the recoil."""
    auto = max([term.amount for term in gun.effects("auto_level")], default=0)
    slow = "semi" if gun.having("grants", "semi") else "" if auto else "single"
    modes = {slow: slow} if slow else {}
    if slow == "semi" and situation["double_tap"]:
        modes["double-tap"] = "double-tap"
    if gun.having("grants", "burst"):
        modes["burst"] = "burst"
    elif slow and gun.linked >= gun.catalogue.attack["linked_for_burst"]:
        modes["burst"] = slow
    if auto:
        full_doublings = gun.linked.bit_length() - 1
        modes[f"auto-{auto + full_doublings}"] = f"auto-{auto}"
    return modes


def mode_rows(gun: Gun, situation: Choices, mass: Derived, damage: Derived, limits: Limits) -> dict[str, FigureRow]:
    catalogue = gun.catalogue
    kick = Derived.start(gun.calibre.term("recoil")).times(*gun.effects("recoil_times"))
    loudness = Term(-damage.value, "Less the damage bonus", because=(Working("Damage bonus", damage, ""),))
    heard = _SILENT.plus(loudness).plus(*gun.effects("hearing_dc"))
    lines = {}
    for mode, own_mode in fire_modes(gun, situation).items():
        fired, own = rate(catalogue, mode), rate(catalogue, own_mode)
        recoil, dc = kick, heard
        if not own.slow:
            recoil = recoil.times(own.figures["recoil"].as_term(own.name, ""))
        if fired.figures["dc"].value or not fired.slow:
            dc = dc.plus(fired.figures["dc"].as_term(fired.name))
        if fired.slow:
            recoil = recoil.times(*_own_multiplier(own), *gun.effects("slow_fire_recoil"))
            dc = dc.plus(*gun.effects("slow_fire_dc"))
        recoil = recoil.times(*(linking(gun) if mode == own_mode else [_linked_once(gun)]))
        bonus = fired.figures["bonus"]
        values = {
            "rounds": fired.figures["rounds"] if mode == own_mode else _linked_rounds(gun, fired, own),
            "recoil": recoil,
            "effort": effort(mass, recoil, limits),
            "attack_bonus": bonus.plus(*gun.effects("attack_bonus")),
            "defence_bonus": bonus,
            "hits": fired.figures["hits"],
            "perception_dc": dc,
        }
        lines[mode] = FigureRow(fired.name, values | _auto_area(gun, fired) if fired.area else values)
    return lines


def _own_multiplier(own: Rate) -> list[Term]:
    """Single and Semi multiply recoil by 1, which is no step worth showing unless a house rule changes it."""
    multiplier = own.figures["recoil"]
    return [] if multiplier.value == 1 else [multiplier.as_term(own.name, "")]


def _linked_once(gun: Gun) -> Term:
    note = "Linking gives the faster mode, so recoil is multiplied by the guns and not again by that mode."
    return Term(gun.linked, "Fire-linked guns", Standing.RULING, note)


def _linked_rounds(gun: Gun, fired: Rate, own: Rate) -> Derived:
    label = f"{gun.linked} linked guns on {own.name} fire as {fired.name}"
    rounds = fired.figures["rounds"]
    return Derived.start(Term(rounds.value, label, because=(Working(fired.name, rounds),)))


def _auto_area(gun: Gun, fired: Rate) -> dict[str, Derived]:
    scale = weapon_scale(gun).plus(fired.figures["area"].as_term(fired.name))
    if gun.having("area", "blast"):
        scale = scale.plus(gun.catalogue.damage.term("blast_auto_scale"))
    return {"area_scale": scale, "area": area_across(scale)}
