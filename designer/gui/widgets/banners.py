"""Messages with buttons, and the brief confirmation, which floats at the top so as to cover no control."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from designer.gui.widgets.buttons import Button
from designer.gui.widgets.layouts import column, draw_box, row
from designer.gui.widgets.text import label
from designer.gui.widgets.theme import colours, font

_TOAST_MS = 3500


class Banner(QWidget):
    """Serious ones are marked by a sign as well as a colour. With `stacked`, the buttons go under the text."""

    def __init__(self, text: str, serious: bool, buttons: Sequence[Button], stacked: bool = False) -> None:
        super().__init__()
        self._serious = serious
        message = label(text, wrap=True)
        message.setMinimumWidth(1)
        message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setAccessibleName(text)
        layout = column(message, row(*buttons, None), spacing=4) if stacked else row((message, 1), *buttons)
        layout.setContentsMargins(30, 5, 6, 5)
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, painter = colours(), QPainter(self)
        ink = c.bad if self._serious else c.caution
        wash = ink.toRgb()
        wash.setAlpha(26)
        draw_box(painter, QRectF(self.rect()), wash, ink)
        painter.setFont(font(1.1, bold=True))
        painter.drawText(0, 0, 30, self.height(), Qt.AlignmentFlag.AlignCenter, "✕" if self._serious else "!")


class Toast(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.text = ""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True, interval=_TOAST_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        host = self.parentWidget()
        assert host
        self.text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, host.width() - 80)
        self.setAccessibleName(text)
        width, height = self.fontMetrics().horizontalAdvance(self.text) + 28, self.fontMetrics().height() + 10
        self.setGeometry((host.width() - width) // 2, 1, width, height)
        self.raise_()
        self.show()
        self.update()
        self._timer.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, painter = colours(), QPainter(self)
        draw_box(painter, QRectF(self.rect()), c.text, c.text)
        painter.setPen(c.panel)
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text)
