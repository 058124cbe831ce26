"""What the window is showing, and the one way to change it."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.fields import Choices
from designer.core.game import Evaluation, Game
from designer.core.notation import counted
from designer.core.rules import Overlay
from designer.gui.state.documents import Papers
from designer.gui.state.history import State, Swap
from designer.gui.state.notices import Notices, first_lines
from designer.gui.state.preferences import Preferences
from designer.gui.state.sync import ArmourySync
from designer.storage.armoury import Armoury, Outside
from designer.storage.design_file import NAME
from designer.storage.documents import FIRST_PRESET, Document, Presets, WeaponDocument
from designer.storage.folders import usual_armoury
from designer.storage.games import Games
from designer.storage.house_rules import decode_house_rules, with_overlay
from designer.storage.names import FreeNames
from designer.storage.people import Person, encode_people

UNDO_STEPS = 1000


class Session(QObject):
    """`shown` is the current weapon worked out, and `previewed` what it would be after the click under the pointer."""

    current: WeaponDocument
    shown: Evaluation

    changed = Signal()
    preview_changed = Signal()
    listed = Signal(object)
    """The entries that were added, changed or deleted."""

    def __init__(self, folder: Path, rules: Path | None, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.notices = Notices(self)
        self.history = QUndoStack(self, undoLimit=UNDO_STEPS)
        self._stock = Games()
        self.presets = Presets(self._stock)
        self.previewed: Evaluation | None = None
        self._rules = rules
        self._open(folder)
        preferences.changed.connect(self.refresh)

    @property
    def games(self) -> Games:
        return self.papers.games

    @property
    def folder(self) -> Path:
        return self.armoury.folder

    @property
    def rules_file(self) -> Path:
        return self.folder / self.armoury.house_rules.file

    @property
    def weapons(self) -> Collection[WeaponDocument]:
        """The user's own, as far as they have been read; see `read_all`."""
        return self.armoury.entries

    @property
    def people(self) -> tuple[Person, ...]:
        return self.papers.people

    def start(self) -> None:
        """Begins reading the armoury and watching its folder."""
        self.keeper.start()

    def rescan(self) -> None:
        self.keeper.look()

    def read_all(self) -> None:
        """For work that must know every weapon, should it come before the first scan has ended."""
        self.keeper.read_all()

    def save_soon(self) -> None:
        self.keeper.save_soon()

    def save_now(self) -> bool:
        """Waits for the disk, and says whether everything is on it."""
        return self.keeper.save_now()

    def stop(self) -> None:
        self.keeper.stop()
        self.remember()

    def can_edit_house_rules(self) -> bool:
        """Tells the user why, if not."""
        return self.papers.can_edit(self.armoury.house_rules)

    def set_people(self, people: tuple[Person, ...], text: str) -> None:
        if self.papers.can_edit(self.armoury.people):
            self.change(text, State({}, self.current, {self.armoury.people: encode_people(people)}))

    def change_weapons(self, text: str, designs: Mapping[WeaponDocument, Design | None], show: WeaponDocument) -> None:
        """One undo step. A design of None deletes its weapon, and a fresh `WeaponDocument()` adds one."""
        self.change(text, State(designs, show))

    def read_house_rules(self) -> None:
        """Takes in any change to the file now, before an edit is built on it."""
        self.keeper.look_now()

    @property
    def game(self) -> Game:
        return self.shown.game

    @property
    def design(self) -> Design:
        return self.shown.design

    def evaluate(self, design: Design) -> Evaluation:
        game = self.games[design.system]
        return game.evaluate(design, self.preferences.situation(game))

    def refresh(self) -> None:
        self.shown = self.evaluate(self.current.design or self.design)
        self.previewed = None
        self.changed.emit()

    def select(self, entry: WeaponDocument) -> None:
        if entry.design and entry is not self.current:
            self.current = entry
            self.refresh()
            self.remember()

    def choose(self, changes: Choices, typed: bool = False, text: str = "") -> None:
        label = text or self.game.form.fields[next(iter(changes))].label
        self.edit(self._after(changes), label, tuple(changes) if typed else None)

    def preview(self, changes: Choices | None) -> None:
        """The same path as `choose`, so that a preview cannot differ from the click."""
        design = None if changes is None else self._after(changes)
        if design or self.previewed:
            self.previewed = self.evaluate(design) if design and design != self.design else None
            self.preview_changed.emit()

    def edit(self, design: Design, text: str, typing: object = None) -> None:
        """Replaces the current design. A preset is never changed: the edit goes to a new copy of it."""
        if design == self.design:
            return
        entry = self.current
        if entry.preset:
            entry = WeaponDocument()
            if design.choices != self.design.choices:
                design = design._replace(notes="")  # They say where the preset's figures came from.
            if design.name == self.design.name:
                (design,) = self.renamed([design])
            self.notices.tell("Presets stay as they are, so this is now your own copy.")
        self.change(text, State({entry: design}, entry), typing and (entry, typing))

    def add(self, designs: Sequence[Design], text: str, documents: Mapping[Document, bytes] | None = None) -> None:
        added = {WeaponDocument(): design for design in designs}
        self.change(text, State(added, next(reversed(added), self.current), documents or {}))

    def set_house_rules(self, overlays: Mapping[str, Overlay]) -> None:
        """Those of some games, as one step. Raises `InvalidInput` rather than store what could not be read back."""
        document = self.armoury.house_rules
        if fault := self.papers.faults[document]:
            raise InvalidInput.because(f"Mend this first: {fault.splitlines()[0]}")
        data = document.data
        for system, overlay in overlays.items():
            data = with_overlay(data, system, overlay)
        decode_house_rules(data)
        self.change("House rules", State({}, self.current, {document: data}))

    def change(self, text: str, state: State, typing: object = None) -> None:
        self.history.push(Swap(text, state, self._swap, self._skipped, typing))

    def renamed(self, designs: Sequence[Design]) -> list[Design]:
        """With a number after each name that the armoury has already."""
        names = FreeNames(entry.name for entry in self.armoury.entries)
        renamed = []
        for design in designs:
            stem, _, number = design.name.rpartition(" ")
            if design.name not in names:
                stem = design.name
            elif not (number.isdigit() and stem in names):
                stem = design.name[: NAME.longest - 8]
            renamed.append(design._replace(name=names.take(stem)))
        return renamed

    def not_yet_held(self, designs: Iterable[Design]) -> list[Design]:
        self.keeper.read_all()
        held = {entry.design.fingerprint() for entry in self.armoury.entries if entry.design}
        return list({key: design for design in designs if (key := design.fingerprint()) not in held}.values())

    def move_to(self, folder: Path) -> None:
        """Opens another armoury. The undo history goes, since it speaks of the old one's weapons."""
        self.keeper.stop()
        self.keeper.deleteLater()
        self.history.clear()
        for topic in list(self.notices.standing):
            self.notices.withdraw(topic)
        self._open(folder)
        self.keeper.start()
        self.listed.emit(())

    def _open(self, folder: Path) -> None:
        self.armoury = Armoury(folder, self._stock, self._rules)
        self.armoury.load_documents()
        self.papers = Papers(self.armoury, self._stock, self.notices)
        self.keeper = ArmourySync(self.armoury, self.notices, self)
        self.keeper.changed_outside.connect(self._take_in)
        self.keeper.saved.connect(self.remember)
        if not (os.path.exists(folder.parent) or folder == usual_armoury()):
            self.notices.post("folder", f"The armoury folder {folder} is not there. Is its drive connected?")
        if self._rules and not os.path.exists(self._rules):
            self.notices.post("rules", f"There is no {self._rules} yet, so no house rules are in force.")
        last = self.preferences.settings.get("weapon", "")
        self.current = self._usable(self.presets.get(last) or self.armoury.load(last))
        self.refresh()

    def _usable(self, entry: WeaponDocument | None) -> WeaponDocument:
        """That entry if it has a design, else the first preset."""
        found = entry if entry and entry.design else self.presets.get(FIRST_PRESET)
        assert found
        return found

    def _after(self, changes: Choices) -> Design:
        return self.design.choosing(self.game.follow_on(self.design.choices, changes))

    def _swap(self, state: State) -> State:
        # Undoing an edit shows the weapon that it was made to, wherever the user has gone since.
        before = State(
            {entry: entry.design for entry in state.designs},
            state.current if state.current.design and state.current in state.designs else self.current,
            {document: document.data for document in state.documents},
        )
        for entry, design in state.designs.items():
            self.armoury.put(entry, design)
        for document, data in state.documents.items():
            self.armoury.put_document(document, data)
        self.keeper.save_soon()
        self._show(state.designs, state.current, bool(state.documents))
        return before

    def _show(self, changed: Iterable[WeaponDocument], current: WeaponDocument, documents_changed: bool) -> None:
        if documents_changed:
            self.papers.reread()
        self.current = self._usable(current if current.design else self.current)
        self.refresh()
        self.listed.emit(tuple(changed))

    def _skipped(self, theirs: set[WeaponDocument | Document]) -> None:
        names = sorted(item.file if isinstance(item, Document) else item.name or "A weapon" for item in theirs)
        lines = [f"{name} has since been changed by another program, so it was left as it is." for name in names]
        self.notices.post("undo", first_lines(lines))

    def _take_in(self, outside: Outside) -> None:
        removed = {entry: old for entry, old in outside.entries.items() if old and not entry.design}
        if self.current in removed or len(removed) > 1:
            what = self.design.name if len(removed) == 1 else counted(len(removed), "weapon")
            self.notices.post(
                "removed", f"Another program removed {what}.", ("Put back", partial(self._put_back, removed))
            )
        elif self.current in outside.entries and self.current.design != self.design:
            self.notices.tell(f"{self.design.name} was changed by another program.")
        self._show(outside.entries, self.current, bool(outside.documents))

    def _put_back(self, removed: Mapping[WeaponDocument, Design]) -> None:
        self.notices.withdraw("removed")
        self.change("Put back", State(removed, next(iter(removed))))

    def remember(self) -> None:
        if self.current.file and self.current.file != self.preferences.settings.get("weapon", ""):
            self.preferences.settings.set("weapon", self.current.file)
