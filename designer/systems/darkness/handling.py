"""Hiding, holding and carrying a weapon."""

from functools import lru_cache
from typing import NamedTuple

from designer.core.derived import Derived, Term, Working, chosen, unless
from designer.core.numbers import Number
from designer.core.rules import RuleRow
from designer.systems.darkness.choices import Situation
from designer.systems.darkness.gun import Gun


class Load(NamedTuple):
    """The pounds carried, the pounds that cost nothing, and the word for the one against the other."""

    carried: Derived[Number]
    limit: Derived[Number]
    burden: Derived[str]


@lru_cache(maxsize=128)
def frame(size: RuleRow, durability: int) -> dict[str, Derived]:
    label = f"Size {size.name}"
    return {
        "structure": Derived.start(chosen(durability, "Durability")).plus(size.whole_term("size", label)),
        "concealment": Derived.start(size.text_term("hidden", label)),
        "concealed": Derived.start(size.whole_term("most_hidden", label)),
    }


def one_handed(gun: Gun, strength: int) -> Derived[bool]:
    """A firearm must be small enough, and the wielder of a melee weapon strong enough."""
    if not gun.melee:
        return Derived.start(gun.size.flag_term("one_hand", f"Size {gun.size.name}"))
    needed = Derived.start(chosen(gun.choices["strength_short"], "Strength rating"))
    needed = needed.plus(gun.catalogue.carrying.whole_term("melee_one_hand", "In one hand"))
    because = (Working("Strength needed", needed, ""),)
    return Derived.start(Term(strength >= needed.value, f"With Strength {strength}", because=because))


def automatic_damage(gun: Gun, situation: Situation) -> Derived[int]:
    damage, rules = Derived.start(chosen(gun.choices["damage"], "Automatic damage")), gun.catalogue.attack
    if situation["one_handed"] and not gun.melee:
        return damage.plus(rules.whole_term("one_hand")).at_least(rules.whole_term("least_damage"))
    return damage


def carrying(gun: Gun, situation: Situation) -> Load:
    load = Derived.start(chosen(gun.choices["weight"], "Weapon"))
    if not gun.melee:
        each = Derived.start(chosen(gun.choices["magazine_weight"], "One magazine"))
        load = load.plus(each.times(chosen(situation["magazines"], "Magazines carried")).as_term("Magazines"))
    load = load.plus(*unless(0, chosen(situation["other_load"], "Other gear")))
    limit, utmost = _limits(gun.catalogue.carrying, situation["strength"])
    if load.value <= limit.value:
        word = "within"
    elif load.value <= utmost.value:
        word = "overloaded"
    else:
        word = "immobile"
    because = (
        Working("Load", load, "lb"),
        Working("Carrying capacity", limit, "lb"),
        Working("Pounds carried at a penalty", utmost, ""),
    )
    return Load(load, limit, Derived.start(Term(word, "The load against the limits", because=because)))


@lru_cache(maxsize=32)
def _limits(rules: RuleRow, strength: int) -> tuple[Derived[Number], Derived[Number]]:
    """The most that is carried freely, and the most at a penalty."""
    dots, each = chosen(strength, "Strength"), rules.number_term("per_strength")
    return Derived.start(each).times(dots), Derived.start(dots).plus(rules.whole_term("extra_dots")).times(each)
