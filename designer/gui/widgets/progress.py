"""Work that the user waits for, with a progress bar and Cancel if it turns out to be long."""

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QProgressDialog, QWidget

from designer.core.work import Work
from designer.gui.state.jobs import Job

_SHOW_AFTER_MS = 150
_STEPS = 1000


def run_with_progress[T](parent: QWidget, text: str, work: Work[T]) -> T | None:
    """Returns or raises what the work does, or returns None if it was cancelled. The window paints meanwhile."""
    results: list[T] = []
    failures: list[Exception] = []
    loop = QEventLoop()

    def whole() -> Work[None]:
        try:
            results.append((yield from work))
        except Exception as failure:
            failures.append(failure)
        loop.quit()

    job = Job(parent)
    job.start(whole())
    patience = QTimer(singleShot=True, interval=_SHOW_AFTER_MS)
    patience.timeout.connect(loop.quit)
    patience.start()
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    patience.stop()
    if job.running:
        dialog = _dialog(parent, text, job)
        dialog.canceled.connect(loop.quit)
        loop.exec()
        dialog.hide()
        dialog.deleteLater()
    job.cancel()
    job.deleteLater()
    if failures:
        raise failures.pop()
    return results.pop() if results else None


def _dialog(parent: QWidget, text: str, job: Job) -> QProgressDialog:
    dialog = QProgressDialog(text, "Cancel", 0, 0, parent, autoReset=False)
    bar = QProgressBar(maximum=0)
    dialog.setBar(bar)

    def show_progress(fraction: float | None) -> None:
        # Not the dialog's own `setValue`, which runs the event loop again.
        bar.setMaximum(0 if fraction is None else _STEPS)
        bar.setValue(int((fraction or 0) * _STEPS))

    job.progressed.connect(show_progress)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.show()
    return dialog
