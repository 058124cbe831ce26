"""How soon steady fire overheats a weapon."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from designer.core.derived import Derived, Term, Working
from designer.core.rules import RuleRow
from designer.systems.darkness.gun import Gun
from designer.systems.darkness.tables import Catalogue

_NEVER = Derived.start(Term(None, "It cannot overheat"))


@lru_cache(maxsize=512)
def overheats_in(catalogue: Catalogue, action: RuleRow, mode: RuleRow, capacity: int, limit: int | None) -> Derived:
    """The turn in which the rounds fired reach `limit`, or None if the weapon cools first."""
    if limit is None:
        return _NEVER
    rules = catalogue.heat
    used = (
        rules.whole_term("turns"),
        mode.whole_term("rounds", "Rounds an attack"),
        action.whole_term("reload", "Turns to reload"),
    )
    because = tuple(Working.of(term) for term in (*used, rules.flag_term("counts_reloads")))
    fired: list[int] = []
    total = 0
    others = catalogue.modes.values() if action.flag("bursts") else ()
    bursts = [row.whole("rounds") for row in (mode, *others) if row.whole("rounds") <= mode.whole("rounds")]
    for turn, rounds in enumerate(islice(_turns(catalogue, action, bursts, capacity), rules.whole("turns")), start=1):
        fired.append(rounds)
        total += rounds
        if total >= limit:
            listed = ", ".join(str(rounds or "reload") for rounds in fired)
            note = f"Turn by turn: {listed}."
            return Derived.start(Term(turn, f"Reaches {limit:,} rounds", note=note, because=because))
    return Derived.start(Term(None, f"Fires only {total:,} of {limit:,} rounds before it cools", because=because))


def attacks_before_overheating(gun: Gun, rounds: int) -> int | None:
    """Counts the attacks of so many rounds that steady fire gets off, if overheating stops it."""
    limit, turns = gun.choices["overheating"], gun.catalogue.heat.whole("turns")
    fired = sum(islice(_turns(gun.catalogue, gun.action, [rounds], gun.choices["capacity"]), turns))
    return limit // rounds if limit is not None and fired > limit else None


def _turns(catalogue: Catalogue, action: RuleRow, bursts: list[int], capacity: int) -> Iterator[int]:
    """Yields the rounds fired in each turn: the largest of these bursts that the magazine still allows."""
    held = capacity
    while True:
        rounds = max((burst for burst in bursts if burst <= held), default=0)
        if not catalogue.heat.flag("counts_reloads"):
            yield rounds
        elif rounds or held == capacity:
            yield rounds
            held = min(held - rounds + action.whole("free_rounds"), capacity)
        else:
            yield from [0] * action.whole("reload")
            held = capacity
