"""When the target drops: the chance within so many attacks, and the attacks that make it likely."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from designer.core.fields import Whole
from designer.core.game import SHOT, TARGET, Evaluation
from designer.core.notation import Notation, counted, plural
from designer.core.numbers import Number, as_number, ratio
from designer.core.odds import Shot

DOWN, ATTACKS = "down", "attacks"
"""The key of the metric, and of the situation field that says how many attacks it counts."""

MOST_ATTACKS = 50
MOST_HEALTH = 50
LIKELY = Fraction(1, 2)

_IN_WORDS = ("One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")


class AttacksToDrop(NamedTuple):
    """The fewest attacks that make it likely that the target is down, or `MOST_ATTACKS` if those are too few.

    `rounds`, `reloads` and `cost` are what the attacks take, starting loaded. Each is None where the game has none.
    """

    attacks: int
    chance: Number
    rounds: int | None
    reloads: int | None
    cost: Number | None

    def sentence(self, notation: Notation) -> str:
        """As in "Three attacks drop the target 58% of the time: 15 rounds, no reload, $4.50."."""
        if not self.chance:
            return "This shot can't drop the target."
        often = "every time" if self.chance == 1 else f"{_percent(self.chance, notation)} of the time"
        if self.chance < LIKELY:
            return f"Even {self.attacks} attacks drop the target only {often}."
        count = _IN_WORDS[self.attacks - 1] if self.attacks <= len(_IN_WORDS) else self.attacks
        drops = f"{count} {'attack drops' if self.attacks == 1 else 'attacks drop'} the target {often}"
        spent = ", ".join(self._spent(notation))
        if not spent:
            return f"{drops}."
        return f"{drops}, with {spent}." if self.rounds is None else f"{drops}: {spent}."

    def _spent(self, notation: Notation) -> list[str]:
        spent = []
        if self.rounds is not None:
            spent.append(f"{notation.number(self.rounds)} {plural('round', self.rounds)}")
        if self.reloads is not None and self.attacks > 1:
            spent.append(counted(self.reloads, "reload") if self.reloads else "no reload")
        if self.cost is not None:
            spent.append(notation.amount(self.cost, "$"))
        return spent


def attacks_field() -> Whole:
    """For the situation of a game that has `down`."""
    help = "Down is the chance of dropping the target within this many attacks."
    return Whole(ATTACKS, "Attacks", 1, least=1, most=MOST_ATTACKS, group=SHOT, help=help)


def health_field(label: str, help: str) -> Whole:
    """For a game in which damage adds up."""
    return Whole("health", label, 7, least=1, most=MOST_HEALTH, group=TARGET, help=help)


def attacks_to_drop(weapon: Evaluation, shot: Shot, distance: Number) -> AttacksToDrop | None:
    """None in a game with no rule for dropping a target."""
    _, game, sheet = weapon
    if ATTACKS not in game.situation.fields:
        return None

    @cache
    def chance(attacks: int) -> Number:
        return as_number(game.odds(sheet, {**shot.situation, ATTACKS: attacks}, distance).values[DOWN] or 0)

    # By doubling first, since the answer is usually small and the cost grows with the number of attacks.
    enough = 1
    while enough < MOST_ATTACKS and chance(enough) < LIKELY:
        enough = min(2 * enough, MOST_ATTACKS)
    attacks = bisect_left(range(enough), True, lo=enough // 2 + 1, key=lambda count: chance(count) >= LIKELY)
    use = game.ammo_use(sheet, shot)
    return AttacksToDrop(
        attacks,
        chance(attacks),
        rounds=None if use.rounds is None else use.rounds * attacks,
        reloads=(attacks - 1) // use.attacks_per_reload if use.attacks_per_reload else None,
        cost=None if use.cost is None else use.cost * attacks,
    )


def chance_in_all(ways: Sequence[int], outcomes: int, attacks: int) -> Number:
    """The chance that the damage of some attacks adds up to `len(ways)` or more.

    Of one attack's `outcomes`, `ways[n]` deal exactly n, and at least one deals none. The ways for the total are the
    first coefficients of a power of that polynomial, which Miller's recurrence gives without multiplying it out.
    """
    totals = ways
    if attacks > 1:
        totals = [ways[0] ** attacks]
        for total in range(1, len(ways)):
            terms = (((attacks + 1) * part - total) * ways[part] * totals[total - part] for part in range(1, total + 1))
            totals.append(sum(terms) // (total * ways[0]))
    in_all: int = outcomes**attacks
    return ratio(in_all - sum(totals), in_all)


def _percent(chance: Number, notation: Notation) -> str:
    """Whole, unless rounding would make it look impossible, likely or certain when it is not."""
    whole = int(chance * 100 + LIKELY)
    if whole in (0, 100) or (whole == 50 and chance < LIKELY):
        return notation.amount(chance, "%")
    return f"{whole}%"
