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
    """Styles a radio button's circle.

    Qt's own circle does not grow with the text, and is hard to see in the dark theme.
    """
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
        self._tabs.setCurrentIndex(next(place for place, ids in enumerate(PURPOSES.values()) if first in ids))
        self._groups = [self._group(ids, first if first in ids else ids[0]) for ids in PURPOSES.values()]
        self._pages = [as_widget(column(*group.buttons(), margin=4, spacing=4)) for group in self._groups]
        for page, purpose in zip(self._pages, PURPOSES, strict=True):
            page.setAccessibleName(f"{purpose} as")
        self.setLayout(column(self._tabs, *self._pages))
        self._show_choice()
        self._tabs.currentChanged.connect(self._show_choice)

    @property
    def format_id(self) -> str:
        return list(FORMATS)[self._groups[self._tabs.currentIndex()].checkedId()]

    def _group(self, ids: tuple[str, ...], checked: str) -> QButtonGroup:
        group = QButtonGroup(self)
        for key in ids:
            option = QRadioButton(FORMATS[key].label)
            describe(option, f"export-format-{key}", FORMATS[key].label, FORMATS[key].how)
            option.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            option.setStyleSheet(_indicator_style())
            option.setChecked(key == checked)
            group.addButton(option, list(FORMATS).index(key))
        group.idToggled.connect(self._toggled)
        return group

    def _toggled(self, place: int, checked: bool) -> None:
        if checked:
            self._show_choice()

    def _show_choice(self) -> None:
        for place, page in enumerate(self._pages):
            page.setVisible(place == self._tabs.currentIndex())
        self.picked.emit(self.format_id)
