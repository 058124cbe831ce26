"""Brings other versions of documents into an armoury, from a backup or after a loss, and replaces nothing."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from designer.core.errors import InvalidInput
from designer.core.work import Work, blocking
from designer.storage.armoury import Armoury
from designer.storage.disk import ArmouryDisk
from designer.storage.documents import AnyDocument, Named, NamedDocument, SingleDocument
from designer.storage.files import writing
from designer.storage.names import marked, marked_file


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
    armoury: Armoury, versions: Sequence[Version], mark: str, spares: Iterable[tuple[str, bytes]] = ()
) -> Work[Restoration]:
    """Where the armoury holds another version, both are kept, with `mark` after the name of the one brought in.

    `spares` are other contents of the single documents' files, which are only saved beside them.
    """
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
    yield from _restore_named(armoury, versions, mark, restoration.values)
    return restoration


def _restore_named(
    armoury: Armoury, versions: Iterable[Version], mark: str, values: dict[AnyDocument, object]
) -> Work[None]:
    fingerprints, names = set(), set()
    for each in list(armoury):
        if isinstance(each, NamedDocument) and each.value is not None and not each.fault:
            fingerprints.add(each.value.fingerprint())
            names.add(each.name)
        yield None
    for document, value in versions:
        if not (isinstance(document, NamedDocument) and isinstance(value, Named)):
            continue
        its_place_is_free = document.stored_value == value and document.value in (None, value)
        if its_place_is_free:
            values[document] = value
        elif value.fingerprint() not in fingerprints:
            renamed = value.with_name(marked(value.name, mark)) if value.name in names else value
            if renamed.fingerprint() not in fingerprints:
                values[type(document)()] = renamed
        yield None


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
