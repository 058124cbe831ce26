"""Bringing weapons and loadouts into the armoury from files and share codes."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.loadout import Loadout
from designer.core.work import Work, blocking
from designer.gui.state.session import Session
from designer.gui.widgets.progress import run_with_progress
from designer.storage import design_file, loadout_file
from designer.storage.design_listing import load_each
from designer.storage.documents import LoadoutDocument, WeaponDocument
from designer.storage.loadout_sharing import load_packed
from designer.storage.receiving import designs_in, receive, with_differing_rules


class Importer(QObject):
    """Adds what is opened, pasted or dropped. A weapon that the armoury has already is only shown."""

    opened = Signal()
    foreign_rules = Signal(object)
    """The designs just opened whose senders play by other house rules."""
    backup_dropped = Signal(object)

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._parent = parent

    def ask_to_open(self) -> None:
        kinds = f"Weapons and loadouts (*{design_file.SUFFIX} *{loadout_file.SUFFIX});;All files (*)"
        names, _ = QFileDialog.getOpenFileNames(self._parent, "Open", "", kinds)
        self.open_files([Path(name) for name in names])

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData())

    def take(self, data: QMimeData | None) -> None:
        """Whatever was pasted or dropped."""
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
        if len(paths) == 1 and paths[0].suffix.lower() == ".zip":
            self.backup_dropped.emit(paths[0])
        elif paths:
            self.open_files(paths)
        else:
            self.open_codes(data.text() if data else "")

    def open_codes(self, text: str) -> None:
        from designer.storage.share_codes import read_codes

        try:
            designs = read_codes(text, self._session.games)
        except InvalidInput as invalid:
            self._session.notices.report([f"Nothing was added: {invalid}"])
        else:
            self._session.notices.report([])
            self._run(self._add(designs))

    def open_files(self, paths: Sequence[Path]) -> None:
        if paths:
            self._run(self._add_files(paths))

    def _run(self, work: Work[list[Design | Loadout]]) -> None:
        items = run_with_progress(self._parent, "Opening…", work) or []
        foreign = [design for design in designs_in(items) if design.rules is not None]
        if items:
            self.opened.emit()
        if foreign:
            self.foreign_rules.emit(foreign)

    def _add_files(self, paths: Sequence[Path]) -> Work[list[Design | Loadout]]:
        loaded: list[Design | Loadout | InvalidInput] = []
        for path in paths:
            loaded += yield from blocking(partial(self._load, path))
        self._session.notices.report([str(each) for each in loaded if isinstance(each, InvalidInput)])
        return (yield from self._add([each for each in loaded if not isinstance(each, InvalidInput)]))

    def _load(self, path: Path) -> list[Design | Loadout | InvalidInput]:
        if path.suffix.lower() != loadout_file.SUFFIX:
            return list(load_each([path], self._session.games))
        try:
            return [load_packed(path, self._session.games)]
        except InvalidInput as invalid:
            return [invalid]

    def _add(self, items: Sequence[Design | Loadout]) -> Work[list[Design | Loadout]]:
        """Shows the last of them."""
        session = self._session
        if not items:
            return []
        yield from session.reading()
        taken = []
        for item in items:
            taken.append(with_differing_rules(item, session.games))
            yield None
        received = yield from receive(session.armoury, taken)
        if received.values:
            session.change("Open", received.values)
        if isinstance(received.last, WeaponDocument):
            session.select(received.last)
        elif isinstance(received.last, LoadoutDocument):
            session.select_loadout(received.last)
        session.notices.tell(received.summary)
        return taken
