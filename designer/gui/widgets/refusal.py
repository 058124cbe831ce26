"""The message beside a box whose text could not be taken."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from designer.gui.widgets.layouts import discard
from designer.gui.widgets.text import announce
from designer.gui.widgets.theme import colours

_NAME = "refusal"
_SHOWN_MS, _FOLLOW_MS = 8000, 50
_WIDEST_LETTERS = 52


class _Refusal(QLabel):
    """Floats under its box, so that nothing moves. A tooltip would go at the next key."""

    def __init__(self, box: QWidget, text: str) -> None:
        super().__init__(text, box.window(), textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=5)
        self._box = box
        self.setObjectName(_NAME)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        theme, advance = colours(), self.fontMetrics().horizontalAdvance
        edge = f"1px solid {theme.bad.name()}"
        self.setStyleSheet(f"color: {theme.text.name()}; background: {theme.panel.name()}; border: {edge}")
        width = min(advance(text) + 16, advance("0") * _WIDEST_LETTERS, self.window().width())
        self.resize(width, self.heightForWidth(width))
        # A box is sent no event when it is scrolled or when what holds it moves.
        follower = QTimer(self, interval=_FOLLOW_MS)
        follower.timeout.connect(self.follow_box)
        follower.start()
        box.destroyed.connect(follower.stop)
        box.destroyed.connect(self.deleteLater)
        QTimer.singleShot(_SHOWN_MS, self, self.deleteLater)

    def follow_box(self) -> None:
        box, window = self._box, self.window()
        if not box.isVisible():
            discard(self)
            return
        corner = box.mapTo(window, QPoint(0, 0))
        top = corner.y() + box.height() + 2
        if top + self.height() > window.height():
            top = corner.y() - self.height() - 2
        self.move(min(corner.x(), window.width() - self.width()), max(top, 0))


def show_refusal(box: QWidget, text: str) -> None:
    clear_refusal(box)
    message = _Refusal(box, text)
    message.show()
    message.follow_box()
    announce(message)


def clear_refusal(box: QWidget) -> None:
    """A window shows at most one, whichever box it is for."""
    message = box.window().findChild(QLabel, _NAME, Qt.FindChildOption.FindDirectChildrenOnly)
    if message:
        discard(message)
