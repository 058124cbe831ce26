"""How a previewed figure differs from the one shown."""

from typing import NamedTuple

from designer.core.game import Evaluation
from designer.core.notation import Notation
from designer.core.numbers import Value
from designer.core.stats import Stat


class Difference(NamedTuple):
    """A previewed change in words. `gain` is 1 for better, -1 for worse, and 0 for neither or both."""

    text: str
    gain: int


def gain(stat: Stat, before: Value, after: Value) -> int:
    old, new = stat.rank(before), stat.rank(after)
    if old is None or new is None or old == new:
        return 0
    return stat.better if new > old else -stat.better


def difference(key: str, shown: Evaluation, previewed: Evaluation, notation: Notation) -> Difference | None:
    """A stat's change as an amount; a figure of the modes as what it would become."""
    stat = shown.game.stat(key)
    before = [figure.value for figure in shown.sheet.figures(key)]
    after = [figure.value for figure in previewed.sheet.figures(key)]
    if before == after:
        return None
    if key in shown.sheet.stats and key in previewed.sheet.stats:
        old, new = before[0], after[0]
        if not (isinstance(old, str | bool | None) or isinstance(new, str | bool | None) or stat.prefix):
            return Difference(notation.amount(new - old, stat.unit, signed=True), gain(stat, old, new))
        return Difference(f"→ {notation.show(new, stat)}", gain(stat, old, new))
    becomes = previewed.show(key, notation)
    if becomes == shown.show(key, notation):
        return None
    # Like is compared with like: a mode that is merely gained or lost is neither better nor worse.
    pairs = []
    for mode_key, old_mode in shown.sheet.modes.items():
        new_mode = previewed.sheet.modes.get(mode_key)
        if new_mode and key in old_mode.values and key in new_mode.values:
            pairs.append((old_mode.values[key].value, new_mode.values[key].value))
    if not pairs and before and after:
        pairs = [(before[0], after[0])]
    gains = {gain(stat, old, new) for old, new in pairs} - {0}
    return Difference(f"→ {becomes}", gains.pop() if len(gains) == 1 else 0)
