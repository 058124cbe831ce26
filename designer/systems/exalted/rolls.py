"""An attack roll in the game's own terms."""

from functools import lru_cache

from designer.core.block import Dice, Roll
from designer.core.notation import TYPESET, counted, counted_dice
from designer.core.odds import AttackRoll
from designer.core.rules import RuleRow
from designer.systems.exalted.figures import Weapon
from designer.systems.exalted.tables import SIDES


@lru_cache(maxsize=1024)
def attack_roll(rules: RuleRow, mode: RuleRow, band: RuleRow, accuracy: int, pool: int, needed: int) -> AttackRoll:
    """`needed` is the successes that hit this target in this band, before its dodge."""
    text = counted_dice(pool)
    extra = f"needs {successes_text(needed)}" if needed > 1 else ""
    lost = f", {successes_text(band.whole('successes'))}" if band.whole("successes") else ""
    weapon_dice = counted_dice(accuracy + mode.whole("dice") + band.whole("dice"), signed=True)
    double_at = SIDES if rules.flag("tens_double") else None
    rolled = Dice(pool, SIDES, success_at=rules.whole("success_at"), double_at=double_at)
    dice = Roll(f"{mode.name} attack", (rolled,), band.whole("successes"), "no successes and a 1 is a botch", ask=True)
    return AttackRoll(text, extra, f"roll {text} for {successes_text(needed)}", text + lost, weapon_dice + lost, dice)


def how_to_roll(weapon: Weapon) -> str:
    rules = weapon.catalogue.attack
    tens = ", 10s twice" if rules.flag("tens_double") else ""
    attack = f"Attack: Dexterity + Firearms + the dice above; {rules.whole('success_at')}+ succeeds{tens}."
    return f"{attack} Damage dice: Perception + {weapon.choices['damage']} + successes − soak."


def shot_note(weapon: Weapon, key: str) -> str:
    mode, figures = weapon.catalogue.modes[key], weapon.modes[key].values
    parts = [f"{figures['uses'].value} a clip"]
    if mode.flag("aims"):
        parts.append("may aim")
    if mode.flag("splashes"):
        parts.append(f"all within {counted(weapon.choices['area'], 'yard')}")
    elif figures["targets"].value != 1:
        parts.append(f"{figures['targets'].value} targets")
    return " · ".join(parts)


def successes_text(count: int) -> str:
    return f"{TYPESET.number(count)} {'success' if abs(count) == 1 else 'successes'}"
