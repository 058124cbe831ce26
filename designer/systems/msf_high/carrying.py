"""MSF High's weapons in a loadout."""

from collections.abc import Iterator

from designer.core.loadouts.carrying import Carrying
from designer.core.numbers import Number
from designer.core.sheet import Sheet
from designer.core.violations import RuleViolation, error


class MsfHighCarrying(Carrying):
    """A new character has the money that the rules give."""

    @property
    def starting_money(self) -> Number:
        return self.game.rules.section("character").number("money")

    def hindrances(self, name: str, sheet: Sheet) -> Iterator[RuleViolation]:
        if sheet.choices["kind"] == "thrown" and self.game.odds(sheet, sheet.situation, 1).reason:
            yield error(f"{name}: Cannot throw: too heavy for Strength {sheet.situation['strength']}.")


CARRYING = MsfHighCarrying
