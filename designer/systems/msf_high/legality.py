"""What the rules forbid, and what they allow but is probably a slip."""

from collections.abc import Iterator, Sequence

from designer.core.errors import one_line, quoted
from designer.core.rules import RuleRow
from designer.core.violations import QuickFix, RuleViolation, error, warning
from designer.systems.msf_high.choices import Situation, WeaponChoices
from designer.systems.msf_high.dice_text import Mistyped, likely_meant
from designer.systems.msf_high.kinds import TYPICAL, has
from designer.systems.msf_high.tables import TECHS
from designer.systems.msf_high.weapon import Weapon

_ERAS = {tech: place for place, tech in enumerate(TECHS)}


def violations(weapon: Weapon, situation: Situation) -> Iterator[RuleViolation]:
    choices = weapon.choices
    if isinstance(weapon.written, Mistyped):
        text = choices["damage"]
        instead = str(likely_meant(text) or TYPICAL[choices["kind"]]["damage"])
        message = f"Damage {one_line(quoted(text))}: {weapon.written}."
        yield error(message, QuickFix(f"Use {instead}", {"damage": instead}))
    yield from tech_violations(choices, weapon.ammo)
    if has(choices, "burst") and choices["burst"] > weapon.most_shots:
        burst, capacity = choices["burst"], choices["capacity"]
        fixes = (
            QuickFix(f"Hold {burst} rounds", {"capacity": burst}),
            QuickFix(f"Set Burst to {capacity}", {"burst": capacity}),
        )
        yield warning(f"A full burst fires {burst} rounds, but the weapon holds {capacity}.", *fixes)
    if choices["two_handed"] and choices["hands"] == 1:
        fixes = QuickFix("Set Hands to 2", {"hands": 2}), QuickFix("Use one hand", {"two_handed": False})
        yield warning("An attack takes one hand action, so it cannot come from two hands.", *fixes)
    if choices["kind"] == "thrown":
        yield from _throwing_violations(weapon, situation["strength"])


def tech_violations(choices: WeaponChoices, ammo: Sequence[RuleRow]) -> Iterator[RuleViolation]:
    for row in ammo:
        if _ERAS[row.text("tech")] > _ERAS[choices["tech"]]:
            needed, rest = TECHS[row.text("tech")], tuple(held for held in choices["ammo"] if held != row.id)
            fixes = (
                QuickFix(f"Make it {needed}", {"tech": row.text("tech")}),
                QuickFix(f"Remove {row.name}", {"ammo": rest}),
            )
            yield error(f"{row.name} needs {needed} tech or later, and this is {TECHS[choices['tech']]}.", *fixes)


def _throwing_violations(weapon: Weapon, strength: int) -> Iterator[RuleViolation]:
    if weapon.reach < 1:
        heaviest = strength * strength
        fix = QuickFix(f"Lighten it to {heaviest:,} lb", {"weight": heaviest})
        yield warning(f"At Strength {strength} it is too heavy to throw even one foot.", fix)
