"""The whole armoury as one zip file."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from designer.core.errors import InvalidInput
from designer.core.work import Work, batches, blocking
from designer.storage.armoury import Armoury, id_of
from designer.storage.documents import (
    AnyDocument,
    NamedDocument,
    SingleDocument,
    WeaponDocument,
    named_kind,
    single_kind,
)
from designer.storage.files import LARGEST_FILE, TOO_LARGE, read_limited, reading, write_whole, writing
from designer.storage.games import Games
from designer.storage.names import FreeNames, file_stem
from designer.storage.restoring import Version

MOST_FILES = 100_000
LARGEST_BACKUP = 512 * 1024 * 1024

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class Backup(NamedTuple):
    """What a zip file holds.

    Attributes:
        versions: Its documents, for `restore`.
        spares: Copies of the single documents, such as a conflicted one, which are kept but never put in force.
        faults: A line for each member that could not be used.
    """

    versions: list[Version]
    spares: list[tuple[str, bytes]]
    faults: list[str]


def write_backup(armoury: Armoury, path: Path) -> Work[int]:
    """What the window holds, unsaved work included, and the folder's other documents, such as those of subfolders.

    Returns how many weapons that is. Raises `InvalidInput`.
    """
    # Of two with one id, restoring gives it to the first.
    documents = sorted(armoury, key=partial(_is_copy, armoury))
    held = [(document, document.value) for document in documents if not document.is_empty]
    in_window = {document.file for document, _ in held if not document.fault}
    names, buffer = FreeNames(), io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for done, (document, value) in enumerate(held):
            archive.writestr(_free_name(names, _file_name(document)), document.encode(value))
            yield done / len(held)
        others = yield from blocking(lambda: sorted(set(_document_files(armoury.folder)) - in_window))
        for _, batch in batches(others):
            yield from blocking(partial(_add_files, archive, names, armoury.folder, batch))
        count = sum(named_kind(name) is WeaponDocument for name in archive.namelist())
    with writing(path):
        yield from blocking(partial(write_whole, path, buffer.getvalue()))
    return count


def _is_copy(armoury: Armoury, document: AnyDocument) -> bool:
    return isinstance(document, NamedDocument) and armoury.find(id_of(document)) is not document


def _file_name(document: AnyDocument) -> str:
    if isinstance(document, NamedDocument):
        return file_stem(document.name) + document.suffix
    assert isinstance(document, SingleDocument)
    return document.file_name


def _free_name(names: FreeNames, file: str) -> str:
    """A second `people.json` gets a name that still marks it as a copy of that file."""
    stem, suffix = os.path.splitext(file)  # noqa: PTH122
    return names.take(f"{stem} (unusable)" if file in names else stem, suffix)


def _document_files(folder: Path) -> Iterator[str]:
    for parent, subfolders, files in os.walk(folder):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        prefix = Path(parent).relative_to(folder)
        yield from ((prefix / file).as_posix() for file in files if named_kind(file) or single_kind(file))


def _add_files(archive: zipfile.ZipFile, names: FreeNames, folder: Path, files: Iterable[str]) -> None:
    for file in files:
        if (folder / file).is_file():
            with reading(file):
                archive.write(folder / file, _free_name(names, file))


def read_backup(path: Path, armoury: Armoury, games: Games) -> Work[Backup]:
    """Nothing is extracted, so a member's path can do no harm. Raises `InvalidInput`."""
    backup = Backup([], [], [])
    with reading(path):
        archive = yield from blocking(partial(_open, path))
        with archive:
            members = _members(archive)
            top = min(member.filename.count("/") for member in members)
            for done, batch in batches(members):
                contents = yield from blocking(
                    partial(_read_members, archive, batch, armoury.folder, backup.faults.append)
                )
                for name, data in contents:
                    try:
                        _take(name, data, name.count("/") == top, backup, armoury, games)
                    except InvalidInput as invalid:
                        backup.faults.append(str(invalid.found_in(name)))
                    yield done / len(members)
    return backup


def _open(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except _DAMAGE:
        raise InvalidInput.because("is not a zip file, or is damaged") from None


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    members = [member for member in archive.infolist() if _is_document(member)]
    if len(members) > MOST_FILES or sum(member.file_size for member in members) > LARGEST_BACKUP:
        raise InvalidInput.because(f"holds more than the limit of {MOST_FILES:,} files or 512 MiB")
    if not members:
        raise InvalidInput.because("holds no weapons or house rules")
    return members


def _is_document(member: zipfile.ZipInfo) -> bool:
    *folders, name = member.filename.split("/")
    return bool(named_kind(name) or single_kind(name)) and not any(folder.startswith(".") for folder in folders)


def _read_members(
    archive: zipfile.ZipFile, members: Sequence[zipfile.ZipInfo], folder: Path, report: Callable[[str], None]
) -> list[tuple[str, bytes]]:
    """Without those that a subfolder of the armoury still holds, which the window would not know for the same."""
    contents = []
    for member in members:
        try:
            with reading(member.filename):
                data = _read_member(archive, member)
        except InvalidInput as invalid:
            report(str(invalid))
            continue
        if "/" not in member.filename or not _holds(folder / member.filename.lstrip("/"), data):
            contents.append((member.filename, data))
    return contents


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.file_size > LARGEST_FILE:
        raise InvalidInput.because(TOO_LARGE)
    try:
        with archive.open(member) as file:
            return file.read(LARGEST_FILE)
    except _DAMAGE:
        raise InvalidInput.because("is damaged or needs a password") from None


def _holds(path: Path, data: bytes) -> bool:
    try:
        return os.path.isfile(path) and read_limited(path) == data
    except OSError, InvalidInput:
        return False


def _take(member: str, data: bytes, at_top: bool, backup: Backup, armoury: Armoury, games: Games) -> None:
    name = PurePosixPath(member).name
    kind = named_kind(name)
    if kind:
        backup.versions.append(Version(kind(), kind.decode(data, games)))
        return
    document = next(each for each in armoury.singles if type(each) is single_kind(name))
    if not (at_top and name.lower() == document.file_name):
        backup.spares.append((document.file_name, data))
        return
    try:
        backup.versions.append(Version(document, document.decode(data, games)))
    except InvalidInput:
        # Hand-written rules with one slip in them are still hours of work.
        backup.spares.append((document.file_name, data))
        raise
