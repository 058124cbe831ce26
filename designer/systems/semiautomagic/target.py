"""What it takes to hit a target, and what a hit does to it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from designer.core.derived import Derived, Standing, Term, Working, chosen, unless
from designer.core.notation import plural
from designer.core.rules import RuleRow
from designer.systems.semiautomagic.chances import Damage
from designer.systems.semiautomagic.choices import Situation
from designer.systems.semiautomagic.figures import Weapon
from designer.systems.semiautomagic.parts import Catalogue

_AREA_TARGET = (
    "The text gives an area no Target, so it counts as a creature of its scale, with no cover or concealment."
)


def _named(rows: Mapping[int, RuleRow], value: int, label: str) -> Term[int]:
    """A figure of the target, under its name in the rules if it has one."""
    if value in rows:
        return rows[value].whole_term("value", f"{label}: {rows[value].name}")
    return chosen(value, label)


def creature_target(weapon: Weapon, situation: Situation) -> Derived[int]:
    """What the attack roll must reach to hit the target itself."""
    gun, concealment = weapon.gun, situation["concealment"]
    target = _creature_target(gun.catalogue, situation["target_scale"], situation["cover"], concealment)
    return target.minus(*lessening(concealment, gun.effects("concealment_relief")))


def lessening(penalty: int, terms: Iterable[Term[int]]) -> list[Term[int]]:
    """As much of each term as is left of the penalty, which so never turns into a bonus."""
    counted = []
    for term in terms:
        amount = min(term.amount, penalty)
        if amount > 0:
            counted.append(term.with_amount(amount))
            penalty -= amount
    return counted


@lru_cache(maxsize=64)
def _creature_target(catalogue: Catalogue, scale: int, cover: int, concealment: int) -> Derived[int]:
    size = chosen(-scale, "Target's scale")
    covered = _named(catalogue.covers, cover, "Cover")
    concealed = _named(catalogue.concealments, concealment, "Concealment")
    target = Derived.start(catalogue.attack.whole_term("target"))
    return target.plus(*unless(0, size, covered, concealed), _tie(catalogue))


def area_target(weapon: Weapon, mode: str) -> Derived[int]:
    """What the attack roll must reach to put Auto fire on an area."""
    catalogue, scale = weapon.gun.catalogue, weapon.whole("area_scale", mode)
    size = Term(
        -scale.value, "Less the area's scale", Standing.ASSUMED, _AREA_TARGET, (Working("Area scale", scale, ""),)
    )
    return Derived.start(catalogue.attack.whole_term("target")).plus(size, _tie(catalogue))


def _tie(catalogue: Catalogue) -> Term[int]:
    ties = catalogue.attack.flag_term("ties_hit")
    return ties.with_amount(0, "Ties hit") if ties.amount else ties.with_amount(1, "Ties miss")


def toughness_of(catalogue: Catalogue, scale: int, given: int | None, armour: int) -> Derived[int]:
    """With its armour. Unless `given`, it is that of an average creature of the scale."""
    rules = catalogue.damage
    if given is not None:
        bare = Derived.start(chosen(given, "Toughness"))
    else:
        for_scale = Derived.start(rules.whole_term("toughness_per_scale")).times(chosen(scale, "Target's scale"))
        bare = Derived.start(rules.whole_term("toughness")).plus(*unless(0, for_scale.as_term(f"Scale {scale}")))
    return bare.plus(*unless(0, _named(catalogue.armours, armour, "Armour")))


@lru_cache(maxsize=64)
def _thresholds(catalogue: Catalogue, scale: int, given: int | None, armour: int) -> tuple[Derived[int], Derived[int]]:
    """The damage to beat for a wound and for dying, before armour piercing."""
    rules = catalogue.damage
    toughness = toughness_of(catalogue, scale, given, armour)
    dying = toughness
    if rules.flag("dying_at_toughness"):
        dying = dying.plus(rules.flag_term("dying_at_toughness").with_amount(-1))
    return toughness.minus(rules.whole_term("wound_margin")), dying


def damage_bonus_in(weapon: Weapon, band: int) -> Derived[int]:
    bonus = weapon.whole("damage_bonus")
    if band:
        for term in weapon.gun.effects("damage_per_band"):
            label = f"{term.label}, {band} {plural('band', band)} out"
            bonus = bonus.plus(term.with_amount(term.amount * band, label))
    return bonus


def damage_against(weapon: Weapon, situation: Situation, band: int) -> tuple[Damage, list[Working]]:
    wound, dying = _thresholds(
        weapon.gun.catalogue, situation["target_scale"], situation["toughness"], situation["armour"]
    )
    piercing = weapon.whole("armour_piercing")
    if piercing.value:
        term = piercing.as_term("Armour piercing")
        wound, dying = wound.minus(term), dying.plus(term)
    die, bonus = weapon.whole("damage_die").value, damage_bonus_in(weapon, band)
    rolls = range(1) if weapon.gun.has("harmless") else range(bonus.value + 1, bonus.value + die + 1)
    workings = [
        Working(f"Damage of each: 1d{die} plus", bonus, ""),
        Working("Wounds above", wound, ""),
        Working("Dying above", dying, ""),
    ]
    return Damage(rolls, wound.value, dying.value), workings
