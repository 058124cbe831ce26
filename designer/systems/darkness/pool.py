"""The dice of each mode before range, and what stops a mode being used at all."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from designer.core.derived import Derived, Term, Working, chosen, unless
from designer.core.fields import Choices
from designer.core.notation import plural
from designer.core.rules import RuleRow
from designer.systems.darkness.gun import Gun, Traits
from designer.systems.darkness.tables import DAMAGE_TYPES

_MILDER = dict(zip(DAMAGE_TYPES, ("bashing", *DAMAGE_TYPES), strict=False))
_NOT_BELOW_ZERO = Term(0, "Never below zero")
_CHANCE_DIE = Term(0, "A chance die")


class Armour(NamedTuple):
    """What a target's armour does to the pool, and the damage type that gets through."""

    penalty: tuple[Term, ...]
    damage_type: Working


class Attack(NamedTuple):
    """One mode's pool, out to long range and past it, where armour counts for more. `reason` forbids the attack."""

    near: Derived
    far: Derived
    rating: Derived
    reason: str


def rolled(pool: Derived) -> Derived:
    return pool.at_least(_CHANCE_DIE)


def skill_dice(gun: Gun, situation: Choices) -> Derived:
    attribute, skill = ("strength", "weaponry") if gun.melee else ("dexterity", "firearms")
    return Derived.start(chosen(situation[attribute], attribute.capitalize())).plus(
        chosen(situation[skill], skill.capitalize()), chosen(gun.choices["bonus"], "Weapon")
    )


@lru_cache(maxsize=256)
def against_armour(rules: RuleRow, far: Term | None, piercing: int, damage_type: str, rating: int) -> Armour:
    """`far` is the change to armour piercing past long range."""
    pierced = Derived.start(chosen(piercing, "Armour piercing"))
    pierced = pierced.plus(far).at_least(_NOT_BELOW_ZERO) if far else pierced
    left = Derived.start(chosen(rating, "Armour")).minus(pierced.as_term("Armour piercing")).at_least(_NOT_BELOW_ZERO)
    penalty = (left.times(rules.term("armour", "Unpierced armour takes dice")).as_term("Armour"),) if left.value else ()
    least, because = rules.term("least_armour"), (Working("Armour piercing", pierced, ""),)
    if rating < pierced.value:
        result = Term(DAMAGE_TYPES[damage_type], f"Armour {rating} is pierced", because=because)
    elif rating < least.amount:
        result = least._replace(amount=DAMAGE_TYPES[damage_type], label="Too little armour to soften it")
    else:
        result = Term(DAMAGE_TYPES[_MILDER[damage_type]], f"Armour {rating} softens it", because=because)
    return Armour(penalty, Working("Damage type", Derived.start(result), ""))


def attacks(
    gun: Gun, situation: Choices, dice: Derived, stats: Mapping[str, Derived], armours: tuple[Armour, Armour]
) -> dict[str, Attack]:
    rules, targets = gun.catalogue.attack, situation["targets"]
    deployed = situation["deployed"] and bool(gun.traits.mount)
    if targets > 1:
        dice = dice.plus(_times(rules.term("each_target"), targets, f"{targets} targets"))
    if gun.melee:
        dice = dice.minus(*unless(0, chosen(situation["defence"], "Defence")))
    # A deployed mount bears the weight.
    if stats["burden"].value != "within" and not deployed:
        dice = dice.plus(gun.catalogue.carrying.term("overloaded"))
    unwieldy = situation["one_handed"] and not stats["one_handed"].value
    found = {}
    for key, mode in gun.modes.items():
        rating = _rating(gun.traits, gun.choices[f"strength_{mode['rating']}"], deployed)
        short = rating.value - situation["strength"]
        pool = dice.plus(mode.term("dice")) if mode["dice"] else dice
        if short > 0:
            pool = pool.plus(_times(rules.term("weak"), short, f"{short} Strength short"))
        reason = ""
        if short > rules["most_short"]:
            reason = f"Needs Strength {rating.value - rules['most_short']} or more."
        elif unwieldy:
            reason = "Too unwieldy for one hand."
        elif targets > mode["targets"]:
            reason = f"{mode.name} reaches at most {mode['targets']} {plural('target', mode['targets'])}."
        elif mode["rounds"] > gun.choices["capacity"] and not gun.melee:
            reason = f"{mode.name} fires more rounds than the weapon holds."
        found[key] = Attack(pool.plus(*armours[0].penalty), pool.plus(*armours[1].penalty), rating, reason)
    return found


def _times(each: Term, count: int, label: str) -> Term:
    return Term(each.amount * count, label, each.standing, each.note)


@lru_cache(maxsize=256)
def _rating(traits: Traits, typed: int, deployed: bool) -> Derived:
    rating = Derived.start(chosen(typed, "Strength rating"))
    return rating.minus(*traits.mount).at_least(_NOT_BELOW_ZERO) if deployed else rating
