"""What the window remembers between runs. None of it is the user's work, so a damaged value is just forgotten."""

import json
from typing import TypeVar

from PySide6.QtCore import QSettings

from designer.storage.folders import settings_folder

_T = TypeVar("_T")


class Settings:
    """Values by key, each kept as JSON in `window.ini`."""

    def __init__(self) -> None:
        self._store = QSettings(str(settings_folder() / "window.ini"), QSettings.Format.IniFormat)

    def get(self, key: str, default: _T) -> _T:
        """The value if it has the type of `default`."""
        try:
            value = json.loads(str(self._store.value(key, "null")))
        except (ValueError, RecursionError):
            return default
        return value if isinstance(value, type(default)) else default

    def texts(self, key: str) -> list[str]:
        stored: list[object] = self.get(key, [])
        return [each for each in stored if isinstance(each, str)]

    def set(self, key: str, value: object) -> None:
        self._store.setValue(key, json.dumps(value))

    def sync(self) -> None:
        self._store.sync()
