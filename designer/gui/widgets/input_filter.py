"""Leaves the wheel to scrolling, and the menus' shortcuts to the window."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QWidget


class InputEventFilter(QObject):
    """Keeps the wheel from a box without the focus, and the menus' shortcuts from any box."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent) and isinstance(watched, QComboBox | QAbstractSpinBox):
            event.ignore()
            return not watched.hasFocus()
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return isinstance(watched, QWidget) and _is_for_the_menus(event, watched.window())
        return False


def _is_for_the_menus(event: QKeyEvent, window: QWidget) -> bool:
    """Says whether the keys are a menu's. A text box would take Undo for its own history, and Ctrl+E for editing."""
    pastes_text = event.matches(QKeySequence.StandardKey.Paste) and QGuiApplication.clipboard().text()
    if pastes_text or not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        return False
    return any(QKeySequence(event.keyCombination()) in each.shortcuts() for each in window.findChildren(QAction))


def filter_input(widget: QWidget) -> None:
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.installEventFilter(InputEventFilter(widget))
