"""Range: the bands, their penalties, and where the dice run out."""

from functools import lru_cache

from designer.core.derived import Derived, Term, chosen, unless
from designer.core.numbers import Number
from designer.systems.darkness.gun import Traits
from designer.systems.darkness.tables import BANDS

LONG = len(BANDS) - 1
"""Bands are numbered from short range, 0. Each step past long range is one more."""

_NO_BONUS = Term(0, "Never a bonus")
_NO_STEPS = Term(0, "Long range is always in reach")


@lru_cache(maxsize=128)
def ranges(traits: Traits, typed: tuple[int, ...]) -> tuple[Derived[Number], ...]:
    """No band ends before the one inside it, whatever was typed."""
    edges = []
    inner: Term[Number] = Term(0, "")
    for band, metres in zip(BANDS, typed, strict=True):
        label = f"{band.capitalize()} range"
        edge = Derived.start(chosen(metres, label)).plus_percent(*traits.added_range).at_least(inner)
        edges.append(edge)
        inner = Term(edge.value, label)
    return tuple(edges)


@lru_cache(maxsize=128)
def _band_penalty(traits: Traits, band: str) -> Derived[int]:
    """Before a scope divides it."""
    penalty = Derived.start(traits.catalogue.range.whole_term(band))
    penalty = penalty.plus(*traits.effects(f"{band}_relief")).at_most(_NO_BONUS)
    if traits.scope and traits.free_with_scope:
        trait = traits.free_with_scope[0]
        penalty = penalty.times(trait.with_amount(0, f"{trait.label}, with a scope"))
    return penalty


@lru_cache(maxsize=1024)
def range_penalty(traits: Traits, band: int) -> Term[int]:
    """For any band after the first."""
    rules, name = traits.catalogue.range, BANDS[min(band, LONG)]
    penalty = _band_penalty(traits, name)
    if band > LONG:
        each, step = rules.whole_term("each_step"), rules.whole_term("step")
        label = f"{band - LONG} × {step.amount:,} m past long range"
        penalty = penalty.plus(Term(each.amount * (band - LONG), label, max(each.standing, step.standing), step.note))
    for scope in traits.scope:
        penalty = penalty.over(scope).round_up(scope.standing)
    return penalty.as_term("Past long range" if band > LONG else f"{name.capitalize()} range")


@lru_cache(maxsize=512)
def steps_to_empty(traits: Traits, pool: int) -> Derived[int]:
    """The first step past long range in which a pool has no dice; 0 or less if it has none at long range."""
    each = traits.catalogue.range.whole_term("each_step")
    return (
        Derived.start(Term(pool, "Dice before range"))
        .times(*traits.scope)
        .plus(_band_penalty(traits, BANDS[LONG]).as_term("Long range"))
        .over(each.with_amount(-each.amount, "Dice lost in each step"))
        .round_up()
    )


@lru_cache(maxsize=512)
def farthest(traits: Traits, pool: int, long: Derived[Number], with_empty_steps: bool = False) -> Derived[Number]:
    """Where the last die is, or the text's absolute maximum range, which goes on into the empty step."""
    rules = traits.catalogue.range
    steps = steps_to_empty(traits, pool).plus(Term(-1, "The last step with a die"))
    if with_empty_steps:
        steps = steps.plus(*unless(0, rules.whole_term("empty_steps")))
    steps = steps.at_least(_NO_STEPS)
    past = Derived.start(rules.whole_term("step")).times(steps.as_term("Steps", ""))
    return long.plus(past.as_term("Past long range"))


@lru_cache(maxsize=512)
def outer_edges(traits: Traits, pool: int, long: Number) -> tuple[Number, ...]:
    """Past long range, the distances at which the pool loses a die; the last is where it loses its last."""
    rules, base = traits.catalogue.range, _band_penalty(traits, BANDS[LONG]).value
    divisor = traits.scope[0].amount if traits.scope else 1
    steps = steps_to_empty(traits, pool).value
    each, metres = rules.whole("each_step"), rules.whole("step")
    dice_lost = [-(base + each * step) // divisor for step in range(steps + 1)]
    return tuple(long + metres * step for step in range(1, steps) if dice_lost[step] != dice_lost[step + 1])
