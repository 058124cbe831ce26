"""What a look at the armoury's folder finds, before any of it is taken in."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.storage.design_file import decode_design
from designer.storage.documents import Stamp, WeaponDocument
from designer.storage.files import read_limited, reading
from designer.storage.games import Games


class Sighting(NamedTuple):
    """One file as read. It has no `design` if it is unusable, or holds what `entry` had last seen: `previous`."""

    file: str
    stamp: Stamp | None
    entry: WeaponDocument | None
    previous: bytes
    data: bytes = b""
    design: Design | None = None
    fault: str = ""


def stamp_of(item: os.DirEntry[str]) -> Stamp | None:
    try:
        status = item.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def sight(folder: Path, file: str, stamp: Stamp | None, entry: WeaponDocument | None, games: Games) -> Sighting | None:
    """None if the file went while the folder was being listed."""
    path, previous = f"{folder}{os.sep}{file}", entry.seen if entry else b""
    try:
        with reading(file):
            data = read_limited(path)
            design = None if data and data == previous else decode_design(data, games)
    except InvalidInput as invalid:
        return Sighting(file, stamp, entry, previous, fault=str(invalid)) if os.path.lexists(path) else None
    return Sighting(file, stamp, entry, previous, data, design)


def renames(gone: Sequence[WeaponDocument], new: Sequence[Sighting]) -> Iterator[tuple[WeaponDocument, Sighting]]:
    """Files that went, each with one that came holding the same weapon under any name."""
    unmatched = {_nameless(entry.stored): entry for entry in gone if entry.stored}
    for seen in new if unmatched else ():
        if seen.design and (entry := unmatched.pop(_nameless(seen.design), None)):
            yield entry, seen


def _nameless(design: Design) -> str:
    return repr(design._replace(name=""))
