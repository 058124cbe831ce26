"""Opens the files that the desktop hands to a window that is already running."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

_RETRY_MS = 200


class FileOpener(QObject):
    """Brings the window to the front and opens the files. While a modal dialog is open, they wait for it to close."""

    def __init__(self, open_files: Callable[[Sequence[Path]], object], window: QWidget) -> None:
        super().__init__(window)
        self._open_files = open_files
        self._window = window
        self._waiting: list[Path] = []
        self._opening = False
        self._retry = QTimer(self, singleShot=True)
        self._retry.timeout.connect(self._open_waiting)

    def open(self, files: Sequence[Path]) -> None:
        self._window.setWindowState(self._window.windowState() & ~Qt.WindowState.WindowMinimized)
        self._window.raise_()
        front = QApplication.activeModalWidget() or self._window
        front.raise_()
        front.activateWindow()
        self._waiting += files
        self._retry.start(0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Opens a file that macOS sends as an event, since it starts no second program for a double-click."""
        if isinstance(event, QFileOpenEvent):
            self.open([Path(event.file())])
        return False

    def _open_waiting(self) -> None:
        # A dialog works on the weapon that was on show, and opening files runs an event loop of its own.
        if self._opening or QApplication.activeModalWidget():
            self._retry.start(_RETRY_MS)
            return
        files, self._waiting = self._waiting, []
        self._opening = True
        try:
            self._open_files(files)
        finally:
            self._opening = False
