"""The export dialog's list of formats, under what people want to do with them."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QSizePolicy, QWidget

from designer.export.formats import FORMATS
from designer.gui.widgets.layouts import as_widget, column
from designer.gui.widgets.tabs import Tabs
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import colours, scaled

# The first of each is the usual one.
PURPOSES = {
    "Print": ("pdf",),
    "Copy": ("text", "discord", "markdown", "bbcode", "roll20", "png"),
    "Send": ("code", "weapon", "html", "foundry", "csv", "json", "template"),
}
PASTED = (*PURPOSES["Copy"], "code")
"""The formats that are more often pasted than saved."""


def _indicator_style() -> str:
    """Qt's own circle does not grow with the text, and is hard to see in the dark theme."""
    theme, radius = colours(), scaled(6)
    circle = f"width: {2 * radius}px; height: {2 * radius}px; border-radius: {radius + 1}px"
    return (
        f"QRadioButton::indicator {{ {circle}; border: 1px solid {theme.muted.name()} }}"
        f"QRadioButton::indicator:checked {{ background: {theme.accent.name()}; border-color: {theme.accent.name()} }}"
    )


class FormatPicker(QWidget):
    """Print, Copy and Send as tabs, each with its formats. `picked` gives a format's id.

    A tab keeps the format that was last picked on it.
    """

    picked = Signal(str)

    def __init__(self, first: str) -> None:
        super().__init__()
        self._tabs = Tabs("export-purpose", "What to do", *PURPOSES)
        self._pages: list[QWidget] = []
        self._formats: list[str] = []
        for place, (purpose, ids) in enumerate(PURPOSES.items()):
            self._add_page(purpose, ids, first if first in ids else ids[0])
            if first in ids:
                self._tabs.setCurrentIndex(place)
        self.setLayout(column(self._tabs, *self._pages))
        self._show_page()
        self._tabs.currentChanged.connect(self._turn)

    @property
    def format_id(self) -> str:
        return self._formats[self._tabs.currentIndex()]

    def _add_page(self, purpose: str, ids: tuple[str, ...], checked: str) -> None:
        group = QButtonGroup(self)
        for key in ids:
            option = QRadioButton(FORMATS[key].label)
            describe(option, f"export-format-{key}", FORMATS[key].label, FORMATS[key].how)
            option.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            option.setStyleSheet(_indicator_style())
            option.setChecked(key == checked)
            group.addButton(option)
        group.buttonToggled.connect(self._toggled)
        page = as_widget(column(*group.buttons(), margin=4, spacing=4))
        page.setAccessibleName(f"{purpose} as")
        self._pages.append(page)
        self._formats.append(checked)

    def _show_page(self) -> None:
        for place, page in enumerate(self._pages):
            page.setVisible(place == self._tabs.currentIndex())

    def _turn(self) -> None:
        self._show_page()
        self.picked.emit(self.format_id)

    def _toggled(self, option: QRadioButton, checked: bool) -> None:
        if checked:
            format_id = option.objectName().removeprefix("export-format-")
            self._formats[self._pages.index(option.parentWidget() or self)] = format_id
            self.picked.emit(format_id)
