"""Names that are about to go."""

from collections.abc import Callable

from designer.core.design import Design
from designer.core.errors import fold
from designer.core.loadout import Loadout, by_id
from designer.storage.design_listing import load_packed

__all__ = ["load_packed", "packed"]


def packed(loadout: Loadout, find: Callable[[str], Design | None]) -> Loadout:
    inside = by_id(loadout.designs)
    designs = {}
    for line in loadout.weapons:
        design = inside.get(fold(line.id)) or find(line.id)
        if design:
            designs[fold(line.id)] = design if fold(design.id) == fold(line.id) else design.with_id(line.id)
    return loadout._replace(designs=tuple(designs.values()))
