"""Keeps the armoury and its folder in step: saves edits, retries failures, and takes in outside changes."""

from collections.abc import Generator

from PySide6.QtCore import QObject, QTimer, Signal

from designer.gui.state.jobs import Job
from designer.gui.state.notices import Notices, first_lines
from designer.storage.armoury import Armoury, Outside
from designer.storage.files import cause_of

_SAVE_AFTER_MS = 300
_LOOK_EVERY_MS = 1500


class ArmourySync(QObject):
    """Looks at the folder on a timer: file watchers miss network drives, and folders that go and come back."""

    changed_outside = Signal(object)
    saved = Signal()

    def __init__(self, armoury: Armoury, notices: Notices, parent: QObject) -> None:
        super().__init__(parent)
        self.armoury, self._notices = armoury, notices
        self._faults: list[str] = []
        self.read_once = False
        self._saving, self._scanning = Job(self), Job(self)
        self._save_timer = QTimer(self, singleShot=True, interval=_SAVE_AFTER_MS)
        self._save_timer.timeout.connect(self._save)
        self._look_timer = QTimer(self, interval=_LOOK_EVERY_MS)
        self._look_timer.timeout.connect(self.look)

    def start(self) -> None:
        self._look_timer.start()
        self.look()

    def stop(self) -> None:
        for timer in (self._save_timer, self._look_timer):
            timer.stop()
        for job in (self._saving, self._scanning):
            job.cancel()

    def save_soon(self) -> None:
        """Counted from the first edit, so that steady typing cannot put the save off."""
        if not self._save_timer.isActive():
            self._save_timer.start()

    def save_now(self) -> bool:
        """Whether everything is on disk."""
        self._saving.cancel()
        self._save()
        self._saving.finish()
        return not self.armoury.unsaved

    def look(self) -> None:
        if not self._scanning.running:
            self._scanning.start(self._scan(), self._scanned)

    def look_now(self) -> None:
        self.look()
        self._scanning.finish()

    def read_all(self) -> None:
        """For work that must know every weapon, should it come before the first look has ended."""
        if not self.read_once:
            self.look_now()

    def _save(self) -> None:
        if self._saving.running:
            self.save_soon()
        elif self.armoury.unsaved:
            self._saving.start(self.armoury.save(), self._saved)

    def _saved(self, failures: list[OSError]) -> None:
        if failures:
            text = (
                f"Could not save to {self.armoury.folder}: {cause_of(failures[0])}. "
                "Your work is still here, and saving is being retried."
            )
            self._notices.post("saving", text, ("Retry now", self.save_now), serious=True)
        else:
            self._notices.withdraw("saving")
            if self.armoury.rescued:
                self.armoury.rescued = False
                text = f"The folder {self.armoury.folder} went away or was replaced. All your weapons are in it again."
                self._notices.post("folder", text)
        if self.armoury.conflicts:
            lines = [
                f"{file} was changed by another program. Its version is untouched, and yours is saved as {copy}."
                for file, copy in self.armoury.conflicts
            ]
            self.armoury.conflicts.clear()
            self._notices.post("conflict", first_lines(lines))
            self.look()
        self.saved.emit()

    def _scan(self) -> Generator[None, None, Outside | OSError]:
        try:
            return (yield from self.armoury.scan())
        except OSError as failure:
            return failure

    def _scanned(self, found: Outside | OSError) -> None:
        failure = found if isinstance(found, OSError) else None
        if isinstance(found, Outside) and (found.entries or found.documents):
            self.changed_outside.emit(found)
        faults = [entry.fault for entry in self.armoury.entries if entry.fault]
        faults += [f"{self.armoury.folder}: cannot be read: {cause_of(failure)}"] if failure else []
        if faults != self._faults:
            self._faults = faults
            if faults:
                self._notices.post("files", "These cannot be used, and are left as they are:\n" + first_lines(faults))
            else:
                self._notices.withdraw("files")
        self.read_once = True
        self._save()
