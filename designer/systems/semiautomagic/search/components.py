"""Parts as components, whose effects are all numbers, and those numbers as parts again."""

from collections.abc import Mapping, Sequence

from designer.core.numbers import Number
from designer.core.rules import RuleRow
from designer.core.search import Aggregate, Component, Totals
from designer.systems.semiautomagic.modes import ACTION_EFFECTS
from designer.systems.semiautomagic.parts import Catalogue, Part
from designer.systems.semiautomagic.tables import MODS

AGGREGATES = {
    **dict.fromkeys(("mass_base", "range_base", "range_total", "recoil_times", "slow_fire_recoil"), Aggregate.PRODUCT),
    **dict.fromkeys((*ACTION_EFFECTS, "stepped", "mount", "unrifled"), Aggregate.MAX),
}

# The effects that are no column of their own, with the cells of parts that would have them.
_EXTRA_EFFECTS: Mapping[str, Sequence[tuple[str, object]]] = {
    "semi": [("grants", "semi")],
    "burst": [("grants", "burst")],
    "stepped": [("die_steps", 1), ("die_steps", -1)],
}


def components(catalogue: Catalogue, ammo: set[str]) -> list[Component]:
    """Every modification, and the ammunition loaded."""
    mods = [_component(part, ammo) for part in catalogue.mods.values()]
    return mods + [_component(catalogue.ammo[id], ammo) for id in sorted(ammo)]


def _component(part: Part, ammo: set[str]) -> Component:
    """Ammunition is fixed, so its effects are already in every formula, and only what it needs or bans counts."""
    fixed = part.table == "ammo"

    def effects_with(mods: set[str]) -> Totals | None:
        ids = mods | ammo
        if part.needs and ids.isdisjoint(part.needs):
            return None
        if (ids - {part.id}).intersection(part.excludes):
            return None
        return {} if fixed else _amounts(part, ids)

    depends_on = part.depends_on
    if fixed:
        return Component(part.id, {}, complexity=0, fixed=True, depends_on=depends_on, effects_with=effects_with)
    family = part.row.text("family")
    return Component(part.id, _amounts(part, ammo), family, depends_on=depends_on, effects_with=effects_with)


def _amounts(part: Part, ids: set[str]) -> Totals:
    amounts: dict[str, Number] = {}
    for effect, term in part.effects_among(ids).items():
        if effect == "grants":
            amounts[str(term.amount)] = 1
        elif isinstance(term.amount, Number):
            amounts[effect] = term.amount
    if "die_steps" in amounts:
        amounts["stepped"] = 1
    return amounts


def add_stand_ins(catalogue: Catalogue, effect: str, amount: Number) -> list[str]:
    """Adds modifications that together have just this effect. Their ids have capitals, which real ones never do."""
    ids = []
    for column, cell in _EXTRA_EFFECTS.get(effect, [(effect, amount)]):
        id = f"STAND-IN {effect} {cell}"
        catalogue.mods[id] = Part(RuleRow(MODS, id, {**MODS.columns.defaults, column: cell}, {}))
        ids.append(id)
    return ids
