"""The armoury as a whole: backing it up, restoring it and choosing its folder."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QMessageBox

from designer.core.notation import counted
from designer.gui.state.session import Session
from designer.gui.widgets.files import ask_where_to_save
from designer.gui.widgets.progress import run_with_progress
from designer.storage.documents import WeaponDocument
from designer.storage.files import cause_of
from designer.storage.folders import remember_armoury

if TYPE_CHECKING:
    from designer.gui.window import Window

_RESTORED = " (from backup)"


class FolderActions:
    def __init__(self, session: Session, window: "Window") -> None:
        self._session, self._window = session, window

    def ask_to_back_up(self) -> bool:
        suggested = Path.home() / f"Armoury {time.strftime('%Y-%m-%d')}.zip"
        path = ask_where_to_save(self._window, "Back up the armoury", suggested, "Zip files")
        return path is not None and self.back_up(path)

    def back_up(self, path: Path) -> bool:
        from designer.storage.backup import write_backup

        self._session.keeper.read_all()
        count = None
        with self._session.notices.reporting():
            count = run_with_progress(self._window, "Backing up…", write_backup(self._session.armoury, path))
        if count is not None:
            self._session.notices.tell(f"Backed up {counted(count, 'weapon')} to {path}.")
        return count is not None

    def ask_to_restore(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self._window, "Restore from a backup", str(Path.home()), "Zip files (*.zip)"
        )
        if name:
            self.restore(Path(name))

    def restore(self, path: Path) -> None:
        """Adds what the armoury lacks, and changes nothing that it has."""
        from designer.storage.backup import read_backup, restored_documents

        session = self._session
        backup = None
        with session.notices.reporting():
            backup = run_with_progress(self._window, "Restoring…", read_backup(path, session.games))
        if backup is None:
            return
        documents, remarks = restored_documents(backup, session.armoury, session.games)
        fresh = session.not_yet_held(backup.designs)
        names = {entry.name for entry in session.armoury.entries}
        marked = [each._replace(name=each.name[:180] + _RESTORED) if each.name in names else each for each in fresh]
        if (fresh := session.not_yet_held(marked)) or documents:
            session.add(fresh, "Restore", documents)
        self._session.notices.report(backup.faults + remarks)
        session.notices.tell(
            f"Restored {counted(len(fresh), 'weapon')}; {len(backup.designs) - len(fresh):,} already here."
        )

    def ask_for_folder(self) -> None:
        name = QFileDialog.getExistingDirectory(
            self._window, "Choose the armoury folder", str(self._session.armoury.folder)
        )
        if name:
            self.use_folder(Path(name))

    def use_folder(self, folder: Path) -> None:
        """Work that cannot be saved in the old folder comes along."""
        session, old = self._session, self._session.armoury
        session.keeper.save_now()
        stranded = [entry.design for entry in old.unsaved if isinstance(entry, WeaponDocument) and entry.design]
        if any(not isinstance(item, WeaponDocument) for item in old.unsaved) and not self.may_leave_unsaved():
            return
        session.move_to(folder)
        if fresh := stranded and session.not_yet_held(stranded):
            session.add(fresh, "Move")
        try:
            remember_armoury(folder)
        except OSError as failure:
            self._session.notices.report([f"This folder cannot be remembered for next time: {cause_of(failure)}"])
        session.notices.tell(f"The armoury is now {folder}. The weapons in {old.folder} are still there.")

    def show_folder(self) -> None:
        self._session.keeper.save_now()
        folder = self._session.armoury.folder
        if folder.is_dir():
            QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder)))
        else:
            self._session.notices.tell(f"{folder} will be made with your first weapon.")

    def may_leave_unsaved(self) -> bool:
        """Offers to put the work somewhere else first."""
        box = QMessageBox(
            QMessageBox.Icon.Warning, "Not saved", "Some changes could not be saved.", parent=self._window
        )
        box.setInformativeText("Put them in a backup somewhere else, which File › Restore can read later?")
        keep = box.addButton("Save a backup…", QMessageBox.ButtonRole.AcceptRole)
        lose = box.addButton("Lose the changes", QMessageBox.ButtonRole.DestructiveRole)
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.setDefaultButton(keep)
        box.exec()
        box.deleteLater()
        return box.clickedButton() is lose or (box.clickedButton() is keep and self.ask_to_back_up())
