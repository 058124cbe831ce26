"""The pyqtgraph widget. Imported only once the rest of the window is on screen, because pyqtgraph is slow to load."""

from collections.abc import Callable, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QGraphicsScene, QGraphicsView

from designer.core.plot import PlotModel, Points
from designer.gui.plot.axes import Axes
from designer.gui.plot.pens import line_pen
from designer.gui.widgets.layouts import draw_box
from designer.gui.widgets.theme import Colours, colours, font

_CurveKey = tuple[int, bool]
"""The index of a line, and whether the curve is its ghost."""


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """Paints a `PlotModel`, and a marker that follows a press or a drag.

    `readout` gives the lines of text to show beside the pointer, from its x on the plot.
    """

    marker_moved = Signal(float)

    def __init__(self, readout: Callable[[float], list[str]]) -> None:
        super().__init__()
        self._readout = readout
        self.model = PlotModel([], [], (0, 0), [], [])
        self.axes = Axes(self.model, self.size(), 0)
        self.curves: dict[_CurveKey, pg.PlotCurveItem] = {}
        self._drawn: dict[_CurveKey, Points] = {}
        self._columns_from = 0
        self._dots: pg.ScatterPlotItem | None = None
        self._colours: Colours | None = None
        self._marker: float | None = None
        self._pointer: QPointF | None = None
        self._clip = QGraphicsRectItem()
        self._clip.setPen(Qt.PenStyle.NoPen)
        self._clip.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape)
        self.addItem(self._clip)
        self._plotted = pg.ItemGroup()
        self._plotted.setParentItem(self._clip)
        # It asks for its own repaints, since the scene knows nothing of the axes.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setCursor(Qt.CursorShape.SplitHCursor)

    def draw(self, model: PlotModel, columns_from: int = 0) -> None:
        """Given `columns_from`, it stands on a table whose columns start at that pixel."""
        self._recolour()
        if (model, columns_from) != (self.model, self._columns_from):
            if model.dots != self.model.dots:
                self._draw_dots(model.dots)
            self.model, self._columns_from = model, columns_from
            self._draw_curves()
            self._fit_axes()
        elif self._pointer:
            self.viewport().update()

    def place_marker(self, x: float | None) -> None:
        if x != self._marker:
            self._marker = x
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """pyqtgraph also calls this, with no event, before the canvas is made."""
        if event:
            self._fit_axes()

    def _fit_axes(self) -> None:
        self.axes = Axes(self.model, self.size(), self._columns_from)
        self.setSceneRect(self.rect())
        self._clip.setRect(self.axes.frame)
        self._plotted.setTransform(self.axes.transform)
        self.viewport().update()

    def _draw_curves(self) -> None:
        wanted = {(index, False): points for index, points in enumerate(self.model.lines)}
        wanted |= {(index, True): points for index, points in self.model.ghosts}
        for key in self._drawn.keys() - wanted.keys():
            self.curves[key].hide()
        for key, (xs, ys) in wanted.items():
            if (xs, ys) != self._drawn.get(key):
                curve = self._curve(key)
                curve.setData(np.array(xs), np.array(ys), antialias=True, skipFiniteCheck=True)
                curve.show()
        self._drawn = wanted

    def _draw_dots(self, dots: Sequence[tuple[float, float]]) -> None:
        if self._dots is None:
            self._dots = pg.ScatterPlotItem(size=8, pen=colours().panel, brush=colours().accent, antialias=True)
            self._dots.setZValue(10)
            self._plotted.addItem(self._dots)
        self._dots.setData([x for x, _ in dots], [y for _, y in dots])

    def _curve(self, key: _CurveKey) -> pg.PlotCurveItem:
        if key not in self.curves:
            index, ghost = key
            curve = pg.PlotCurveItem(pen=line_pen(colours(), index, ghost))
            curve.setSegmentedLineMode("off")
            curve.setZValue(-1 if ghost else index)
            self._plotted.addItem(curve)
            self.curves[key] = curve
        return self.curves[key]

    def _recolour(self) -> None:
        theme = colours()
        if theme is self._colours:
            return
        self._colours = theme
        self.setBackground(theme.panel)
        for key, curve in self.curves.items():
            curve.setPen(line_pen(theme, *key))
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        super().drawBackground(painter, rect)
        self.axes.paint(painter)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        theme, frame = colours(), QRectF(self.axes.frame)
        near, far = self.model.x_range
        if self._marker is not None and near <= self._marker <= far and far > near:
            x = min(self.axes.pixel_of_x(self._marker), self.width() - 5)
            painter.fillRect(QRectF(x, frame.top(), 1, frame.height()), theme.muted)
            draw_box(painter, QRectF(x - 4, frame.top() - 7, 9, 9), theme.text, theme.text)
        if self._pointer and frame.contains(self._pointer):
            painter.setPen(QPen(theme.muted, 1, Qt.PenStyle.DotLine))
            painter.drawLine(QLineF(self._pointer.x(), frame.top(), self._pointer.x(), frame.bottom()))
            self._draw_readout(painter, frame, self._pointer)

    def _draw_readout(self, painter: QPainter, frame: QRectF, pointer: QPointF) -> None:
        theme = colours()
        text = "\n".join(self._readout(self.axes.x_at(pointer.x())))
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
            self.marker_moved.emit(self.axes.x_at(event.position().x()))
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.viewport().update()
