"""What is rolled, in the game's own terms, in which 3d6 is the highest of three dice."""

from collections.abc import Iterable, Iterator

from designer.core.attack import Attack
from designer.core.block import Dice, Roll
from designer.core.notation import TYPESET
from designer.systems.msf_high.burst import burst_name
from designer.systems.msf_high.weapon import Weapon


def attack_roll(pool: Dice, bonus: int, difficulty: int, shots: int, adaptive: bool, thrown: bool) -> Attack:
    """Makes the roll. An `adaptive` burst's size was picked for this band, and so must be said."""
    note = "hits on the difficulty or more" + ("; all 1s drop it" if thrown else "")
    dice = Roll(_label("Attack", shots), (pool,), bonus, note, ask=pool.keep == "highest")
    # A throw of all 1s misses, however easy it is.
    least = pool.plus_each + (2 if thrown and pool.keep == "highest" else 1)
    return Attack(dice, bonus, max(difficulty - bonus, least), shots=shots if adaptive else 0)


def damage_rolls(weapon: Weapon, sizes: Iterable[int]) -> Iterator[Roll]:
    """Yields the damage of each size of burst. What depends on the target's soak is left to the note."""
    if not weapon.damage or not weapon.damage.dice.sets:
        return
    bonus, notes = weapon.damage.dice.bonus, ["before soak"]
    for row in weapon.ammo:
        flat, each = (TYPESET.number(row.whole(column), signed=True) for column in ("damage_bonus", "per_soak_die"))
        if row.whole("per_soak_die"):
            notes.append(f"{row.name} then adds {flat}, {each} for each soak die")
        elif row.whole("damage_bonus"):
            bonus += row.whole("damage_bonus")
            notes.append(f"{row.name}'s {flat} is included")
    for shots in sizes:
        added = bonus + weapon.catalogue.burst.whole("damage") * (shots - 1)
        yield Roll(_label("Damage", shots), weapon.damage.dice.sets, added, "; ".join(notes))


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
