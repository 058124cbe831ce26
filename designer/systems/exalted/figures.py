"""A weapon's figures, put together."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from designer.core.derived import Derived, Term, chosen, unless
from designer.core.fields import Choices
from designer.core.rules import RuleRow
from designer.core.sheet import FigureRow
from designer.systems.exalted import budget
from designer.systems.exalted.tables import Catalogue

_SKILLS = {"dexterity": "Dexterity", "firearms": "Firearms", "specialty": "Specialty"}
_EVERYONE = Derived.start(Term("All", "Everything within the Area"))
_NOT_BELOW_ZERO = Term(0, "Never below zero")


class Weapon(NamedTuple):
    """`pools` is each mode's dice before range, which unlike those of `modes` may be below zero."""

    catalogue: Catalogue
    kind: RuleRow
    stats: Mapping[str, Derived]
    modes: Mapping[str, FigureRow]
    pools: Mapping[str, Derived]


def weapon(catalogue: Catalogue, choices: Choices, situation: Choices) -> Weapon:
    kind, rows = catalogue.classes[choices["class"]], catalogue.modes_of[choices["class"]]
    stats = _stats(catalogue, kind, choices, situation)
    skills = tuple(situation[key] for key in _SKILLS)
    dice = _skill_dice(skills).plus(chosen(choices["accuracy"], "Accuracy"))
    attacks = stats["rate"]
    if situation["switched"] and len(rows) > 1:
        attacks = attacks.plus(catalogue.attack.term("switching")).at_least(_NOT_BELOW_ZERO)
    modes, pools = {}, {}
    for key, mode in rows.items():
        aim = [_aim(catalogue, mode, situation)] if situation["aim"] and mode["aims"] else []
        pools[key] = dice.plus(*unless(0, mode.term("dice"), *aim))
        values = {"pool": rolled(pools[key]), "targets": _targets(mode, skills), "attacks": attacks}
        modes[key] = FigureRow(mode.name, values | _clip(catalogue.attack, mode))
    return Weapon(catalogue, kind, stats, modes, pools)


def rolled(pool: Derived) -> Derived:
    return pool.at_least(_NOT_BELOW_ZERO)


def _stats(catalogue: Catalogue, kind: RuleRow, choices: Choices, situation: Choices) -> dict[str, Derived]:
    rules = catalogue.resources
    spent = budget.points(catalogue, choices)
    dots = budget.resources(rules, spent)
    stats = {"points": spent, "resources": dots, "points_left": budget.points_left(rules, dots.value, spent)}
    if choices["customised_from"] is not None:
        stats["customisation"] = budget.customisation(rules, dots, choices["customised_from"])
    stats |= {key: Derived.start(chosen(choices[key], key.capitalize())) for key in budget.BOUGHT}
    return stats | {
        "raw_damage": stats["damage"].plus(chosen(situation["perception"], "Perception")),
        "range_max": stats["range"].times(catalogue.bands[-1].term("multiple", "The last range band")),
        "shells": Derived.start(kind.term("shells")),
    }


@lru_cache(maxsize=64)
def _skill_dice(skills: tuple[int, ...]) -> Derived:
    dexterity, firearms, specialty = map(chosen, skills, _SKILLS.values())
    return Derived.start(dexterity).plus(firearms, *unless(0, specialty))


def _aim(catalogue: Catalogue, mode: RuleRow, situation: Choices) -> Term:
    dice = Derived.start(chosen(situation["aim"], "Turns of aiming")).times(catalogue.attack.term("aim"))
    standing, note = mode.source("aims")
    limited = dice.at_most(chosen(situation["perception"], "Perception"))
    return limited.as_term("Aim")._replace(standing=standing, note=note)


@lru_cache(maxsize=256)
def _targets(mode: RuleRow, skills: tuple[int, ...]) -> Derived:
    if mode["splashes"]:
        return _EVERYONE
    shares = [
        Derived.start(chosen(dots, name)).times(mode.term(f"per_{key}", "Targets a dot")).as_term(name)
        for (key, name), dots in zip(_SKILLS.items(), skills, strict=True)
        if mode[f"per_{key}"] and dots
    ]
    one = Term(1, "One target")
    return Derived.start(shares[0]).plus(*shares[1:]).round_up().at_least(one) if shares else Derived.start(one)


@lru_cache(maxsize=16)
def _clip(attack: RuleRow, mode: RuleRow) -> dict[str, Derived]:
    uses = Derived.start(attack.term("clip")).over(mode.term("units", "Units a use"))
    whole = uses if uses.value.denominator == 1 else uses.round_down()
    return {"units": Derived.start(mode.term("units")), "uses": whole}
