"""How the library is divided, and the rows that its sections unfold into."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from designer.storage.documents import LoadoutDocument, WeaponDocument

SectionPath = tuple[str, ...]
"""A section's title, after those of the sections that it lies within."""

LOADOUTS, MINE, PRESETS = ("Loadouts",), ("My weapons",), ("Presets",)

_ROWS_MEASURED = 40


class Heading(NamedTuple):
    """The row above a section."""

    path: SectionPath
    size: int
    expanded: bool

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def depth(self) -> int:
        return len(self.path) - 1


class Caption(NamedTuple):
    """What a document's row says, whatever its kind. `problem` is a word or two, or empty if there is none."""

    name: str
    line: str
    problem: str
    pinned: bool


Listed = WeaponDocument | LoadoutDocument
Row = Heading | Listed


def enclosing(path: SectionPath) -> list[SectionPath]:
    """Returns the paths of a section and of the sections around it, the outermost first."""
    return [path[:length] for length in range(1, len(path) + 1)]


def unfolded(sections: Mapping[SectionPath, Sequence[Listed]], is_open: Callable[[SectionPath], bool]) -> Iterator[Row]:
    """Yields the rows that are in sight. An empty section is left out, unless it is the user's own."""
    sizes: Counter[SectionPath] = Counter()
    for path, documents in sections.items():
        sizes.update(dict.fromkeys(enclosing(path), len(documents)))
    for path, size in sizes.items():
        if (size or path == MINE) and all(map(is_open, enclosing(path[:-1]))):
            yield Heading(path, size, is_open(path))
            yield from sections.get(path, ()) if is_open(path) else ()


def measured_rows(rows: Sequence[Row]) -> set[Row]:
    """Returns the rows that decide the table's column widths: the first few, and the last, which hold the presets."""
    return {*rows[:_ROWS_MEASURED], *rows[-_ROWS_MEASURED:]}
