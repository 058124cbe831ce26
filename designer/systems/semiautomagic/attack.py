"""The attack roll, the defence against it, and the odds that follow."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from designer.core.derived import Derived, Standing, Term, Working, chosen, unless
from designer.core.notation import plural
from designer.core.numbers import Number
from designer.core.odds import Odds
from designer.core.slopes import Slopes, falling, rising, unordered
from designer.systems.semiautomagic import rounds
from designer.systems.semiautomagic.areas import line_limit
from designer.systems.semiautomagic.chances import Damage, Defence, chances
from designer.systems.semiautomagic.choices import Situation
from designer.systems.semiautomagic.effects import RANGE_EFFECTS
from designer.systems.semiautomagic.figures import Weapon
from designer.systems.semiautomagic.modes import ACTION_EFFECTS, rate
from designer.systems.semiautomagic.parts import Catalogue

_NO_NATURALS = Term(None, "A natural 1 or 6 is not special", Standing.ASSUMED)
_SAME_TOUGHNESS = Term(None, "Each hit meets the same Toughness", Standing.ASSUMED)
_EACH_LESSENED = Term(None, "A defence lessens each hit of an area attack", Standing.ASSUMED)
_MOUNTED = Term(None, "Superheavy, so fired from a mount", Standing.ASSUMED)
_NO_HARM = Term(None, "These rounds deal no damage", Standing.ASSUMED)


def band_edges(weapon: Weapon) -> list[Number]:
    """Each doubling of the increment, cut short by a line of fire."""
    increment = weapon.number("range_increment")
    edges = [increment * 2**band for band in range(weapon.gun.catalogue.attack.whole("doublings") + 1)]
    line = line_limit(weapon.gun)
    if line and line.amount < edges[-1]:
        return [*edges[: bisect_left(edges, line.amount)], line.amount]
    return edges


def _unskilled(weapon: Weapon, mode: str, situation: Situation) -> list[Term[int]]:
    """Lacking several proficiencies costs no more than lacking one."""
    proficient = situation["launcher_proficient" if weapon.gun.has("launched") else "proficient"]
    if mode == "burst" or mode.startswith("auto"):
        proficient = proficient and situation["auto_proficient"]
    return [] if proficient else [weapon.gun.catalogue.attack.whole_term("unskilled")]


def attack_bonus(weapon: Weapon, mode: str, situation: Situation, band: int) -> Derived[int]:
    row = weapon.modes[mode]
    scale = chosen(-situation["shooter_scale"], "Shooter's scale")
    bonus = Derived.start(chosen(situation["skill"], "Skill"))
    bonus = bonus.plus(*unless(0, scale, weapon.whole("attack_bonus", mode).as_term(row.name)))
    bonus = bonus.plus(*_unskilled(weapon, mode, situation))
    return bonus.plus(_range_penalty(weapon.gun.catalogue, mode, band)) if band else bonus


@lru_cache(maxsize=256)
def _range_penalty(catalogue: Catalogue, mode: str, band: int) -> Term[int]:
    fired = rate(catalogue, mode)
    times = fired.figures["range_penalty"]
    multiplier = times[0].term.with_amount(times.value, fired.name)
    penalty = Derived.start(catalogue.attack.whole_term("band_penalty"))
    return penalty.times(Term(band, "Doublings of the increment"), *unless(1, multiplier)).as_term("Range")


@lru_cache(maxsize=64)
def _target_number(catalogue: Catalogue, scale: int, cover: int) -> Derived[int]:
    """What the attack roll must reach."""
    ties = catalogue.attack.flag_term("ties_hit")
    tie = Term(0 if ties.amount else 1, "Ties hit" if ties.amount else "Ties miss", ties.standing, ties.note)
    target = Derived.start(catalogue.attack.whole_term("target"))
    return target.plus(*unless(0, chosen(-scale, "Target's scale"), chosen(cover, "Cover")), tie)


@lru_cache(maxsize=64)
def _thresholds(catalogue: Catalogue, scale: int, given_toughness: int | None) -> tuple[Derived[int], Derived[int]]:
    """The damage to beat for a wound and for dying, before armour piercing."""
    rules = catalogue.damage
    if given_toughness is not None:
        toughness = Derived.start(chosen(given_toughness, "Toughness"))
    else:
        for_scale = Derived.start(rules.whole_term("toughness_per_scale")).times(chosen(scale, "Target's scale"))
        toughness = Derived.start(rules.whole_term("toughness")).plus(*unless(0, for_scale.as_term(f"Scale {scale}")))
    dying = toughness
    if rules.flag("dying_at_toughness"):
        dying = dying.plus(rules.flag_term("dying_at_toughness").with_amount(-1))
    return toughness.minus(rules.whole_term("wound_margin")), dying


def _damage_bonus(weapon: Weapon, band: int) -> Derived[int]:
    bonus = weapon.whole("damage_bonus")
    if band:
        for term in weapon.gun.effects("damage_per_band"):
            label = f"{term.label}, {band} {plural('band', band)} out"
            bonus = bonus.plus(term.with_amount(term.amount * band, label))
    return bonus


def _damage(weapon: Weapon, situation: Situation, band: int) -> tuple[Damage, list[Working]]:
    wound, dying = _thresholds(weapon.gun.catalogue, situation["target_scale"], situation["toughness"])
    piercing = weapon.whole("armour_piercing")
    if piercing.value:
        term = piercing.as_term("Armour piercing")
        wound, dying = wound.minus(term), dying.plus(term)
    die, bonus = weapon.whole("damage_die").value, _damage_bonus(weapon, band)
    rolls = range(1) if weapon.gun.has("harmless") else range(bonus.value + 1, bonus.value + die + 1)
    workings = [
        Working(f"Damage of each: 1d{die} plus", bonus, ""),
        Working("Wounds above", wound, ""),
        Working("Dying above", dying, ""),
    ]
    return Damage(rolls, wound.value, dying.value), workings


def _defence(weapon: Weapon, mode: str, situation: Situation) -> tuple[Defence, list[Working]]:
    """Success cancels the attack, but only lessens an area attack unless the target has Evasion."""
    if situation["defence"] is None:
        return Defence(), []
    rules, row = weapon.gun.catalogue.attack, weapon.modes[mode]
    dc = Derived.start(rules.whole_term("defence")).plus(
        chosen(situation["skill"], "Skill"),
        *unless(0, weapon.whole("defence_bonus", mode).as_term(row.name)),
        *_unskilled(weapon, mode, situation),
    )
    needed = dc.value - situation["defence"]
    faces = len(range(max(needed, 1), rules.whole("die") + 1))
    workings = [Working("Defence DC", dc, "")]
    if situation["evasion"] or not weapon.gun.has("area"):
        return Defence(faces), workings
    lessens = Derived.start(rules.whole_term("area_defence"))
    return Defence(faces, lessens.value), [*workings, Working("A defence lessens the damage by", lessens, "")]


def odds_in_band(weapon: Weapon, mode: str, situation: Situation, band: int) -> Odds:
    """1d6 + bonus against the Target. Each point of margin is one more hit, and each hit rolls its own damage."""
    catalogue = weapon.gun.catalogue
    sides, hits = catalogue.attack.whole("die"), weapon.whole("hits", mode)
    bonus = attack_bonus(weapon, mode, situation, band)
    target = _target_number(catalogue, situation["target_scale"], situation["cover"])
    defence, defence_workings = _defence(weapon, mode, situation)
    damage, damage_workings = _damage(weapon, situation, band)
    workings = (
        Working(f"Attack: 1d{sides} plus", bonus, ""),
        Working("Target", target, ""),
        *defence_workings,
        Working("Most hits", hits, ""),
        *damage_workings,
    )
    values = chances(sides, target.value - bonus.value, hits.value, damage, defence)
    return Odds(values, workings, caveats=tuple(_caveats(weapon, mode, defence)))


def _caveats(weapon: Weapon, mode: str, defence: Defence) -> Iterator[Term]:
    yield _NO_NATURALS
    if weapon.number("hits", mode) > 1:
        yield _SAME_TOUGHNESS
        if defence.lessens:
            yield _EACH_LESSENED
    if weapon.modes[mode].values["effort"].value == "superheavy":
        yield _MOUNTED
    if weapon.gun.has("harmless"):
        yield _NO_HARM


def slopes(catalogue: Catalogue) -> dict[str, Slopes]:
    """Which effects of modifications move each kind of odds, for the finder."""
    hit = unordered(*ACTION_EFFECTS) | rising("attack_bonus", *RANGE_EFFECTS)
    # House rules can make a farther band the better one, to hit or to harm.
    if catalogue.attack.whole("band_penalty") > 0:
        hit |= unordered(*RANGE_EFFECTS)
    harm = {**hit, **rounds.slopes(catalogue)["damage_die"], **rising("damage_bonus", "damage_per_band")}
    parts = (*catalogue.mods.values(), *catalogue.ammo.values())
    if any(part.row.whole("damage_per_band") > 0 for part in parts):
        harm |= unordered(*RANGE_EFFECTS)
    return {
        "hit": hit,
        "wound": harm | unordered("armour_piercing"),
        "dying": harm | falling("armour_piercing"),
        "damage": harm,
    }
