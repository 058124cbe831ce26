"""What is rolled: so many successes from a pool of dice."""

from functools import lru_cache

from designer.core.block import Dice, Roll
from designer.core.notation import counted_dice
from designer.core.odds import AttackRoll
from designer.core.rules import RuleRow
from designer.core.sheet import FigureRow
from designer.systems.small_arms.tables import Catalogue


@lru_cache(maxsize=1024)
def attack_roll(catalogue: Catalogue, action: RuleRow, pool: int, difficulty: int, alone: int) -> AttackRoll:
    """`alone` is the difficulty against one character, where `difficulty` may be against a group."""
    each = catalogue.dice.whole("per_difficulty")
    needed = difficulty * each
    text = _successes_of(needed, pool)
    phrase = f"roll {catalogue.dice.whole('success_at')}+ on {text}"
    if needed > pool:
        phrase = f"roll {needed} successes, too many for {counted_dice(pool)}"
    rolled = Dice(pool, catalogue.dice.whole("sides"), success_at=catalogue.dice.whole("success_at"))
    dice = Roll(action.name, (rolled,), note=f"difficulty {alone}", ask=True)
    return AttackRoll(text, "", phrase, _successes_of(alone * each, pool), str(alone), dice)


def how_to_roll(catalogue: Catalogue) -> str:
    rules = catalogue.dice
    dice = f"Roll your Combat dice (d{rules.whole('sides')}); {rules.whole('success_at')}+ succeeds."
    each = rules.whole("per_difficulty")
    needed = "the successes needed" if each == 1 else f"{each} successes a point"
    return f"{dice} The figure above is the difficulty: {needed}."


def shot_note(key: str, action: FigureRow) -> str:
    effect, extra = (action.values[column].value for column in ("effect", "per_success"))
    note = f"severity {effect}" if key == "attack" else f"+{effect} to their attacks' difficulty"
    return f"{note}, +{extra} per extra success" if extra else note


def _successes_of(needed: int, pool: int) -> str:
    return f"{needed} of {counted_dice(pool)}" if needed <= pool else f"needs {needed} dice"
