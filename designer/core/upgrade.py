"""The bill for an upgrade: what changed between two versions of a weapon, and what the change costs."""

from collections.abc import Iterator
from typing import NamedTuple

from designer.core.bill import Biller
from designer.core.derived import Derived
from designer.core.fields import Field
from designer.core.form import Records
from designer.core.game import Evaluation
from designer.core.notation import Notation
from designer.core.numbers import Number
from designer.core.options import Toggles


class Upgrade(NamedTuple):
    """`changes` has a few words for each, as in "+Accurized 2". `cost` is for one weapon, if it has a price."""

    changes: tuple[str, ...]
    cost: Derived[Number] | None


def upgrade(before: Evaluation, after: Evaluation, biller: Biller, markup: Number, notation: Notation) -> Upgrade:
    changes: list[str] = []
    for field in after.game.form:
        old, new = before.sheet.choices[field.key], after.sheet.choices[field.key]
        if old != new and field.shown(after.sheet.choices):
            changes += _changes(field, old, new, notation)
    cost = biller.carrying.upgrade_cost(before.sheet, after.sheet) if changes else None
    return Upgrade(tuple(changes), biller.marked_up(cost, markup) if cost else None)


def _changes(field: Field, old: object, new: object, notation: Notation) -> Iterator[str]:
    if isinstance(field, Toggles | Records):
        held, now_held = field.checked(old), field.checked(new)
        yield from (f"+{field.show((item,), notation)}" for item in now_held if item not in held)
        yield from (f"{notation.minus}{field.show((item,), notation)}" for item in held if item not in now_held)
    else:
        yield f"{field.label}: {field.show(old, notation) or 'none'} to {field.show(new, notation) or 'none'}"
