"""Takes weapons and loadouts from elsewhere into an armoury, adding nothing that it has already."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from designer.core.design import Design
from designer.core.errors import fold
from designer.core.loadout import Loadout
from designer.core.work import Work
from designer.storage.armoury import Armoury, id_of
from designer.storage.documents import AnyDocument, AnyNamed, LoadoutDocument, NamedDocument, WeaponDocument
from designer.storage.names import new_id


class Received(NamedTuple):
    """`values` are for the caller to put in. `last` is the document that holds, or will hold, the last item."""

    values: dict[AnyDocument, object]
    last: AnyNamed | None
    already_held: int


def receive(armoury: Armoury, items: Sequence[Design | Loadout]) -> Work[Received]:
    """A loadout's weapons are taken out of it, and it names them by the ids that they have here."""
    receiver = _Receiver(armoury)
    for document in list(armoury):
        if isinstance(document, NamedDocument) and document.value is not None:
            receiver.held.setdefault(document.value.fingerprint(), document)
        yield None
    last: AnyNamed | None = None
    already_held = 0
    for done, item in enumerate(items):
        added = len(receiver.values)
        last = receiver.take_loadout(item) if isinstance(item, Loadout) else receiver.take(item, WeaponDocument)
        already_held += len(receiver.values) == added
        yield done / len(items)
    return Received(receiver.values, last, already_held)


class _Receiver:
    def __init__(self, armoury: Armoury) -> None:
        self.held: dict[Hashable, AnyNamed] = {}
        self.values: dict[AnyDocument, object] = {}
        self._armoury = armoury
        self._new_ids: dict[AnyNamed, str] = {}
        self._taken_ids: set[str] = set()

    def take(self, item: Design | Loadout, kind: type[AnyNamed]) -> AnyNamed:
        fingerprint = item.fingerprint()
        if fingerprint not in self.held:
            free = item.id and fold(item.id) not in self._taken_ids and not self._armoury.find(item.id)
            id = item.id if free else new_id()
            document = kind()
            self.held[fingerprint] = document
            self.values[document] = item.with_id(id)
            self._new_ids[document] = id
            self._taken_ids.add(fold(id))
        return self.held[fingerprint]

    def take_loadout(self, loadout: Loadout) -> AnyNamed:
        ids = {fold(design.id): self._id_here(design) for design in loadout.designs}
        return self.take(loadout.with_references(ids)._replace(designs=()), LoadoutDocument)

    def _id_here(self, design: Design) -> str:
        document = self.take(design, WeaponDocument)
        if document in self._new_ids:
            return self._new_ids[document]
        if not (document.value and document.value.id and self._armoury.find(document.value.id) is document):
            # It is about to be referred to, so it needs a stored id of its own.
            value = self._armoury.with_ids({document: document.value})[document]
            assert isinstance(value, Design)
            self.values[document] = value
            self._new_ids[document] = value.id
        return self._new_ids.get(document) or id_of(document)
