"""The dice that a stat, a skill and a weapon's damage come to."""

from functools import lru_cache
from typing import NamedTuple

from designer.core.block import Dice
from designer.core.derived import Derived, Standing, Term, Working, chosen
from designer.core.numbers import Number
from designer.systems.msf_high.chances import average
from designer.systems.msf_high.dice_text import DiceSet, DiceText
from designer.systems.msf_high.skills import ListedSkill
from designer.systems.msf_high.tables import Catalogue

_UNSKILLED = Term(0, "A skill is never below 0", Standing.RULING, "The text has no roll for a lower one.")


class Pool(NamedTuple):
    """The attack dice, and a working that names them."""

    dice: Dice
    working: Working


class DamageDice(NamedTuple):
    """`average` is of the sets and the bonus as they fall, before any floor."""

    sets: tuple[Dice, ...]
    bonus: int
    average: Derived[Number]


def _stat_die(catalogue: Catalogue, stat: int) -> tuple[int, int, Standing]:
    """The sides, what is added to each roll, and who says so."""
    row = next((row for row in catalogue.stat_dice if stat <= row.whole("up_to")), catalogue.stat_dice[-1])
    beyond = -(min(row.whole("up_to") - stat, 0) // catalogue.attack.whole("stat_per_plus"))
    sources = [row.source(column) for column in ("up_to", "sides", "plus")]
    sources += [catalogue.attack.source("stat_per_plus")] if beyond else []
    return row.whole("sides"), row.whole("plus") + beyond, max(sources).standing


def die_name(dice: Dice) -> str:
    return f"d{dice.sides}" + (f"{dice.plus_each:+}" if dice.plus_each else "")


@lru_cache(maxsize=256)
def attack_pool(catalogue: Catalogue, level: int, used: ListedSkill, stat: int) -> Pool:
    sides, plus, standing = _stat_die(catalogue, stat)
    explodes = catalogue.attack.flag_term("explodes")
    skill = Derived.start(chosen(level, "Skill"))
    if used.lower:
        skill = skill.minus(Term(used.lower, f"{used.name} counts lower with this weapon")).at_least(_UNSKILLED)
    workings = [Working("Skill", skill, "")]
    explode_at = sides if explodes.amount else None
    if skill.value:
        dice = Dice(skill.value, sides, "highest", explode_at, plus_each=plus)
    else:
        unskilled = catalogue.attack.whole_term("unskilled_dice")
        dice = Dice(unskilled.amount, sides, "lowest", explode_at, plus_each=plus)
        workings.append(Working.of(unskilled))
    die = Term(die_name(dice), f"Accuracy {stat}", standing)
    workings += [Working.of(die), Working.of(explodes)]
    roll = Term(f"{dice.keep} of {dice.number} × {die.amount}", "Skill and stat", because=tuple(workings))
    return Pool(dice, Working("Roll", Derived.start(roll), ""))


@lru_cache(maxsize=256)
def damage_dice(catalogue: Catalogue, text: DiceText, accuracy: int, strength: int) -> DamageDice:
    found = [_damage_set(catalogue, each, accuracy if each.die == "Acc" else strength) for each in text.sets]
    bonus = chosen(text.bonus, "Flat damage")
    terms = [term for _, term in found]
    if text.bonus or not terms:
        terms.append(bonus)
    first, *rest = terms
    return DamageDice(tuple(dice for dice, _ in found), text.bonus, Derived.start(first).plus(*rest))


def _damage_set(catalogue: Catalogue, written: DiceSet, stat: int) -> tuple[Dice, Term[Number]]:
    rules = catalogue.damage
    own = isinstance(written.die, int)
    sides, plus, standing = (int(written.die), 0, Standing.PUBLISHED) if own else _stat_die(catalogue, stat)
    explodes = rules.flag("explodes") and sides >= rules.whole("smallest_exploding")
    keep_all = written.summed or written.number == 1
    dice = Dice(written.number, sides, "all" if keep_all else "highest", sides if explodes else None, plus_each=plus)
    reasons: list[Term] = [rules.flag_term("explodes")]
    if rules.flag("explodes") and sides < max(rules.whole("smallest_exploding"), 4):
        reasons.append(rules.whole_term("smallest_exploding"))
    label = f"Average of {written}" + ("" if own else f" ({die_name(dice)})")
    because = tuple(Working.of(term) for term in reasons)
    return dice, Term(average(dice), label, standing, because=because)
