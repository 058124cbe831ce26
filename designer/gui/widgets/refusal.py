"""The message beside a box whose text could not be taken."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QWidget

from designer.gui.widgets.layouts import discard
from designer.gui.widgets.text import announce
from designer.gui.widgets.theme import colours

_NAME = "refusal"
_DISMISSED_BY = QEvent.Type.MouseButtonPress, QEvent.Type.Wheel, QEvent.Type.Resize
_WIDEST_LETTERS = 52


class _Refusal(QLabel):
    """Floats under its box, so that nothing moves, until the user clicks, scrolls, types a figure or presses Escape.

    It outlives the box, since a table closes a cell's box at Enter.
    """

    def __init__(self, box: QWidget, text: str) -> None:
        super().__init__(text, box.window(), textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=5)
        self.setObjectName(_NAME)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        theme, advance = colours(), self.fontMetrics().horizontalAdvance
        edge = f"1px solid {theme.bad.name()}"
        self.setStyleSheet(f"color: {theme.text.name()}; background: {theme.panel.name()}; border: {edge}")
        width = min(advance(text) + 16, advance("0") * _WIDEST_LETTERS, self.window().width())
        self.resize(width, self.heightForWidth(width))
        window = self.window()
        corner = box.mapTo(window, QPoint(0, 0))
        top = corner.y() + box.height() + 2
        if top + self.height() > window.height():
            top = corner.y() - self.height() - 2
        self.move(min(corner.x(), window.width() - self.width()), max(top, 0))
        (box.parentWidget() or box).installEventFilter(self)
        # The native window hears of a click before the box does, and so before the refusal that the click may cause.
        if window.windowHandle():
            window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if event.type() == QEvent.Type.Hide or (
            watched.isWindowType() and (is_escape or event.type() in _DISMISSED_BY)
        ):
            discard(self)
        return False


def show_refusal(box: QWidget, text: str) -> None:
    clear_refusal(box)
    message = _Refusal(box, text)
    message.show()
    announce(message)


def clear_refusal(box: QWidget) -> None:
    """Removes the window's one message, whichever box it is for."""
    message = box.window().findChild(QLabel, _NAME, Qt.FindChildOption.FindDirectChildrenOnly)
    if message:
        discard(message)
