"""Where a plot's model falls in its widget, and the grid and labels around its lines."""

import math

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from designer.core.plot import PlotModel, spaced_ticks
from designer.gui.widgets.theme import SMALL, colours, font, line_height, text_width

_TOP, _RIGHT, _LABEL_GAP, _TICK = 8, 14, 6, 4
_SHADE_ALPHA = 22
_Y_LABEL = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Axes:
    """The axes of one model at one size. The model has the ticks already, so pyqtgraph's own axes would only add time.

    Given `columns_from`, a table below is the x axis: each whole x is a column's edge, from that pixel on.
    `frame` is the part inside the axes, and `transform` takes the model's coordinates to pixels.
    """

    def __init__(self, model: PlotModel, size: QSize, columns_from: int) -> None:
        self._model, self._on_columns = model, bool(columns_from)
        if columns_from:
            left, right, below = columns_from, 0, 0
        else:
            labels = ["100%", *(text for _, text in model.y_ticks)]
            left = max(text_width(text, SMALL) for text in labels) + 2 * _LABEL_GAP
            right, below = _RIGHT, line_height(SMALL) + 2 * _TICK
        self.frame = QRect(left, _TOP, max(size.width() - left - right, 1), max(size.height() - _TOP - below, 1))
        near, far = model.x_range
        low, high = (model.y_ticks[0][0], model.y_ticks[-1][0]) if model.y_ticks else (0, 1)
        half_a_label = line_height(SMALL) // 2 + 2
        across = self.frame.width() / (far - near or 1)
        up = max(self.frame.height() - 2 * half_a_label, 1) / (high - low or 1)
        self.transform = QTransform(across, 0, 0, -up, left - near * across, _TOP + half_a_label + high * up)
        self._across, self._up = across, up
        self._origin = self.transform.dx(), self.transform.dy()

    def pixel_of_x(self, x: float) -> int:
        return round(self._origin[0] + x * self._across)

    def x_at(self, pixel: float) -> float:
        """The nearest that is in view."""
        near, far = self._model.x_range
        return min(max((pixel - self._origin[0]) / self._across, near), far)

    def paint(self, painter: QPainter) -> None:
        painter.setFont(font(SMALL))
        painter.setPen(colours().muted)
        self._paint_y_axis(painter)
        if self._on_columns:
            self._paint_columns(painter)
            self._shade_under_first_line(painter)
        else:
            self._paint_x_axis(painter)

    def _pixel_of_y(self, y: float) -> int:
        return round(self._origin[1] - y * self._up)

    def _paint_y_axis(self, painter: QPainter) -> None:
        """Where the labels would crowd, only some are shown, counting from the top."""
        left, width, line, rule = self.frame.left(), self.frame.width(), line_height(SMALL), colours().rule
        free_below = 0
        for value, text in reversed(self._model.y_ticks):
            y = self._pixel_of_y(value)
            painter.fillRect(left, y, width, 1, rule)
            if y >= free_below:
                painter.drawText(QRect(0, y - line // 2, left - _LABEL_GAP, line), _Y_LABEL, text)
                free_below = y + line

    def _paint_x_axis(self, painter: QPainter) -> None:
        frame, border = self.frame, colours().border
        painter.fillRect(frame.left(), frame.bottom(), frame.width(), 1, border)
        for value, text in spaced_ticks(self._model, frame.width(), lambda text: text_width(text, SMALL)):
            x, width = self.pixel_of_x(value), text_width(text, SMALL) + 2
            painter.fillRect(x, frame.bottom(), 1, _TICK, border)
            left = min(x - width // 2, frame.right() + _RIGHT - width)
            painter.drawText(QRect(left, frame.bottom() + _TICK + 1, width, line_height(SMALL)), text)

    def _paint_columns(self, painter: QPainter) -> None:
        (near, far), height, rule = self._model.x_range, self.frame.height(), colours().rule
        for edge in range(math.ceil(near), math.ceil(far - 0.5)):
            painter.fillRect(self.pixel_of_x(edge), _TOP, 1, height, rule)

    def _shade_under_first_line(self, painter: QPainter) -> None:
        """As plain rectangles, which cost far less than a filled curve."""
        shade = QColor(colours().curves[0])
        shade.setAlpha(_SHADE_ALPHA)
        xs, ys = self._model.lines[0] if self._model.lines else ([], [])
        first, zero = self.frame.left(), self._pixel_of_y(0)
        for near, far, y in zip(xs[::2], xs[1::2], ys[::2], strict=True):
            left, right, top = max(self.pixel_of_x(near), first), self.pixel_of_x(far), self._pixel_of_y(y)
            if right > left:
                painter.fillRect(left, top, right - left, zero - top, shade)
