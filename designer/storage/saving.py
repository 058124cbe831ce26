"""Writes an armoury's unsaved documents, and never over a version that the window has not seen."""

import time
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import PurePath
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


class _Request(NamedTuple):
    """All that the worker thread needs of a document, which the user may go on editing meanwhile."""

    document: AnyDocument
    value: object
    file: str
    expected: bytes
    unchanged: bool
    wanted_name: str
    renamed: bool
    may_be_gone: bool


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
        requests = [_request(document, armoury.folder_replaced) for document in islice(waiting, _BATCH)]
        if not requests:
            return report
        outcomes = yield from blocking(partial(_carry_out_some, armoury.disk, requests))
        for request, outcome in zip(requests, outcomes, strict=False):
            if isinstance(outcome, OSError):
                failed.add(request.document)
                report.failures.append((request.file or request.wanted_name, outcome))
                continue
            _record(armoury, request, outcome)
            if outcome.conflict:
                report.conflicts.append(Conflict(request.file, outcome.file))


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


def _request(document: AnyDocument, folder_replaced: bool) -> _Request:
    value, stored = document.value, document.stored_value
    wanted_name, renamed = PurePath(document.file).name, False
    if isinstance(document, NamedDocument) and value is not None:
        wanted_name = document.file_for(value)
        renamed = stored is not None and stored.name != value.name
    unchanged = value == stored and not document.fault
    # A named file that has gone may have been renamed by another window, so writing it again would make two of it.
    may_be_gone = folder_replaced or unchanged or not isinstance(document, NamedDocument)
    return _Request(document, value, document.file, document.stored_data, unchanged, wanted_name, renamed, may_be_gone)


def _carry_out_some(disk: ArmouryDisk, requests: Sequence[_Request]) -> list[_Outcome | OSError]:
    """Saves the first few, and fewer on a slow disk, so that a new edit never waits behind a backlog."""
    outcomes: list[_Outcome | OSError] = []
    deadline = time.monotonic() + _BATCH_SECONDS
    for request in requests:
        try:
            outcomes.append(_carry_out(disk, request))
        except OSError as failure:
            outcomes.append(failure)
        except InvalidInput as too_large:
            outcomes.append(OSError(f"it {too_large}"))
        if time.monotonic() > deadline:
            break
    return outcomes


def _carry_out(disk: ArmouryDisk, request: _Request) -> _Outcome:
    file = request.file
    if request.value is None:
        if file:
            disk.discard(file, request.expected)
        return _Outcome("")
    if file and request.unchanged and (disk.stamp(file) or not request.expected):
        return _Outcome(file)
    data = request.document.encode(request.value)
    if not file:
        return _Outcome(disk.write("", data, b"", request.wanted_name), data)
    written = disk.write(
        file, data, request.expected, marked_file(request.wanted_name, CONFLICT_MARK), request.may_be_gone
    )
    if written != file:
        return _Outcome(written, data, conflict=True)
    if request.renamed and request.wanted_name.casefold() != file.casefold():
        # After the write, not instead of it: at no moment are there two files, or none.
        file = disk.rename(file, request.wanted_name)
    return _Outcome(file, data)


def _record(armoury: Armoury, request: _Request, outcome: _Outcome) -> None:
    document = request.document
    if document.value is request.value:
        del armoury.unsaved[document]
    if outcome.conflict and not isinstance(document, NamedDocument):
        # There is only one of it, so the next scan brings in their version.
        armoury.stamps[document.file] = None
        document.stored_data, document.edited = b"", False
        return
    armoury.attach(document, outcome.file)
    if outcome.data is not None:
        document.stored_data, document.stored_value = outcome.data, request.value
