"""Messages with buttons, and the brief confirmation, which floats at the top so as to cover no control."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from designer.gui.widgets.buttons import Button
from designer.gui.widgets.layouts import column, draw_box, row
from designer.gui.widgets.text import announce, label
from designer.gui.widgets.theme import PANEL, colours, font, scaled

_TOAST_MS = 3500


class Banner(QWidget):
    """A message with buttons, which go under it if `stacked`. A serious one has its own sign as well as colour."""

    def __init__(self, text: str, serious: bool, buttons: Sequence[Button], stacked: bool = False) -> None:
        super().__init__()
        self._serious = serious
        self.message = label(text, wrap=True)
        self.message.setMinimumWidth(1)
        self.setAccessibleName(text)
        layout = column(self.message, row(*buttons, None), spacing=4) if stacked else row((self.message, 1), *buttons)
        layout.setContentsMargins(scaled(30), 5, 6, 5)
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, painter = colours(), QPainter(self)
        ink = theme.bad if self._serious else theme.caution
        wash = ink.toRgb()
        wash.setAlpha(26)
        draw_box(painter, QRectF(self.rect()), wash, ink)
        painter.setFont(font(1.1, bold=True))
        painter.drawText(0, 0, scaled(30), self.height(), Qt.AlignmentFlag.AlignCenter, "✕" if self._serious else "!")


class Toast(QLabel):
    """A brief confirmation that goes by itself."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.PlainText, alignment=Qt.AlignmentFlag.AlignCenter)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setWordWrap(True)
        self.setContentsMargins(12, 4, 12, 4)
        self.setForegroundRole(PANEL)
        self._timer = QTimer(self, singleShot=True, interval=_TOAST_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        """Given no text, it goes at once."""
        room = self.window().width()
        self.setText(text)
        self.setAccessibleName(text)
        width = min(self.fontMetrics().horizontalAdvance(text) + 32, room - 16)
        self.setGeometry((room - width) // 2, 1, width, self.heightForWidth(width))
        self.raise_()
        self.setVisible(bool(text))
        if text:
            announce(self.window(), text)
        self._timer.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_box(painter, QRectF(self.rect()), colours().text, colours().text)
        super().paintEvent(event)
