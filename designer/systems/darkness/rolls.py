"""What is rolled. One roll is both attack and damage."""

from designer.core.attack import Attack as AttackRoll
from designer.core.block import Dice, Roll
from designer.core.notation import counted, counted_dice
from designer.core.odds import Fold
from designer.core.rules import RuleRow
from designer.systems.darkness.figures import Weapon
from designer.systems.darkness.pool import Attack
from designer.systems.darkness.tables import SIDES


def attack_roll(
    rules: RuleRow, mode: RuleRow, again: int, damage: str, pool: int, own: int, modifier: int
) -> AttackRoll:
    """Makes the roll for `pool` dice against this target, or the shooter's `own` against any."""
    return AttackRoll(_roll(rules, mode, again, damage, own), modifier, pool=pool, chance_die=own <= 0)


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
    return f"Roll {traits} + the dice above; {dice}. Damage: successes{automatic}, {gun.choices['damage_type']}."


def fold(weapon: Weapon) -> Fold | None:
    gun = weapon.gun
    if gun.melee:
        return None
    rules = gun.catalogue.range
    metres = rules.whole("step") * (gun.traits.scope[0].amount if gun.traits.scope else 1)
    return Fold(weapon.edges[-1].value, f"Past long range: {counted_dice(rules.whole('each_step'))} each {metres:,} m.")


def shot_note(weapon: Weapon, attack: Attack) -> str:
    parts = [] if weapon.gun.melee else [counted(attack.mode.whole("rounds"), "round")]
    parts.append(f"Strength {attack.rating.value}")
    if attack.mode.whole("targets") > 1:
        each = counted_dice(weapon.gun.catalogue.attack.whole("each_target"))
        parts.append(f"up to {attack.mode.whole('targets')} targets, at {each} a target if several")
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
