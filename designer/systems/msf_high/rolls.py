"""What is rolled, in the game's own terms, in which 3d6 is the highest of three dice."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from designer.core.block import Dice, Roll
from designer.core.notation import TYPESET, counted
from designer.core.odds import AttackRoll
from designer.systems.msf_high.burst import burst_name
from designer.systems.msf_high.dice import die_name
from designer.systems.msf_high.weapon import Weapon


@lru_cache(maxsize=2048)
def attack_roll(pool: Dice, bonus: int, difficulty: int, shots: int, adaptive: bool, thrown: bool) -> AttackRoll:
    """`adaptive` is for a burst whose size was picked for this band, and so must be said."""
    needed = max(difficulty - bonus, 1 + pool.plus_each)
    die = die_name(pool).replace("-", "−")
    rolled = f"{pool.number}({die})" if pool.plus_each else f"{pool.number}{die}"
    if pool.keep == "lowest":
        rolled = kept = f"lowest of {rolled}"
    else:
        kept = f"highest of {rolled}"
    phrase = f"roll {needed}+ on {f'the {kept}' if pool.number > 1 else rolled}"
    modifier = TYPESET.number(bonus, signed=True)
    with_shooter = rolled + modifier if bonus else rolled
    note = "hits on the difficulty or more" + ("; all 1s drop it" if thrown else "")
    dice = Roll(_label("Attack", shots), (pool,), bonus, note, ask=pool.keep == "highest")
    extra = counted(shots, "shot") if adaptive else ""
    return AttackRoll(f"{rolled} ≥ {needed}", extra, phrase, with_shooter, modifier, dice)


def damage_rolls(weapon: Weapon, sizes: Iterable[int]) -> Iterator[Roll]:
    """One for each size of burst."""
    damage = weapon.damage
    if damage and damage.dice.sets:
        for shots in sizes:
            added = damage.bonus + weapon.catalogue.burst.whole("damage") * (shots - 1)
            yield Roll(_label("Damage", shots), damage.dice.sets, added, "before soak")


def _label(name: str, shots: int) -> str:
    return f"{name}, {burst_name(shots).lower()}" if shots > 1 else name


def how_to_roll(weapon: Weapon) -> str:
    attack = "Attack: roll your skill in Accuracy dice, keep the highest, add the figure above"
    again = " Top faces roll again." if weapon.pool.dice.explode_at else ""
    return f"{attack} and reach the difficulty.{again}"


def burst_note(weapon: Weapon, shots: int) -> str:
    if shots == 1 or weapon.damage is None:
        return ""
    return f"{TYPESET.number(weapon.catalogue.burst.whole('damage') * (shots - 1), signed=True)} damage"
