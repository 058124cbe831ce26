"""The armoury as a whole: backing it up, restoring it and choosing its folder."""

import time
from collections import Counter
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from designer.core.notation import counted
from designer.core.work import Work, between, blocking, finish
from designer.gui.state.session import Session
from designer.gui.widgets.files import ask_where_to_save
from designer.gui.widgets.progress import run_with_progress
from designer.storage.documents import NamedDocument
from designer.storage.files import writing
from designer.storage.folders import remember_armoury, settings_folder
from designer.storage.receiving import Version, restore

_FROM_BACKUP = " (from backup)"
_MOVED = " (moved)"
_UNSAVED_SETTING = "unsaved-work"


class FolderActions:
    """What the File menu does to the whole armoury. `parent` is for its dialogs."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        self._session = session
        self._parent = parent
        self._notices = session.notices
        self._offer_unsaved_work()

    def ask_to_back_up(self) -> bool:
        suggested = Path.home() / f"Armoury {time.strftime('%Y-%m-%d')}.zip"
        path = ask_where_to_save(self._parent, "Back up the armoury", suggested, "Zip files")
        return path is not None and self.back_up(path)

    def back_up(self, path: Path) -> bool:
        count = None
        with self._notices.reporting():
            count = run_with_progress(self._parent, "Backing up…", self._backing_up(path))
        if count is not None:
            self._notices.tell(f"Backed up {counted(count, 'weapon')} to {path}.")
        return count is not None

    def _backing_up(self, path: Path) -> Work[int]:
        from designer.storage.backup import write_backup

        yield from self._session.reading()
        return (yield from write_backup(self._session.armoury, path))

    def ask_to_restore(self) -> None:
        home = str(Path.home())
        name, _ = QFileDialog.getOpenFileName(self._parent, "Restore from a backup", home, "Zip files (*.zip)")
        if name:
            self.restore(Path(name))

    def restore(self, path: Path) -> None:
        """Adds what the armoury lacks, and changes nothing that it has."""
        with self._notices.reporting():
            run_with_progress(self._parent, "Restoring…", self._restoring(path))

    def _restoring(self, path: Path) -> Work[None]:
        from designer.storage.backup import read_backup

        session = self._session
        yield from session.reading()
        backup = yield from between(0, 0.9, read_backup(path, session.armoury, session.games))
        restoration = yield from between(0.9, 1, restore(session.armoury, backup.versions, _FROM_BACKUP, backup.spares))
        if restoration.values:
            session.change("Restore", restoration.values)
        found = sum(isinstance(version.document, NamedDocument) for version in backup.versions)
        added = Counter(document.noun for document in restoration.values if isinstance(document, NamedDocument))
        listed = " and ".join(counted(count, noun) for noun, count in added.items()) or "0 weapons"
        self._notices.report(backup.faults + restoration.remarks)
        self._notices.tell(f"Restored {listed}; {found - added.total():,} already here.")

    def ask_for_folder(self) -> None:
        name = QFileDialog.getExistingDirectory(self._parent, "Choose the armoury folder", str(self._session.folder))
        if name:
            self.use_folder(Path(name))

    def use_folder(self, folder: Path) -> None:
        """Moves to another armoury, and brings along any work that cannot be saved in the old one."""
        session, old = self._session, self._session.armoury
        session.save_now()
        session.move_to(folder)
        session.read_all()
        stranded = [Version(session.armoury.counterpart(each), each.value) for each in old.unsaved if not each.is_empty]
        restoration = finish(restore(session.armoury, stranded, _MOVED))
        if restoration.values:
            session.change("Move", restoration.values)
        self._notices.report(restoration.remarks)
        with self._notices.reporting(), writing("The choice of folder"):
            run_with_progress(self._parent, "Saving…", blocking(partial(remember_armoury, folder)))
        self._notices.tell(f"The armoury is now {folder}. The weapons in {old.folder} are still there.")

    def show_folder(self) -> None:
        self._session.save_now()
        folder = self._session.folder
        if self._session.armoury.identity:
            QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder)))
        else:
            self._notices.tell(f"{folder} will be made with your first weapon.")

    def may_leave_unsaved(self) -> bool:
        """Asks whether to leave work unsaved, and offers to put it somewhere else first."""
        icon = QMessageBox.Icon.Warning
        box = QMessageBox(icon, "Not saved", "Some changes could not be saved.", parent=self._parent)
        box.setInformativeText("Put them in a backup somewhere else, which File › Restore can read later?")
        keep = box.addButton("Save a backup…", QMessageBox.ButtonRole.AcceptRole)
        lose = box.addButton("Lose the changes", QMessageBox.ButtonRole.DestructiveRole)
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.setDefaultButton(keep)
        box.exec()
        box.deleteLater()
        return box.clickedButton() is lose or (box.clickedButton() is keep and self.ask_to_back_up())

    def leave_unattended(self) -> None:
        """Puts unsaved work in a backup that the next start offers, when nobody is there to ask, as at log-out."""
        from designer.storage.backup import write_backup

        path = settings_folder() / f"Unsaved work {time.strftime('%Y-%m-%d %H%M%S')}.zip"
        settings = self._session.preferences.settings
        with self._notices.reporting(), writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            finish(write_backup(self._session.armoury, path))
            settings.set(_UNSAVED_SETTING, [*settings.texts(_UNSAVED_SETTING), str(path)])

    def _offer_unsaved_work(self) -> None:
        settings = self._session.preferences.settings
        paths = settings.texts(_UNSAVED_SETTING)

        def restore_all() -> None:
            self._notices.withdraw(_UNSAVED_SETTING)
            for path in paths:
                self.restore(Path(path))

        if paths:
            settings.set(_UNSAVED_SETTING, [])
            text = f"Some changes could not be saved when you last logged out. They are in {paths[-1]}."
            self._notices.post(_UNSAVED_SETTING, text, ("Restore them", restore_all), serious=True)
