"""A loadout together with its weapons, as it is read from a folder or sent to someone else."""

from collections.abc import Callable
from pathlib import Path

from designer.core.design import Design
from designer.core.errors import InvalidInput, fold
from designer.core.loadout import Loadout, by_id
from designer.storage.design_file import is_design_name, load_design
from designer.storage.files import reading
from designer.storage.games import Games
from designer.storage.loadout_file import load_loadout
from designer.storage.names import distance_from_original, implied_id


def packed(loadout: Loadout, find: Callable[[str], Design | None]) -> Loadout:
    """With its weapons inside it, each once. Those that it holds already come first, and a missing one is left out."""
    inside = by_id(loadout.designs)
    designs = {}
    for line in loadout.weapons:
        design = inside.get(fold(line.id)) or find(line.id)
        if design:
            designs[fold(line.id)] = design if fold(design.id) == fold(line.id) else design.with_id(line.id)
    return loadout._replace(designs=tuple(designs.values()))


def load_packed(path: Path, games: Games) -> Loadout:
    """The loadout in that file, with the weapons that it names in the same folder."""
    loadout = load_loadout(path, games)
    inside = by_id(loadout.designs)
    whole = all(fold(line.id) in inside for line in loadout.weapons)
    beside = {} if whole else _designs_in(path.absolute().parent, games)
    return packed(loadout, lambda id: beside.get(fold(id)))


def _designs_in(folder: Path, games: Games) -> dict[str, Design]:
    """By folded id. One that cannot be used is left for its loadout to miss."""
    with reading(folder):
        files = [file for file in folder.iterdir() if is_design_name(file.name)]
    found = []
    for file in files:
        try:
            design = load_design(file, games)
        except InvalidInput:
            continue
        found.append((distance_from_original(file.name, design.name), file.name, design))
    designs: dict[str, Design] = {}
    for _, file_name, design in sorted(found):
        designs.setdefault(fold(design.id or implied_id(file_name)), design)
    return designs
