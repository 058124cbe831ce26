"""The designs in any mixture of files and folders."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.storage.design_file import SUFFIX, is_design_name, load_design
from designer.storage.files import reading
from designer.storage.games import Games


def designs_in(folder: Path) -> list[Path]:
    """Subfolders count, but hidden ones do not: the armoury's deleted weapons are in one."""
    found = [
        path
        for path in folder.rglob("*")
        if is_design_name(path.name)
        and not any(part.startswith(".") for part in path.relative_to(folder).parent.parts)
        and not path.is_dir()
    ]
    if not found:
        raise InvalidInput.because(f"holds no {SUFFIX} files")
    return sorted(found, key=lambda path: (str(path.with_suffix("")).casefold(), path))


def load_each(paths: Sequence[Path], games: Games) -> Iterator[Design | InvalidInput]:
    """Each design in these files and folders, in order, or why it cannot be used."""
    for path in paths:
        try:
            with reading(path):
                inside = designs_in(path) if path.is_dir() else None
            yield from load_each(inside, games) if inside else [load_design(path, games)]
        except InvalidInput as invalid:
            yield invalid
