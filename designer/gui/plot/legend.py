"""The key to the plot's lines, with each one's value at the marker."""

from PySide6.QtCore import QEvent, QLineF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from designer.gui.plot.pens import line_pen
from designer.gui.widgets.text import describe, no_shortcut
from designer.gui.widgets.theme import colours

_SAMPLE = QSize(28, 8)
_LONGEST_NAME = 150


class Legend(QWidget):
    """A button for each line, wrapped to the width. It is under the plot, since on it it would cover a falling line.

    `readings` are the lines' names and values. `opened` carries the index of a line, and the button that was clicked.
    """

    opened = Signal(int, QWidget)

    def __init__(self) -> None:
        super().__init__()
        self.readings: list[tuple[str, str]] = []
        self._buttons: list[QPushButton] = []
        self._previewing = False
        self._line_height = self.fontMetrics().height() + 8
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(self._line_height)

    def show_readings(self, readings: list[tuple[str, str]], previewing: bool = False) -> None:
        """A preview never changes the height, which would make the plot jump."""
        if readings == self.readings:
            return
        self.readings = readings
        self._previewing = previewing
        for index in range(len(self._buttons), len(readings)):
            self._add_button(index)
        for button, (name, value) in zip(self._buttons, readings, strict=False):
            short_name = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _LONGEST_NAME)
            button.setText(no_shortcut(f"{short_name}: {value}"))
            button.setAccessibleName(f"{name}: {value}")
        for index, button in enumerate(self._buttons):
            button.setVisible(index < len(readings))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            for index, button in enumerate(self._buttons):
                button.setIcon(self._sample(index))

    def _add_button(self, index: int) -> None:
        button = QPushButton(self, flat=True, autoDefault=True)
        describe(button, f"odds-{index + 1}", "Odds", "Click for the arithmetic.")
        button.setIcon(self._sample(index))
        button.setIconSize(_SAMPLE)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setCursor(Qt.CursorShape.PointingHandCursor)
        button.clicked.connect(lambda: self.opened.emit(index, button))
        self._buttons.append(button)

    def _sample(self, index: int) -> QIcon:
        pixmap = QPixmap(_SAMPLE * self.devicePixelRatio())
        pixmap.fill(Qt.GlobalColor.transparent)
        middle = pixmap.height() // 2
        with QPainter(pixmap) as painter:
            painter.setPen(line_pen(colours(), index))
            painter.drawLine(QLineF(0, middle, pixmap.width() - 3, middle))
        return QIcon(pixmap)

    def _arrange(self) -> None:
        """Placed here, since Qt has no layout that wraps."""
        x = y = 0
        for button in self._buttons[: len(self.readings)]:
            width = button.sizeHint().width()
            if x and x + width > self.width():
                x, y = 0, y + self._line_height
            button.setGeometry(x, y, width, self._line_height)
            x += width + 4
        if not self._previewing:
            self.setFixedHeight(y + self._line_height)
