"""When the target drops: the chance within so many attacks, and the attacks that make it likely."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from designer.core.dice import lowest_totals
from designer.core.forms.fields import Whole
from designer.core.game import SHOT, TARGET, Evaluation
from designer.core.notation import Notation, counted, plural
from designer.core.numbers import Number, as_number, ratio
from designer.core.odds import Shot

DOWN, ATTACKS = "down", "attacks"
"""The key of the metric, and of the situation field that says how many attacks it counts."""

WOUND = "wound"
"""The key of a metric that a game has if a hit can hurt a target and leave it no nearer to dropping."""

MOST_ATTACKS = 50
MOST_HEALTH = 50
LIKELY = Fraction(1, 2)

_IN_WORDS = ("One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")


class AttacksToDrop(NamedTuple):
    """The fewest attacks that make it likely that the target is down, or the most possible if those are too few.

    `rounds`, `reloads` and `cost` are what the attacks take, starting loaded. Each is None where the game has none.
    `wounds` is the chance that one attack wounds. `overheats` says that the gun can make no more attacks than these.
    """

    attacks: int
    chance: Number
    rounds: int | None
    reloads: int | None
    cost: Number | None
    wounds: Number = 0
    overheats: bool = False

    def sentence(self, notation: Notation) -> str:
        """Says it as in "Three attacks drop the target 58% of the time: 15 rounds, no reload, $4.50."."""
        if not self.chance and self.wounds:
            wounds = f"This shot wounds {_how_often(self.wounds, notation)}"
            return f"{wounds} but can't drop the target, since we assume that wounds don't add up."
        if not self.chance:
            return "This shot can't drop the target."
        often = _how_often(self.chance, notation)
        count = _IN_WORDS[self.attacks - 1] if self.attacks <= len(_IN_WORDS) else str(self.attacks)
        drop = f"{'attack drops' if self.attacks == 1 else 'attacks drop'} the target"
        if self.overheats:
            return f"The gun overheats first: its {count.lower()} {drop} only {often}."
        if self.chance < LIKELY:
            return f"Even {count} {drop} only {often}."
        drops = f"{count} {drop} {often}"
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
    """Makes the field that counts attacks, for the situation of a game that has `down`."""
    help = "Down is the chance of dropping the target within this many attacks."
    return Whole(ATTACKS, "Attacks", 1, least=1, most=MOST_ATTACKS, group=SHOT, help=help)


def health_field(label: str, help: str) -> Whole:
    """Makes the field of the target's health, for a game in which damage adds up."""
    return Whole("health", label, 7, least=1, most=MOST_HEALTH, group=TARGET, help=help)


def attacks_to_drop(weapon: Evaluation, shot: Shot, distance: Number) -> AttacksToDrop | None:
    """Works out what it takes to drop the target, or returns None in a game with no rule for that."""
    _, game, sheet = weapon
    if ATTACKS not in game.situation.fields:
        return None

    @cache
    def chance(attacks: int) -> Number:
        return as_number(game.odds(sheet, {**shot.situation, ATTACKS: attacks}, distance).values[DOWN] or 0)

    use = game.ammo_use(sheet, shot)
    limit = use.attacks_before_overheating
    most = MOST_ATTACKS if limit is None else min(max(limit, 1), MOST_ATTACKS)
    # By doubling first, since the answer is usually small and the cost grows with the number of attacks.
    enough = 1
    while enough < most and chance(enough) < LIKELY:
        enough = min(2 * enough, most)
    attacks = bisect_left(range(enough), True, lo=enough // 2 + 1, key=lambda count: chance(count) >= LIKELY)
    return AttacksToDrop(
        attacks,
        chance(attacks),
        rounds=None if use.rounds is None else use.rounds * attacks,
        reloads=(attacks - 1) // use.attacks_per_reload if use.attacks_per_reload else None,
        cost=None if use.cost is None else use.cost * attacks,
        wounds=0 if chance(attacks) else as_number(game.odds(sheet, shot.situation, distance).values.get(WOUND) or 0),
        overheats=chance(attacks) < LIKELY and limit is not None and attacks >= limit,
    )


def chance_in_all(ways: Sequence[int], outcomes: int, attacks: int) -> Number:
    """Returns the chance that the damage of some attacks adds up to `len(ways)` or more.

    Of one attack's `outcomes`, `ways[n]` deal exactly n, and at least one deals none.
    """
    totals = lowest_totals(ways, attacks, len(ways)) if attacks > 1 else ways
    in_all: int = outcomes**attacks
    return ratio(in_all - sum(totals), in_all)


def _how_often(chance: Number, notation: Notation) -> str:
    """Words a chance as a whole percentage, unless that would look impossible, likely or certain when it is not."""
    whole = int(chance * 100 + LIKELY)
    misleads = whole in (0, 100) or (whole == 50 and chance < LIKELY)
    return "every time" if chance == 1 else f"{notation.amount(chance, '%') if misleads else f'{whole}%'} of the time"
