"""Boxes to type in and pick from, which leave the wheel to scrolling and the menus' shortcuts to the window."""

import re
from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QLocale, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QValidator, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QDoubleSpinBox, QInputDialog, QSpinBox, QWidget

_PLACES = 6
_GROUPED_BY_STOPS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?!\d)")


class InputEventFilter(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QWheelEvent)
            and isinstance(watched, QComboBox | QAbstractSpinBox)
            and not watched.hasFocus()
        ):
            event.ignore()
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return isinstance(watched, QWidget) and _is_for_the_menus(event, watched.window())
        return False


def _is_for_the_menus(event: QKeyEvent, window: QWidget) -> bool:
    """A text box would take Undo for its own private history, and Ctrl+E or Ctrl+D for editing."""
    if not event.modifiers() & Qt.KeyboardModifier.ControlModifier or event.matches(QKeySequence.StandardKey.Paste):
        return False
    return any(QKeySequence(event.keyCombination()) in each.shortcuts() for each in window.findChildren(QAction))


def filter_input(widget: QWidget) -> None:
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.installEventFilter(InputEventFilter(widget))


def combo_box() -> QComboBox:
    box = QComboBox(maxVisibleItems=30)
    filter_input(box)
    return box


def set_options(box: QComboBox, options: Mapping[str, str]) -> None:
    """New options, keeping the one picked if it is still among them."""
    if list(options) != [box.itemData(place) for place in range(box.count())]:
        picked = box.currentData()
        box.blockSignals(True)
        box.clear()
        for key, text in options.items():
            box.addItem(text, key)
        box.setCurrentIndex(max(box.findData(picked), 0))
        box.blockSignals(False)


def ask_for_text(parent: QWidget, title: str, question: str, answered: Callable[[str], None]) -> None:
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(question)
    dialog.textValueSelected.connect(lambda text: answered(text))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def whole_box() -> QSpinBox:
    box = QSpinBox()
    filter_input(box)
    return box


class NumberBox(QDoubleSpinBox):
    """Takes the locale's decimal mark, and a full stop everywhere: under a German locale 0.1 must not become 1."""

    def __init__(self) -> None:
        super().__init__()
        locale = QLocale()
        locale.setNumberOptions(QLocale.NumberOption.OmitGroupSeparator | QLocale.NumberOption.RejectGroupSeparator)
        self.setLocale(locale)
        self.setDecimals(_PLACES)
        filter_input(self)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        understood = self._understood(text)
        return super().validate(understood, min(position, len(understood)))[0], text, position

    def valueFromText(self, text: str) -> float:
        return super().valueFromText(self._understood(text))

    def _understood(self, text: str) -> str:
        """Where a full stop groups thousands, 1.500 is fifteen hundred, as the window itself writes it."""
        locale = self.locale()
        if locale.groupSeparator() == "." and _GROUPED_BY_STOPS.search(text):
            return text.replace(".", "")
        return text.replace(".", locale.decimalPoint())

    def textFromValue(self, value: float) -> str:
        return f"{value:.{_PLACES}f}".rstrip("0").rstrip(".").replace(".", self.locale().decimalPoint())


offer = set_options
give_manners = filter_input
DecimalBox = NumberBox
