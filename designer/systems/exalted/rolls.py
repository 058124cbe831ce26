"""An attack roll in the game's own terms."""

from designer.core.attack import Attack
from designer.core.block import Dice, Roll
from designer.core.notation import TYPESET, counted
from designer.core.numbers import Number
from designer.core.rules import RuleRow
from designer.systems.exalted.figures import SKILLS, Weapon
from designer.systems.exalted.tables import SIDES


def attack_roll(rules: RuleRow, mode: RuleRow, band: RuleRow, modifier: int, pool: int, needed: int) -> Attack:
    """Makes the roll, where `needed` successes hit this target in this band before its dodge."""
    double_at = SIDES if rules.flag("tens_double") else None
    rolled = Dice(pool, SIDES, success_at=rules.whole("success_at"), double_at=double_at)
    dice = Roll(f"{mode.name} attack", (rolled,), band.whole("successes"), "no successes and a 1 is a botch", ask=True)
    return Attack(dice, modifier, needed)


def how_to_roll(weapon: Weapon) -> str:
    rules = weapon.catalogue.attack
    tens = ", 10s twice" if rules.flag("tens_double") else ""
    attack = f"Attack: Dexterity + Firearms + the dice above; {rules.whole('success_at')}+ succeeds{tens}."
    return f"{attack} Damage dice: Perception + {weapon.choices['damage']} + successes − soak."


def shot_note(weapon: Weapon, key: str) -> str:
    mode = weapon.catalogue.modes[key]
    parts = [f"spends {counted(mode.whole('units'), 'shot')}"]
    if mode.flag("aims"):
        parts.append("may aim")
    if mode.flag("splashes"):
        area = weapon.choices["area"]
        parts.append(f"all within {counted(area, 'yard')}, dodged at difficulty {max(area, 1)}")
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
