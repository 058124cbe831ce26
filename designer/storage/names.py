"""Names and ids that nothing else has yet."""

import os
import re
import sys
import zlib
from collections.abc import Iterable
from pathlib import PurePath

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)", re.IGNORECASE)
_LONGEST_STEM = 120
_LONGEST_MARKED_NAME = 170


def file_stem(name: str) -> str:
    """Returns a weapon's name as a visible file name that every platform allows."""
    encoding = sys.getfilesystemencoding()
    # What the file system cannot spell becomes "?", which is forbidden in its turn.
    spelt = name.encode(encoding, errors="replace").decode(encoding)
    shortened = _FORBIDDEN.sub("_", spelt).encode()[:_LONGEST_STEM].decode(errors="ignore")
    stem = shortened.strip().rstrip(". ")
    return f"_{stem}" if not stem or stem.startswith(".") or _DEVICE.match(stem) else stem


def distance_from_original(file: str, name: str) -> int:
    """Ranks files that share an id. A copy's has something added to the name, as `Rifle - Copy` has."""
    return 0 if not file or PurePath(file).stem == file_stem(name) else len(file)


def new_id() -> str:
    return os.urandom(6).hex()


def implied_id(file: str) -> str:
    """Makes an id for a file that has none yet, the same in every window that shares the folder."""
    return f"{zlib.crc32(os.fsencode(file)):08x}" if file else ""


def marked(name: str, mark: str) -> str:
    """Returns the name with the mark at its end, short enough to be numbered too."""
    return name[:_LONGEST_MARKED_NAME] + mark


def marked_file(file: str, mark: str) -> str:
    path = PurePath(file)
    return path.stem + mark + path.suffix


class FreeNames:
    """Hands out unused names. Those that differ only in case count as one, as they do on some disks."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.casefold() for name in taken}
        self._last_number: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._taken

    def take(self, stem: str, suffix: str = "") -> str:
        """Takes the first of `stem`, `stem 2`, `stem 3`… that is free, with the suffix."""
        name = wanted = stem + suffix
        while name in self:
            number = self._last_number.get(wanted, 1) + 1
            self._last_number[wanted] = number
            name = f"{stem} {number}{suffix}"
        self._taken.add(name.casefold())
        return name

    def take_next(self, name: str) -> str:
        """Takes the name, or else the next free one: after `Guard 2` comes `Guard 3`. The number always fits."""
        if name not in self:
            return self.take(name)
        stem, _, number = name.rpartition(" ")
        return self.take(stem if number.isdigit() and stem in self else marked(name, ""))
