"""The ready-made weapons that ship with the program."""

from functools import cache

from designer.core.design import Design
from designer.storage.bundled import preset_file, preset_files
from designer.storage.design_file import decode_design
from designer.storage.documents import WeaponDocument
from designer.storage.games import Games
from designer.systems import MAIN_SYSTEM, NAMES


class Presets:
    """The presets by `system/file name`, each read when first asked for."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._names = cache(lambda system: [file.name for file in preset_files(system)])
        self._load = cache(self._read)

    @property
    def first(self) -> WeaponDocument:
        """The one that a newcomer sees."""
        return self._load(MAIN_SYSTEM, "Carbine.weapon")

    def get(self, key: str) -> WeaponDocument | None:
        system, _, name = key.partition("/")
        if system in NAMES and name in self._names(system):
            return self._load(system, name)
        return None

    def of(self, system: str) -> list[WeaponDocument]:
        return [self._load(system, name) for name in self._names(system)]

    def wrote_notes_of(self, design: Design) -> bool:
        """Whether the notes are still a preset's, which say where that preset's figures came from."""
        if not design.notes:
            return False
        return any(preset.design and preset.design.notes == design.notes for preset in self.of(design.system))

    def _read(self, system: str, name: str) -> WeaponDocument:
        design = decode_design(preset_file(system, name).read_bytes(), self._games)
        return WeaponDocument(design, f"{system}/{name}", preset=True)
