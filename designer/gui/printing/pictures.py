"""The pictures on a card: the silhouette and the plot."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from designer.core.silhouette import Piece
from designer.export.plot import INK, WASH, ExportedPlot, Point
from designer.gui.printing.flow import Flowable
from designer.gui.printing.text_style import TextStyle
from designer.gui.widgets.silhouette import paint_silhouette

_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def silhouette_picture(pieces: Sequence[Piece], width: float, height: float) -> Flowable:
    def graphics(painter: QPainter, top: float) -> None:
        place = QRectF(0.03 * width, top + 0.04 * height, 0.94 * width, 0.88 * height)
        paint_silhouette(painter, place, pieces, QColor(INK))

    return Flowable(height, graphics=graphics)


def plot_picture(plot: ExportedPlot, width: float, height: float, style: TextStyle) -> Flowable:
    """`height` is that of the axes; the legend adds what it needs."""
    height += plot.legend_height(width, style.size, style.width)

    def graphics(painter: QPainter, top: float) -> None:
        drawing = plot.drawing(width, height, style.size, style.width)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(WASH))
        painter.drawPolygon(_polygon(drawing.shading, top))
        for line in drawing.lines:
            pen = QPen(QColor(line.colour), line.width)
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
            if line.dashes:
                pen.setDashPattern(line.dashes)
            painter.setPen(pen)
            painter.drawPolyline(_polygon(line.points, top))
        for label in drawing.labels:
            x = label.x - style.width(label.text) * _ANCHORS[label.anchor]
            TextStyle(style.size, colour=label.colour).draw_on_baseline(painter, x, top + label.y, label.text)

    return Flowable(height, graphics=graphics)


def _polygon(points: Iterable[Point], top: float) -> QPolygonF:
    return QPolygonF([QPointF(x, top + y) for x, y in points])
