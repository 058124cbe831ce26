"""The pyqtgraph widget. Imported only once the rest of the window is on screen, because pyqtgraph is slow to load."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPen, QWheelEvent
from PySide6.QtWidgets import QGraphicsView

from designer.core.plot import PlotModel, Points, Ticks, spaced_ticks
from designer.gui.plot.pens import line_pen
from designer.gui.widgets.layouts import draw_box
from designer.gui.widgets.theme import SMALL, Colours, colours, font

_SHADE_ALPHA = 22
_CurveKey = tuple[int, bool]
"""The index of a line, and whether the curve is its ghost."""


class Canvas(pg.PlotWidget):  # type: ignore[misc]
    """Paints a `PlotModel`, and a marker that follows a press or a drag.

    `readout` gives the lines of text to show beside the pointer, from its x on the plot.
    """

    marker_moved = Signal(float)

    def __init__(self, readout: Callable[[float], list[str]]) -> None:
        super().__init__(enableMenu=False)
        self._readout = readout
        # It asks for its own repaints: the scene knows nothing of the shading, and asks again after each resize.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self._item = self.getPlotItem()
        # With no parent the garbage collector would delete it at any moment, even while Qt is restyling every widget.
        self._item.ctrlMenu.setParent(self, self._item.ctrlMenu.windowFlags())
        self._view = self._item.getViewBox()
        self._item.hideButtons()
        self._item.layout.setContentsMargins(0, 8, 14, 0)
        self._view.disableAutoRange()
        self._item.showGrid(x=False, y=True, alpha=1)
        self._left, self._bottom = self._item.getAxis("left"), self._item.getAxis("bottom")
        self._bottom.setHeight(QFontMetrics(font(SMALL)).height() + 8)
        self._left.setZValue(-1000)
        for axis in (self._left, self._bottom):
            axis.setStyle(tickFont=font(SMALL), tickAlpha=255, hideOverlappingLabels=False, maxTickLevel=0)
            # Their sizes are set here. An axis that sizes itself does so as it is painted, and is painted again.
            axis.setStyle(autoExpandTextSpace=False)
            axis.enableAutoSIPrefix(False)
        self._curves: dict[_CurveKey, pg.PlotCurveItem] = {}
        self._drawn: dict[_CurveKey, Points] = {}
        self.model = PlotModel([], [], (0, 0), [], [])
        self._x_ticks: Ticks = []
        self._tick_metrics = QFontMetrics(font(SMALL))
        self._left_width = 0
        self._dots: pg.ScatterPlotItem | None = None
        self._colours: Colours | None = None
        self._marker: float | None = None
        self._pointer: QPointF | None = None
        self._view.sigResized.connect(self._fit_height)
        self._view.sigResized.connect(self._fit_x_ticks)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseTracking(True)
        self.viewport().setCursor(Qt.CursorShape.SplitHCursor)

    def draw(self, model: PlotModel) -> None:
        """Touches only what differs from the last model: new axes cost more than new lines."""
        self._recolour()
        last, self.model = self.model, model
        if model.x_range != last.x_range:
            self._view.setXRange(*model.x_range, padding=0)
            self._settle()
        if model.y_ticks != last.y_ticks:
            self._draw_y_axis()
        if (model.x_range, model.x_ticks) != (last.x_range, last.x_ticks):
            self._fit_x_ticks()
        if model.dots != last.dots:
            self._draw_dots(model.dots)
        self._draw_curves()
        if model != last or self._pointer:
            self.viewport().update()

    def stand_on_columns(self, left_width: int) -> None:
        """For a table below, whose headings are the x axis: each whole x is a column's edge, from `left_width` on."""
        if left_width == self._left_width:
            return
        self._left_width = left_width
        self._item.hideAxis("bottom")
        self._item.layout.setContentsMargins(0, 8, 0, 0)
        self._left.setWidth(left_width)
        self._item.layout.activate()
        self._settle()

    def place_marker(self, x: float | None) -> None:
        if x != self._marker:
            self._marker = x
            self.viewport().update()

    def _draw_y_axis(self) -> None:
        self._fit_height()
        self._left.setTicks([self.model.y_ticks])
        labels = ["100%"] + [text for _, text in self.model.y_ticks]
        width = max(map(self._tick_metrics.horizontalAdvance, labels)) + 12
        if width != self._left.fixedWidth and not self._left_width:
            self._left.setWidth(width)
            self._item.layout.activate()

    def _draw_curves(self) -> None:
        wanted = {(index, False): points for index, points in enumerate(self.model.lines)}
        wanted |= {(index, True): points for index, points in self.model.ghosts}
        for key in self._drawn.keys() - wanted.keys():
            self._curves[key].hide()
        for key, (xs, ys) in wanted.items():
            if (xs, ys) != self._drawn.get(key):
                curve = self._curve(key)
                curve.setData(np.array(xs), np.array(ys), antialias=True, skipFiniteCheck=True)
                curve.show()
        self._drawn = wanted

    def _fit_x_ticks(self) -> None:
        ticks = spaced_ticks(self.model, self._view.width(), self._tick_metrics.horizontalAdvance)
        if ticks != self._x_ticks:
            self._x_ticks = ticks
            self._bottom.setTicks([ticks])

    def _fit_height(self) -> None:
        """With room for half a label above and below, or the axis leaves out its first and last."""
        ticks = self.model.y_ticks
        if ticks:
            half_a_label = self._tick_metrics.height() / 2 + 2
            padding = half_a_label / max(self._view.height() - 2 * half_a_label, 30)
            self._view.setYRange(ticks[0][0], ticks[-1][0], padding=padding)
        self._settle()

    def _settle(self) -> None:
        """Left to itself, pyqtgraph rescales as it paints, and then has to paint again."""
        self._view.prepareForPaint()
        self.viewport().update()

    def _draw_dots(self, dots: Sequence[tuple[float, float]]) -> None:
        if self._dots is None:
            self._dots = pg.ScatterPlotItem(size=8, pen=colours().panel, brush=colours().accent, antialias=True)
            self._dots.setZValue(10)
            self._item.addItem(self._dots, ignoreBounds=True)
        self._dots.setData([x for x, _ in dots], [y for _, y in dots])

    def _curve(self, key: _CurveKey) -> pg.PlotCurveItem:
        if key not in self._curves:
            index, ghost = key
            curve = pg.PlotCurveItem(pen=line_pen(colours(), index, ghost))
            curve.setSegmentedLineMode("off")
            curve.setZValue(-1 if ghost else index)
            self._item.addItem(curve, ignoreBounds=True)
            self._curves[key] = curve
        return self._curves[key]

    def _recolour(self) -> None:
        theme = colours()
        if theme is self._colours:
            return
        self._colours = theme
        self.setBackground(theme.panel)
        self._left.setPen(theme.panel)
        self._left.setTickPen(theme.rule)
        self._bottom.setPen(theme.border)
        for axis in (self._left, self._bottom):
            axis.setTextPen(theme.muted)
        for key, curve in self._curves.items():
            curve.setPen(line_pen(theme, *key))
        self.viewport().update()

    def _frame(self) -> QRectF:
        frame: QRectF = self._view.mapRectToScene(self._view.rect())
        return frame

    def _x_under(self, pointer: QPointF) -> float:
        frame = self._frame()
        near, far = self.model.x_range
        across = (pointer.x() - frame.left()) / max(frame.width(), 1)
        return near + (far - near) * min(max(across, 0), 1)

    def _pixel_of(self, x: float, frame: QRectF) -> int:
        near, far = self.model.x_range
        return round(frame.left() + frame.width() * (x - near) / (far - near))

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        super().drawBackground(painter, rect)
        near, far = self.model.x_range
        if self._left_width and far > near:
            frame, rule = self._frame(), colours().rule
            for edge in range(math.ceil(near), math.ceil(far - 0.5)):
                painter.fillRect(QRectF(self._pixel_of(edge, frame), frame.top(), 1, frame.height()), rule)
            self._shade_under_first_line(painter, frame)

    def _shade_under_first_line(self, painter: QPainter, frame: QRectF) -> None:
        """As plain rectangles, which cost far less than a filled curve."""
        shade = QColor(colours().curves[0])
        shade.setAlpha(_SHADE_ALPHA)
        xs, ys = self.model.lines[0] if self.model.lines else ([], [])
        for near, far, y in zip(xs[::2], xs[1::2], ys[::2], strict=True):
            top, bottom = (self._view.mapViewToScene(QPointF(0, each)).y() for each in (y, 0))
            step = QRectF(QPointF(self._pixel_of(near, frame), top), QPointF(self._pixel_of(far, frame), bottom))
            painter.fillRect(step.intersected(frame).toRect(), shade)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        theme, frame = colours(), self._frame()
        near, far = self.model.x_range
        if self._marker is not None and near <= self._marker <= far and far > near:
            x = min(self._pixel_of(self._marker, frame), self.width() - 5)
            painter.fillRect(QRectF(x, frame.top(), 1, frame.height()), theme.muted)
            draw_box(painter, QRectF(x - 4, frame.top() - 7, 9, 9), theme.text, theme.text)
        if self._pointer and frame.contains(self._pointer):
            painter.setPen(QPen(theme.muted, 1, Qt.PenStyle.DotLine))
            painter.drawLine(QLineF(self._pointer.x(), frame.top(), self._pointer.x(), frame.bottom()))
            self._draw_readout(painter, frame, self._pointer)

    def _draw_readout(self, painter: QPainter, frame: QRectF, pointer: QPointF) -> None:
        theme = colours()
        text = "\n".join(self._readout(self._x_under(pointer)))
        painter.setFont(font())
        box = painter.boundingRect(QRectF(), Qt.AlignmentFlag.AlignLeft, text).adjusted(0, 0, 16, 10)
        left = pointer.x() + 14
        if left + box.width() >= self.width():
            left = pointer.x() - 14 - box.width()
        top = min(pointer.y() + 10, frame.bottom() - box.height())
        box.moveTo(round(max(left, 0)), round(max(top, 0)))
        draw_box(painter, box, theme.control, theme.border)
        painter.setPen(theme.text)
        painter.drawText(box.adjusted(8, 5, 0, 0), Qt.AlignmentFlag.AlignLeft, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.marker_moved.emit(self._x_under(event.position()))
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.viewport().update()
