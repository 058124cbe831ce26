"""The size of the window's text."""

from PySide6.QtCore import QObject, Signal

from designer.gui.state.settings import Settings
from designer.gui.widgets.theme import apply_text_size

PERCENTAGES = (80, 90, 100, 110, 125, 150, 175, 200)
USUAL = 100


class TextSize(QObject):
    """A percentage of the system's font, in force from the moment that this is made, and remembered."""

    changed = Signal()

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        stored = settings.get("text-size", USUAL)
        self.percent = stored if stored in PERCENTAGES else USUAL
        apply_text_size(self.percent)

    def set(self, percent: int) -> None:
        if percent != self.percent:
            self.percent = percent
            self._settings.set("text-size", percent)
            apply_text_size(percent)
            self.changed.emit()

    def enlarge(self) -> None:
        self.set(min((each for each in PERCENTAGES if each > self.percent), default=self.percent))

    def reduce(self) -> None:
        self.set(max((each for each in PERCENTAGES if each < self.percent), default=self.percent))
