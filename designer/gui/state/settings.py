"""What the window remembers between runs. None of it is the user's work, so a damaged value is just forgotten."""

import json
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QObject, QSettings

from designer.core.work import Work, blocking
from designer.gui.state.jobs import Job
from designer.storage.folders import settings_folder


class Settings:
    """Values by key, each kept as JSON in `window.ini`.

    The file is read once and written on the worker thread, since `QSettings` waits for the disk at every change.
    """

    def __init__(self, parent: QObject) -> None:
        self._path = str(settings_folder() / "window.ini")
        store = QSettings(self._path, QSettings.Format.IniFormat)
        self._values = {key: str(store.value(key)) for key in store.allKeys()}
        self._unwritten: dict[str, str] = {}
        self._job = Job(parent)

    def get[T](self, key: str, default: T) -> T:
        """Returns the stored value if it has the type of `default`."""
        try:
            value = json.loads(self._values.get(key, "null"))
        except ValueError, RecursionError:
            return default
        return value if isinstance(value, type(default)) else default

    def texts(self, key: str) -> list[str]:
        stored: list[object] = self.get(key, [])
        return [each for each in stored if isinstance(each, str)]

    def set(self, key: str, value: object) -> None:
        if self._values.get(key) != (text := json.dumps(value)):
            self._values[key] = self._unwritten[key] = text
        if self._unwritten and not self._job.running:
            self._job.start(self._write_changes())

    def sync(self) -> None:
        """Waits for the disk."""
        self._job.finish()

    def _write_changes(self) -> Work[None]:
        while self._unwritten:
            changes, self._unwritten = self._unwritten, {}
            yield from blocking(partial(_write, self._path, changes))


def _write(path: str, changes: Mapping[str, str]) -> None:
    """Writes only these keys, so that another window's stay. Each thread may have a `QSettings` of its own."""
    store = QSettings(path, QSettings.Format.IniFormat)
    for key, text in changes.items():
        store.setValue(key, text)
    store.sync()
