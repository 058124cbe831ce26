"""How soon steady fire overheats a weapon."""

from collections.abc import Iterator
from functools import lru_cache

from designer.core.derived import Derived, Term, Working
from designer.core.rules import RuleRow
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
    for turn, rounds in zip(
        range(1, rules.whole("turns") + 1), _turns(catalogue, action, mode, capacity), strict=False
    ):
        fired.append(rounds)
        total += rounds
        if total >= limit:
            listed = ", ".join(str(rounds or "reload") for rounds in fired)
            note = f"Turn by turn: {listed}."
            return Derived.start(Term(turn, f"Reaches {limit:,} rounds", note=note, because=because))
    return Derived.start(Term(None, f"Fires only {total:,} of {limit:,} rounds before it cools", because=because))


def _turns(catalogue: Catalogue, action: RuleRow, mode: RuleRow, capacity: int) -> Iterator[int]:
    """The rounds fired in each turn: the largest burst, up to the mode's own, that the magazine still allows."""
    others = catalogue.modes.values() if action.flag("bursts") else ()
    bursts = sorted(
        {row.whole("rounds") for row in (mode, *others) if row.whole("rounds") <= mode.whole("rounds")}, reverse=True
    )
    held = capacity
    while True:
        rounds = next((burst for burst in bursts if burst <= held), 0)
        if not catalogue.heat.flag("counts_reloads"):
            yield rounds
        elif rounds or held == capacity:
            yield rounds
            held = min(held - rounds + action.whole("free_rounds"), capacity)
        else:
            yield from [0] * action.whole("reload")
            held = capacity
