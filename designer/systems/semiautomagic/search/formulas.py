"""Parts as the finder's components, and a gun's figures for any totals of their effects.

A total is put on a real `Gun` as a stand-in part, so the sheet's own rules do the sums.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, partial
from typing import cast

from designer.core.derived import Derived
from designer.core.forms.fields import Choices, Flag
from designer.core.numbers import Number, Value
from designer.core.rules.book import RuleRow
from designer.core.search import Aggregate, Component, Formula, Quantity, Totals
from designer.core.sheet import Sheet
from designer.core.slopes import unordered
from designer.systems.semiautomagic import attack, modes, rounds, size
from designer.systems.semiautomagic.choices import Situation, WeaponChoices
from designer.systems.semiautomagic.figures import Weapon, weapon
from designer.systems.semiautomagic.game import Semiautomagic
from designer.systems.semiautomagic.parts import Catalogue, Gun, Part
from designer.systems.semiautomagic.summaries import heading
from designer.systems.semiautomagic.tables import AMMO, MODS, RANGE_EFFECTS

_AMMO_PREFIX = "ammo:"
_COLUMNS = (*MODS.columns, *AMMO.columns)
# The effects that are no column of their own, with the cells of parts that would have them.
_EXTRA_EFFECTS: Mapping[str, Sequence[tuple[str, object]]] = {
    "semi": [("grants", "semi")],
    "burst": [("grants", "burst")],
    "blast": [("area", "blast")],
    "line": [("area", "line")],
    "stepped": [("die_steps", 1), ("die_steps", -1)],
}

# These take many values in a search, and each is far quicker to work out than a whole weapon.
_WORKED_ALONE: Mapping[str, Callable[[Gun], Derived]] = {
    "cost": size.cost,
    "ammo_cost": size.ammo_cost,
    "mass_empty": size.empty_mass,
    "mass_loaded": size.loaded_mass,
}
AGGREGATES = {
    **{column.key: Aggregate.PRODUCT for column in _COLUMNS if column.default == 1},
    **{column.key: Aggregate.MAX for column in _COLUMNS if isinstance(column, Flag)},
    **dict.fromkeys((*_EXTRA_EFFECTS, "auto_level", "damage_loss"), Aggregate.MAX),
}


def amounts(part: Part, ids: set[str]) -> Totals:
    """Returns a part's effects among the parts `ids` as numbers. A mode or a shape of area counts as an effect."""
    found: dict[str, Number] = {}
    for effect, term in part.effects_among(ids).items():
        if effect in ("grants", "area"):
            found[str(term.amount)] = 1
        elif isinstance(term.amount, Number) and effect != "waiver":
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


def ammo_component_id(catalogue: Catalogue, id: str) -> str:
    """Returns an ammunition type's id as a component: its own, unless house rules give a modification the same."""
    return _AMMO_PREFIX + id if id in catalogue.mods else id


def choices_of(catalogue: Catalogue, varies_ammo: bool, calibre: str, chosen: Sequence[Component]) -> Choices:
    mods = tuple(each.id for each in chosen if each.id in catalogue.mods)
    ammo = tuple(each.id.removeprefix(_AMMO_PREFIX) for each in chosen if each.id not in catalogue.mods)
    choices = {"calibre": calibre, "mods": mods}
    return {**choices, "ammo": ammo} if varies_ammo else choices


def components(gun: Gun, varies_ammo: bool, fixed_loads: Iterable[Sequence[str]]) -> list[Component]:
    """Lists what the search may add to a bare gun, which must stay legal with each of the `fixed_loads`.

    Those loads and the attachments have their effects in every formula already, so only what they need or ban counts.
    """
    catalogue = gun.catalogue
    fired, loads = set(gun.choices["ammo"]), [set(load) for load in fixed_loads]

    def effects_with(part: Part, chosen: set[str]) -> Totals | None:
        ids = fired.union(id.removeprefix(_AMMO_PREFIX) for id in chosen)
        with_other_loads = [] if part.table == "ammo" else [load | (chosen & catalogue.mods.keys()) for load in loads]
        if not all(_allows(part, each) for each in (ids, *with_other_loads)):
            return None
        return {} if part.table == "attachments" else amounts(part, ids)

    def component(id: str, part: Part) -> Component:
        links = _links(part).union(ammo_component_id(catalogue, link) for link in _links(part))
        return Component(id, {}, depends_on=links, effects_with=partial(effects_with, part))

    found = []
    for part in (*catalogue.mods.values(), *(catalogue.ammo.values() if varies_ammo else ())):
        id = ammo_component_id(catalogue, part.id) if part.table == "ammo" else part.id
        family = part.row.text("family") and f"{part.table} {part.row.text('family')}"
        found.append(component(id, part)._replace(effects=amounts(part, fired), family=family))
    found += [component(f"FIXED {part.id}", part)._replace(complexity=0, fixed=True) for part in gun.attachments]
    for load in loads:
        for part in (catalogue.ammo[id] for id in sorted(load)):
            mods = _links(part).intersection(catalogue.mods)
            found.append(Component(f"FIXED {part.id}", {}, "", 0, True, mods, partial(_check_ammo, part, load)))
    return found


def _links(part: Part) -> frozenset[str]:
    """Returns the ids of the parts that can forbid this one or change its effects."""
    return frozenset((*part.needs, *part.excludes, *part.waived_by, *part.range_waived_by))


def _check_ammo(part: Part, load: set[str], mods: set[str]) -> Totals | None:
    return {} if _allows(part, mods | load) else None


def _allows(part: Part, ids: set[str]) -> bool:
    """Says whether a gun with the parts `ids` has what the part needs, and nothing that it bans."""
    if part.needs and ids.isdisjoint(part.needs):
        return False
    others = ids if part.table == "attachments" else ids - {part.id}
    return others.isdisjoint(part.excludes)


class Formulas:
    """The formulas for one design, given as its `bare` sheet with none of the parts that are varied."""

    def __init__(self, game: Semiautomagic, bare: Sheet[Weapon]) -> None:
        self._game, self._bare = game, bare
        self._choices = cast(WeaponChoices, bare.weapon.gun.choices)
        self._situation = cast(Situation, bare.situation)
        self._catalogue = copy(game.catalogue)
        self._catalogue.mods = dict(game.catalogue.mods)  # Its own, since stand-ins are added to them.
        self._stand_ins = cache(partial(add_stand_ins, self._catalogue))
        self._limits = modes.effort_limits(
            game.catalogue, self._situation["strength"], self._situation["shooter_scale"]
        )
        self._odds: dict[Hashable, Mapping[str, Value]] = {}

    def formula(self, quantity: Quantity) -> Formula:
        """Returns a figure's formula. Raises `KeyError` if its rule declares no slopes."""
        key, catalogue = quantity.stat.key, self._catalogue
        if quantity.distance is not None:
            slopes = attack.slopes(catalogue, self._situation)
            return Formula(slopes[key], partial(self._chance, key, quantity.distance))
        slopes = size.slopes(catalogue) | rounds.slopes(catalogue) | modes.slopes(catalogue)
        return Formula(slopes[key], partial(self._figure, quantity))

    def classify_action(self, asked: Sequence[Quantity], keeps_kind: bool, totals: Totals) -> Hashable | None:
        """Returns all that the question can tell of an action: the mode fired and how. None if it cannot be fired."""
        own_modes = modes.fire_modes(self._gun(self._choices["calibre"], totals), self._situation)
        mode = self._situation["mode"] or next(iter(own_modes))
        if mode not in own_modes:
            return None
        fired = modes.rate(self._catalogue, mode).figures["rounds"].value
        if fired > self._bare.weapon.number("capacity"):
            return None
        mode_matters = any(each.needs_distance or each.stat in self._game.mode_stats for each in asked)
        scatters = any(each.key == "scatter" for each in asked) and "auto_level" in totals
        level = totals.get("auto_level") if keeps_kind else None
        return (mode, own_modes[mode], scatters, level) if mode_matters else (scatters, level)

    def of_kind(self, kind: str, shotgun: Sequence[str]) -> Formula:
        """Returns a formula that is true of the builds listed under this heading, given whether all are shotguns."""

        def is_of_kind(calibre: str, totals: Totals) -> bool:
            choices = self._gun(calibre, totals).choices
            gun = Gun(self._catalogue, {**choices, "mods": (*choices["mods"], *shotgun)})
            return heading(Weapon(gun, {"form": size.form(gun)}, {})) == kind

        return Formula(unordered("form_scale", "auto_level", "launched"), is_of_kind)

    def _figure(self, quantity: Quantity, calibre: str, totals: Totals) -> Value:
        gun, key = self._gun(calibre, totals), quantity.stat.key
        if key in _WORKED_ALONE:
            return _WORKED_ALONE[key](gun).value
        if key == "range_increment":
            return size.range_increment(gun, self._situation).value
        if key == "effort" and (mode := self._situation["mode"]):
            own_mode = modes.fire_modes(gun, self._situation).get(mode)
            if own_mode:
                return modes.effort(size.loaded_mass(gun), modes.recoil(gun, mode, own_mode), self._limits).value
        if quantity.stat in self._game.mode_stats:
            rows = modes.mode_rows(gun, self._situation, size.loaded_mass(gun), rounds.damage_bonus(gun))
            return quantity.of(self._game, self._bare._replace(modes=rows))
        return quantity.of(self._game, self._bare._replace(stats=weapon(gun, self._situation).stats))

    def _chance(self, key: str, distance: Number, calibre: str, totals: Totals) -> Value:
        """Works out odds once for all the ranges that put the target in the same band."""
        gun = self._gun(calibre, totals)
        band = bisect_left(size.band_edges(gun, size.range_increment(gun, self._situation).value), distance)
        shot = (calibre, distance, band, frozenset(each for each in totals.items() if each[0] not in RANGE_EFFECTS))
        if shot not in self._odds:
            sheet = self._bare._replace(weapon=weapon(gun, self._situation))
            self._odds[shot] = self._game.odds(sheet, self._situation, distance).values
        return self._odds[shot][key]

    def _gun(self, calibre: str, totals: Totals) -> Gun:
        mods = tuple(id for effect, amount in totals.items() for id in self._stand_ins(effect, amount))
        choices: WeaponChoices = {**self._choices, "calibre": calibre, "mods": mods}
        return Gun(self._catalogue, choices)
