"""The key to the plot's lines, with each one's value at the marker."""

from PySide6.QtCore import QLineF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from designer.gui.plot.lines import line_pen
from designer.gui.widgets.boxes import draw_box
from designer.gui.widgets.chip import Pressable
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import colours, font

_SAMPLE = 34
_LONGEST_NAME = 150


class _Key(Pressable):
    def __init__(self, place: int, parent: QWidget) -> None:
        super().__init__(parent)
        self._place = place
        self.reading = ("", "")
        describe(self, f"odds-{place + 1}", "Odds", "Click for the arithmetic.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def wanted_width(self) -> int:
        name, value = self.reading
        name_width = min(QFontMetrics(font()).horizontalAdvance(name), _LONGEST_NAME)
        return _SAMPLE + name_width + QFontMetrics(font(bold=True)).horizontalAdvance(value) + 16

    def paintEvent(self, event: QPaintEvent) -> None:
        c, painter, (name, value) = colours(), QPainter(self), self.reading
        if self.underMouse() or self.hasFocus():
            draw_box(painter, QRectF(self.rect()), c.tint, c.text if self.hasFocus() else c.tint)
        middle = self.height() // 2
        painter.setPen(line_pen(c, self._place))
        painter.drawLine(QLineF(4, middle, _SAMPLE - 5, middle))
        room = self.rect().adjusted(_SAMPLE, 0, -8, 0)
        painter.setPen(c.text)
        name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _LONGEST_NAME)
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, name)
        painter.setFont(font(bold=True))
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, value)


class Legend(QWidget):
    """Under the plot rather than on it, where it would cover a falling curve."""

    opened = Signal(int, QWidget)

    def __init__(self) -> None:
        super().__init__()
        self._keys: list[_Key] = []
        self.readings: list[tuple[str, str]] = []
        self._passing = False
        self._line_height = self.fontMetrics().height() + 8
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(self._line_height)

    def show_readings(self, readings: list[tuple[str, str]], passing: bool = False) -> None:
        """Readings that are only `passing` never change the height, which would make the plot jump."""
        if readings == self.readings:
            return
        self.readings, self._passing = readings, passing
        while len(self._keys) < len(readings):
            self._add_key(len(self._keys))
        for key, reading in zip(self._keys, readings, strict=False):
            if reading != key.reading:
                key.reading = reading
                key.setAccessibleName(" ".join(reading))
                key.update()
        for place, key in enumerate(self._keys):
            key.setVisible(place < len(readings))
        self._arrange()

    def _add_key(self, place: int) -> None:
        key = _Key(place, self)
        key.clicked.connect(lambda: self.opened.emit(place, key))
        self._keys.append(key)

    def sizeHint(self) -> QSize:
        return QSize(200, self._line_height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        x = y = 0
        for key in self._keys[: len(self.readings)]:
            width = key.wanted_width()
            if x and x + width > self.width():
                x, y = 0, y + self._line_height
            key.setGeometry(x, y, width, self._line_height)
            x += width + 4
        if self.height() != y + self._line_height and not self._passing:
            self.setFixedHeight(y + self._line_height)
