"""How the library is divided, and the rows that its sections unfold into."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from designer.core.work import Work
from designer.storage.documents import LoadoutDocument, WeaponDocument
from designer.systems import NAMES

LOADOUTS = "loadouts"
MINE = "mine"
PRESETS = "presets"
OTHER_GAMES = "other-games"

_ROWS_MEASURED = 40


class Section(NamedTuple):
    """Documents under a title, followed by any sections within it. `key` is unique in the library."""

    key: str
    title: str
    documents: Sequence[WeaponDocument] = ()
    sections: Sequence[Section] = ()
    listed_when_empty: bool = False

    @property
    def size(self) -> int:
        return len(self.documents) + sum(section.size for section in self.sections)


class Heading(NamedTuple):
    """The row above a section. `depth` counts the sections that it lies within."""

    key: str
    name: str
    size: int
    expanded: bool
    depth: int


class Caption(NamedTuple):
    """What a document's row says, whatever its kind. `problem` is a word or two, or empty if there is none."""

    name: str
    line: str
    problem: str = ""
    pinned: bool = False


Listed = WeaponDocument | LoadoutDocument
Row = Heading | Listed
Presets = Mapping[str, Sequence[WeaponDocument]]
"""By the id of their game."""


def presets_by_kind(presets: Sequence[WeaponDocument], kind_of: Callable[[WeaponDocument], str]) -> list[Section]:
    kinds: dict[str, list[WeaponDocument]] = {}
    for preset in presets:
        kinds.setdefault(kind_of(preset), []).append(preset)
    return [Section(f"presets/{kind}", kind, members) for kind, members in kinds.items()]


def other_games(presets: Presets, leading_system: str) -> Section:
    games = [Section(f"game/{system}", NAMES[system], members) for system, members in presets.items()]
    return Section(
        OTHER_GAMES, "Other games", sections=[game for game in games if game.key != f"game/{leading_system}"]
    )


def rearranged(
    sections: Sequence[Section], arrange: Callable[[Sequence[WeaponDocument]], Work[list[WeaponDocument]]]
) -> Work[list[Section]]:
    """The same sections, with the documents of each sorted or filtered by `arrange`."""
    results = []
    for section in sections:
        documents = yield from arrange(section.documents)
        inner = yield from rearranged(section.sections, arrange)
        results.append(section._replace(documents=documents, sections=inner))
    return results


def unfolded(sections: Sequence[Section], is_open: Callable[[str], bool], depth: int = 0) -> Iterator[Row]:
    for section in sections:
        if section.size or section.listed_when_empty:
            expanded = is_open(section.key)
            yield Heading(section.key, section.title, section.size, expanded, depth)
            if expanded:
                yield from section.documents
                yield from unfolded(section.sections, is_open, depth + 1)


def measured_rows(rows: Sequence[Row]) -> set[Row]:
    """Those that decide the widths of the table's columns: the first, and the last, which hold the presets."""
    return {*rows[:_ROWS_MEASURED], *rows[-_ROWS_MEASURED:]}


def keys_around(document: WeaponDocument, sections: Sequence[Section]) -> list[str]:
    """Of the sections that hold it, from the outermost. Empty if it is not listed."""
    for section in sections:
        inner = keys_around(document, section.sections)
        if inner or document in section.documents:
            return [section.key, *inner]
    return []
