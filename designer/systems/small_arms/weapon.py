"""A weapon's figures, in the hands of one character."""

from collections.abc import Mapping
from typing import NamedTuple

from designer.core.derived import Derived, chosen
from designer.core.rules import RuleRow
from designer.systems.small_arms import dice
from designer.systems.small_arms.choices import GunChoices, Situation
from designer.systems.small_arms.identify import easiest_identification
from designer.systems.small_arms.tables import Catalogue


class Weapon(NamedTuple):
    """A weapon's choices looked up. `effective` is its effective range, in categories past the nearest."""

    catalogue: Catalogue
    choices: GunChoices
    effective: int
    fire: RuleRow
    pool: Derived[int]
    stats: Mapping[str, Derived]


def weapon(catalogue: Catalogue, choices: GunChoices, situation: Situation) -> Weapon:
    fire = catalogue.fire[choices["fire"]]
    pool = dice.pool(catalogue, situation["proficiency"], situation["specialized"])
    effective = Derived.start(chosen(choices["effective_range"], "Effective range"))
    stats: dict[str, Derived] = {
        "damage": Derived.start(catalogue.actions["attack"].whole_term("effect", "Severity of a hit")),
        "class": Derived.start(chosen(choices["class"], "Class")),
        "effective_range": effective,
        "fire": Derived.start(chosen(choices["fire"], "Fire")),
        "rarity": Derived.start(chosen(choices["rarity"], "Rarity")),
        "complexity": Derived.start(chosen(choices["complexity"], "Complexity")),
        "maximum_range": effective.plus(catalogue.actions["attack"].whole_term("most_beyond", "Categories beyond it")),
        "equipment": Derived.start(fire.text_term("equipment")),
        "identify": easiest_identification(catalogue, choices["rarity"], choices["complexity"]),
        "pool": pool,
    }
    return Weapon(catalogue, choices, effective.value, fire, pool, stats)
