"""What is rolled. One roll is both attack and damage."""

from functools import lru_cache

from designer.core.block import Dice, Roll
from designer.core.notation import counted, counted_dice
from designer.core.odds import AttackRoll
from designer.core.rules import RuleRow
from designer.systems.darkness.figures import Weapon
from designer.systems.darkness.pool import Attack
from designer.systems.darkness.tables import SIDES


@lru_cache(maxsize=4096)
def attack_roll(
    rules: RuleRow, mode: RuleRow, again: int, damage: str, pool: int, before_target: int, weapon_dice: int
) -> AttackRoll:
    """The three numbers of dice have the range penalty in them. `damage` is the `damage_note`."""
    text = counted_dice(pool) if pool > 0 else "chance die"
    phrase = f"roll {text}" if pool > 0 else "roll a chance die"
    with_shooter = counted_dice(before_target) if before_target > 0 else "chance"
    dice = _roll(rules, mode, again, damage, before_target)
    return AttackRoll(text, "", phrase, with_shooter, counted_dice(weapon_dice, signed=True), dice)


def chance_die_roll(weapon: Weapon) -> Roll:
    """Any pool can be cut to nothing in play."""
    note = damage_note(weapon, weapon.armours[0].damage_type.value.lower())
    return Roll("Chance die", (_chance_die(weapon.gun.catalogue.attack),), note=f"for a pool of 0 or less; {note}")


def damage_note(weapon: Weapon, damage_type: str) -> str:
    note = f"each success is one {damage_type} damage"
    return f"{note}; a hit adds {weapon.damage.value}" if weapon.damage.value else note


def how_to_roll(weapon: Weapon) -> str:
    gun = weapon.gun
    traits = "Strength + Weaponry" if gun.melee else "Dexterity + Firearms"
    dice = f"{gun.catalogue.attack.whole('success_at')}+ succeeds, {gun.choices['again']}-again"
    automatic = f" {weapon.damage.value:+}" if weapon.damage.value else ""
    roll = f"Roll {traits} + the dice above; {dice}. Damage: successes{automatic}, {gun.choices['damage_type']}."
    if gun.melee:
        return roll
    rules = gun.catalogue.range
    metres = rules.whole("step") * (gun.traits.scope[0].amount if gun.traits.scope else 1)
    return f"{roll} Farther: {counted_dice(rules.whole('each_step'))} each {metres:,} m."


def shot_note(weapon: Weapon, attack: Attack) -> str:
    parts = [] if weapon.gun.melee else [counted(attack.mode.whole("rounds"), "round")]
    parts.append(f"Strength {attack.rating.value}")
    if attack.mode.whole("targets") > 1:
        parts.append(f"{attack.mode.whole('targets')} targets")
    return " · ".join(parts)


def _roll(rules: RuleRow, mode: RuleRow, again: int, note: str, pool: int) -> Roll:
    label = f"{mode.name} attack"
    if pool <= 0:
        return Roll(label, (_chance_die(rules),), note=f"a chance die; {note}")
    success_at = rules.whole("success_at")
    dice = Dice(pool, SIDES, explode_at=max(again, success_at), success_at=success_at)
    return Roll(label, (dice,), note=note, ask=True)


def _chance_die(rules: RuleRow) -> Dice:
    return Dice(1, SIDES, success_at=rules.whole("chance_at"))
