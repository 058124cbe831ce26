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

from designer.storage.folders import settings_folder
from designer.storage.names import new_id

_SUFFIX = ".request"
_PATIENCE_SECONDS = 5
_ANY_PROCESS = -1


class Handover(QObject):
    """The requests for one armoury under one rules file. The first window on them is the one that takes them."""

    requested = Signal(object)
    """The paths to open."""

    def __init__(self, armoury: Path, rules: Path | None) -> None:
        super().__init__()
        key = os.fsencode(os.path.normcase(f"{armoury}\n{rules.absolute() if rules else ''}"))
        self._folder = settings_folder() / "windows" / f"{zlib.crc32(key):08x}"
        self._lock = QLockFile(f"{self._folder}.lock")
        self._lock.setStaleLockTime(0)  # It is stale only once its process has gone.
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
        self._first = self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError

    def send(self, files: Sequence[Path]) -> bool:
        """Whether a running window took them. If it doesn't answer, the caller opens them itself."""
        if self._first or not files:
            return False
        if sys.platform == "win32":
            import ctypes

            ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
        request = self._folder / f"{new_id()}{_SUFFIX}"
        try:
            draft = request.with_suffix("")
            draft.write_text(json.dumps([str(file.absolute()) for file in files]))
            draft.rename(request)
        except OSError:
            return False
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while request.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        return not _claim(request)

    def listen(self) -> None:
        if self._lock.isLocked():
            QFileSystemWatcher([str(self._folder)], self).directoryChanged.connect(self._take_requests)
            self._take_requests()

    def close(self) -> None:
        self._lock.unlock()

    def _take_requests(self) -> None:
        for request in sorted(self._folder.glob(f"*{_SUFFIX}")):
            with suppress(OSError, ValueError):
                files = json.loads(request.read_bytes())
                if _claim(request):
                    self.requested.emit([Path(file) for file in files])


def _claim(request: Path) -> bool:
    """Only one side can remove it, so a file is never opened twice."""
    try:
        request.unlink()
    except OSError:
        return False
    return True
