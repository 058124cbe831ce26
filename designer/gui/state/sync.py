"""Keeps the armoury and its folder in step: saves edits, retries failures, and takes in outside changes."""

import time
from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from designer.core.work import Work, blocking, finish
from designer.gui.state.jobs import Job
from designer.gui.state.notices import Notices, first_lines
from designer.storage.armoury import Armoury
from designer.storage.documents import AnyDocument, AnySingle, SingleDocument
from designer.storage.files import FileInUse, cause_of
from designer.storage.games import Games
from designer.storage.references import describe_twins
from designer.storage.saving import SaveReport, save
from designer.storage.scanning import Scanner

_SAVE_AFTER_MS = 300
_POLL_EVERY_MS = 1500
_QUIET_RETRIES = 3
# Listing takes about 3 µs a file, so this keeps an idle window under 0.2% of a core at any size.
_SECONDS_BETWEEN_SCANS_PER_FILE = 0.002


class ArmourySync(QObject):
    """Runs one save or one scan at a time. It polls, since watchers miss network drives and folders that come back.

    Attributes:
        read_once: Whether the whole folder has been read.
        watched: The document on show, whose file is looked at on every poll however large the folder is.
    """

    changed_outside = Signal(object)
    saved = Signal()
    first_read = Signal()

    def __init__(self, armoury: Armoury, games: Games, notices: Notices, parent: QObject) -> None:
        super().__init__(parent)
        self.read_once = False
        self.watched: AnyDocument | None = None
        self._armoury = armoury
        self._notices = notices
        self._scanner = Scanner(armoury, games)
        self._saving = Job(self)
        self._scanning = Job(self)
        self._save_due = False
        self._scan_due = False
        self._last_scan = 0.0
        self._saves_held_up = 0
        self._faults: dict[str, str] = {}
        self._save_timer = QTimer(self, singleShot=True, interval=_SAVE_AFTER_MS)
        self._save_timer.timeout.connect(self._request_save)
        self._poll_timer = QTimer(self, interval=_POLL_EVERY_MS)
        self._poll_timer.timeout.connect(self._poll)

    def read_first(self, files: Iterable[str]) -> None:
        """Reads the single documents and these files at once, since nothing can be shown without them."""
        singles = [document.file for document in self._armoury.singles]
        finish(self._scanner.read_ahead([*singles, *files]))
        self._report_faults()

    def start(self) -> None:
        self._poll_timer.start()
        self.rescan()

    def stop(self) -> None:
        self._save_timer.stop()
        self._poll_timer.stop()
        self._saving.wait()
        self._scanning.cancel()

    def save_soon(self) -> None:
        """Counted from the first edit, so that steady typing cannot put the save off."""
        if not self._save_timer.isActive():
            self._save_timer.start()

    def save_now(self) -> bool:
        """Waits for the disk, and says whether everything is on it."""
        self._saving.wait()
        while True:
            self._scan_due = self._scan_due or self._scanning.running
            self._scanning.cancel()
            self._request_save()
            self._saving.wait()
            if not (self._armoury.unsaved and self._retrying_quietly()):
                return not self._armoury.unsaved

    def rescan(self) -> None:
        self._scan_due = True
        self._start_next()

    def rescan_now(self) -> None:
        """Waits until all that is in the folder now has been taken in."""
        self._saving.wait()
        self._scanning.start(self._scan(), self._scanned)
        self._scanning.wait()

    def reading(self) -> Work[None]:
        """Ends once the whole folder has been read."""
        while not self.read_once:
            if not self._scanning.running:
                self.rescan()
            yield from blocking(lambda: None)

    def _retrying_quietly(self) -> bool:
        return 0 < self._saves_held_up <= _QUIET_RETRIES

    def _request_save(self) -> None:
        self._save_due = True
        self._start_next()

    def _start_next(self) -> None:
        if self._saving.running or self._scanning.running:
            return
        save_due, self._save_due = self._save_due, False
        if save_due and self._armoury.unsaved:
            self._saving.start(save(self._armoury), self._saved)
        elif self._scan_due:
            self._scan_due = False
            self._scanning.start(self._scan(), self._scanned)

    def _poll(self) -> None:
        if not self._saving.running:  # Or a save that is slow to fail would be retried without a pause, for ever.
            self._request_save()
        if self._saving.running:
            self._scan_due = True  # Or a save that fails on every poll would keep out all scans.
        elif not self._scanning.running:
            self._scanning.start(self._scan_if_changed(), self._scanned)

    def _scan_if_changed(self) -> Work[list[AnyDocument] | None]:
        changed = yield from self._scanner.looks_changed([self.watched.file] if self.watched else [])
        interval = len(self._armoury.by_file) * _SECONDS_BETWEEN_SCANS_PER_FILE
        if changed or time.monotonic() - self._last_scan > interval:
            return (yield from self._scan())
        return []

    def _scan(self) -> Work[list[AnyDocument] | None]:
        """None if it gave way to an edit."""
        changed: list[AnyDocument] | None = []
        try:
            changed = yield from self._scanner.scan()
            self._report("unreadable", "")
        except OSError as failure:
            self._report("unreadable", f"{self._armoury.folder}: cannot be read: {cause_of(failure)}")
        self._last_scan = time.monotonic()
        return changed

    def _scanned(self, changed: list[AnyDocument] | None) -> None:
        if changed is None:
            self._save_due = self._scan_due = True
        elif not self.read_once:
            self.read_once = True
            self.first_read.emit()
        if changed:
            self.changed_outside.emit(changed)
            self._report_faults()
        self._save_due = self._save_due or (self._armoury.folder_replaced and not self._scan_due)
        self._start_next()

    def _saved(self, report: SaveReport) -> None:
        armoury = self._armoury
        only_in_use = report.failures and all(isinstance(failure, FileInUse) for _, failure in report.failures)
        self._saves_held_up = self._saves_held_up + 1 if only_in_use else 0
        if report.failures and not self._retrying_quietly():
            name, failure = report.failures[0]
            text = f"Could not save {name}: {cause_of(failure)}. Your work is still here, and saving is being retried."
            self._notices.post("saving", text, ("Retry now", self._request_save), serious=True)
        elif not report.failures:
            self._notices.withdraw("saving")
        if armoury.folder_replaced and not report.failures:
            armoury.folder_replaced = False
            text = f"The folder {armoury.folder} went away or was replaced. All your work is in it again."
            self._notices.post("folder", text)
        if report.conflicts:
            lines = [
                f"{file} was changed by another program. Its version is untouched, and yours is saved as {copy}."
                for file, copy in report.conflicts
            ]
            self._notices.post("conflict", first_lines(lines))
            self._scan_due = True
        if any(self._faults.values()):
            self._report_faults()
        self.saved.emit()
        self._start_next()

    def _report_faults(self) -> None:
        """An emptied file is left to the offer to put it back."""
        armoury = self._armoury
        for single in armoury.singles:
            self._report(single.file, _single_fault(single), [single], serious=True)
        on_offer = {version.document for version in armoury.lost if version.value == version.document.value}
        damaged = [each for each in armoury if each.fault and not isinstance(each, SingleDocument)]
        damaged = [each for each in damaged if each not in on_offer]
        text = "These cannot be used, and are left as they are:\n" + first_lines([each.fault for each in damaged])
        self._report("files", text if damaged else "", damaged)
        self._report("twins", first_lines(list(describe_twins(armoury, armoury.loadouts().values()))))

    def _report(self, topic: str, text: str, damaged: Iterable[AnyDocument] = (), serious: bool = False) -> None:
        """Only when it changes, so that a notice which was dismissed stays away."""
        if text == self._faults.get(topic, ""):
            return
        self._faults[topic] = text
        last_good = [document for document in damaged if not document.is_empty]
        offers = [("Save the last good version", partial(self._save_again, last_good))] if last_good else []
        if text:
            self._notices.post(topic, text, *offers, serious=serious)
        else:
            self._notices.withdraw(topic)

    def _save_again(self, documents: Iterable[AnyDocument]) -> None:
        """The damaged file counts as an outside change, so it stays, and this goes beside it."""
        for document in documents:
            self._armoury.mark_unsaved(document)
        self._request_save()


def _single_fault(document: AnySingle) -> str:
    if not document.fault:
        return ""
    which = f"no {document.noun} are" if document.is_empty else f"the {document.noun} last read from it stay"
    return f"{first_lines([document.fault])}\nThe file is left as it is. Until it is fixed, {which} in force."
