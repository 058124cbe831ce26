"""The things an armoury holds, each with what it last saw on disk."""

from functools import cache
from importlib.resources.abc import Traversable

from designer.core.design import Design
from designer.storage.bundled import preset_file, preset_files
from designer.storage.design_file import decode_design
from designer.storage.games import Games
from designer.systems import MAIN_SYSTEM, NAMES

Stamp = tuple[int, int]
"""A file's time and size: a quick way to tell that it has not changed."""

FIRST_PRESET = f"{MAIN_SYSTEM}/Carbine.weapon"


class WeaponDocument:
    """One weapon, which stays the same entry through edits, renames, deletion and undo.

    `design` is None once deleted, or for a file that was never usable; `fault` says what is wrong with the file.
    `stored` is the design that `seen`, the file's contents, stand for, and `edited` is whether we wrote them.
    """

    __slots__ = ("design", "edited", "fault", "file", "preset", "seen", "stamp", "stored")

    def __init__(self, design: Design | None = None, file: str = "", preset: bool = False) -> None:
        self.design = design
        self.file = file
        self.preset = preset
        self.fault = ""
        self.stored: Design | None = None
        self.seen = b""
        self.edited = False
        self.stamp: Stamp | None = None

    @property
    def name(self) -> str:
        return self.design.name if self.design else self.file


class Document:
    """A file of the armoury that is not a weapon. Empty `data` is no file."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.data = self.seen = b""
        self.fault = ""
        self.edited = False


class Presets:
    """The ready-made weapons by `system/file name`, each read when first asked for."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._loaded: dict[str, WeaponDocument] = {}
        self._files = cache(preset_files)

    def get(self, key: str) -> WeaponDocument | None:
        system, _, name = key.partition("/")
        if key not in self._loaded and system in NAMES and any(file.name == name for file in self._files(system)):
            self._load(system, preset_file(system, name))
        return self._loaded.get(key)

    def of(self, system: str) -> list[WeaponDocument]:
        return [self._loaded.get(f"{system}/{file.name}") or self._load(system, file) for file in self._files(system)]

    def _load(self, system: str, file: Traversable) -> WeaponDocument:
        key = f"{system}/{file.name}"
        self._loaded[key] = WeaponDocument(decode_design(file.read_bytes(), self._games), key, preset=True)
        return self._loaded[key]
