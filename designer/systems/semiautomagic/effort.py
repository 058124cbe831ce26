"""How hard a weapon is to wield."""

from functools import lru_cache
from typing import NamedTuple

from designer.core.derived import Derived, Standing, Term, Working
from designer.core.numbers import Number, power
from designer.systems.semiautomagic.parts import Catalogue, Gun

EFFORTS = {"light": "Light", "standard": "Standard", "heavy": "Heavy", "superheavy": "Superheavy"}
HANDS = {"one": "One", "two": "Two", "mounted": "Mounted", "needs-mount": "Needs a mount"}
_GREATER_COUNTS = "The greater of loaded mass and recoil counts; they are not added."


class Limit(NamedTuple):
    """The most mass or recoil that a shooter can handle with this effort."""

    effort: str
    most: Number
    working: Working


Limits = tuple[Limit, ...]


@lru_cache(maxsize=64)
def effort_limits(catalogue: Catalogue, strength: int, scale: int) -> Limits:
    """The light, standard and heavy limits of a shooter, in that order."""
    rules = catalogue.handling
    standard = Derived.start(rules.number_term("standard_limit", "An average human"))
    standard = standard.times(catalogue.strengths[str(strength)].number_term("multiplier"))
    if scale:
        each = rules.number_term("per_scale")
        standard = standard.times(Term(power(each.amount, scale), f"Shooter of scale {scale}", each.standing))
    limits = {
        "light": standard.times(rules.number_term("light", "Light")),
        "standard": standard,
        "heavy": standard.times(rules.number_term("heavy", "Heavy")),
    }
    return tuple(
        Limit(word, limit.value, Working(f"{EFFORTS[word]} limit", limit, "kg")) for word, limit in limits.items()
    )


def effort(mass: Derived[Number], recoil: Derived[Number], limits: Limits) -> Derived[str]:
    """The lightest class whose limit covers both the loaded mass and the recoil. They are never added."""
    burden, greater = (mass.value, "Loaded mass") if mass.value >= recoil.value else (recoil.value, "Recoil")
    compared = (Working("Loaded mass", mass, "kg"), Working("Recoil", recoil, ""))
    for limit in limits:
        if burden <= limit.most:
            label = f"{greater} is within the {limit.working.label}"
            return Derived.start(
                Term(limit.effort, label, Standing.PUBLISHED, _GREATER_COUNTS, (*compared, limit.working))
            )
    note = "Needs a bipod, tripod or other mount."
    label = f"{greater} is above the Heavy limit"
    return Derived.start(Term("superheavy", label, note=note, because=(*compared, limits[-1].working)))


def hands(gun: Gun, effort: Derived[str]) -> Derived[str]:
    """How the weapon is held at this effort."""
    because = (Working("Effort", effort, ""),)
    if effort.value == "heavy":
        return Derived.start(Term("two", "A Heavy weapon needs two hands", because=because))
    if effort.value != "superheavy":
        return Derived.start(Term("one", "Below Heavy, one hand is enough", because=because))
    for support in gun.effects("supports"):
        return Derived.start(Term("mounted", "Superheavy, and fired from its mount", support.standing, because=because))
    return Derived.start(Term("needs-mount", "A Superheavy weapon needs a mount", because=because))
