"""The designs and loadouts in any mixture of files and folders."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.loadouts.loadout import Loadout, by_id
from designer.core.work import finish
from designer.storage.armoury import Armoury
from designer.storage.design_file import SUFFIX, is_design_name, load_design
from designer.storage.documents import Shareable, named_kind
from designer.storage.files import distance_from_original, read_limited, reading
from designer.storage.game_file import decode_game, is_game
from designer.storage.games import Games
from designer.storage.loadout_file import is_loadout_name, load_loadout
from designer.storage.syncing import Scanner


def files_under(folder: Path, wanted: Callable[[str], object]) -> Iterator[str]:
    """Yields each file with a wanted name. Hidden subfolders are left out: the deleted weapons are in one."""
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        yield from (os.path.join(parent, name) for name in names if wanted(name))  # noqa: PTH118


def design_files(path: Path, wanted: Callable[[str], object] = is_design_name) -> list[str]:
    """Returns that file, or the designs under that folder, as strings, which are far smaller than paths."""
    if not os.path.isdir(path):  # noqa: PTH112
        return [str(path)]
    found = sorted(files_under(path, wanted), key=lambda file: (file.rpartition(".")[0].casefold(), file))
    if not found:
        raise InvalidInput.because(f"holds no {SUFFIX} files", source=str(path))
    return found


class FileLoader:
    """Loads designs, and loadouts with their weapons inside them. A folder is read once for all its loadouts."""

    def __init__(self) -> None:
        self.folders: dict[Path, Armoury] = {}

    def load(self, path: Path, games: Games) -> Design | Loadout:
        """Returns what a file holds. A loadout's weapons are those that the window would find in its folder."""
        if not is_loadout_name(path.name):
            return load_design(path, games)
        loadout = load_loadout(path, games)
        return self.beside(path, games).packed(loadout)

    def beside(self, path: Path, games: Games) -> Armoury:
        """Returns the file's folder as an armoury."""
        folder = path.absolute().parent
        if folder not in self.folders:
            armoury = Armoury(folder)
            with reading(folder):
                finish(Scanner(armoury, games).scan())
            self.folders[folder] = armoury
        return self.folders[folder]


def load_packed(path: Path, games: Games) -> Loadout:
    """Returns a loadout as it was sent: with the weapons inside it, and any others from its folder."""
    loadout = load_loadout(path, games)
    designs = {**by_id(FileLoader().beside(path, games).packed(loadout).designs), **by_id(loadout.designs)}
    return loadout._replace(designs=tuple(designs.values()))


def load_each(
    paths: Sequence[Path], games: Games, wanted: Callable[[str], object] = is_design_name
) -> Iterator[Design | Loadout | InvalidInput]:
    """Yields what each of these files holds, and each `wanted` one in these folders, or why it cannot be used."""
    loader = FileLoader()
    for path in paths:
        try:
            files = design_files(path, wanted)
        except InvalidInput as invalid:
            files = []
            yield invalid
        for file in files:
            try:
                yield loader.load(Path(file), games)
            except InvalidInput as invalid:
                yield invalid


def load_sent(paths: Sequence[Path], games: Games) -> Iterator[Shareable | InvalidInput]:
    """Yields all that these files and folders hold, games first."""
    for path in paths:
        own = [path] if is_game(path.name) else map(Path, sorted(files_under(path, is_game)))
        ranked = {}
        for file in own:
            try:
                with reading(file):
                    game = decode_game(read_limited(file))
                ranked[len(file.parts), distance_from_original(file.name, game.name), file] = game
            except InvalidInput as invalid:
                yield invalid
        # Of those that share an id, the one in force comes first, and so keeps the id and the weapons.
        for _, game in sorted(ranked.items()):
            games = games if game.id in games else games.with_own([game])
            yield game
        if not is_game(path.name):
            yield from load_each([path], games, lambda name: named_kind(name) and not is_game(name))
