"""The effects of parts as plain numbers, and totals of those numbers as parts again."""

from collections.abc import Mapping, Sequence

from designer.core.numbers import Number
from designer.core.rules import RuleRow
from designer.core.search import Aggregate, Totals
from designer.systems.semiautomagic.modes import ACTION_EFFECTS
from designer.systems.semiautomagic.parts import Catalogue, Part
from designer.systems.semiautomagic.tables import AMMO, MODS

AGGREGATES = {
    **dict.fromkeys(("mass_base", "range_base", "range_total", "recoil_times", "slow_fire_recoil"), Aggregate.PRODUCT),
    **dict.fromkeys((*ACTION_EFFECTS, "stepped", "mount", "unrifled"), Aggregate.MAX),
    **dict.fromkeys(("damage_loss", "blast", "line", "harmless", "launched"), Aggregate.MAX),
}

# The effects that are no column of their own, with the cells of parts that would have them.
_EXTRA_EFFECTS: Mapping[str, Sequence[tuple[str, object]]] = {
    "semi": [("grants", "semi")],
    "burst": [("grants", "burst")],
    "blast": [("area", "blast")],
    "line": [("area", "line")],
    "stepped": [("die_steps", 1), ("die_steps", -1)],
}


def amounts(part: Part, ids: set[str]) -> Totals:
    """Its effects among the parts `ids`. A mode that it grants, or the shape of its area, counts as an effect."""
    found: dict[str, Number] = {}
    for effect, term in part.effects_among(ids).items():
        if effect in ("grants", "area"):
            found[str(term.amount)] = 1
        elif isinstance(term.amount, Number):
            found[effect] = term.amount
    if "die_steps" in found:
        found["stepped"] = 1
    return found


def add_stand_ins(catalogue: Catalogue, effect: str, amount: Number) -> list[str]:
    """Adds modifications that together have just this effect. Their ids have capitals, which real ones never do."""
    ids = []
    for name, cell in _EXTRA_EFFECTS.get(effect, [(effect, amount)]):
        id = f"STAND-IN {effect} {cell}"
        table = MODS if name in MODS.columns.fields else AMMO
        cells = {**table.columns.defaults, name.removeprefix("ammo_"): cell}
        catalogue.mods[id] = Part(RuleRow(table, id, cells, {}))
        ids.append(id)
    return ids
