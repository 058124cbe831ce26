"""Semiautomagic's weapons in a loadout."""

from collections.abc import Iterator, Sequence

from designer.core.carrying import Carried, Carrying, number_stat
from designer.core.derived import Derived, Term
from designer.core.fields import Choices
from designer.core.numbers import Number
from designer.core.sheet import Sheet
from designer.core.violations import RuleViolation, warning
from designer.systems.semiautomagic.figures import Weapon


class SemiautomagicCarrying(Carrying[Weapon]):
    """An underslung weapon is weighed loaded, as part of its host."""

    mass_unit = "kg"

    def mass(self, sheet: Sheet[Weapon]) -> Derived[Number] | None:
        loaded, each = number_stat(sheet, "mass_loaded"), self.round_mass(sheet)
        assert loaded and each
        rounds = each.times(Term(self.capacity(sheet), "Capacity"))
        return Derived.start(loaded.as_term("Loaded mass")).minus(rounds.as_term("Its rounds, which are counted apart"))

    def violations(
        self, weapons: Sequence[Carried[Weapon]], mass: Number, situation: Choices
    ) -> Iterator[RuleViolation]:
        for name, sheet, _ in weapons:
            if all(effort.value == "superheavy" for effort in sheet.figures("effort")):
                yield warning(f"{name} is superheavy at Strength {situation['strength']}, so it needs a mount.")


CARRYING = SemiautomagicCarrying
