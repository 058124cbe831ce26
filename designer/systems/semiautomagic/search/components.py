"""Parts as components. The usual load is made of components too if it is varied; any other only rules some out."""

from collections.abc import Iterable, Sequence
from functools import partial

from designer.core.fields import Choices
from designer.core.search import Component, Totals
from designer.systems.semiautomagic.parts import Catalogue, Part
from designer.systems.semiautomagic.search.stand_ins import amounts

_AMMO_PREFIX = "ammo:"


def ammo_component_id(catalogue: Catalogue, id: str) -> str:
    """Its own, unless house rules give a modification the same."""
    return _AMMO_PREFIX + id if id in catalogue.mods else id


def choices_of(catalogue: Catalogue, varies_ammo: bool, calibre: str, chosen: Sequence[Component]) -> Choices:
    mods = tuple(each.id for each in chosen if each.id in catalogue.mods)
    ammo = tuple(each.id.removeprefix(_AMMO_PREFIX) for each in chosen if each.id not in catalogue.mods)
    choices = {"calibre": calibre, "mods": mods}
    return {**choices, "ammo": ammo} if varies_ammo else choices


class Components:
    """The components for a gun that fires the ammunition `fired`, or with None whatever the search chooses.

    It must stay legal with each of the `fixed_loads`, which include `fired`.
    """

    def __init__(self, catalogue: Catalogue, fired: Sequence[str] | None, fixed_loads: Iterable[Sequence[str]]) -> None:
        self._catalogue = catalogue
        self._varies_ammo = fired is None
        self._fired = set(fired or ())
        self._fixed_loads = [set(load) for load in fixed_loads]

    def with_attachments(self, attachments: Iterable[Part]) -> list[Component]:
        """What is fixed has its effects in every formula already, so only what it needs or bans counts."""
        found = [self._optional(part.id, part) for part in self._catalogue.mods.values()]
        if self._varies_ammo:
            for part in self._catalogue.ammo.values():
                found.append(self._optional(ammo_component_id(self._catalogue, part.id), part))
        for part in attachments:
            check = partial(self._check_attachment, part)
            found.append(Component(f"FIXED {part.id}", {}, "", 0, True, self._dependencies(part), check))
        for load in self._fixed_loads:
            for part in map(self._catalogue.ammo.__getitem__, sorted(load)):
                mods = part.depends_on.intersection(self._catalogue.mods)
                found.append(Component(f"FIXED {part.id}", {}, "", 0, True, mods, partial(_check_ammo, part, load)))
        return found

    def _optional(self, id: str, part: Part) -> Component:
        family = part.row.text("family")
        return Component(
            id,
            amounts(part, self._fired),
            f"{part.table} {family}" if family else "",
            depends_on=self._dependencies(part),
            effects_with=partial(self._effects_with, part),
        )

    def _dependencies(self, part: Part) -> frozenset[str]:
        return part.depends_on.union(ammo_component_id(self._catalogue, id) for id in part.depends_on)

    def _effects_with(self, part: Part, chosen: set[str]) -> Totals | None:
        ids = self._ids_fired(chosen)
        allowed = _allows(part, ids) if part.table == "ammo" else self._suits_every_load(part, chosen)
        return amounts(part, ids) if allowed else None

    def _check_attachment(self, part: Part, chosen: set[str]) -> Totals | None:
        return {} if self._suits_every_load(part, chosen) else None

    def _suits_every_load(self, part: Part, chosen: set[str]) -> bool:
        mods = chosen.intersection(self._catalogue.mods)
        guns = [self._ids_fired(chosen), *(mods | load for load in self._fixed_loads)]
        return all(_allows(part, ids) for ids in guns)

    def _ids_fired(self, chosen: set[str]) -> set[str]:
        return self._fired.union(id.removeprefix(_AMMO_PREFIX) for id in chosen)


def _check_ammo(part: Part, load: set[str], mods: set[str]) -> Totals | None:
    return {} if _allows(part, mods | load) else None


def _allows(part: Part, ids: set[str]) -> bool:
    """Whether a gun with the modifications and ammunition `ids` has what the part needs, and nothing that it bans."""
    if part.needs and ids.isdisjoint(part.needs):
        return False
    others = ids if part.table == "attachments" else ids - {part.id}
    return others.isdisjoint(part.excludes)
