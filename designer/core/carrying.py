"""What a game says about buying and carrying its weapons. A game with more to say has a `carrying` module."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Generic, NamedTuple

from designer.core.derived import Derived, Term
from designer.core.fields import Choices
from designer.core.game import Game
from designer.core.numbers import Number
from designer.core.sheet import Sheet, W
from designer.core.violations import RuleViolation

DOTS = "dots"

_TEN = Term(10, "Rounds at that figure")


class Carried(NamedTuple, Generic[W]):
    """A weapon, and how many of it one person has."""

    name: str
    sheet: Sheet[W]
    quantity: Number


class Carrying(Generic[W]):
    """Prices, masses and limits. A figure of None is one that the game does not give.

    `money` is `$`, or `dots`, which are a level of wealth and so are never added up or marked up.
    """

    money: ClassVar[str] = "$"
    mass_unit: ClassVar[str] = "lb"
    cost_key: ClassVar[str] = "cost"

    def __init__(self, game: Game[W]) -> None:
        self.game = game

    def cost(self, sheet: Sheet[W]) -> Derived[Number] | None:
        return number_stat(sheet, self.cost_key)

    def mass(self, sheet: Sheet[W]) -> Derived[Number] | None:
        """With none of its own ammunition in it."""
        return number_stat(sheet, "weight")

    def round_cost(self, sheet: Sheet[W]) -> Derived[Number] | None:
        ten = number_stat(sheet, "ammo_cost")
        return ten and ten.over(_TEN)

    def round_mass(self, sheet: Sheet[W]) -> Derived[Number] | None:
        ten = number_stat(sheet, "ammo_mass")
        return ten and ten.over(_TEN)

    def capacity(self, sheet: Sheet[W]) -> int:
        """The rounds that fill it once, or 0 if it uses none."""
        rounds = number_stat(sheet, "capacity")
        return int(rounds.value) if rounds else 0

    def upgrade_cost(self, before: Sheet[W], after: Sheet[W]) -> Derived[Number] | None:
        old, new = self.cost(before), self.cost(after)
        if not (old and new):
            return None
        return Derived.start(new.as_term("Price now")).minus(old.as_term("Price before"))

    def violations(self, weapons: Sequence[Carried[W]], mass: Number, situation: Choices) -> Iterable[RuleViolation]:
        """The game's own limits on one person, who carries these weapons and that mass in all."""
        return ()

    def burden(self, sheet: Sheet[W], mass: Number) -> Choices:
        """What carrying that mass in all changes in the situation, if it hampers shooting."""
        return {}


def number_stat(sheet: Sheet, key: str) -> Derived[Number] | None:
    figure = sheet.stats.get(key)
    if figure is None or figure.value is None:
        return None
    return figure.as_number()
