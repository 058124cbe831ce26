"""Has a file that is double-clicked open in the window that is already running, if there is one.

The request is a file in a folder that the window watches, so that no socket is opened.
"""

import json
import os
import sys
import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, Signal

from designer.storage.files import real_path, when_free
from designer.storage.folders import settings_folder

_SUFFIX = ".request"
# Long enough for a window that is still starting, as it is when several files are opened at once.
_PATIENCE_SECONDS = 10
_POLL_SECONDS = 0.02
_ANY_PROCESS = -1


class Handover(QObject):
    """The requests for one armoury under one rules file. Of the windows on them, the one with the lock answers."""

    requested = Signal(object)
    """The paths to open."""

    def __init__(self, armoury: Path, rules: Path | None) -> None:
        super().__init__()
        self._rules = real_path(rules) if rules else ""
        self._watcher: QFileSystemWatcher | None = None
        self._join(armoury)

    def _join(self, armoury: Path) -> None:
        self._armoury = armoury
        key = os.fsencode(os.path.normcase(f"{real_path(armoury)}\n{self._rules}"))
        self._folder = settings_folder() / "open-requests" / f"{zlib.crc32(key):08x}"
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
        self._lock = QLockFile(str(self._folder / "lock"))
        self._lock.setStaleLockTime(0)  # It is stale only once its process has gone.

    def send(self, files: Sequence[Path]) -> bool:
        """Hands files to a running window, and says whether one took them."""
        if not (self._another_answers() and files):
            return False
        _let_another_come_to_the_front()
        draft = self._folder / f"{time.time_ns()}-{os.getpid()}"
        request = draft.with_suffix(_SUFFIX)
        try:
            draft.write_text(json.dumps([str(file.absolute()) for file in files]), encoding="ascii")
            when_free(lambda: draft.rename(request))
        except OSError:
            return False
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while os.path.exists(request) and self._another_answers() and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        return not _claim(request)

    def listen(self) -> None:
        """Starts taking requests. A second window takes over when the first one's lock goes."""
        self._watcher = QFileSystemWatcher([str(self._folder)])
        self._watcher.directoryChanged.connect(self._take_requests)
        self._take_requests()

    def follow(self, armoury: Path) -> None:
        """Takes the requests for another armoury, if the window has moved to one."""
        if armoury != self._armoury:
            self.close()
            self._join(armoury)
            self.listen()

    def close(self) -> None:
        self._watcher = None
        self._lock.unlock()

    def _another_answers(self) -> bool:
        """Says whether another window has the lock, and takes it if it is free."""
        if self._lock.isLocked() or self._lock.tryLock(0):
            return False
        return self._lock.error() == QLockFile.LockError.LockFailedError

    def _take_requests(self) -> None:
        if self._another_answers():
            return
        for request in sorted(self._folder.glob(f"*{_SUFFIX}")):
            try:
                files = json.loads(when_free(request.read_bytes))
            except OSError, ValueError:
                continue
            if _claim(request):
                self.requested.emit([Path(file) for file in files])


def _let_another_come_to_the_front() -> None:
    """Passes on the right to raise a window, which Windows gives only to the process just started."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)


def _claim(request: Path) -> bool:
    """Removes a request, and says whether it could. Only one side can, so a file is never opened twice."""
    try:
        when_free(request.unlink)
    except OSError:
        return False
    return True
