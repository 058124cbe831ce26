"""Weapons as they are dragged from the library to a loadout."""

import json
from collections.abc import Sequence

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDropEvent

from designer.gui.state.session import Session
from designer.storage.armoury import id_of
from designer.storage.documents import WeaponDocument

_FORMAT = "application/x-weapon-designer-weapons"


def mime_data_for(weapons: Sequence[WeaponDocument]) -> QMimeData:
    """Names weapons for a drag: by file, and by id for a weapon so new that it has no file yet."""
    data = QMimeData()
    data.setData(_FORMAT, json.dumps([(weapon.file, id_of(weapon)) for weapon in weapons]).encode())
    return data


def accept_weapons(event: QDropEvent) -> bool:
    """Accepts a drag or drop of weapons as a copy. Any other is left to the window, which opens files."""
    has_weapons = event.mimeData().hasFormat(_FORMAT)
    if has_weapons:
        event.setDropAction(Qt.DropAction.CopyAction)
    event.setAccepted(has_weapons)
    return has_weapons


def dragged_weapons(data: QMimeData, session: Session) -> list[WeaponDocument]:
    references = json.loads(bytes(data.data(_FORMAT).data()))
    found = [session.weapon_in(file) or session.armoury.find(id) for file, id in references]
    return [weapon for weapon in found if isinstance(weapon, WeaponDocument)]
