"""What the rules forbid, and what they allow but is probably a slip."""

from collections.abc import Iterator

from designer.core.violations import QuickFix, RuleViolation, error, warning
from designer.systems.exalted.budget import BOUGHT, budget, price
from designer.systems.exalted.choices import Rating
from designer.systems.exalted.figures import Weapon
from designer.systems.exalted.forms import MOST_RANGE, points_text


def violations(weapon: Weapon) -> Iterator[RuleViolation]:
    choices = weapon.choices
    yield from _area_violations(weapon, choices["area"])
    prices, rules = weapon.catalogue.prices, weapon.catalogue.resources
    step, reach = prices.whole("range_step"), choices["range"]
    spare = max(reach - prices.whole("free_range"), 0) % step
    if spare:
        nearest = [yards for yards in (reach - spare, reach - spare + step) if yards <= MOST_RANGE]
        yield error(f"Range is bought {step} yards at a time.", *(_setting("range", yards) for yards in nearest))
    dots, spent = weapon.resources, weapon.points
    if dots > rules.whole("most"):
        most = budget(rules, rules.whole("most")).value
        message = (
            f"{spent} points is {spent - most} more than mortal makers can reach (Resources {rules.whole('most')})."
        )
        yield error(message, *_savings(weapon, spent - most))
    elif dots > rules.whole("most_ordinary"):
        excess = spent - budget(rules, rules.whole("most_ordinary")).value
        message = f"Resources {dots} needs great wealth; it is {points_text(excess)} over Resources "
        yield warning(f"{message}{rules.whole('most_ordinary')}.", *_savings(weapon, excess))
    before = choices["customised_from"]
    if before and before > dots:
        message = f"The work lowers Resources from {before} to {dots}, and nothing is refunded."
        yield warning(message, QuickFix("Not customised", {"customised_from": None}))


def _area_violations(weapon: Weapon, area: int) -> Iterator[RuleViolation]:
    kind = weapon.kind
    if kind.flag("has_area") == bool(area):
        return
    suited = [row for row in weapon.catalogue.classes.values() if row.flag("has_area") == bool(area)]
    switches = [QuickFix(f"Make it {row.name}", {"class": row.id}) for row in suited[:1]]
    if area:
        needs = f"; that needs {' or '.join(row.name for row in suited)}" if suited else ""
        yield error(
            f"A {kind.name} weapon cannot have an Area{needs}.", *switches, QuickFix("Remove the Area", {"area": 0})
        )
    else:
        yield error(f"A {kind.name} weapon needs an Area.", _setting("area", 1), *switches)


def _savings(weapon: Weapon, excess: int) -> list[QuickFix]:
    """Each rating that can save the points alone, or else one fix that shares the cut among them."""
    alone: dict[str, int] = {}
    for key in BOUGHT:
        alone |= _cut(weapon, excess, (key,))
    if alone:
        return [_setting(key, rating) for key, rating in alone.items()]
    shared = _cut(weapon, excess, BOUGHT)
    return [QuickFix("Lower the costliest ratings", shared)] if shared else []


def _cut(weapon: Weapon, excess: int, keys: tuple[Rating, ...]) -> dict[str, int]:
    """Lowers the dearest of these ratings a step at a time. Empty if they cannot save `excess` points."""
    prices, choices = weapon.catalogue.prices, weapon.choices
    floors = {
        "rate": max(prices.whole("free_rate"), 1),
        "range": prices.whole("free_range"),
        "area": int(weapon.kind.flag("has_area")),
    }
    ratings = {key: choices[key] for key in keys}
    while excess > 0:
        costs = {key: price(prices, key, held).amount for key, held in ratings.items() if held > floors.get(key, 0)}
        if not costs:
            return {}
        key = max(costs, key=costs.__getitem__)
        step = prices.whole("range_step") if key == "range" else 1
        ratings[key] -= (ratings[key] - floors.get(key, 0)) % step or step
        excess -= prices.whole(key)
    return {key: held for key, held in ratings.items() if held != choices[key]}


def _setting(key: str, rating: int) -> QuickFix:
    return QuickFix(f"{key.capitalize()} {rating:,}", {key: rating})
