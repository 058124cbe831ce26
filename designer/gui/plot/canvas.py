"""The pyqtgraph widget. Imported only once the rest of the window is on screen, because pyqtgraph is slow to load."""

import math
from collections.abc import Callable
from html import escape

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip

from designer.core.results.plot import PlotModel, spaced_ticks
from designer.gui.plot.pens import line_pen
from designer.gui.widgets.theme import SMALL, Colours, colours, font, line_height, text_width

_SHADE_ALPHA = 22
_LABEL_GAP = 6


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """Shows a `PlotModel`, and a marker that follows a press or a drag.

    Attributes:
        curves: By the index of a line, and whether the curve is its ghost.

    `readout` gives the lines of text to show beside the pointer, from its x on the plot.
    """

    marker_moved = Signal(float)

    def __init__(self, readout: Callable[[float], list[str]]) -> None:
        super().__init__()
        self._readout = readout
        self.model = PlotModel([], [], (0, 1), [], [(0, ""), (1, "")])
        self.curves: dict[tuple[int, bool], pg.PlotCurveItem] = {}
        self._columns_from = 0
        self._theme: Colours | None = None
        self._box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self._x_axis, self._y_axis = pg.AxisItem("bottom", linkView=self._box), pg.AxisItem("left", linkView=self._box)
        grid = pg.GraphicsLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        for item, row, column in ((self._y_axis, 0, 0), (self._box, 0, 1), (self._x_axis, 1, 1)):
            grid.addItem(item, row, column)
        self.setCentralItem(grid)
        for axis in (self._x_axis, self._y_axis):
            axis.setStyle(tickFont=font(SMALL), tickAlpha=255, tickTextOffset=_LABEL_GAP, hideOverlappingLabels=False)
            axis.setGrid(255)
            axis.setZValue(self._box.zValue() - 1)
        self._dots = pg.ScatterPlotItem(size=8, antialias=True)
        self._marker, self._hover_line = pg.InfiniteLine(), pg.InfiniteLine()
        self._marker.addMarker("v", position=1, size=9)
        for item in (self._dots, self._marker, self._hover_line):
            self._box.addItem(item, ignoreBounds=True)
            item.setZValue(100)
        self.place_marker(None)
        self._point_at(None)
        self._box.sigResized.connect(self._fit_axes)
        # Left to the scene, a change is painted after the rest of the window, and again once the axes have followed.
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setCursor(Qt.CursorShape.SplitHCursor)

    def draw(self, model: PlotModel, columns_from: int = 0) -> None:
        """Shows the model. Given `columns_from`, it stands on a table whose columns start at that pixel."""
        if (model, columns_from, colours()) == (self.model, self._columns_from, self._theme):
            return
        # New axes take longer than everything else together, and most edits move only the lines.
        same_axes = (model.axes, columns_from) == (self.model.axes, self._columns_from)
        self.model, self._columns_from = model, columns_from
        if colours() is not self._theme:
            self._recolour(colours())
        wanted = {(index, False): points for index, points in enumerate(model.lines)}
        wanted |= {(index, True): points for index, points in model.ghosts}
        for key in sorted(wanted.keys() - self.curves.keys()):
            self._add_curve(*key)
        for key, curve in self.curves.items():
            xs, ys = wanted.get(key, ([], []))
            curve.setData(np.array(xs), np.array(ys), antialias=True)
        self._dots.setData(pos=model.dots)
        self._dots.setVisible(bool(model.dots))
        self.viewport().update()
        if not same_axes:
            widest_label = max(text_width(text, SMALL) for _, text in [(0, "100%"), *model.y_ticks])
            self._y_axis.setWidth(columns_from or widest_label + 2 * _LABEL_GAP)
            self._x_axis.setHeight(0 if columns_from else line_height(SMALL) + _LABEL_GAP)
            self._fit_axes()

    def place_marker(self, x: float | None) -> None:
        """Puts the marker just short of x, so that it shows at the far end too. None hides it."""
        place = (x or 0) - self._x_per_pixel()
        if (x is not None, place) != (self._marker.isVisible(), self._marker.value()):
            self._marker.setVisible(x is not None)
            self._marker.setPos(place)
            self.viewport().update()

    def _x_per_pixel(self) -> float:
        near, far = self.model.x_range
        return (far - near) / max(float(self._box.width()), 100)

    def _add_curve(self, index: int, ghost: bool) -> None:
        curve = self.curves[index, ghost] = pg.PlotCurveItem(pen=line_pen(index, ghost))
        if index == 0 and not ghost:
            shade = QColor(colours().curves[0])
            shade.setAlpha(_SHADE_ALPHA)
            curve.setBrush(shade)
            curve.setFillLevel(0)
        # In segments, a line's dashes would start afresh at each step.
        curve.setSegmentedLineMode("off")
        curve.setZValue(0 if ghost else index + 1)
        self._box.addItem(curve, ignoreBounds=True)

    def _recolour(self, theme: Colours) -> None:
        self._theme = theme
        self.setBackground(theme.panel)
        for axis in (self._x_axis, self._y_axis):
            axis.setPen(theme.rule)
            axis.setTextPen(theme.muted)
        self._dots.setPen(theme.panel)
        self._dots.setBrush(theme.accent)
        self._marker.setPen(theme.muted)
        self._hover_line.setPen(theme.muted, style=Qt.PenStyle.DotLine)
        while self.curves:
            self._box.removeItem(self.curves.popitem()[1])

    def _fit_axes(self) -> None:
        """Sets the ranges, and the labels that have room."""
        model, line = self.model, line_height(SMALL)
        (near, far), (low, _), (high, _) = model.x_range, model.y_ticks[0], model.y_ticks[-1]
        # Above and below there is room for half of a label.
        per_pixel = (high - low or 1) / max(self._box.height() - 2 * line, 1)
        y_range = low - 0.6 * line * per_pixel, high + 1.4 * line * per_pixel
        # An axis leaves out a label that overhangs its start, and may round a column's edge to either side.
        shift = (0.25 if self._columns_from else _LABEL_GAP) * self._x_per_pixel()
        self._box.setRange(xRange=(near - shift, far - shift), yRange=y_range, padding=0)
        every = math.ceil(line * per_pixel * (len(model.y_ticks) - 1) / (high - low or 1)) or 1
        self._y_axis.setTicks([model.y_ticks[::-every]])
        self._x_axis.setTicks([spaced_ticks(model, self._box.width(), lambda text: text_width(text, SMALL))])
        self.viewport().update()

    def _x_at(self, point: QPointF) -> float:
        near, far = self.model.x_range
        return min(max(float(self._box.mapSceneToView(point).x()), near), far)

    def _point_at(self, point: QPointF | None) -> None:
        """Marks the distance at that point and gives its odds in a tooltip, or with None does neither."""
        inside = point is not None and self._box.sceneBoundingRect().contains(point)
        self._hover_line.setVisible(inside)
        self.viewport().update()
        if point is not None and inside:
            self._hover_line.setPos(self._x_at(point))
            lines = escape("\n".join(self._readout(self._x_at(point))))
            QToolTip.showText(self.mapToGlobal(point.toPoint()), f'<p style="white-space:pre">{lines}</p>', self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.marker_moved.emit(self._x_at(event.position()))
        self._point_at(event.position())

    mouseDoubleClickEvent = mousePressEvent

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)
