"""The dice of each mode before range, and what stops a mode being used at all."""

from functools import lru_cache
from typing import NamedTuple

from designer.core.derived import Derived, Term, Working, chosen, unless
from designer.core.notation import counted
from designer.core.rules import RuleRow
from designer.systems.darkness.choices import Situation
from designer.systems.darkness.gun import Gun, Traits
from designer.systems.darkness.handling import automatic_damage
from designer.systems.darkness.tables import BURDENS, DAMAGE_TYPES

_MILDER = {"aggravated": "lethal", "lethal": "bashing", "bashing": "bashing"}
_NOT_BELOW_ZERO = Term(0, "Never below zero")
_CHANCE_DIE = Term(0, "A chance die")


class Armour(NamedTuple):
    """What a target's armour does to the pool, and the damage type that gets through."""

    penalty: tuple[Term[int], ...]
    damage_type: Derived[str]


class Attack(NamedTuple):
    """One mode's pool, out to long range and past it, where armour counts for more.

    `before_target` is the pool before armour and Defence, and `weapon_dice` the part of it that is the weapon's and the
    mode's. `reason` forbids the attack, which may still be `open_to_others` who are stronger or hold it otherwise.
    `conditions` only weaken it.
    """

    mode: RuleRow
    before_target: int
    weapon_dice: int
    near: Derived[int]
    far: Derived[int]
    rating: Derived[int]
    reason: str
    open_to_others: bool
    conditions: tuple[str, ...]


def rolled(pool: Derived[int]) -> Derived[int]:
    return pool.at_least(_CHANCE_DIE)


def skill_dice(gun: Gun, situation: Situation) -> Derived[int]:
    if gun.melee:
        attribute, skill = chosen(situation["strength"], "Strength"), chosen(situation["weaponry"], "Weaponry")
    else:
        attribute, skill = chosen(situation["dexterity"], "Dexterity"), chosen(situation["firearms"], "Firearms")
    return Derived.start(attribute).plus(skill, chosen(gun.choices["bonus"], "Weapon"))


@lru_cache(maxsize=256)
def against_armour(rules: RuleRow, far: Term[int] | None, piercing: int, damage_type: str, rating: int) -> Armour:
    """`far` is the change to armour piercing past long range."""
    pierced = Derived.start(chosen(piercing, "Armour piercing"))
    pierced = pierced.plus(far).at_least(_NOT_BELOW_ZERO) if far else pierced
    left = Derived.start(chosen(rating, "Armour")).minus(pierced.as_term("Armour piercing")).at_least(_NOT_BELOW_ZERO)
    penalty = (
        (left.times(rules.whole_term("armour", "Armour above the armour piercing costs dice")).as_term("Armour"),)
        if left.value
        else ()
    )
    least, because = rules.whole_term("least_armour"), (Working("Armour piercing", pierced, ""),)
    if rating < pierced.value:
        result = Term(DAMAGE_TYPES[damage_type], f"Armour {rating} is pierced", because=because)
    elif rating < least.amount:
        result = least.with_amount(DAMAGE_TYPES[damage_type], "Too little armour to soften it")
    else:
        result = Term(DAMAGE_TYPES[_MILDER[damage_type]], f"Armour {rating} softens it", because=because)
    return Armour(penalty, Derived.start(result))


def attacks(
    gun: Gun, situation: Situation, dice: Derived[int], burden: str, fits_one_hand: bool, armours: tuple[Armour, Armour]
) -> dict[str, Attack]:
    rules, targets = gun.catalogue.attack, situation["targets"]
    deployed = situation["deployed"] and bool(gun.traits.mount)
    conditions = _one_hand_condition(gun, situation)
    if targets > 1:
        dice = dice.plus(_times(rules.whole_term("each_target"), targets, f"{targets} targets"))
    defence = situation["defence"] if gun.melee else 0
    dice = dice.minus(*unless(0, chosen(defence, "Defence")))
    # A deployed mount bears the weight.
    if burden != "within" and not deployed:
        overloaded = gun.catalogue.carrying.whole_term("overloaded")
        dice = dice.plus(overloaded)
        conditions += _dice_condition(BURDENS[burden], overloaded.amount)
    found = {}
    for key, mode in gun.modes.items():
        rating = _rating(gun.traits, gun.ratings[mode.text("rating")], deployed)
        short = rating.value - situation["strength"]
        pool = dice.plus(*unless(0, mode.whole_term("dice")))
        too_weak: tuple[str, ...] = ()
        if short > 0:
            weak = _times(rules.whole_term("weak"), short, f"Strength {short} below the rating")
            pool = pool.plus(weak)
            too_weak = _dice_condition(f"{mode.name} needs Strength {rating.value}", weak.amount)
        reason = _why_no_attack(gun, mode, situation, rating.value, fits_one_hand)
        near, far = pool.plus(*armours[0].penalty), pool.plus(*armours[1].penalty)
        weapon_dice = (
            gun.choices["bonus"] + mode.whole("dice") + (rules.whole("each_target") * targets if targets > 1 else 0)
        )
        found[key] = Attack(
            mode,
            pool.value + defence,
            weapon_dice,
            near,
            far,
            rating,
            reason,
            _can_feed(gun, mode),
            conditions + too_weak,
        )
    return found


def _why_no_attack(gun: Gun, mode: RuleRow, situation: Situation, rating: int, fits_one_hand: bool) -> str:
    least_strength = rating - gun.catalogue.attack.whole("most_short")
    if situation["strength"] < least_strength:
        return f"Needs Strength {least_strength} or more."
    if situation["one_handed"] and not fits_one_hand:
        return "Too unwieldy for one hand."
    if situation["targets"] > mode.whole("targets"):
        return f"{mode.name} reaches at most {counted(mode.whole('targets'), 'target')}."
    if not _can_feed(gun, mode):
        return f"{mode.name} fires more rounds than the weapon holds."
    return ""


def _can_feed(gun: Gun, mode: RuleRow) -> bool:
    return gun.melee or mode.whole("rounds") <= gun.choices["capacity"]


def _dice_condition(state: str, dice: int) -> tuple[str, ...]:
    return (f"{state}: {dice} {'die' if dice == -1 else 'dice'}.",) if dice else ()


def _one_hand_condition(gun: Gun, situation: Situation) -> tuple[str, ...]:
    lost = automatic_damage(gun, situation).value - gun.choices["damage"] if situation["one_handed"] else 0
    return (f"In one hand: {lost} automatic damage.",) if lost else ()


def _times(each: Term[int], count: int, label: str) -> Term[int]:
    return each.with_amount(each.amount * count, label)


@lru_cache(maxsize=256)
def _rating(traits: Traits, typed: int, deployed: bool) -> Derived[int]:
    rating = Derived.start(chosen(typed, "Strength rating"))
    mount = [each._replace(label=f"{each.label} lowers the Strength rating by {each.amount}") for each in traits.mount]
    return rating.minus(*mount).at_least(_NOT_BELOW_ZERO) if deployed else rating
