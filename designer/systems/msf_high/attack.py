"""The attack roll and its odds."""

import math
from collections.abc import Sequence
from functools import lru_cache

from designer.core.derived import Derived, Term, Working, chosen
from designer.core.notation import counted
from designer.core.numbers import Number, Value, as_number
from designer.core.odds import Odds
from designer.systems.msf_high import chances
from designer.systems.msf_high.burst import best_size, burst_average, burst_terms
from designer.systems.msf_high.choices import Situation
from designer.systems.msf_high.kinds import has
from designer.systems.msf_high.rolls import attack_roll
from designer.systems.msf_high.tables import Catalogue
from designer.systems.msf_high.weapon import Weapon, takes_second_hand

_DRIFT_UNITS = {"drift": "ft", "further_drift": "ft", "drift_margin": ""}
_NO_MODIFIER = Derived.start(Term(0, "Before modifiers"))


def band_edges(weapon: Weapon) -> Sequence[Number]:
    reach, catalogue = weapon.reach, weapon.catalogue
    if has(weapon.choices, "range"):
        return [reach * increment for increment in range(1, catalogue.attack.whole("plotted_increments") + 1)]
    if weapon.choices["kind"] == "melee":
        return [reach]
    # A spot is harder from 10 feet on, so the easier band ends at 9.
    step = catalogue.throwing.whole("spot_step")
    steps = range(step - 1, step * catalogue.throwing.whole("plotted_steps") + 1, step)
    end = min(reach, steps[-1]) or 1
    return [*(edge for edge in steps if 0 < edge < end), end]


def why_no_attack(weapon: Weapon, situation: Situation, distance: Number) -> str:
    """Empty if there is one."""
    choices, reach = weapon.choices, weapon.reach
    if choices["kind"] == "melee" and distance > reach:
        return "Out of reach."
    if choices["kind"] == "thrown" and (distance > reach or not reach):
        return "Beyond the throwing range."
    if has(choices, "burst") and not situation["best_burst"] and situation["shots"] > weapon.most_shots:
        if situation["shots"] <= choices["burst"]:
            return f"This weapon holds only {counted(choices['capacity'], 'round')}."
        return f"This weapon fires at most {weapon.most_shots} in one attack."
    return ""


def aim(weapon: Weapon, situation: Situation, distance: Number) -> Derived[int]:
    """What is added to the roll for a single shot."""
    catalogue, bonus = weapon.catalogue, _NO_MODIFIER
    if situation["second_hand"] and takes_second_hand(catalogue, weapon.choices):
        bonus = bonus.plus(catalogue.attack.whole_term("second_hand"))
    if situation["tracer_last_round"] and "follow_up" in weapon.effects:
        bonus = bonus.plus(weapon.effects["follow_up"].as_term("Tracer last round"))
    if has(weapon.choices, "range"):
        begun = max(-(-distance // weapon.reach), 1)
        if begun > catalogue.attack.whole("free_increments"):
            bonus = bonus.plus(_range_penalty(catalogue, begun))
    return bonus


@lru_cache(maxsize=256)
def _range_penalty(catalogue: Catalogue, begun: int) -> Term[int]:
    further = Derived.start(Term(begun, "Increments begun")).minus(catalogue.attack.whole_term("free_increments"))
    return further.times(catalogue.attack.whole_term("range_penalty")).as_term("Range")


def shots_fired(weapon: Weapon, situation: Situation, best: int) -> int:
    return best if situation["best_burst"] else min(situation["shots"], weapon.most_shots)


def odds_at(weapon: Weapon, situation: Situation, distance: Number) -> Odds:
    catalogue, pool, thrown = weapon.catalogue, weapon.pool, weapon.choices["kind"] == "thrown"
    difficulty, single = situation["difficulty"], aim(weapon, situation, distance)
    best = best_size(weapon, difficulty - single.value)
    shots = shots_fired(weapon, situation, best)
    bonus = single.plus(*burst_terms(catalogue, "to_hit", shots))
    reaching = chances.reaching_without_all_ones if thrown else chances.reaching
    hit = reaching(pool.dice, difficulty - bonus.value)
    damage = burst_average(weapon, shots)
    values: dict[str, Value] = {
        "hit": hit,
        "damage": hit * as_number(damage.value or 0),
        "best_burst": best if has(weapon.choices, "burst") else None,
        "spot": None,
        "drift": None,
    }
    workings = [
        pool.working,
        Working("Added to the roll", bonus, ""),
        _difficulty(catalogue, difficulty),
        Working("Average damage of a hit", damage, ""),
    ]
    if thrown:
        spot = _spot_difficulty(catalogue, math.ceil(distance) // catalogue.throwing.whole("spot_step"))
        needed = spot.value - bonus.value
        values["spot"] = reaching(pool.dice, needed)
        values["drift"] = chances.average_miss(pool.dice, needed, *map(catalogue.throwing.whole, _DRIFT_UNITS))
        workings += [Working("Difficulty of a spot", spot, ""), *_drift_workings(catalogue)]
    adaptive = situation["best_burst"] and weapon.most_shots > 1
    roll = attack_roll(pool.dice, bonus.value, difficulty, shots, adaptive, thrown)
    return Odds(values, tuple(workings), "", weapon.caveats, weapon.conditions, roll)


@lru_cache(maxsize=256)
def _difficulty(catalogue: Catalogue, difficulty: int) -> Working:
    usual = catalogue.attack.whole_term("difficulty", f"The difficulty is {catalogue.attack.whole('difficulty')}")
    term = usual if difficulty == usual.amount else chosen(difficulty, "Difficulty")
    return Working("Difficulty", Derived.start(term), "")


@lru_cache(maxsize=256)
def _spot_difficulty(catalogue: Catalogue, steps: int) -> Derived[int]:
    rules = catalogue.throwing
    further = rules.term("spot_step", f"Each full {rules.whole('spot_step')} feet").with_amount(steps)
    return Derived.start(rules.whole_term("spot", "Base")).plus(further)


@lru_cache(maxsize=16)
def _drift_workings(catalogue: Catalogue) -> list[Working]:
    return [Working.of(catalogue.throwing.term(column), unit) for column, unit in _DRIFT_UNITS.items()]
