"""MSF High weapons as players list them."""

import re

from designer.core.forms.cells import Cell, Columns

_WITH_ASIDE = re.compile(r"(?P<dice>[^()]+?)\s*\([^()]*\)")


def _kind(cell: Cell) -> None:
    """Reads the kind from the last word, as in `Heavy pistol` or `Thrown weapon`."""
    words = cell.text.lower().removesuffix(" weapon").split() or [""]
    cell.give("kind", words[-1])


def _damage(cell: Cell) -> None:
    found = _WITH_ASIDE.fullmatch(cell.text)
    cell.give("damage", found["dice"] if found else cell.text)
    if found:
        cell.remarks.append(f"is taken as {found['dice']}")


def _starred(cell: Cell, key: str, flag: str) -> None:
    cell.give(key, cell.text.removesuffix("*"))
    if cell.text.endswith("*"):
        cell.imply(flag, "yes")


# The game marks a free reload with * after Ammo, and the need for both hands with * after Hands.
COLUMNS = Columns(
    readers={
        "kind": _kind,
        "damage": _damage,
        "capacity": lambda cell: _starred(cell, "capacity", "self_loading"),
        "hands": lambda cell: _starred(cell, "hands", "two_handed"),
    }
)
