"""Reads an armoury's folder, and takes in what other programs have done to it."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from designer.core.errors import InvalidInput
from designer.core.work import Work, batches, blocking
from designer.storage.armoury import Armoury
from designer.storage.disk import ArmouryDisk, FileContents, Stamp
from designer.storage.documents import AnyDocument, AnyNamed, Named, NamedDocument, SingleDocument, named_kind
from designer.storage.games import Games
from designer.storage.names import implied_id

_PATIENCE = 3


class FileSnapshot(NamedTuple):
    """One file as it was read. It has no `value` if it has a `fault`, or holds what was already known."""

    file: str
    stamp: Stamp | None
    data: bytes = b""
    value: object = None
    fault: str = ""
    blank: bool = False


class Scanner:
    """Scans one armoury, never at the same time as a save. No known document changes before a scan's last step."""

    def __init__(self, armoury: Armoury, games: Games) -> None:
        self._armoury = armoury
        self._games = games
        self._new_files: dict[str, FileSnapshot] = {}
        self._added: list[AnyDocument] = []
        self._failed_reads: Counter[str] = Counter()
        self._watched: list[Stamp | None] = []

    def looks_changed(self, files: Iterable[str]) -> Work[bool]:
        """Says cheaply whether the folder's own stamp, or that of one of these files, differs from last time."""
        armoury = self._armoury
        watched = ["", *(document.file for document in armoury.singles), *files]
        before = self._watched
        self._watched = yield from blocking(lambda: [armoury.disk.stamp(file) for file in watched])
        return self._watched != before

    def read_ahead(self, files: Iterable[str]) -> Work[None]:
        """Takes in these files before the rest. A name that is no document's is passed over."""
        armoury = self._armoury
        wanted = [
            file for file in files if file in armoury.by_file or (named_kind(file) and PurePath(file).name == file)
        ]
        contents = yield from blocking(partial(_read, armoury.disk, wanted))
        snapshots = [self._snapshot(file, None, held) for file, held in contents.items()]
        _take_in(armoury, snapshots, [])

    def scan(self) -> Work[list[AnyDocument] | None]:
        """Reads what has changed, and returns those documents, or None if it gave way to an edit. Raises `OSError`."""
        armoury, disk = self._armoury, self._armoury.disk
        edit_count = armoury.edit_count
        identity = yield from blocking(disk.identity)
        if not armoury.confirm_folder(identity):
            return []
        singles = [document.file for document in armoury.singles]
        listing = yield from blocking(partial(disk.compare, armoury.stamps, named_kind, singles))
        snapshots = {file: known for file, known in self._new_files.items() if known.stamp == listing.changed.get(file)}
        unread = [file for file in listing.changed if file not in snapshots]
        for done, batch in batches(unread):
            if done and armoury.edit_count != edit_count:
                return None
            contents = yield from blocking(partial(_read, disk, batch))
            for file, held in contents.items():
                if self._just_locked(file, held):
                    continue
                snapshots[file] = self._snapshot(file, listing.changed[file], held)
                if file not in armoury.by_file and listing.changed[file]:
                    self._new_files[file] = snapshots[file]
                yield done / len(unread)
        if snapshots or listing.missing:
            identity = yield from blocking(disk.identity)
        self._new_files = {}
        if not armoury.confirm_folder(identity):
            return []
        # With nothing absent, no new file can be a known document come back or renamed.
        if not (listing.missing or armoury.lost):
            yield from self._add_new(snapshots)
        changed = [*self._added, *_take_in(armoury, snapshots.values(), listing.missing)]
        self._added = []
        return changed

    def _add_new(self, snapshots: dict[str, FileSnapshot]) -> Work[None]:
        """Takes the new files out of `snapshots` and into the armoury, a batch at a time.

        They stay in `_added` until a scan ends and reports them, since this one may be cancelled.
        """
        new = [snapshot for file, snapshot in snapshots.items() if file not in self._armoury.by_file]
        for _, batch in batches(new):
            yield None
            self._added += _take_in(self._armoury, [snapshots.pop(each.file) for each in batch], [])

    def _just_locked(self, file: str, contents: FileContents) -> bool:
        """Says whether a known file that cannot be read may be only in use. It gets a few scans to come free."""
        document = self._armoury.by_file.get(file)
        if not (contents.fault and document and document.stored_data and not document.fault):
            self._failed_reads.pop(file, None)
            return False
        self._failed_reads[file] += 1
        return self._failed_reads[file] <= _PATIENCE

    def _snapshot(self, file: str, stamp: Stamp | None, contents: FileContents) -> FileSnapshot:
        data, document = contents.data, self._armoury.by_file.get(file)
        blank = not data.removeprefix(BOM_UTF8).strip()
        if contents.fault or (document and data == document.stored_data and not blank):
            return FileSnapshot(file, stamp, data, fault=contents.fault)
        if blank and isinstance(document, SingleDocument):
            return FileSnapshot(file, stamp, data, document.empty, blank=True)
        kind = type(document) if document else _kind_of(file)
        try:
            return FileSnapshot(file, stamp, data, kind.decode(data, self._games))
        except InvalidInput as invalid:
            return FileSnapshot(file, stamp, data, fault=str(invalid.found_in(file)), blank=blank)


def _read(disk: ArmouryDisk, files: Sequence[str]) -> Mapping[str, FileContents]:
    contents = {file: disk.read(file) for file in files}
    return {file: held for file, held in contents.items() if held is not None}


def _take_in(armoury: Armoury, snapshots: Iterable[FileSnapshot], missing_files: Iterable[str]) -> list[AnyDocument]:
    """Applies what was read, and returns the documents that changed. One with unsaved edits is left to its save."""
    missing = {armoury.by_file[file] for file in missing_files} - armoury.unsaved.keys()
    absent = _by_id_and_contents([*(version.document for version in armoury.lost), *missing])
    changed = []
    for snapshot in sorted(snapshots, key=lambda each: each.file):
        document = armoury.by_file.get(snapshot.file)
        if document is None:
            document = _returning(absent, snapshot)
            if document is None or _would_lose_a_version(armoury, document, missing):
                document = _kind_of(snapshot.file)()
            missing.discard(document)
            armoury.attach(document, snapshot.file)
        if document not in armoury.unsaved and _update(armoury, document, snapshot):
            changed.append(document)
    for document in sorted(missing, key=lambda document: document.file):
        _remove(armoury, document)
        changed.append(document)
    if changed:
        armoury.forget_what_is_back()
    return changed


def _would_lose_a_version(armoury: Armoury, document: AnyDocument, missing: set[AnyDocument]) -> bool:
    """Says whether a document has unsaved edits or a file of its own, so a returning file must not take it over."""
    return document in armoury.unsaved or bool(document.file and document not in missing)


def _kind_of(file: str) -> type[AnyNamed]:
    kind = named_kind(file)
    assert kind
    return kind


def _by_id_and_contents(documents: Iterable[AnyDocument]) -> dict[str | bytes, AnyNamed]:
    index: dict[str | bytes, AnyNamed] = {}
    for document in documents:
        if isinstance(document, NamedDocument) and document.stored_value is not None:
            index[document.stored_data] = document
            index[document.stored_value.id or implied_id(document.file)] = document
    return index


def _returning(absent: Mapping[str | bytes, AnyNamed], snapshot: FileSnapshot) -> AnyNamed | None:
    """Returns the document whose file this is, come back or renamed."""
    if not (absent and isinstance(snapshot.value, Named)):
        return None
    document = absent.get(snapshot.value.id or implied_id(snapshot.file)) or absent.get(snapshot.data)
    return document if isinstance(document, _kind_of(snapshot.file)) else None


def _update(armoury: Armoury, document: AnyDocument, snapshot: FileSnapshot) -> bool:
    """Gives a document its file's contents, and says whether it changed. With a fault, the last good value stays."""
    before = document.value, document.fault
    value = document.value if snapshot.value is None else snapshot.value
    if snapshot.blank and snapshot.data != document.stored_data:
        armoury.record_loss(document, removed=True)
    elif document.edited and value != document.value:
        armoury.record_loss(document, removed=False)
    if snapshot.blank or snapshot.value is not None:
        document.stored_data, document.stored_value, document.edited = snapshot.data, value, False
    document.fault = snapshot.fault
    armoury.stamps[snapshot.file] = None if snapshot.fault else snapshot.stamp
    armoury.set_value(document, value)
    return (value, snapshot.fault) != before


def _remove(armoury: Armoury, document: AnyDocument) -> None:
    if isinstance(document, SingleDocument):
        _update(armoury, document, FileSnapshot(document.file, None, b"", document.empty, blank=True))
        del armoury.stamps[document.file]
    else:
        armoury.record_loss(document, removed=True)
        armoury.attach(document, "")
        armoury.set_value(document, None)
