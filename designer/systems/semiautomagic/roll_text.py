"""An attack roll as a player reads it."""

from functools import lru_cache

from designer.core.block import Dice, Roll
from designer.core.notation import TYPESET
from designer.core.odds import AttackRoll


@lru_cache(maxsize=4096)
def attack_roll(mode_name: str, sides: int, needed: int, most_hits: int, bonus: int, own_bonus: int) -> AttackRoll:
    """`needed` is the roll that hits, on the die or not. `own_bonus` is the weapon's share of `bonus`."""
    if needed > sides:
        text = phrase = "can't hit"
    else:
        text = _upwards(needed, sides)
        phrase = f"roll {text} on a d{sides}"
    note = f"one more hit for each point over the Target, up to {most_hits}" if most_hits > 1 else ""
    return AttackRoll(
        text=text,
        extra=_more_hits(sides, needed, most_hits),
        phrase=phrase,
        with_shooter=TYPESET.number(bonus, signed=True),
        weapon_only=TYPESET.number(own_bonus, signed=True),
        dice=Roll(f"{mode_name} attack", (Dice(1, sides),), bonus, note),
    )


def _upwards(face: int, sides: int) -> str:
    return str(face) if face == sides else f"{max(face, 1)}+"


def _more_hits(sides: int, needed: int, most_hits: int) -> str:
    """As in "twice on 5+", or "twice on 3+, up to 4" where each higher face is one more hit."""
    face = max(needed + 1, 1)
    fewest, most = min(1 + face - needed, most_hits), min(1 + sides - needed, most_hits)
    if most < 2:
        return ""
    times = "twice" if fewest == 2 else f"{fewest} times"
    first = f"{times} on {_upwards(face, sides)}"
    return first if most == fewest else f"{first}, up to {most}"
