"""A weapon's figures, put together."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from designer.core.derived import Derived, Term, chosen, unless
from designer.core.numbers import Number
from designer.core.rules import RuleRow
from designer.core.sheet import FigureRow
from designer.core.slopes import Slopes, rising, unordered
from designer.systems.exalted import budget
from designer.systems.exalted.choices import GunChoices, Situation
from designer.systems.exalted.tables import Catalogue

SKILLS = {"dexterity": "Dexterity", "firearms": "Firearms", "specialty": "Specialty"}
_EVERYONE = Derived.start(Term("All", "Everything within the Area"))
_NOT_BELOW_ZERO = Term(0, "Never below zero")


class Weapon(NamedTuple):
    """A weapon in the hands of one shooter.

    `pools` is each mode's dice before range, which unlike those of `modes` may be below zero.
    """

    catalogue: Catalogue
    choices: GunChoices
    kind: RuleRow
    stats: Mapping[str, Derived[Number]]
    modes: Mapping[str, FigureRow]
    pools: Mapping[str, Derived[int]]
    points: int
    resources: int
    raw_damage: Derived[int]


def weapon(catalogue: Catalogue, choices: GunChoices, situation: Situation) -> Weapon:
    kind, rows = catalogue.classes[choices["class"]], catalogue.modes_of[choices["class"]]
    spent = budget.points(catalogue, choices)
    dots = budget.resources(catalogue.resources, spent)
    ratings = {key: Derived.start(chosen(choices[key], key.capitalize())) for key in budget.BOUGHT}
    raw_damage = ratings["damage"].plus(chosen(situation["perception"], "Perception"))
    stats = _price_stats(catalogue.resources, spent, dots, choices["customised_from"])
    stats.update(ratings.items())
    stats["raw_damage"] = raw_damage
    stats["range_max"] = ratings["range"].times(
        catalogue.bands[-1].number_term("multiple", "There is no shot past the last range band")
    )
    stats["clip"] = Derived.start(catalogue.attack.whole_term("clip"))
    stats["shells"] = Derived.start(kind.whole_term("shells"))

    skills = (situation["dexterity"], situation["firearms"], situation["specialty"])
    dice = _skill_dice(skills).plus(chosen(choices["accuracy"], "Accuracy"))
    attacks = ratings["rate"]
    if situation["switched"] and len(rows) > 1:
        attacks = attacks.plus(catalogue.attack.whole_term("switching")).at_least(_NOT_BELOW_ZERO)
    modes, pools = {}, {}
    for key, mode in rows.items():
        aim = [_aim(catalogue, mode, situation)] if situation["aim"] and mode.flag("aims") else []
        pools[key] = dice.plus(*unless(0, mode.whole_term("dice"), *aim))
        values = {"pool": rolled(pools[key]), "targets": _targets(mode, skills), "attacks": attacks}
        modes[key] = FigureRow(mode.name, values | _clip(catalogue.attack, mode))
    return Weapon(catalogue, choices, kind, stats, modes, pools, spent.value, dots.value, raw_damage)


SLOPES: Mapping[str, Slopes] = {
    **{key: rising(key) for key in budget.BOUGHT},
    **dict.fromkeys(("points", "resources", "customisation"), rising("points")),
    "points_left": unordered("points"),
    "raw_damage": rising("damage"),
    "range_max": rising("range"),
    "pool": rising("accuracy"),
    "attacks": rising("rate"),
    **dict.fromkeys(("clip", "shells", "targets", "units", "uses"), rising()),
}
"""Which ratings, or the points spent on them, move each figure, for the finder."""


def rolled(pool: Derived[int]) -> Derived[int]:
    return pool.at_least(_NOT_BELOW_ZERO)


def _price_stats(
    rules: RuleRow, spent: Derived[int], dots: Derived[int], customised_from: int | None
) -> dict[str, Derived[Number]]:
    stats: dict[str, Derived[Number]] = {
        "points": spent,
        "resources": dots,
        "points_left": budget.points_left(rules, dots.value, spent),
    }
    if customised_from is not None:
        stats["customisation"] = budget.customisation(rules, dots, customised_from)
    return stats


@lru_cache(maxsize=64)
def _skill_dice(skills: tuple[int, ...]) -> Derived[int]:
    dexterity, firearms, specialty = map(chosen, skills, SKILLS.values())
    return Derived.start(dexterity).plus(firearms, *unless(0, specialty))


def _aim(catalogue: Catalogue, mode: RuleRow, situation: Situation) -> Term[int]:
    dice = Derived.start(chosen(situation["aim"], "Turns of aiming")).times(catalogue.attack.whole_term("aim"))
    standing, note = mode.source("aims")
    limited = dice.at_most(chosen(situation["perception"], "Perception"))
    return limited.as_term("Aim")._replace(standing=standing, note=note)


@lru_cache(maxsize=256)
def _targets(mode: RuleRow, skills: tuple[int, ...]) -> Derived:
    if mode.flag("splashes"):
        return _EVERYONE
    shares = [
        Derived.start(chosen(dots, name)).times(mode.number_term(f"per_{key}", "Targets per dot")).as_term(name)
        for (key, name), dots in zip(SKILLS.items(), skills, strict=True)
        if mode.number(f"per_{key}") and dots
    ]
    one = Term(1, "One target")
    return Derived.start(shares[0]).plus(*shares[1:]).round_up().at_least(one) if shares else Derived.start(one)


@lru_cache(maxsize=16)
def _clip(attack: RuleRow, mode: RuleRow) -> dict[str, Derived]:
    uses = Derived.start(attack.whole_term("clip")).over(mode.whole_term("units", "Clip used per attack"))
    return {"units": Derived.start(mode.whole_term("units")), "uses": uses.whole_or_down()}
