"""Rates of fire: which a gun has, and the figures of each."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from designer.core.derived import Derived, Standing, Term, Working, unless
from designer.core.numbers import Number
from designer.core.sheet import FigureRow
from designer.core.slopes import Slopes, falling, rising, unordered
from designer.systems.semiautomagic import size
from designer.systems.semiautomagic.areas import square_size, weapon_scale
from designer.systems.semiautomagic.choices import Situation
from designer.systems.semiautomagic.effects import DAMAGE_BONUS_EFFECTS, Effect
from designer.systems.semiautomagic.effort import effort, effort_limits, hands
from designer.systems.semiautomagic.memo import depends_on
from designer.systems.semiautomagic.parts import Catalogue, Gun
from designer.systems.semiautomagic.rounds import damage_bonus

ACTION_EFFECTS = ("semi", "burst", "auto_level")
"""What `fire_modes` reads. The finder counts each mode that a part grants as an effect."""

_FIRING_EFFECTS: tuple[Effect, ...] = (
    *("grants", "auto_level", "area", "attack_bonus"),
    *("recoil_times", "slow_fire_recoil", "hearing_dc", "slow_fire_dc"),
    *DAMAGE_BONUS_EFFECTS,
)
_WHOLE_COLUMNS = ("rounds", "bonus", "hits", "dc", "area", "range_penalty")
_SILENT = Derived.start(Term(0, "Before the damage bonus"))


class Rate(NamedTuple):
    """A row of the rate-of-fire table. `figures` has its whole numbers, by column.

    `slow` rates are the ones that a muzzle brake works on, and `area` those that can be fired at one.
    """

    name: str
    figures: Mapping[str, Derived[int]]
    recoil: Derived[Number]
    slow: bool = False
    area: bool = False


@lru_cache(maxsize=256)
def rate(catalogue: Catalogue, mode: str) -> Rate:
    if mode in catalogue.modes:
        row = catalogue.modes[mode]
        figures = {column: Derived.start(row.whole_term(column)) for column in _WHOLE_COLUMNS}
        recoil = Derived.start(row.number_term("recoil"))
        return Rate(row.name, figures, recoil, slow=mode in ("single", "semi"), area=mode.startswith("auto"))
    if mode == "double-tap":
        burst = rate(catalogue, "burst")
        rounds = Derived.start(catalogue.attack.whole_term("double_tap_rounds"))
        return Rate("Double Tap", {**burst.figures, "rounds": rounds}, burst.recoil)
    return _faster_auto(catalogue, int(mode.removeprefix("auto-")))


def _faster_auto(catalogue: Catalogue, level: int) -> Rate:
    """A level past the end of the table, worked from the one before it."""
    slower, steps, name = rate(catalogue, f"auto-{level - 1}"), catalogue.faster_auto, f"Auto {level}"
    figures = dict(slower.figures)
    figures["rounds"] = figures["rounds"].times(steps.whole_term("rounds", name))
    for column in ("bonus", "hits", "dc", "area"):
        figures[column] = figures[column].plus(steps.whole_term(column, name))
    return Rate(name, figures, slower.recoil.times(steps.number_term("recoil", name)), area=True)


def fire_modes(gun: Gun, situation: Situation) -> dict[str, str]:
    """Each mode, slowest first, with the mode that each single gun is in, which is what sets the recoil."""
    auto = max([term.amount for term in gun.effects("auto_level")], default=0)
    slow = "semi" if gun.has_word("grants", "semi") else "single"
    modes = {}
    if slow == "semi" or not auto:
        modes[slow] = slow
    if slow == "semi" and situation["double_tap"]:
        modes["double-tap"] = "double-tap"
    if gun.has_word("grants", "burst"):
        modes["burst"] = "burst"
    elif slow in modes and gun.linked >= gun.catalogue.attack.whole("linked_for_burst"):
        modes["burst"] = slow
    if auto:
        full_doublings = gun.linked.bit_length() - 1
        modes[f"auto-{auto + full_doublings}"] = f"auto-{auto}"
    return modes


def mode_rows(gun: Gun, situation: Situation, mass: Derived[Number]) -> dict[str, FigureRow]:
    limits = effort_limits(gun.catalogue, situation["strength"], situation["shooter_scale"])
    rows = {}
    for mode, (name, recoil, values) in _firing(gun, situation).items():
        burden = effort(mass, recoil, limits)
        rows[mode] = FigureRow(name, {**values, "effort": burden, "hands": hands(gun, burden)})
    return rows


class _Firing(NamedTuple):
    """The figures of one mode that owe nothing to the gun's mass."""

    name: str
    recoil: Derived[Number]
    values: Mapping[str, Derived]


@depends_on(_FIRING_EFFECTS, choices=("linked",), situation=("double_tap",))
def _firing(gun: Gun, situation: Situation) -> Mapping[str, _Firing]:
    kick = Derived.start(gun.calibre.number_term("recoil")).times(*gun.effects("recoil_times"))
    damage = damage_bonus(gun)
    loudness = Term(-damage.value, "Less the damage bonus", because=(Working("Damage bonus", damage, ""),))
    heard = _SILENT.plus(loudness, *gun.effects("hearing_dc"))
    modes = {}
    for mode, own_mode in fire_modes(gun, situation).items():
        fired, own = rate(gun.catalogue, mode), rate(gun.catalogue, own_mode)
        recoil = _recoil(gun, kick, fired, own)
        bonus = fired.figures["bonus"]
        values: dict[str, Derived] = {
            "rounds": fired.figures["rounds"] if mode == own_mode else _linked_rounds(gun, fired, own),
            "recoil": recoil,
            "attack_bonus": bonus.plus(*gun.effects("attack_bonus")),
            "defence_bonus": bonus,
            "hits": fired.figures["hits"],
            "perception_dc": _hearing_dc(gun, heard, fired),
        }
        if fired.area:
            values |= _auto_area(gun, fired)
        modes[mode] = _Firing(fired.name, recoil, values)
    return modes


def _recoil(gun: Gun, kick: Derived[Number], fired: Rate, own: Rate) -> Derived[Number]:
    """`own` is the rate of each gun, which linking may raise to `fired`."""
    multiplier = own.recoil.as_term(own.name, "")
    recoil = kick.times(*unless(1, multiplier)) if own.slow else kick.times(multiplier)
    if fired.slow:
        recoil = recoil.times(*gun.effects("slow_fire_recoil"))
    if fired == own:
        return recoil.times(*size.linking(gun))
    note = "Linking gives the faster mode, so recoil is multiplied by the guns and not again by that mode."
    return recoil.times(Term(gun.linked, "Fire-linked guns", Standing.RULING, note))


def _hearing_dc(gun: Gun, heard: Derived[int], fired: Rate) -> Derived:
    for_mode = fired.figures["dc"].as_term(fired.name)
    if fired.slow:
        return heard.plus(*unless(0, for_mode), *gun.effects("slow_fire_dc"))
    return heard.plus(for_mode)


def _linked_rounds(gun: Gun, fired: Rate, own: Rate) -> Derived:
    label = f"{gun.linked} linked guns on {own.name} fire as {fired.name}"
    rounds = fired.figures["rounds"]
    return Derived.start(Term(rounds.value, label, because=(Working(fired.name, rounds),)))


def _auto_area(gun: Gun, fired: Rate) -> dict[str, Derived]:
    scale = weapon_scale(gun).plus(fired.figures["area"].as_term(fired.name))
    if gun.has_word("area", "blast"):
        scale = scale.plus(gun.catalogue.damage.whole_term("blast_auto_scale"))
    return {"area_scale": scale, "area": square_size(scale)}


def slopes(catalogue: Catalogue) -> dict[str, Slopes]:
    """Which effects of modifications move each figure of a mode, for the finder."""
    action = unordered(*ACTION_EFFECTS)
    recoil = action | rising("recoil_times", "slow_fire_recoil")
    burden = {**recoil, **size.slopes(catalogue)["mass_loaded"]}
    return {
        "recoil": recoil,
        "effort": burden,
        "hands": burden | falling("supports"),
        "attack_bonus": action | rising("attack_bonus"),
        "perception_dc": action | rising("hearing_dc", "slow_fire_dc", "damage_loss") | falling("damage_bonus"),
        **dict.fromkeys(("rounds", "defence_bonus", "hits"), action),
        **dict.fromkeys(("area_scale", "area"), action | unordered("blast")),
    }
