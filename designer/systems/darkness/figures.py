"""A weapon's figures, put together."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from designer.core.derived import Derived, Term, chosen
from designer.core.fields import Choices
from designer.core.rules import RuleRow
from designer.core.sheet import FigureRow
from designer.systems.darkness import handling, pool, reach
from designer.systems.darkness.gun import Gun
from designer.systems.darkness.heat import overheats_in
from designer.systems.darkness.tables import BANDS

_AS_TYPED = {"bonus": "Dice bonus", "armour_piercing": "Armour piercing", "initiative": "Initiative modifier"}


class Weapon(NamedTuple):
    """`armours` is the target's armour out to long range, and past it."""

    gun: Gun
    stats: Mapping[str, Derived]
    modes: Mapping[str, FigureRow]
    attacks: Mapping[str, pool.Attack]
    armours: tuple[pool.Armour, pool.Armour]
    dice: Derived


def weapon(gun: Gun, situation: Choices) -> Weapon:
    catalogue, choices = gun.catalogue, gun.choices
    dice = pool.skill_dice(gun, situation)
    stats = {
        **{key: Derived.start(chosen(choices[key], label)) for key, label in _AS_TYPED.items()},
        "damage": handling.automatic_damage(gun, situation),
        **({"range_max": Derived.start(catalogue.range.term("melee"))} if gun.melee else _firearm(gun, dice.value)),
        **handling.frame(gun.size, choices["durability"]),
        "one_handed": handling.one_handed(gun, situation["strength"]),
        **handling.carrying(gun, situation),
    }
    struck = (choices["armour_piercing"], choices["damage_type"], situation["armour"])
    armours = (
        pool.against_armour(catalogue.attack, None, *struck),
        pool.against_armour(catalogue.attack, catalogue.range.term("piercing"), *struck),
    )
    attacks = pool.attacks(gun, situation, dice, stats, armours)
    modes = {key: _line(gun, gun.modes[key], attack, stats) for key, attack in attacks.items()}
    stats["single_pool"] = modes["single"].values["pool"]
    return Weapon(gun, stats, modes, attacks, armours, dice)


def _firearm(gun: Gun, dice: int) -> dict[str, Derived]:
    ranges = reach.ranges(gun.traits, tuple(gun.choices[f"range_{band}"] for band in BANDS))
    return {
        **ranges,
        "range_last_die": reach.farthest(gun.traits, dice, ranges["range_long"]),
        "range_max": reach.farthest(gun.traits, dice, ranges["range_long"], True),
        "capacity": Derived.start(chosen(gun.choices["capacity"], "Round capacity")),
        "reload": Derived.start(gun.action.term("reload")),
    }


def _line(gun: Gun, mode: RuleRow, attack: pool.Attack, stats: Mapping[str, Derived]) -> FigureRow:
    if attack.reason:
        dice = farthest = Derived.start(Term(None, attack.reason.rstrip(".")))
    else:
        dice = pool.rolled(attack.near)
        farthest = (
            stats["range_max"] if gun.melee else reach.farthest(gun.traits, attack.far.value, stats["range_long"])
        )
    values = {"pool": dice, "strength": attack.rating, "reach": farthest}
    if not gun.melee:
        capacity = gun.choices["capacity"]
        values |= _firing(mode, capacity)
        values["overheat"] = overheats_in(gun.catalogue, gun.action, mode, capacity, gun.choices["overheating"])
    return FigureRow(mode.name, values)


@lru_cache(maxsize=256)
def _firing(mode: RuleRow, capacity: int) -> dict[str, Derived]:
    values = {key: Derived.start(mode.term(key)) for key in ("rounds", "targets", "spread") if mode[key]}
    attacks = Derived.start(chosen(capacity, "Round capacity")).over(mode.term("rounds"))
    return values | {"attacks": attacks.round_down() if capacity % mode["rounds"] else attacks}
