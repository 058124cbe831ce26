"""Which loadouts name which weapons, and keeping those references right."""

from designer.core.design import Design
from designer.core.errors import fold
from designer.core.game import Game
from designer.core.loadout import Loadout, WeaponLine
from designer.storage.armoury import Armoury, id_of
from designer.storage.documents import AnyDocument, LoadoutDocument, WeaponDocument


def weapon_with(armoury: Armoury, id: str) -> WeaponDocument | None:
    document = armoury.find(id)
    return document if isinstance(document, WeaponDocument) else None


def design_with(armoury: Armoury, id: str) -> Design | None:
    weapon = weapon_with(armoury, id)
    return weapon.design if weapon else None


def loadouts_using(armoury: Armoury, weapon: WeaponDocument) -> list[LoadoutDocument]:
    """None use a copy that shares its id with the original."""
    id = id_of(weapon)
    if armoury.find(id) is not weapon:
        return []
    return [each for each in armoury.of_kind(LoadoutDocument) if each.value and each.value.holds(id)]


def stocked_weapons(armoury: Armoury, loadout: Loadout) -> list[WeaponDocument]:
    found = [weapon_with(armoury, line.id) for line in loadout.weapons if line.stocked]
    return list(dict.fromkeys(weapon for weapon in found if weapon))


def all_stocked(armoury: Armoury) -> set[WeaponDocument]:
    stocked: set[WeaponDocument] = set()
    for document in armoury.of_kind(LoadoutDocument):
        if document.value:
            stocked.update(stocked_weapons(armoury, document.value))
    return stocked


def following_renamed_loads(
    armoury: Armoury, weapon: WeaponDocument, design: Design, game: Game
) -> dict[AnyDocument, object]:
    """The loadouts whose rounds must change their load's name, now that the weapon is to have this design."""
    field = game.loads_field
    if not (field and weapon.design) or field.of(weapon.design.choices) == field.of(design.choices):
        return {}
    before, after = ([load.key for load in field.all_of(each.choices)] for each in (weapon.design, design))
    if len(before) != len(after):
        return {}
    names = {fold(old): new for old, new in zip(before, after, strict=True) if old not in after}
    changed: dict[AnyDocument, object] = {}
    for document in loadouts_using(armoury, weapon) if names else ():
        assert document.value
        lines = [_renamed(line, id_of(weapon), names) for line in document.value.weapons]
        if tuple(lines) != document.value.weapons:
            changed[document] = document.value._replace(weapons=tuple(lines))
    return changed


def _renamed(line: WeaponLine, id: str, names: dict[str, str]) -> WeaponLine:
    if fold(line.id) != fold(id):
        return line
    rounds = [each._replace(load=names.get(fold(each.load), each.load)) for each in line.rounds]
    return line._replace(rounds=tuple(rounds))
