"""What is rolled: so many successes from a pool of dice."""

from designer.core.attack import Attack
from designer.core.block import Dice, Roll
from designer.core.rules import RuleRow
from designer.core.sheet import FigureRow
from designer.systems.small_arms.tables import Catalogue


def attack_roll(catalogue: Catalogue, action: RuleRow, pool: int, difficulty: int, alone: int) -> Attack:
    """Makes the roll. `alone` is the difficulty against one character, where `difficulty` may be against a group."""
    each = catalogue.dice.whole("per_difficulty")
    rolled = Dice(pool, catalogue.dice.whole("sides"), success_at=catalogue.dice.whole("success_at"))
    dice = Roll(action.name, (rolled,), note=f"difficulty {alone}", ask=True)
    return Attack(dice, 0, difficulty * each, difficulty=alone * each)


def how_to_roll(catalogue: Catalogue) -> str:
    rules = catalogue.dice
    dice = f"Roll your Combat dice (d{rules.whole('sides')}); {rules.whole('success_at')}+ succeeds."
    return f"{dice} The figure above is the successes needed."


def shot_note(key: str, action: FigureRow) -> str:
    effect, extra = (action.values[column].value for column in ("effect", "per_success"))
    note = f"severity {effect}" if key == "attack" else f"+{effect} to their attacks' difficulty"
    return f"{note}, +{extra} per extra success" if extra else note
