"""Keeps each line of a loadout on the weapon that it holds, through renames, deletions and copied files."""

from collections.abc import Iterable, Iterator, Mapping

from designer.core.design import Design
from designer.core.errors import fold
from designer.core.loadout import Loadout, WeaponLine, by_id
from designer.storage.armoury import Armoury, Values, id_of
from designer.storage.documents import AnyDocument, WeaponDocument
from designer.storage.names import new_id


def with_references_kept(armoury: Armoury, values: Values) -> Values:
    """Adds to a change whatever else must change, so that no line comes to hold another weapon.

    A line takes its weapon's new name and id. Another file with that id, which could be taken for the weapon from
    now on, gets an id of its own.
    """
    changes, loadouts = dict(values), armoury.loadouts()
    named = {fold(line.id) for loadout in loadouts.values() for line in loadout.weapons}
    changed: dict[str, WeaponDocument] = {}
    for weapon, design in values.items():
        if isinstance(weapon, WeaponDocument) and (id := fold(id_of(weapon) or getattr(design, "id", ""))) in named:
            changed[id] = weapon
            if isinstance(design, Design) and not design.id:
                changes[weapon] = design.with_id(id)  # An implied id would change with the file's name.
            twins = [each for each in armoury.with_id(id) if each not in values and not each.fault]
            if twins and _may_be_mistaken(armoury, weapon, design):
                changes.update({twin: twin.value.with_id(new_id()) for twin in twins if twin.value})
    for document, before in loadouts.items():
        loadout = values.get(document, before)
        lines = [line for line in before.weapons if fold(line.id) in changed]
        if lines and isinstance(loadout, Loadout):
            held = {(line.id, line.name): _meant(armoury, line, changed[fold(line.id)], changes) for line in lines}
            relinked = _relinked(loadout, held, changes)
            if relinked != loadout:
                changes[document] = relinked
    return changes


def _meant(armoury: Armoury, line: WeaponLine, changed: WeaponDocument, changes: Values) -> WeaponDocument | None:
    """Returns the weapon that the line holds, or the one coming back if another has only stood in for it."""
    held, design = armoury.weapon_of(line), changes[changed]
    if held and changed.value is None and isinstance(design, Design) and not held.name == line.name != design.name:
        return changed
    return held


def _may_be_mistaken(armoury: Armoury, weapon: AnyDocument, design: object) -> bool:
    """Says whether the weapon is coming back, or is held and is being renamed or deleted."""
    keeps_name = isinstance(design, Design) and design.name == weapon.name
    return weapon.value is None or (not keeps_name and bool(armoury.holders(weapon)))


def _relinked(loadout: Loadout, held: Mapping[tuple[str, str], WeaponDocument | None], changes: Values) -> Loadout:
    """Names the changed weapons as they will be, and drops the copies of them that the loadout came with."""
    inside, lines = dict(by_id(loadout.designs)), []
    for line in loadout.weapons:
        weapon, design = held.get((line.id, line.name)), None
        if weapon and weapon in changes:
            design = changes[weapon]
            inside.pop(fold(line.id), None)
        lines.append(line._replace(id=design.id, name=design.name) if isinstance(design, Design) else line)
    return loadout._replace(weapons=tuple(lines), designs=tuple(inside.values()))


def describe_twins(armoury: Armoury, loadouts: Iterable[Loadout]) -> Iterator[str]:
    """Yields a sentence or two for each line whose weapon is in several files, to say which one it holds."""
    for loadout in loadouts:
        for line in loadout.weapons:
            files = sorted(
                each.file or each.name for each in armoury.with_id(line.id) if isinstance(each, WeaponDocument)
            )
            if len(files) > 1 and (weapon := armoury.weapon_of(line)):
                count = "two" if len(files) == 2 else len(files)
                yield f"{' and '.join(files)} are {count} versions of one weapon. {loadout.name} holds {weapon.file}."
