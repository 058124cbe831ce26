"""The boxes to type in and pick from."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QInputDialog, QLineEdit, QWidget

from designer.gui.widgets.input_filter import filter_input
from designer.gui.widgets.theme import font, scaled


def combo_box() -> QComboBox:
    box = QComboBox(maxVisibleItems=30)
    box.setMinimumHeight(box.fontMetrics().height() + scaled(12))
    filter_input(box)
    return box


def set_options(box: QComboBox, options: Mapping[str, str]) -> bool:
    """Sets the options, keeping the one picked if it is still among them. Says whether they were new."""
    if list(options.items()) == [(box.itemData(place), box.itemText(place)) for place in range(box.count())]:
        return False
    picked = box.currentData()
    with QSignalBlocker(box):
        box.clear()
        for key, text in options.items():
            box.addItem(text, key)
        box.setCurrentIndex(max(box.findData(picked), 0))
    return True


def ask_for_text(
    parent: QWidget, title: str, question: str, answered: Callable[[str], None], longest: int = 200
) -> None:
    """Asks for a line of text, of at most `longest` characters."""

    def check(text: str) -> None:
        fits = len(text) <= longest
        excess = f"That is {len(text):,} characters long; the limit is {longest:,}."
        dialog.setLabelText(question if fits else excess)
        for buttons in dialog.findChildren(QDialogButtonBox):
            buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(fits)

    def finish(accepted: int) -> None:
        if accepted:
            answered(dialog.textValue())
        # Only now: `answered` may run an event loop, which would delete the dialog while Qt is still inside it.
        dialog.deleteLater()

    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(question)
    dialog.textValueChanged.connect(check)
    dialog.finished.connect(finish)
    dialog.resize(scaled(340), dialog.sizeHint().height())  # Room for its title.
    dialog.open()


def as_title(box: QLineEdit) -> QLineEdit:
    """Makes a box look like the heading of its page."""
    box.setFont(font(1.5, bold=True))
    box.setFrame(False)
    box.setTextMargins(0, 0, 0, 0)
    see_through = QPalette()
    see_through.setColor(QPalette.ColorRole.Base, Qt.GlobalColor.transparent)
    box.setPalette(see_through)
    box.setToolTip("Click to rename.")
    return box
