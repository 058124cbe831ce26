"""The skill roll: a pool of dice, each a success or not."""

from functools import lru_cache
from math import comb

from designer.core.derived import Derived, Term
from designer.core.numbers import Number, ratio
from designer.systems.small_arms.tables import Catalogue


@lru_cache(maxsize=64)
def pool(catalogue: Catalogue, proficiency: int, specialized: bool) -> Derived[int]:
    dice = Derived.start(catalogue.proficiencies[proficiency].whole_term("dice"))
    return dice.plus(catalogue.dice.whole_term("specialization")) if specialized else dice


@lru_cache(maxsize=16)
def assumptions(catalogue: Catalogue) -> tuple[Term, ...]:
    """What every chance rests on."""
    rules, each = catalogue.dice, catalogue.dice.whole("per_difficulty")
    needed = "The difficulty is the successes needed" if each == 1 else f"Each point of difficulty is {each} successes"
    return (
        rules.whole_term("success_at", f"A d{rules.whole('sides')} succeeds on {rules.whole('success_at')} or more"),
        rules.whole_term("per_difficulty", needed),
    )


@lru_cache(maxsize=64)
def _ways(catalogue: Catalogue, dice: int) -> list[int]:
    """By the number of successes."""
    sides = catalogue.dice.whole("sides")
    good = max(sides - catalogue.dice.whole("success_at") + 1, 0)
    return [comb(dice, count) * good**count * (sides - good) ** (dice - count) for count in range(dice + 1)]


@lru_cache(maxsize=1024)
def success(catalogue: Catalogue, dice: int, difficulty: int) -> Number:
    ways = _ways(catalogue, dice)
    return ratio(sum(ways[difficulty * catalogue.dice.whole("per_difficulty") :]), sum(ways))


@lru_cache(maxsize=1024)
def average_effect(catalogue: Catalogue, dice: int, difficulty: int, effect: int, per_success: int) -> Number:
    """With a failure counting 0."""
    ways, needed = _ways(catalogue, dice), difficulty * catalogue.dice.whole("per_difficulty")
    spent = needed if catalogue.dice.flag("above_difficulty") else min(needed, 1)
    total = sum(ways[count] * (effect + per_success * (count - spent)) for count in range(needed, dice + 1))
    return ratio(total, sum(ways))
