"""Hiding, holding and carrying a weapon."""

from functools import lru_cache

from designer.core.derived import Derived, Term, Working, chosen
from designer.core.fields import Choices
from designer.core.rules import RuleRow
from designer.systems.darkness.gun import Gun


@lru_cache(maxsize=128)
def frame(size: RuleRow, durability: int) -> dict[str, Derived]:
    label = f"Size {size.name}"
    return {
        "structure": Derived.start(chosen(durability, "Durability")).plus(size.term("size", label)),
        "concealment": Derived.start(size.term("hidden", label)),
        "concealed": Derived.start(size.term("most_hidden", label)),
    }


def one_handed(gun: Gun, strength: int) -> Derived:
    """A firearm must be small enough, and the wielder of a melee weapon strong enough."""
    if not gun.melee:
        return Derived.start(gun.size.term("one_hand", f"Size {gun.size.name}"))
    needed = Derived.start(chosen(gun.choices["strength_short"], "Strength rating"))
    needed = needed.plus(gun.catalogue.carrying.term("melee_one_hand", "In one hand"))
    because = (Working("Strength needed", needed, ""),)
    return Derived.start(Term(strength >= needed.value, f"With Strength {strength}", because=because))


def automatic_damage(gun: Gun, situation: Choices) -> Derived:
    damage, rules = Derived.start(chosen(gun.choices["damage"], "Automatic damage")), gun.catalogue.attack
    if situation["one_handed"] and not gun.melee:
        return damage.plus(rules.term("one_hand")).at_least(rules.term("least_damage"))
    return damage


def carrying(gun: Gun, situation: Choices) -> dict[str, Derived]:
    load = Derived.start(chosen(gun.choices["weight"], "Weapon"))
    if not gun.melee:
        each = Derived.start(chosen(gun.choices["magazine_weight"], "One magazine"))
        load = load.plus(each.times(chosen(situation["magazines"], "Magazines carried")).as_term("Magazines"))
    limit, utmost = _limits(gun.catalogue.carrying, situation["strength"])
    word = "within" if load.value <= limit.derived.value else "overloaded"
    word = "immobile" if load.value > utmost.derived.value else word
    burden = Term(word, "The load against the limits", because=(Working("Load", load, "lb"), limit, utmost))
    return {"load": load, "load_limit": limit.derived, "burden": Derived.start(burden)}


@lru_cache(maxsize=32)
def _limits(rules: RuleRow, strength: int) -> tuple[Working, Working]:
    dots, each = Derived.start(chosen(strength, "Strength")), rules.term("per_strength")
    utmost = dots.plus(rules.term("extra_dots")).times(each)
    limit = Derived.start(each).times(chosen(strength, "Strength"))
    return Working("Carrying capacity", limit, "lb"), Working("Pounds carried at a penalty", utmost, "")
