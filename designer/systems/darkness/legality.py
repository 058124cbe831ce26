"""What cannot be meant in a stat block, and what is probably a slip."""

from collections.abc import Iterator

from designer.core.violations import QuickFix, RuleViolation, error, warning
from designer.systems.darkness.gun import Gun
from designer.systems.darkness.tables import BANDS

_RANGES = [f"range_{band}" for band in BANDS]
_RATINGS = [f"strength_{band}" for band in BANDS]


def violations(gun: Gun) -> Iterator[RuleViolation]:
    if gun.melee:
        return
    fixes = _ordering(_RANGES, *gun.ranges)
    if fixes:
        given = "/".join(map(str, gun.ranges))
        yield error(f"Range {given} is out of order: medium must be at least short, and long at least medium.", *fixes)
    fixes = _ordering(_RATINGS, *gun.ratings.values())
    if gun.automatic and fixes:
        yield warning("A longer burst needs less Strength than a shorter one.", *fixes)
    capacity = gun.choices["capacity"]
    unfed = [mode for mode in gun.modes.values() if mode.whole("rounds") > capacity]
    if unfed:
        names = " or ".join(mode.name.lower() for mode in unfed)
        enough = max(mode.whole("rounds") for mode in unfed)
        message = f"A capacity of {capacity:,} is too little for {names} fire."
        yield warning(message, QuickFix(f"Hold {enough:,} rounds", {"capacity": enough}))


def _ordering(keys: list[str], short: int, medium: int, long: int) -> list[QuickFix]:
    """Ways to make these figures rise, if they do not: raise the later ones, or lower the earlier."""
    if short <= medium <= long:
        return []
    orders = (
        (short, max(short, medium), max(short, medium, long)),
        (min(short, medium, long), min(medium, long), long),
    )
    return [QuickFix(f"Use {'/'.join(map(str, order))}", dict(zip(keys, order, strict=True))) for order in orders]
