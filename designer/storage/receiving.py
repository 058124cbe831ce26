"""Takes weapons and loadouts from elsewhere into an armoury, adding nothing that it has already."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from designer.core.design import Design
from designer.core.errors import InvalidInput, fold
from designer.core.loadout import Loadout
from designer.core.notation import counted
from designer.core.work import Work
from designer.storage.armoury import Armoury, id_of
from designer.storage.documents import AnyDocument, AnyNamed, LoadoutDocument, Named, NamedDocument, WeaponDocument
from designer.storage.games import Games
from designer.storage.names import new_id


class Received(NamedTuple):
    """`values` are for the caller to put in. `last` is the document that holds, or will hold, the last item."""

    values: dict[AnyDocument, object]
    last: AnyNamed | None
    already_held: int
    added: list[Design | Loadout]

    @property
    def summary(self) -> str:
        """As in "Added 3 weapons and 1 loadout. 2 already in the armoury."."""
        weapons = sum(isinstance(item, Design) for item in self.added)
        counts = {"weapon": weapons, "loadout": len(self.added) - weapons}
        added = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
        sentences = [f"Added {added}."] if added else []
        if self.already_held:
            sentences.append(f"{self.already_held:,} already in the armoury.")
        return " ".join(sentences)


def designs_in(items: Iterable[Design | Loadout]) -> Iterator[Design]:
    """Those inside the loadouts too."""
    for item in items:
        yield from item.designs if isinstance(item, Loadout) else [item]


def players_fingerprints(design: Design) -> list[Hashable]:
    """Those of its exports that leave out its notes, or its tags too."""
    if not (design.notes or design.tags):
        return []
    without_notes = design._replace(notes="")
    return [without_notes.fingerprint(), without_notes._replace(tags=()).fingerprint()]


def with_differing_rules(item: Design | Loadout, games: Games) -> Design | Loadout:
    """Each weapon keeps its sender's rules only if they differ from ours."""
    if isinstance(item, Loadout):
        return item._replace(designs=tuple(_with_differing_rules(design, games) for design in item.designs))
    return _with_differing_rules(item, games)


def _with_differing_rules(design: Design, games: Games) -> Design:
    if design.rules is None:
        return design
    from designer.storage.senders_rules import rule_differences

    try:
        return design if rule_differences(design, games[design.system]) else design._replace(rules=None)
    except InvalidInput:
        return design


def receive(armoury: Armoury, items: Sequence[Design | Loadout]) -> Work[Received]:
    """A loadout's weapons are taken out of it, and it names them by the ids that they have here."""
    receiver = _Receiver(armoury)
    for document in list(armoury):
        if isinstance(document, NamedDocument) and document.value is not None:
            receiver.hold(document, document.value)
        yield None
    last: AnyNamed | None = None
    already_held = 0
    for done, item in enumerate(items):
        added = len(receiver.values)
        last = receiver.take_loadout(item) if isinstance(item, Loadout) else receiver.take(item, WeaponDocument)
        already_held += len(receiver.values) == added
        yield done / len(items)
    return Received(receiver.values, last, already_held, receiver.added)


class _Receiver:
    def __init__(self, armoury: Armoury) -> None:
        self.values: dict[AnyDocument, object] = {}
        self.added: list[Design | Loadout] = []
        self._armoury = armoury
        self._held: dict[Hashable, AnyNamed] = {}
        self._players_copies: dict[Hashable, AnyNamed] = {}
        self._stock_ids: set[str] = set()
        self._new_ids: dict[AnyNamed, str] = {}
        self._taken_ids: set[str] = set()

    def hold(self, document: AnyNamed, value: Named) -> None:
        """A share code has no picture and a Player copy no notes or tags, yet each is the weapon that has them."""
        fingerprint = value.fingerprint()
        self._held.setdefault((fingerprint, b""), document)
        if isinstance(value, Design) and value.picture:
            self._held.setdefault((fingerprint, value.picture), document)
        for each in players_fingerprints(value) if isinstance(value, Design) else ():
            self._players_copies.setdefault(each, document)
        if isinstance(value, Loadout):
            self._stock_ids.update(fold(line.id) for line in value.weapons if line.stocked)

    def take(self, item: Design | Loadout, kind: type[AnyNamed]) -> AnyNamed:
        key = item.fingerprint(), item.picture if isinstance(item, Design) else b""
        document = self._held.get(key)
        if document is None and not key[1]:
            document = self._players_copies.get(key[0])
        if document is None:
            free = item.id and fold(item.id) not in self._taken_ids and not self._armoury.find(item.id)
            id = item.id if free else new_id()
            document = self._held[key] = kind()
            if key[1] or isinstance(item, Loadout):
                self.hold(document, item)
            self.values[document] = item.with_id(id)
            self.added.append(item)
            self._new_ids[document] = id
            self._taken_ids.add(fold(id))
        return document

    def take_loadout(self, loadout: Loadout) -> AnyNamed:
        """A weapon of the user's own never becomes stock, which is deleted with its loadout."""
        ids = {fold(design.id): self._id_here(design) for design in loadout.designs}
        loadout = loadout.with_references(ids)
        lines = [line._replace(stocked=False) if self._is_users_own(line.id) else line for line in loadout.weapons]
        return self.take(loadout._replace(weapons=tuple(lines), designs=()), LoadoutDocument)

    def _is_users_own(self, id: str) -> bool:
        return self._armoury.find(id) is not None and fold(id) not in self._stock_ids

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
