"""What is said beside a weapon's odds, at any distance."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from designer.core.derived import Standing, Term
from designer.core.errors import one_line
from designer.core.rules import RuleRow
from designer.systems.msf_high.choices import WeaponChoices
from designer.systems.msf_high.skills import ListedSkill
from designer.systems.msf_high.tables import Catalogue

_MISTYPED = Term(None, "The damage is mistyped, so it counts as 0", Standing.ASSUMED)
_WHOLE_FEET = Term(None, "A spot's distance is rounded up to whole feet", Standing.ASSUMED)
_NO_DRIFT = Term(None, "A throw of all 1s counts as no drift", Standing.ASSUMED)
_DIRECT_ONLY = Term(None, "Only a direct hit counts, not the area", Standing.ASSUMED)


def conditions(choices: WeaponChoices, picked: str, skill: ListedSkill, ammo: Sequence[RuleRow]) -> Iterator[str]:
    """`picked` is the skill that the shooter asked for, and `skill` the one that is used."""
    if picked and len(choices["skills"]) > 1 and not skill.is_named(picked):
        yield f"This weapon does not list {one_line(picked)}, so {one_line(skill.name)} is used."
    if skill.lower:
        yield f"{one_line(skill.name)} counts {skill.lower} lower with this weapon."
    for row in ammo:
        if row.flag("harmless"):
            yield f"{row.name} deals no damage."


@lru_cache(maxsize=64)
def caveats(catalogue: Catalogue, kind: str, has_area: bool, mistyped: bool) -> tuple[Term, ...]:
    rules = catalogue.attack
    terms: list[Term] = [_MISTYPED] if mistyped else []
    if kind == "thrown":
        terms += [_WHOLE_FEET, _NO_DRIFT]
        if has_area:
            terms.append(_DIRECT_ONLY)
    elif kind == "melee":
        terms.append(rules.term("reach", f"A melee weapon reaches {rules.whole('reach')} feet"))
    else:
        terms.append(rules.term("range_unit", "Range is in feet" if rules.number("range_unit") == 1 else ""))
    return tuple(terms)
