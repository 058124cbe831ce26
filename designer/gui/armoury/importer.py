"""Bringing weapons into the armoury from files and share codes."""

from collections.abc import Generator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.notation import counted
from designer.gui.state.session import Session
from designer.gui.widgets.progress import run_with_progress
from designer.storage.design_file import SUFFIX
from designer.storage.gathering import load_each

if TYPE_CHECKING:
    from designer.gui.window import Window


class Importer:
    def __init__(self, session: Session, window: "Window") -> None:
        self._session, self._window = session, window

    def ask_to_open(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self._window, "Open", "", f"Weapons (*{SUFFIX});;All files (*)")
        self.open_files([Path(name) for name in names])

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData())

    def take(self, data: QMimeData | None) -> None:
        """Whatever was pasted or dropped."""
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
        if len(paths) == 1 and paths[0].suffix.lower() == ".zip":
            self._window.folder.restore(paths[0])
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
            self._bring_in(designs, [])

    def open_files(self, paths: Sequence[Path]) -> None:
        def read() -> Generator[None, None, list[Design | InvalidInput]]:
            loaded = []
            for each in load_each(paths, self._session.games):
                loaded.append(each)
                yield
            return loaded

        if paths and (loaded := run_with_progress(self._window, "Opening…", read())) is not None:
            faults = [str(each) for each in loaded if isinstance(each, InvalidInput)]
            self._bring_in([each for each in loaded if isinstance(each, Design)], faults)

    def _bring_in(self, designs: Sequence[Design], faults: list[str]) -> None:
        """Shows the last of them. The sender's rules are kept with a design only if they differ from ours."""
        session = self._session
        self._session.notices.report(faults)
        if not designs:
            return
        designs = [design if self._rules_differ(design) else design._replace(rules=None) for design in designs]
        fresh = session.not_yet_held(designs)
        if fresh:
            session.add(fresh, "Open")
        last = designs[-1]
        namesakes = (entry for entry in session.weapons if entry.name == last.name)
        session.select(
            next(each for each in namesakes if each.design and each.design.fingerprint() == last.fingerprint())
        )
        self._window.armoury.clear_filters()
        known = len(designs) - len(fresh)
        already = f" {known:,} already in the armoury." if known else ""
        session.notices.tell(f"Added {counted(len(fresh), 'weapon')}.{already}" if fresh else already.strip())
        if foreign := [design for design in designs if design.rules is not None]:
            self._window.open_dialog("senders_rules", foreign)

    def _rules_differ(self, design: Design) -> bool:
        if design.rules is None:
            return False
        from designer.storage.senders_rules import rule_differences

        try:
            return bool(rule_differences(design, self._session.games[design.system]))
        except InvalidInput:
            return True
