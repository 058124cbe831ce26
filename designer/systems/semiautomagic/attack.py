"""The attack roll, the defence against it, and the odds that follow."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from designer.core.attack import Attack
from designer.core.block import Dice, Roll
from designer.core.derived import Derived, Standing, Term, Working, chosen, unless
from designer.core.numbers import Number, ratio
from designer.core.odds import Odds
from designer.core.slopes import Slopes, falling, rising, unordered
from designer.systems.semiautomagic import modes, rounds
from designer.systems.semiautomagic.choices import Situation
from designer.systems.semiautomagic.figures import Weapon
from designer.systems.semiautomagic.modes import ACTION_EFFECTS, rate
from designer.systems.semiautomagic.parts import Catalogue
from designer.systems.semiautomagic.tables import RANGE_EFFECTS
from designer.systems.semiautomagic.target import (
    Damage,
    area_target,
    cover_gives,
    creature_target,
    damage_against,
    lessening,
)

_NO_NATURALS = Term(None, "A natural 1 or 6 is not special", Standing.ASSUMED)
_SAME_TOUGHNESS = Term(None, "Toughness is the same for every hit", Standing.ASSUMED)
_EACH_LESSENED = Term(None, "A defence lessens each hit of an area attack", Standing.ASSUMED)
_MOUNTED = Term(None, "A Superheavy weapon is fired from a mount", Standing.ASSUMED)
_MISS_SCATTERS = Term(None, "Fire that misses an area scatters, and hits no one", Standing.ASSUMED)
_NO_COVER = Term(None, "The roll to hit an area ignores cover, stance, concealment and darkness", Standing.ASSUMED)
_BLAST_AT_AREA = Term(None, "Blast rounds can be fired at an area the size of their blast", Standing.ASSUMED)
_INDEPENDENT = Term(None, "Wounds from separate attacks do not add up", Standing.ASSUMED)
_ONE_HIT_EACH = Derived.start(Term(1, "Each creature in the area takes one hit", Standing.ASSUMED))
_NO_HARM = Term(None, "These rounds deal no damage", Standing.ASSUMED)


class Firing(NamedTuple):
    """One way of firing a weapon, with who fires it and at what. `mode` is one that the weapon has."""

    weapon: Weapon
    mode: str
    situation: Situation

    @property
    def name(self) -> str:
        return self.weapon.modes[self.mode].name

    @property
    def area_scale(self) -> Derived[int] | None:
        """The scale of the area that is fired at, or None if the shot goes at the target."""
        if not self.situation["at_area"]:
            return None
        if "area_scale" in self.weapon.modes[self.mode].values:
            return self.weapon.whole("area_scale", self.mode)
        return self.weapon.whole("blast_scale") if "blast_scale" in self.weapon.stats else None

    @property
    def at_area(self) -> bool:
        return self.area_scale is not None


class Defence(NamedTuple):
    """How many faces of the defence die succeed, and the damage that success takes off. None cancels the attack."""

    faces: int = 0
    lessens: int | None = None


def _unskilled(attack: Firing) -> list[Term[int]]:
    """Returns the penalty for lacking a proficiency. Lacking several costs no more than lacking one."""
    weapon, mode, situation = attack
    needed = [situation["launcher_proficient" if weapon.gun.has("launched") else "proficient"]]
    if mode == "burst" or mode.startswith("auto"):
        needed.append(situation["auto_proficient"])
    if weapon.word("effort", mode) == "superheavy":
        needed.append(situation["superheavy_proficient"])
    return [] if all(needed) else [weapon.gun.catalogue.attack.whole_term("unskilled")]


def _bonus(attack: Firing, band: int) -> tuple[Derived[int], int]:
    """All that is added to the attack die, and how much of that is the same whoever shoots."""
    weapon, mode, situation = attack
    catalogue = weapon.gun.catalogue
    if attack.at_area:
        own = list(weapon.gun.effects("attack_bonus"))
    else:
        own = list(unless(0, weapon.whole("attack_bonus", mode).as_term(attack.name)))
    if band:
        penalty = _range_penalty(catalogue, mode, band)
        sights = lessening(-penalty.amount, weapon.gun.effects("range_relief"))
        own += [penalty, *sights]
        if situation["aim"]:
            left = -penalty.amount - sum(term.amount for term in sights)
            own += lessening(left, [catalogue.attack.whole_term("aim", "Aiming")])
    else:
        own += weapon.gun.effects("close_bonus")
    scale = chosen(-situation["shooter_scale"], "Shooter's scale")
    bonus = Derived.start(chosen(situation["skill"], "Skill"))
    bonus = bonus.plus(*unless(0, scale), *_unskilled(attack), *own)
    return bonus, sum(term.amount for term in own)


def _range_penalty(catalogue: Catalogue, mode: str, band: int) -> Term[int]:
    fired = rate(catalogue, mode)
    times = fired.figures["range_penalty"]
    multiplier = times.first_term.with_amount(times.value, fired.name)
    penalty = Derived.start(catalogue.attack.whole_term("band_penalty"))
    return penalty.times(Term(band, "Doublings of the increment"), *unless(1, multiplier)).as_term("Range")


def _defence(attack: Firing) -> tuple[Defence, list[Working]]:
    """Success cancels the attack, but only lessens an area attack unless the target has Evasion."""
    weapon, mode, situation = attack
    if situation["defence"] is None:
        return Defence(), []
    rules = weapon.gun.catalogue.attack
    dc = Derived.start(rules.whole_term("defence")).plus(chosen(situation["skill"], "Skill"), *_unskilled(attack))
    if not attack.at_area:
        dc = dc.plus(*unless(0, weapon.whole("defence_bonus", mode).as_term(attack.name)))
    needed = dc.value - situation["defence"]
    faces = len(range(max(needed, 1), rules.whole("die") + 1))
    workings = [Working("Defence DC", dc, "")]
    is_area = attack.at_area or weapon.gun.has("area")
    if not is_area or situation["evasion"] or cover_gives(weapon.gun.catalogue, situation, "evasion"):
        return Defence(faces), workings
    lessens = Derived.start(rules.whole_term("area_defence"))
    return Defence(faces, lessens.value), [*workings, Working("A defence lessens the damage by", lessens, "")]


def odds_in_band(attack: Firing, band: int) -> Odds:
    """1d6 + bonus against the Target. Each point of margin is one more hit, and each hit rolls its own damage."""
    weapon, mode, situation = attack
    sides = weapon.gun.catalogue.attack.whole("die")
    if attack.area_scale:
        target, hits = area_target(weapon.gun.catalogue, attack.area_scale), _ONE_HIT_EACH
    else:
        target, hits = creature_target(weapon, situation), weapon.whole("hits", mode)
    bonus, own_bonus = _bonus(attack, band)
    defence, defence_workings = _defence(attack)
    damage, damage_workings = damage_against(weapon, situation, band)
    workings = (
        Working(f"Attack: 1d{sides} plus", bonus, ""),
        Working("Target", target, ""),
        *defence_workings,
        Working("Most hits", hits, ""),
        *damage_workings,
    )
    needed = target.value - bonus.value
    chances = _chances(sides, needed, hits.value, damage, defence)
    down = 1 - (1 - chances["dying"]) ** situation["attacks"]
    values = {**chances, "down": down, "needs": max(needed, 1) if needed <= sides else None}
    note = f"one more hit for each point over the Target, up to {hits.value}" if hits.value > 1 else ""
    dice = Roll(f"{attack.name} attack", (Dice(1, sides),), bonus.value, note)
    roll = Attack(dice, own_bonus, needed, most_hits=hits.value)
    caveats = tuple(_caveats(attack, hits.value, defence))
    return Odds(values, workings, caveats=caveats, conditions=tuple(_conditions(attack)), roll=roll)


@lru_cache(maxsize=4096)
def _chances(sides: int, needed: int, most_hits: int, damage: Damage, defence: Defence) -> Mapping[str, Number]:
    """Counts the odds of one attack that hits on a roll of `needed`, and once more for each point of margin."""
    hit_counts = [min(1 + roll - needed, most_hits) for roll in range(max(needed, 1), sides + 1)]
    outcomes = [(sides - defence.faces, 0)]
    if defence.lessens is not None:
        outcomes.append((defence.faces, defence.lessens))
    bars = {"wound": min(damage.wounds_above, damage.dying_above), "dying": damage.dying_above}
    totals: dict[str, Number] = dict.fromkeys(("hit", "wound", "dying", "damage"), 0)
    for faces, lessened in outcomes:
        rolls = [max(roll - lessened, 0) for roll in damage.rolls]
        totals["hit"] += faces * len(hit_counts)
        totals["damage"] += ratio(faces * sum(hit_counts) * sum(rolls), len(rolls))
        for key, bar in bars.items():
            # No damage at all never beats a bar, however low.
            fails = ratio(sum(roll <= max(bar, 0) for roll in rolls), len(rolls))
            totals[key] += faces * sum(1 - fails**count for count in hit_counts)
    return {key: ratio(total, sides * sides) for key, total in totals.items()}


def _caveats(attack: Firing, hits: int, defence: Defence) -> Iterator[Term]:
    weapon, mode, situation = attack
    yield _NO_NATURALS
    if hits > 1:
        yield _SAME_TOUGHNESS
        if defence.lessens:
            yield _EACH_LESSENED
    yield from (waiver for waiver in weapon.gun.effects("waiver") if waiver.standing >= Standing.ASSUMED)
    if attack.at_area:
        if "area" not in weapon.modes[mode].values:
            yield _BLAST_AT_AREA
        yield from (_NO_COVER, _MISS_SCATTERS)
    if situation["attacks"] > 1:
        yield _INDEPENDENT
    if weapon.word("hands", mode) == "needs-mount":
        yield _MOUNTED
    if weapon.gun.has("harmless"):
        yield _NO_HARM


def _conditions(attack: Firing) -> Iterator[str]:
    if attack.weapon.word("hands", attack.mode) == "needs-mount":
        yield "A Superheavy shot cannot be fired without a bipod, carriage or other mount."
    if attack.situation["at_area"] and not attack.at_area:
        yield f"{attack.name} cannot be fired at an area without Blast rounds, so it is fired at the target."


def slopes(catalogue: Catalogue, situation: Situation) -> dict[str, Slopes]:
    """Which effects of parts move each kind of odds, for the finder."""
    hit = rising("attack_bonus", "close_bonus", "range_relief", "concealment_relief", *RANGE_EFFECTS)
    hit |= unordered(*ACTION_EFFECTS) | falling("line")
    if situation["defence"] is not None or situation["at_area"]:
        hit |= unordered("line", "blast")
    if situation["launcher_proficient"] != situation["proficient"]:
        hit |= unordered("launched")
    if not situation["superheavy_proficient"]:
        sign = -1 if catalogue.attack.whole("unskilled") < 0 else 1
        hit = {effect: sign * slope for effect, slope in modes.slopes(catalogue)["effort"].items()} | hit
    # House rules can make a farther band the better one, to hit or to harm.
    if catalogue.attack.whole("band_penalty") > 0:
        hit |= unordered(*RANGE_EFFECTS)
    harm = {**hit, **rounds.slopes(catalogue)["damage_die"], **rising("damage_bonus", "damage_per_band")}
    harm |= falling("damage_loss", "harmless")
    parts = (*catalogue.mods.values(), *catalogue.ammo.values())
    if any(part.row.whole("damage_per_band") > 0 for part in parts):
        harm |= unordered(*RANGE_EFFECTS)
    return {
        "hit": hit,
        "wound": harm | unordered("armour_piercing"),
        **dict.fromkeys(("dying", "down"), harm | falling("armour_piercing")),
        # There is no figure where no face hits.
        "needs": unordered(*hit),
        "damage": harm,
    }
