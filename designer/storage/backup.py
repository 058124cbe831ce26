"""The whole armoury as one zip file."""

import zipfile
import zlib
from collections.abc import Generator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.storage import house_rules, people
from designer.storage.armoury import Armoury
from designer.storage.design_file import SUFFIX, decode_design, encode_design, is_design_name
from designer.storage.documents import Document
from designer.storage.files import LARGEST_FILE, TOO_LARGE, reading, replacing, writing
from designer.storage.games import Games
from designer.storage.names import FreeNames, file_stem

MOST_FILES = 100_000
LARGEST_BACKUP = 512 * 1024 * 1024

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class Backup(NamedTuple):
    """`faults` has a line for each member that could not be used."""

    designs: list[Design]
    documents: dict[str, bytes]
    faults: list[str]


def write_backup(armoury: Armoury, path: Path) -> Generator[float, None, int]:
    """What the window holds, so that unsaved work is in it too, and unusable files as they are. Yields progress."""
    entries = list(armoury.entries)
    names = FreeNames()
    with (
        writing(path),
        replacing(path) as partial,
        zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        for name, document in ((house_rules.FILE_NAME, armoury.house_rules), (people.FILE_NAME, armoury.people)):
            if document.data:
                archive.writestr(name, document.data)
        for done, entry in enumerate(entries):
            if entry.design:
                archive.writestr(names.take(file_stem(entry.name), SUFFIX), encode_design(entry.design))
            if entry.fault and (invalid := armoury.folder / entry.file).is_file():
                archive.write(invalid, names.take(file_stem(invalid.stem), SUFFIX))
            yield done / len(entries)
    return len(entries)


def read_backup(path: Path, games: Games) -> Generator[float, None, Backup]:
    """Nothing is extracted, so the members' paths do not matter. Yields progress; raises `InvalidInput`."""
    backup = Backup([], {}, [])
    with reading(path):
        try:
            archive = zipfile.ZipFile(path)
        except _DAMAGE:
            raise InvalidInput.because("is not a zip file, or is damaged") from None
        with archive:
            members = [member for member in archive.infolist() if _belongs(member)]
            if len(members) > MOST_FILES or sum(member.file_size for member in members) > LARGEST_BACKUP:
                raise InvalidInput.because(f"holds more than the limit of {MOST_FILES:,} files or 512 MiB")
            if not members:
                raise InvalidInput.because("holds no weapons or house rules")
            for done, member in enumerate(members):
                try:
                    with reading(member.filename):
                        _take(archive, member, backup, games)
                except InvalidInput as invalid:
                    backup.faults.append(str(invalid))
                yield done / len(members)
    return backup


def restored_documents(backup: Backup, armoury: Armoury, games: Games) -> tuple[dict[Document, bytes], list[str]]:
    """New contents for the armoury's documents, and what the user should know.

    Saved shooters and targets are added to those here. House rules never replace any: they are put beside them.
    """
    documents, remarks = {}, []
    for name, document in ((house_rules.FILE_NAME, armoury.house_rules), (people.FILE_NAME, armoury.people)):
        data = backup.documents.get(name, document.data)
        if data == document.data:
            continue
        try:
            if not document.data.strip() and not document.fault:
                documents[document] = data
            elif document is armoury.people and not document.fault:
                with reading(name):
                    documents[document] = people.merged(document.data, data, games)
            else:
                with writing(name):
                    beside = armoury.write_beside(name, " (from backup)", data)
                remarks.append(
                    f"The backup's {name} differs from yours, which stays in force. It is saved as {beside}."
                )
        except InvalidInput as invalid:
            remarks.append(str(invalid))
    return documents, remarks


def _belongs(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename)
    wanted = is_design_name(path.name) or path.name.lower() in (house_rules.FILE_NAME, people.FILE_NAME)
    return wanted and not member.is_dir() and not any(part.startswith(".") for part in path.parent.parts)


def _take(archive: zipfile.ZipFile, member: zipfile.ZipInfo, backup: Backup, games: Games) -> None:
    if member.file_size > LARGEST_FILE:
        raise InvalidInput.because(TOO_LARGE)
    try:
        with archive.open(member) as file:
            data = file.read(LARGEST_FILE)
    except _DAMAGE:
        raise InvalidInput.because("is damaged or needs a password") from None
    name = PurePosixPath(member.filename).name.lower()
    if is_design_name(name):
        backup.designs.append(decode_design(data, games))
    else:
        backup.documents[name] = data
