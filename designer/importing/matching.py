"""Which of a game's fields each column of a table holds."""

import re
from collections.abc import Sequence

from designer.core.cells import spelling
from designer.core.columns import Column
from designer.core.game import Game
from designer.core.options import Toggles
from designer.importing.table import NAME_HEADINGS, Table
from designer.systems.columns import columns_for

NAME = Column("name", "Name", NAME_HEADINGS)
DESCRIPTION = Column("description", "Description", ("Description", "Special", "Desc"))
TAGS = Column("tags", "Tags", ("Tags",))
NOTES = Column("notes", "Private notes", ())
"""Takes every column that has no field."""
LEFT_OUT = Column("left-out", "Leave out", ())

_UNITS = "kg|g|lbs?|oz|pounds|kilograms|m|km|metres|meters|ft|feet|yds?|yards"
_UNIT = re.compile(rf"(?:[\s_,(\[]|\bin )+({_UNITS})\.?[)\]]?$", re.IGNORECASE)
_ASIDE = re.compile(r"[(\[].*")


def targets(game: Game) -> list[Column]:
    """All that a column can be matched to."""
    return [NAME, DESCRIPTION, TAGS, *columns_for(game).all(), NOTES, LEFT_OUT]


def unit_in(heading: str) -> str:
    """The `kg` of `Mass (kg)` or `mass_kg`."""
    found = _UNIT.search(heading[-30:])
    return found[1].lower() if found else ""


def matches(table: Table, game: Game) -> list[Column]:
    """One for each column. Only parts may be listed in two; any other field goes to the better heading."""
    words = [_words(heading) for heading in table.headings]
    matched = [NOTES] * len(words)
    claims = []
    for order, target in enumerate(targets(game)):
        for rank, heading in enumerate(dict.fromkeys(map(spelling, target.headings))):
            # Earlier targets choose first, so that Damage is a game's whole cell before it is one field's key.
            claims += [(order, rank, place, target) for place, word in enumerate(words) if word == heading]
    taken = set()
    lists = {field.key for field in game.form if isinstance(field, Toggles)}
    for _, _, place, target in sorted(claims, key=lambda claim: claim[:3]):
        if matched[place] is NOTES and (target.key in lists or target.key not in taken):
            matched[place] = target
            taken.add(target.key)
    if table.system:
        for place, word in enumerate(words):
            matched[place] = LEFT_OUT if word in ("system", "game") else matched[place]
    if NAME.key not in taken and matched[0] is NOTES and fields_among(matched):
        matched[0] = NAME
    return matched


def fields_among(matched: Sequence[Column]) -> int:
    return sum(bool(column.read or column.stats) for column in matched)


def _words(heading: str) -> str:
    heading = heading[:100]
    return spelling(_ASIDE.sub("", _UNIT.sub("", heading)))
