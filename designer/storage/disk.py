"""All reading and writing of an armoury's folder. It runs on the worker thread, so it deals only in names and bytes."""

import os
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from designer.core.errors import InvalidInput
from designer.storage.files import flush, put_in_place, read_limited, reading, scratch_file, when_free
from designer.storage.names import FreeNames

DELETED_FOLDER = ".deleted"

Stamp = tuple[int, int]
"""A file's time and size: a quick way to tell that it has not changed."""

Identity = tuple[int, int]
"""A folder's device and inode, which differ when another folder has taken its place."""


class FileContents(NamedTuple):
    """What a file holds, or in `fault` why it cannot be read."""

    data: bytes = b""
    fault: str = ""


class Listing(NamedTuple):
    """How a folder differs from what was known of it. A stamp of None is a file that cannot be examined."""

    changed: dict[str, Stamp | None]
    missing: list[str]


class ArmouryDisk:
    """One folder. A `file` is a name in it, or else a whole path."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._names: dict[Path, FreeNames] = {}

    def identity(self) -> Identity | None:
        """None if there is no such folder."""
        try:
            status = self.path.stat()
        except FileNotFoundError, NotADirectoryError:
            return None
        return status.st_dev, status.st_ino

    def stamp(self, file: str) -> Stamp | None:
        return _stamp_of(self.path / file)

    def compare(
        self, known: Mapping[str, Stamp | None], wanted: Callable[[str], object], always: Collection[str]
    ) -> Listing:
        """Looks at the `wanted` names in the folder, and at the files in `always` wherever they are."""
        stamps = {file: self.stamp(file) for file in always if os.path.lexists(self.path / file)}
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(self.path) as items:
            for item in items:
                if (item.name in known or wanted(item.name)) and not item.is_dir():
                    stamps[item.name] = _stamp_of(item)
        changed = {file: stamp for file, stamp in stamps.items() if stamp is None or stamp != known.get(file)}
        return Listing(changed, [file for file in known if file not in stamps])

    def read(self, file: str) -> FileContents | None:
        """None if there is no such file."""
        path = os.path.join(self.path, file)  # noqa: PTH118 - making a Path costs as much as reading a design
        try:
            with reading(file):
                return FileContents(read_limited(path))
        except InvalidInput as invalid:
            return FileContents(fault=str(invalid)) if os.path.lexists(path) else None

    def write(self, file: str, data: bytes, expected: bytes, other_name: str) -> str:
        """Replaces `file` if it still holds `expected`. Otherwise, or with no `file`, writes under `other_name`.

        Returns the name that was used. The comparison comes after the flush, which can take seconds.
        """
        target = (self.path / file).resolve()
        with scratch_file(target.parent if file else self.path) as scratch:
            scratch.write_bytes(data)
            flush(scratch)
            if file and put_in_place(scratch, target, lambda: _holds_nothing_new(target, expected, data)):
                return file
            if scratch.parent.samefile(self.path):
                return self._move(scratch, other_name, self.path)
        # The file is elsewhere, perhaps on another drive, and its copy belongs in the armoury.
        return self.write("", data, b"", other_name)

    def keep_copy(self, name: str, data: bytes) -> str:
        """Returns the name of a file that holds the data, which is a new one unless `name` has it already."""
        if self.read(name) == FileContents(data):
            return name
        self.path.mkdir(parents=True, exist_ok=True)
        return self.write("", data, b"", name)

    def rename(self, file: str, name: str) -> str:
        """Returns the name that the file has now. A name is not worth a failed save, so it may be the old one."""
        try:
            return self._move(self.path / file, name, self.path)
        except OSError:
            return file

    def discard(self, file: str, expected: bytes) -> None:
        """Moves the file aside, so that it can be had back. If another program has changed it since, it stays."""
        path = self.path / file
        if os.path.exists(path) and when_free(lambda: _holds_nothing_new(path, expected)):
            aside = self.path / DELETED_FOLDER
            aside.mkdir(exist_ok=True)
            self._move(path, file, aside)

    def forget_names(self) -> None:
        """The folder is listed once for a run of writes, since it may hold thousands of files."""
        self._names.clear()

    def _move(self, source: Path, wanted: str, folder: Path) -> str:
        if folder not in self._names:
            self._names[folder] = FreeNames(os.listdir(folder))  # noqa: PTH208
        stem, suffix = os.path.splitext(wanted)  # noqa: PTH122
        name = self._names[folder].take(stem, suffix)
        # Another window may have added to the folder since it was listed.
        while os.path.lexists(folder / name):
            name = self._names[folder].take(stem, suffix)
        when_free(lambda: source.rename(folder / name))
        return name


def _holds_nothing_new(path: Path, *known: bytes) -> bool:
    """Raises `OSError` if there is no telling, since a file that is only in use has not been changed."""
    try:
        return read_limited(path) in known
    except FileNotFoundError:
        return True
    except InvalidInput, IsADirectoryError:
        return False


def _stamp_of(item: os.DirEntry[str] | Path) -> Stamp | None:
    try:
        status = item.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
