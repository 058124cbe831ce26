"""Exalted weapons as players list them."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from designer.core.cells import Cell
from designer.core.columns import Column, Columns

_NOT_LETHAL = {"B": "bashing", "A": "aggravated"}


class ExaltedColumns(Columns):
    """Resources follow from the points, so a list's own figure is only checked."""

    headings: ClassVar[Mapping[str, tuple[str, ...]]] = {"accuracy": ("Acc",), "damage": ("Dmg",), "area": ("Radius",)}
    checked = (
        Column("resources", "Resources", ("Resources", "Cost"), stats=("resources",)),
        Column("points", "Points", ("Points",), stats=("points",)),
    )

    def readers(self) -> Mapping[str, Callable[[Cell], None]]:
        return {"damage": _damage}


def _damage(cell: Cell) -> None:
    letter = cell.text[-1].upper()
    cell.give("damage", cell.text[:-1] if letter in ("L", *_NOT_LETHAL) else cell.text)
    if letter in _NOT_LETHAL:
        cell.remarks.append(f"is taken as lethal: these rules have no {_NOT_LETHAL[letter]} damage")


COLUMNS = ExaltedColumns
