"""One folder of weapons, house rules and saved shooters: what is in the window, against what is on disk."""

import os
from collections import OrderedDict
from collections.abc import Generator
from pathlib import Path
from typing import NamedTuple

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.storage import house_rules, people
from designer.storage.design_file import SUFFIX, encode_design, is_design_name
from designer.storage.documents import Document, WeaponDocument
from designer.storage.files import read_limited, reading, write_whole
from designer.storage.games import Games
from designer.storage.names import FreeNames, file_stem
from designer.storage.scanning import Sighting, renames, sight, stamp_of

DELETED_FOLDER = ".deleted"
CONFLICT_MARK = " (conflicted copy)"


class Outside(NamedTuple):
    """What other programs changed: each entry with the design that it had before, and the documents."""

    entries: dict[WeaponDocument, Design | None]
    documents: list[Document]


class Conflict(NamedTuple):
    """A file that changed from outside while it had unsaved edits. Theirs stays; ours went to `copy`."""

    file: str
    copy: str


class Armoury:
    """`scan` and `save` are generators, to be run in slices with edits in between.

    `rescued` is set when the folder was found gone or swapped, and everything was marked to be written again.
    """

    def __init__(self, folder: Path, games: Games, rules: Path | None = None) -> None:
        self.folder = folder
        self.house_rules = Document(str(rules.absolute()) if rules else house_rules.FILE_NAME)
        self.people = Document(people.FILE_NAME)
        self.entries: dict[WeaponDocument, None] = {}
        self.unsaved: OrderedDict[WeaponDocument | Document, None] = OrderedDict()
        self.conflicts: list[Conflict] = []
        self.rescued = False
        self._games = games
        self._by_file: dict[str, WeaponDocument] = {}
        self._identity: tuple[int, int] | None = None
        self._names: dict[Path, FreeNames] = {}

    def put(self, entry: WeaponDocument, design: Design | None) -> None:
        """Adds, changes or, with None, deletes a weapon."""
        entry.design = design
        if design:
            self.entries[entry] = None
        else:
            self.entries.pop(entry, None)
        self._mark(entry)

    def put_document(self, document: Document, data: bytes) -> None:
        document.data = data
        self._mark(document)

    def load(self, file: str) -> WeaponDocument | None:
        """One weapon ahead of the rest."""
        wanted = file not in self._by_file and is_design_name(file) and Path(file).name == file
        if wanted and (seen := sight(self.folder, file, None, None, self._games)) and seen.design:
            self._take_in(seen, {})
        return self._by_file.get(file)

    def load_documents(self) -> list[Document]:
        """Those that changed."""
        changed = []
        for document in (self.house_rules, self.people):
            if document not in self.unsaved:
                before = document.data, document.fault
                try:
                    with reading(document.file):
                        document.data = document.seen = self._contents(document.file) or b""
                    document.fault = ""
                except InvalidInput as invalid:
                    document.fault = str(invalid)
                changed += [document] * ((document.data, document.fault) != before)
        return changed

    def scan(self) -> Generator[None, None, Outside]:
        """Takes in outside changes, except to what has unsaved edits. Raises `OSError`.

        Nothing changes until the last step, so that an edit made meanwhile is never built on a half-seen folder.
        """
        outside, sightings, missing = Outside({}, []), [], dict(self._by_file)
        if not self._still_there():
            return outside
        with os.scandir(self.folder) as listing:
            for item in listing:
                if is_design_name(item.name) and not item.is_dir():
                    entry, stamp = missing.pop(item.name, None), stamp_of(item)
                    if not (entry and stamp and entry.stamp == stamp):
                        sightings.append(sight(self.folder, item.name, stamp, entry, self._games))
                    yield
        if not self._still_there():
            return outside
        gone = [entry for file, entry in missing.items() if entry.file == file and not (self.folder / file).exists()]
        gone = [entry for entry in gone if entry not in self.unsaved]
        for entry, seen in renames(gone, [seen for seen in sightings if seen and seen.file not in self._by_file]):
            self._attach(entry, seen.file)
            gone.remove(entry)
            sightings.append(seen._replace(entry=entry, previous=entry.seen))
        for seen in filter(None, sightings):
            self._take_in(seen, outside.entries)
        for entry in gone:
            outside.entries[entry], entry.design = entry.design, None
            self._detach(entry)
            self.entries.pop(entry, None)
        outside.documents.extend(self.load_documents())
        return outside

    def save(self) -> Generator[None, None, list[OSError]]:
        """Writes what is unsaved, the latest edit first. What fails stays unsaved, and the failures are returned."""
        failures: dict[WeaponDocument | Document, OSError] = {}
        self._names.clear()
        try:
            if self.unsaved and not self._still_there():
                # A folder that vanished with its parent is probably on a drive that will come back.
                self.folder.mkdir(parents=self._identity is None, exist_ok=True)
                self._still_there()
        except OSError as failure:
            return [failure]
        while self.unsaved and (item := next(reversed(self.unsaved))) not in failures:
            try:
                if isinstance(item, Document):
                    self._save_document(item)
                elif item.design:
                    self._save_design(item, item.design)
                else:
                    self._discard(item)
                del self.unsaved[item]
            except OSError as failure:
                failures[item] = failure
                self.unsaved.move_to_end(item, last=False)
            yield
        return list(failures.values())

    def write_beside(self, file: str, mark: str, data: bytes) -> str:
        """Keeps another version of a file under a free name, and returns the name."""
        name = self._free_name(Path(file).stem + mark, Path(file).suffix)
        write_whole(self.folder / name, data)
        return name

    def _mark(self, item: WeaponDocument | Document) -> None:
        self.unsaved[item] = None
        self.unsaved.move_to_end(item)

    def _still_there(self) -> bool:
        """If the folder has gone, or another has taken its place as after an unmount, nothing is dropped."""
        try:
            status = self.folder.stat()
            identity = status.st_dev, status.st_ino
        except (FileNotFoundError, NotADirectoryError):
            identity = None
        if self._identity not in (None, identity):
            self.rescued = True
            for entry in (entry for entry in self.entries if entry.design):
                # What was edited here may have been saved only to the folder that has just gone.
                entry.stored, entry.stamp = None if entry.edited else entry.stored, None
                self._mark(entry)
            for document in (document for document in (self.house_rules, self.people) if document.data):
                self._mark(document)
        self._identity = identity or self._identity
        return identity is not None

    def _take_in(self, seen: Sighting, changed: dict[WeaponDocument, Design | None]) -> None:
        entry = seen.entry or WeaponDocument()
        if self._by_file.get(seen.file) is not seen.entry or entry in self.unsaved or entry.seen is not seen.previous:
            return
        if seen.entry is None:
            self._attach(entry, seen.file)
            self.entries[entry] = None
        if seen.design or seen.fault != entry.fault:
            changed.setdefault(entry, entry.design)
        # With a fault the last good design stays, so that a file which a sync tool cut short takes nothing with it.
        entry.stamp, entry.fault = None if seen.fault else seen.stamp, seen.fault
        if seen.design:
            entry.design = entry.stored = seen.design
            entry.seen, entry.edited = seen.data, False

    def _contents(self, file: str) -> bytes | None:
        try:
            return read_limited(self.folder / file)
        except FileNotFoundError:
            return None

    def _changed_outside(self, file: str, seen: bytes) -> bool:
        try:
            return self._contents(file) not in (None, seen)
        except InvalidInput:
            return True

    def _save_design(self, entry: WeaponDocument, design: Design) -> None:
        if entry.file and design == entry.stored and (self.folder / entry.file).exists():
            return
        data, file = encode_design(design), entry.file
        conflict = bool(file) and self._changed_outside(file, entry.seen)
        if conflict or not file:
            file = self._free_name(file_stem(design.name) + CONFLICT_MARK * conflict, SUFFIX)
        renamed = file == entry.file and entry.stored is not None and entry.stored.name != design.name
        write_whole(self.folder / file, data)
        if conflict:
            self.conflicts.append(Conflict(entry.file, file))
        self._attach(entry, file)
        entry.edited = entry.edited or design != entry.stored
        entry.stored, entry.seen, entry.stamp = design, data, None
        if renamed and f"{file_stem(design.name)}{SUFFIX}".casefold() != file.casefold():
            # After the write, not instead of it: at no moment are there two files, or none.
            better = self._free_name(file_stem(design.name), SUFFIX)
            (self.folder / file).rename(self.folder / better)
            self._attach(entry, better)

    def _save_document(self, document: Document) -> None:
        if not self._changed_outside(document.file, document.seen):
            write_whole(self.folder / document.file, document.data)
            document.seen, document.edited = document.data, document.edited or document.data != document.seen
        elif document.data != document.seen or (self.rescued and document.edited):
            copy = self.write_beside(document.file, CONFLICT_MARK, document.data)
            self.conflicts.append(Conflict(document.file, copy))

    def _discard(self, entry: WeaponDocument) -> None:
        """A deleted weapon's file is moved aside, so that it can be had back after the window has closed."""
        if entry.file and (path := self.folder / entry.file).exists():
            (aside := self.folder / DELETED_FOLDER).mkdir(exist_ok=True)
            path.rename(aside / self._free_name(path.stem, SUFFIX, aside))
        self._detach(entry)

    def _attach(self, entry: WeaponDocument, file: str) -> None:
        self._detach(entry)
        self._by_file[file], entry.file = entry, file

    def _detach(self, entry: WeaponDocument) -> None:
        self._by_file.pop(entry.file, None)
        entry.file = entry.fault = ""

    def _free_name(self, stem: str, suffix: str, folder: Path | None = None) -> str:
        """The folder is listed once a save, and another window may have added to it since."""
        folder = folder or self.folder
        if folder not in self._names:
            held = self._by_file if folder == self.folder else ()
            self._names[folder] = FreeNames((*os.listdir(folder), *held))  # noqa: PTH208
        while (folder / (name := self._names[folder].take(stem, suffix))).exists():
            pass
        return name
