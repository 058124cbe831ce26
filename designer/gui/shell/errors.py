"""An error that nobody expected is logged and shown, and the work is saved."""

import sys
import time
from contextlib import suppress
from types import TracebackType

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from designer import VERSION
from designer.gui.state.session import Session
from designer.storage.folders import log_file

_LARGEST_LOG = 1024 * 1024


def report_errors_in(session: Session) -> None:
    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        import traceback

        sys.__excepthook__(kind, error, trace)
        log = log_file()
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            full = log.exists() and log.stat().st_size > _LARGEST_LOG
            with log.open("w" if full else "a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} Weapon Designer {VERSION}\n")
                traceback.print_exception(kind, error, trace, file=file)
        session.save_soon()
        text = f"Something unexpected went wrong ({kind.__name__}: {str(error)[:200]}). Your work is kept."
        offer = "Open the log", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(str(log)))
        session.notices.post("error", f"{text} The details are in {log}.", offer, serious=True)

    sys.excepthook = report
