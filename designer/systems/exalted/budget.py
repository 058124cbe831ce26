"""Construction points, and the Resources that buy them."""

from functools import lru_cache

from designer.core.derived import Derived, Term, chosen, unless
from designer.core.rules import RuleRow
from designer.systems.exalted.choices import GunChoices, Rating
from designer.systems.exalted.tables import Catalogue

BOUGHT: tuple[Rating, ...] = ("accuracy", "damage", "rate", "range", "area")

_NO_REFUND = Term(0, "Nothing is refunded")
_ONE_DOT = Term(1, "The lowest Resources")


@lru_cache(maxsize=1024)
def price(prices: RuleRow, key: Rating, rating: int) -> Term[int]:
    """The points for one of the `BOUGHT` ratings."""
    label = key.capitalize()
    bought = Derived.start(chosen(rating, label))
    if key in ("rate", "range"):
        bought = bought.minus(prices.whole_term(f"free_{key}")).at_least(_NO_REFUND)
    if key == "range":
        bought = bought.over(prices.whole_term("range_step")).whole_or_up()
    return bought.times(prices.whole_term(key)).as_term(label, "")


def points(catalogue: Catalogue, choices: GunChoices) -> Derived[int]:
    kind = catalogue.classes[choices["class"]]
    ratings = (price(catalogue.prices, key, choices[key]) for key in BOUGHT)
    return Derived.start(kind.whole_term("points", f"{kind.name} class")).plus(*unless(0, *ratings))


def resources(rules: RuleRow, spent: Derived[int]) -> Derived[int]:
    return (
        Derived.start(spent.as_term("Points", ""))
        .minus(rules.whole_term("base_points"))
        .over(rules.whole_term("points_a_dot"))
        .round_up()
        .at_least(_ONE_DOT)
    )


@lru_cache(maxsize=64)
def budget(rules: RuleRow, dots: int) -> Derived[int]:
    """The points that a level of Resources buys."""
    return (
        Derived.start(Term(dots, "Resources"))
        .times(rules.whole_term("points_a_dot"))
        .plus(rules.whole_term("base_points"))
    )


def points_left(rules: RuleRow, dots: int, spent: Derived[int]) -> Derived[int]:
    bought = budget(rules, dots).as_term(f"Bought by Resources {dots}")
    return Derived.start(bought).minus(spent.as_term("Spent"))


def customisation(rules: RuleRow, dots: Derived[int], before: int) -> Derived[int]:
    return (
        Derived.start(dots.as_term("Resources now"))
        .minus(chosen(before, "Resources before"))
        .at_least(rules.whole_term("least_rise"))
        .plus(rules.whole_term("labour"))
    )
