"""A weapon's figures, put together."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from designer.core.derived import Derived, Term, chosen
from designer.core.numbers import Number
from designer.core.rules import RuleRow
from designer.core.sheet import FigureRow
from designer.systems.darkness import handling, pool, reach
from designer.systems.darkness.choices import Situation
from designer.systems.darkness.gun import Gun
from designer.systems.darkness.heat import overheats_in
from designer.systems.darkness.tables import BANDS


class Weapon(NamedTuple):
    """A weapon in the hands of one attacker.

    `edges` are where the range bands end; a melee weapon has one. `armours` is the target's armour out to long range,
    and past it. `dice` is Attribute + Skill + the weapon's bonus, and `damage` is the automatic damage.
    """

    gun: Gun
    stats: Mapping[str, Derived]
    modes: Mapping[str, FigureRow]
    attacks: Mapping[str, pool.Attack]
    edges: tuple[Derived[Number], ...]
    armours: tuple[pool.Armour, pool.Armour]
    dice: Derived[int]
    damage: Derived[int]


def weapon(gun: Gun, situation: Situation) -> Weapon:
    catalogue, choices = gun.catalogue, gun.choices
    dice = pool.skill_dice(gun, situation)
    damage = handling.automatic_damage(gun, situation)
    one_handed = handling.one_handed(gun, situation["strength"])
    load = handling.carrying(gun, situation)
    edges = (Derived.start(catalogue.range.whole_term("melee")),) if gun.melee else reach.ranges(gun.traits, gun.ranges)
    struck = (choices["armour_piercing"], choices["damage_type"], situation["armour"])
    armours = (
        pool.against_armour(catalogue.attack, None, *struck),
        pool.against_armour(catalogue.attack, catalogue.range.whole_term("piercing"), *struck),
    )
    attacks = pool.attacks(gun, situation, dice, load.burden.value, one_handed.value, armours)
    modes = {key: _mode_row(gun, gun.modes[key], attack, edges[-1]) for key, attack in attacks.items()}
    stats: dict[str, Derived] = {
        "bonus": Derived.start(chosen(choices["bonus"], "Dice bonus")),
        "armour_piercing": Derived.start(chosen(choices["armour_piercing"], "Armour piercing")),
        "initiative": Derived.start(chosen(choices["initiative"], "Initiative modifier")),
        "damage": damage,
        "range": edges[0],
        **({"range_max": edges[-1]} if gun.melee else _firearm_stats(gun, dice.value, edges)),
        **handling.frame(gun.size, choices["durability"]),
        "one_handed": one_handed,
        "load": load.carried,
        "load_limit": load.limit,
        "burden": load.burden,
        "single_pool": modes["single"].values["pool"],
        "single_reach": modes["single"].values["reach"],
    }
    if choices["cost"] is not None:
        stats["cost"] = Derived.start(chosen(choices["cost"], "Cost"))
    return Weapon(gun, stats, modes, attacks, edges, armours, dice, damage)


def _firearm_stats(gun: Gun, dice: int, edges: tuple[Derived[Number], ...]) -> dict[str, Derived]:
    return {
        **{f"range_{band}": edge for band, edge in zip(BANDS, edges, strict=True)},
        "range_last_die": reach.farthest(gun.traits, dice, edges[-1]),
        "range_max": reach.farthest(gun.traits, dice, edges[-1], with_empty_steps=True),
        "capacity": Derived.start(chosen(gun.choices["capacity"], "Round capacity")),
        "reload": Derived.start(gun.action.whole_term("reload")),
    }


def _mode_row(gun: Gun, mode: RuleRow, attack: pool.Attack, last_edge: Derived[Number]) -> FigureRow:
    values: dict[str, Derived] = {"pool": pool.rolled(attack.near), "strength": attack.rating, "reach": last_edge}
    if attack.reason:
        values["pool"] = values["reach"] = Derived.start(Term(None, attack.reason.rstrip(".")))
    elif not gun.melee:
        values["reach"] = reach.farthest(gun.traits, attack.far.value, last_edge)
    if not gun.melee:
        capacity = gun.choices["capacity"]
        values |= _firing(mode, capacity)
        values["overheat"] = overheats_in(gun.catalogue, gun.action, mode, capacity, gun.choices["overheating"])
    return FigureRow(mode.name, values)


@lru_cache(maxsize=256)
def _firing(mode: RuleRow, capacity: int) -> dict[str, Derived]:
    values = {key: Derived.start(mode.term(key)) for key in ("rounds", "targets", "spread") if mode.whole(key)}
    values["attacks"] = (
        Derived.start(chosen(capacity, "Round capacity")).over(mode.whole_term("rounds")).whole_or_down()
    )
    return values
