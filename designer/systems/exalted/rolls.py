"""An attack roll in the game's own terms."""

from functools import lru_cache

from designer.core.block import Dice, Roll
from designer.core.notation import TYPESET, counted, counted_dice
from designer.core.numbers import Number
from designer.core.odds import AttackRoll
from designer.core.rules import RuleRow
from designer.systems.exalted.figures import SKILLS, Weapon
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
    units, clip = mode.whole("units"), weapon.catalogue.attack.whole("clip")
    parts = [f"{figures['uses'].value} per clip" + (f", each {units} of its {clip} units" if units > 1 else "")]
    if mode.flag("aims"):
        parts.append("may aim")
    if mode.flag("splashes"):
        parts.append(f"all within {counted(weapon.choices['area'], 'yard')}")
    else:
        parts.append(_targets_rule(mode))
    return " · ".join(filter(None, parts))


def _targets_rule(mode: RuleRow) -> str:
    """The rule and not its result, since a card may be anyone's. Empty for a mode with one target."""
    by_share: dict[Number, list[str]] = {}
    for key, name in SKILLS.items():
        if mode.number(f"per_{key}"):
            by_share.setdefault(mode.number(f"per_{key}"), []).append(name)
    sums = []
    for share, names in by_share.items():
        dots = names[0] if len(names) == 1 else f"({' + '.join(names)})"
        sums.append(dots if share == 1 else f"{dots} × {TYPESET.number(share)}")
    return f"targets: {' + '.join(sums)}, rounded up" if sums else ""


def successes_text(count: int) -> str:
    return f"{TYPESET.number(count)} {'success' if abs(count) == 1 else 'successes'}"
