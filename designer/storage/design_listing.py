"""The designs in any mixture of files and folders."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.storage.design_file import SUFFIX, is_design_name, load_design
from designer.storage.files import reading
from designer.storage.games import Games


def design_files(path: Path) -> list[str]:
    """That file, or the designs in that folder. They are plain strings, which for a large folder are far smaller.

    Subfolders count, but hidden ones do not: the armoury's deleted weapons are in one.
    """
    with reading(path):
        if not path.is_dir():
            return [str(path)]
        found = []
        for folder, subfolders, names in os.walk(path):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            found += [os.path.join(folder, name) for name in names if is_design_name(name)]  # noqa: PTH118
        if not found:
            raise InvalidInput.because(f"holds no {SUFFIX} files")
    found.sort()
    found.sort(key=lambda file: file[: -len(SUFFIX)].casefold())
    return found


def load_each(paths: Sequence[Path], games: Games) -> Iterator[Design | InvalidInput]:
    """Each design in these files and folders, in order, or why it cannot be used."""
    for path in paths:
        try:
            files = design_files(path)
        except InvalidInput as invalid:
            yield invalid
            continue
        for file in files:
            try:
                yield load_design(Path(file), games)
            except InvalidInput as invalid:
                yield invalid
