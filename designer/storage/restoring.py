"""Brings other versions of documents into an armoury, from a backup or after a loss, and replaces nothing."""

from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from designer.core.design import Design
from designer.core.errors import InvalidInput, fold
from designer.core.loadout import Loadout
from designer.core.work import Work, blocking
from designer.storage.armoury import Armoury, id_of
from designer.storage.disk import ArmouryDisk
from designer.storage.documents import AnyDocument, Named, NamedDocument, SingleDocument
from designer.storage.files import writing
from designer.storage.names import marked, marked_file, new_id


class Version(NamedTuple):
    """A value for a document of the armoury's, or for a new one."""

    document: AnyDocument
    value: object


class Restoration(NamedTuple):
    """`values` are for the caller to put in, as one undo step. `failed` could be neither held nor saved."""

    values: dict[AnyDocument, object]
    remarks: list[str]
    failed: list[Version]


def restore(
    armoury: Armoury, versions: Sequence[Version], mark: str, spares: Sequence[tuple[str, bytes]] = ()
) -> Work[Restoration]:
    """Where the armoury holds another version, both are kept, with `mark` after the name of the one brought in.

    `spares` are other contents of the single documents' files, which are only saved beside them.
    """
    while True:
        before = [document.value for document, _ in versions]
        restoration = yield from _restore_singles(armoury, versions, mark, spares)
        restoration.values.update((yield from _NamedRestorer(armoury, mark).restore(versions)))
        # An edit or a scan may have come between the steps, and what it brought must not be replaced.
        if before == [document.value for document, _ in versions]:
            return restoration


def _restore_singles(
    armoury: Armoury, versions: Iterable[Version], mark: str, spares: Iterable[tuple[str, bytes]]
) -> Work[Restoration]:
    restoration = Restoration({}, [], [])
    for file, data in spares:
        yield from _save_beside(armoury.disk, file, data, mark, restoration.remarks)
    for document, value in versions:
        if not isinstance(document, SingleDocument):
            continue
        ours = restoration.values.get(document, document.value)
        merged = None if document.fault else document.merged(ours, value, mark)
        if merged is None:
            data = document.encode(value)
            saved = yield from _save_beside(armoury.disk, document.file_name, data, mark, restoration.remarks)
            if not saved:
                restoration.failed.append(Version(document, value))
        elif merged != ours:
            restoration.values[document] = merged
    return restoration


class _NamedRestorer:
    """Brings in weapons and then loadouts, each naming the versions of its weapons that came with it."""

    def __init__(self, armoury: Armoury, mark: str) -> None:
        self._armoury = armoury
        self._mark = mark
        self._values: dict[AnyDocument, object] = {}
        self._names: set[str] = set()
        self._held: dict[Hashable, list[str]] = {}  # The ids under which each version is here.
        self._wanted_ids: set[str] = set()  # Those that some loadout names.
        self._ids_here: dict[str, str] = {}  # What each id that was brought in has become.

    def restore(self, versions: Sequence[Version]) -> Work[dict[AnyDocument, object]]:
        for document in list(self._armoury):
            if isinstance(document, NamedDocument) and document.value is not None and not document.fault:
                self._held.setdefault(_contents(document.value), []).append(id_of(document))
                self._names.add(document.name)
                self._note_references(document.value)
            yield None
        for _, value in versions:
            self._note_references(value)
        for kind in (Design, Loadout):
            for document, value in versions:
                if isinstance(value, kind):
                    id = self._bring_in(document, value)
                    self._ids_here.setdefault(fold(value.id), id)
                    yield None
        return self._values

    def _note_references(self, value: object) -> None:
        if isinstance(value, Loadout):
            self._wanted_ids.update(fold(line.id) for line in value.weapons)

    def _bring_in(self, document: AnyDocument, value: Named) -> str:
        """Returns the id that this version has here."""
        linked = value.with_references(self._ids_here) if isinstance(value, Loadout) else value
        its_place_is_free = document.stored_value == value and document.value in (None, value)
        if its_place_is_free:
            self._values[document] = linked
            return value.id
        is_first = fold(value.id) not in self._ids_here
        its_id_is_free = bool(value.id) and is_first and not self._armoury.find(value.id)
        # A weapon that is just like another is still missed by the loadouts that name it.
        is_missed = its_id_is_free and fold(value.id) in self._wanted_ids
        held_as = None if is_missed else self._held_as(value) or self._held_as(linked)
        if held_as:
            return held_as
        id = value.id if its_id_is_free else new_id()
        name = marked(value.name, self._mark) if value.name in self._names else value.name
        self._values[type(document)()] = linked.with_name(name).with_id(id)
        return id

    def _held_as(self, value: Named) -> str | None:
        """The id under which it is here already, perhaps from an earlier restoring. Its own is preferred."""
        renamed = value.with_name(marked(value.name, self._mark))
        ids = self._held.get(_contents(value), []) + self._held.get(_contents(renamed), [])
        return value.id if value.id in ids else next(iter(ids), None)


def _contents(value: Named) -> Hashable:
    """A fingerprint leaves out the picture, which share codes do not carry."""
    return value.fingerprint(), value.picture if isinstance(value, Design) else b""


def _save_beside(disk: ArmouryDisk, file: str, data: bytes, mark: str, remarks: list[str]) -> Work[bool]:
    """Says whether it could."""
    try:
        with writing(file):
            copy = yield from blocking(partial(disk.keep_copy, marked_file(file, mark), data))
    except InvalidInput as invalid:
        remarks.append(str(invalid))
        return False
    remarks.append(f"Another version of {file} is saved as {copy}. Yours stays in force.")
    return True
