"""The pyqtgraph widget. Imported only once the rest of the window is on screen, because pyqtgraph is slow to load."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPen, QWheelEvent

from designer.gui.plot.lines import line_pen
from designer.gui.widgets.boxes import draw_box
from designer.gui.widgets.theme import SMALL, Colours, colours, font

Ticks = list[tuple[float, str]]
Points = tuple[list[float], list[float]]

_HALF_A_LABEL = 9


class Picture(NamedTuple):
    """`ghosts` pair each line with the place whose colour it takes. The y ticks span the plot."""

    lines: Sequence[Points]
    ghosts: Sequence[tuple[int, Points]]
    x_range: tuple[float, float]
    x_ticks: Ticks
    y_ticks: Ticks
    dots: Sequence[tuple[float, float]] = ()


class Canvas(pg.PlotWidget):  # type: ignore[misc]
    """Pressing or dragging anywhere moves the marker. `readout` gives the lines of text for the pointer's place."""

    marker_moved = Signal(float)

    def __init__(self, readout: Callable[[float], list[str]]) -> None:
        super().__init__(enableMenu=False)
        self._readout = readout
        self._item = self.getPlotItem()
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
        self._curves: dict[tuple[int, bool], Any] = {}
        self._drawn: dict[tuple[int, bool], Points] = {}
        self._picture = Picture([], [], (0, 0), [], [])
        self._dots: Any = None
        self._colours: Colours | None = None
        self._marker: float | None = None
        self._pointer: QPointF | None = None
        self._view.sigResized.connect(self._fit_height)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseTracking(True)
        self.viewport().setCursor(Qt.CursorShape.SplitHCursor)

    def draw(self, picture: Picture) -> None:
        """Touches only what differs from the last picture: new axes cost more than new lines."""
        self._recolour()
        last, self._picture = self._picture, picture
        if picture.x_range != last.x_range:
            self._view.setXRange(*picture.x_range, padding=0)
            self._settle()
        if picture.x_ticks != last.x_ticks:
            self._bottom.setTicks([picture.x_ticks])
        if picture.y_ticks != last.y_ticks:
            self._fit_height()
            self._left.setTicks([picture.y_ticks])
            advance = QFontMetrics(font(SMALL)).horizontalAdvance
            width = max(advance(text) for _, text in [(0, "100%"), *picture.y_ticks]) + 12
            if width != self._left.fixedWidth:
                self._left.setWidth(width)
                self._item.layout.activate()
        if picture.dots != last.dots:
            self._draw_dots(picture.dots)
        wanted = {(place, False): points for place, points in enumerate(picture.lines)}
        wanted |= {(place, True): points for place, points in picture.ghosts}
        for key in self._drawn.keys() - wanted.keys():
            self._curves[key].hide()
        for key, points in wanted.items():
            if points != self._drawn.get(key):
                curve = self._curve(key)
                curve.setData(np.array(points[0]), np.array(points[1]), antialias=True, skipFiniteCheck=True)
                curve.show()
        self._drawn = wanted
        if self._pointer:
            self.viewport().update()

    def place_marker(self, x: float) -> None:
        if x != self._marker:
            self._marker = x
            self.viewport().update()

    def _fit_height(self) -> None:
        """With room for half a label above and below, or the axis leaves out its first and last."""
        if ticks := self._picture.y_ticks:
            self._view.setYRange(ticks[0][0], ticks[-1][0], padding=_HALF_A_LABEL / max(self._view.height() - 18, 30))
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

    def _curve(self, key: tuple[int, bool]) -> Any:
        if key not in self._curves:
            curve = self._curves[key] = pg.PlotCurveItem(pen=line_pen(colours(), *key))
            curve.setSegmentedLineMode("off")
            curve.setZValue(-1 if key[1] else key[0])
            self._item.addItem(curve, ignoreBounds=True)
        return self._curves[key]

    def _recolour(self) -> None:
        if (c := colours()) is not self._colours:
            self._colours = c
            self.setBackground(c.panel)
            self._left.setPen(c.panel)
            self._left.setTickPen(c.window if c.window.lightness() > 128 else c.control)
            self._bottom.setPen(c.border)
            for axis in (self._left, self._bottom):
                axis.setTextPen(c.muted)
            for key, curve in self._curves.items():
                curve.setPen(line_pen(c, *key))

    def _frame(self) -> QRectF:
        frame: QRectF = self._view.mapRectToScene(self._view.rect())
        return frame

    def _distance_at(self, x: float) -> float:
        frame, (near, far) = self._frame(), self._picture.x_range
        return near + (far - near) * min(max((x - frame.left()) / max(frame.width(), 1), 0), 1)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        c, frame, (near, far) = colours(), self._frame(), self._picture.x_range
        if self._marker is not None and near <= self._marker <= far and far > near:
            x = round(frame.left() + frame.width() * (self._marker - near) / (far - near))
            painter.fillRect(QRectF(x, frame.top(), 1, frame.height()), c.muted)
            draw_box(painter, QRectF(x - 4, frame.top() - 7, 9, 9), c.text, c.text)
        if self._pointer and frame.contains(self._pointer):
            painter.setPen(QPen(c.muted, 1, Qt.PenStyle.DotLine))
            painter.drawLine(QLineF(self._pointer.x(), frame.top(), self._pointer.x(), frame.bottom()))
            self._draw_readout(painter, frame, self._pointer)

    def _draw_readout(self, painter: QPainter, frame: QRectF, pointer: QPointF) -> None:
        c, text = colours(), "\n".join(self._readout(self._distance_at(pointer.x())))
        painter.setFont(font())
        box = painter.boundingRect(QRectF(), Qt.AlignmentFlag.AlignLeft, text).adjusted(0, 0, 16, 10)
        left = pointer.x() + 14 if pointer.x() + 14 + box.width() < self.width() else pointer.x() - 14 - box.width()
        box.moveTo(round(max(left, 0)), round(max(min(pointer.y() + 10, frame.bottom() - box.height()), 0)))
        draw_box(painter, box, c.control, c.border)
        painter.setPen(c.text)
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
            self.marker_moved.emit(self._distance_at(event.position().x()))
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.viewport().update()
