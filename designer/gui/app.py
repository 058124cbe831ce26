"""Starts the window."""

import gc
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from designer import VERSION
from designer.gui.shell.errors import report_errors_in
from designer.gui.window import Window
from designer.storage.bundled import resource


def run_window(folder: Path, files: Sequence[Path], rules: Path | None = None) -> int:
    app = QApplication.instance() or QApplication(sys.argv[:1])
    prepare_application()
    window = Window(folder, rules)
    report_errors_in(window.session)
    window.started.connect(resume_collecting)
    for stop in (each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")):
        # By way of the event loop, because a handler can run in the middle of a save.
        signal.signal(stop, lambda *_: QTimer.singleShot(0, window, window.close))
    if sys.platform == "darwin":
        app.installEventFilter(FinderOpens(window))
    window.importer.open_files(files)
    window.show()
    return app.exec()


class FinderOpens(QObject):
    """macOS sends a double-clicked file as an event rather than an argument."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.importer.open_files([Path(event.file())])
        return False


def prepare_application() -> None:
    QApplication.setApplicationName("Weapon Designer")
    QApplication.setApplicationVersion(VERSION)
    QApplication.setDesktopFileName("weapon-designer")
    # The one style that follows a palette on every platform.
    QApplication.setStyle("Fusion")
    QApplication.setWindowIcon(QIcon(str(resource("icons", "app.svg"))))


def resume_collecting() -> None:
    """What start-up made lives as long as the program, so later collections need not look at it."""
    gc.freeze()
    gc.enable()
