"""Writes an armoury's unsaved documents, and never over a version that the window has not seen."""

import time
from collections.abc import Iterable
from copy import copy
from functools import partial
from itertools import islice
from typing import NamedTuple

from designer.core.errors import InvalidInput
from designer.core.work import Work, blocking
from designer.storage.armoury import Armoury
from designer.storage.disk import ArmouryDisk
from designer.storage.documents import AnyDocument, NamedDocument
from designer.storage.names import marked_file

CONFLICT_MARK = " (conflicted copy)"

_BATCH = 64
_BATCH_SECONDS = 0.05


class Conflict(NamedTuple):
    """A file that changed from outside while it had unsaved edits. Theirs stays; ours went to `copy`."""

    file: str
    copy: str


class SaveReport(NamedTuple):
    """What went wrong in a save. Each failure is under the name of its document, which stays unsaved, or folder."""

    failures: list[tuple[str, OSError]]
    conflicts: list[Conflict]


class _Outcome(NamedTuple):
    """The file that a document has after its save, and the `data` written, if any."""

    file: str
    data: bytes | None = None
    conflict: bool = False


def save(armoury: Armoury) -> Work[SaveReport]:
    """Writes every unsaved document, the latest edit first, and those edited meanwhile. It must not be cancelled."""
    report = SaveReport([], [])
    try:
        yield from _prepare_folder(armoury)
    except OSError as failure:
        return SaveReport([(str(armoury.folder), failure)], [])
    failed: set[AnyDocument] = set()
    while True:
        waiting = (document for document in reversed(armoury.unsaved) if document not in failed)
        # The worker thread gets copies, as the user may go on editing meanwhile.
        batch = {document: copy(document) for document in islice(waiting, _BATCH)}
        if not batch:
            return report
        outcomes = yield from blocking(partial(_write_some, armoury.disk, batch.values(), armoury.folder_replaced))
        for (document, asked), outcome in zip(batch.items(), outcomes, strict=False):
            if isinstance(outcome, OSError):
                failed.add(document)
                report.failures.append((asked.file or asked.file_for(asked.value), outcome))
                continue
            _record(armoury, document, asked.value, outcome)
            if outcome.conflict:
                report.conflicts.append(Conflict(asked.file, outcome.file))


def _prepare_folder(armoury: Armoury) -> Work[None]:
    disk = armoury.disk
    disk.forget_names()
    identity = yield from blocking(disk.identity)
    if identity is None:
        armoury.confirm_folder(None)
        # A folder that vanished with its parent is probably on a drive that will come back.
        yield from blocking(partial(disk.path.mkdir, parents=armoury.identity is None, exist_ok=True))
        identity = yield from blocking(disk.identity)
    armoury.confirm_folder(identity)


def _write_some(disk: ArmouryDisk, documents: Iterable[AnyDocument], folder_replaced: bool) -> list[_Outcome | OSError]:
    """Saves the first few, and fewer on a slow disk, so that a new edit never waits behind a backlog."""
    outcomes: list[_Outcome | OSError] = []
    deadline = time.monotonic() + _BATCH_SECONDS
    for document in documents:
        try:
            outcomes.append(_write(disk, document, folder_replaced))
        except OSError as failure:
            outcomes.append(failure)
        except InvalidInput as too_large:
            outcomes.append(OSError(f"it {too_large}"))
        if time.monotonic() > deadline:
            break
    return outcomes


def _write(disk: ArmouryDisk, document: AnyDocument, folder_replaced: bool) -> _Outcome:
    file, value, stored = document.file, document.value, document.stored_value
    if value is None:
        if file:
            disk.discard(file, document.stored_data)
        return _Outcome("")
    unchanged = value == stored and not document.fault
    if file and unchanged and (disk.stamp(file) or not document.stored_data):
        return _Outcome(file)
    data, wanted = document.encode(value), document.file_for(value)
    if not file:
        return _Outcome(disk.write("", data, b"", wanted), data)
    is_named = isinstance(document, NamedDocument)
    # A named file that has gone may have been renamed by another window, so writing it again would make two of it.
    may_be_gone = folder_replaced or unchanged or not is_named
    written = disk.write(file, data, document.stored_data, marked_file(wanted, CONFLICT_MARK), may_be_gone)
    if written != file:
        return _Outcome(written, data, conflict=True)
    if is_named and stored and stored.name != value.name and wanted.casefold() != file.casefold():
        # After the write, not instead of it: at no moment are there two files, or none.
        file = disk.rename(file, wanted)
    return _Outcome(file, data)


def _record(armoury: Armoury, document: AnyDocument, saved: object, outcome: _Outcome) -> None:
    if document.value is saved:
        del armoury.unsaved[document]
    if outcome.conflict and not isinstance(document, NamedDocument):
        # There is only one of it, so the next scan brings in their version.
        armoury.stamps[document.file] = None
        document.stored_data, document.edited = b"", False
        return
    armoury.attach(document, outcome.file)
    if outcome.data is not None:
        document.stored_data, document.stored_value = outcome.data, saved
