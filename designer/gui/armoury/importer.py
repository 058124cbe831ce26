"""Bringing weapons into the armoury from files and share codes."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.notation import counted
from designer.core.work import Work, blocking
from designer.gui.state.session import Session
from designer.gui.widgets.progress import run_with_progress
from designer.storage.design_file import SUFFIX
from designer.storage.design_listing import load_each
from designer.storage.documents import WeaponDocument
from designer.storage.receiving import receive

_FILES_AT_ONCE = 64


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
        names, _ = QFileDialog.getOpenFileNames(self._parent, "Open", "", f"Weapons (*{SUFFIX});;All files (*)")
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

    def _run(self, work: Work[list[Design]]) -> None:
        designs = run_with_progress(self._parent, "Opening…", work) or []
        foreign = [design for design in designs if design.rules is not None]
        if designs:
            self.opened.emit()
        if foreign:
            self.foreign_rules.emit(foreign)

    def _add_files(self, paths: Sequence[Path]) -> Work[list[Design]]:
        unread = load_each(paths, self._session.games)
        loaded: list[Design | InvalidInput] = []
        while True:
            batch = yield from blocking(lambda: list(islice(unread, _FILES_AT_ONCE)))
            if not batch:
                break
            loaded += batch
        self._session.notices.report([str(each) for each in loaded if isinstance(each, InvalidInput)])
        return (yield from self._add([each for each in loaded if isinstance(each, Design)]))

    def _add(self, designs: Sequence[Design]) -> Work[list[Design]]:
        """Shows the last of them. The sender's rules are kept with a design only if they differ from ours."""
        session = self._session
        if not designs:
            return []
        yield from session.reading()
        taken = []
        for design in designs:
            taken.append(design if self._rules_differ(design) else design._replace(rules=None))
            yield None
        received = yield from receive(session.armoury, taken)
        if received.values:
            session.change("Open", received.values)
        if isinstance(received.last, WeaponDocument):
            session.select(received.last)
        parts = [f"Added {counted(len(received.values), 'weapon')}."] if received.values else []
        if received.already_held:
            parts.append(f"{received.already_held:,} already in the armoury.")
        session.notices.tell(" ".join(parts))
        return taken

    def _rules_differ(self, design: Design) -> bool:
        if design.rules is None:
            return False
        from designer.storage.senders_rules import rule_differences

        try:
            return bool(rule_differences(design, self._session.games[design.system]))
        except InvalidInput:
            return True
