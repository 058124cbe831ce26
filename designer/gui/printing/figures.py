"""The pictures on a card or page: the plot and the silhouette."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from designer.core.silhouette import Piece
from designer.export.plot import INK, WASH, Plot, Point
from designer.gui.printing.lettering import Style, colour
from designer.gui.printing.strips import Strip
from designer.gui.widgets.silhouette import paint_silhouette

_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def silhouette_strip(pieces: Sequence[Piece], width: float, height: float) -> Strip:
    def backdrop(painter: QPainter, top: float) -> None:
        paint_silhouette(
            painter, QRectF(0.03 * width, top + 0.04 * height, 0.94 * width, 0.88 * height), pieces, colour(INK)
        )

    return Strip(height, backdrop=backdrop)


def plot_strip(plot: Plot, width: float, height: float, style: Style) -> Strip:
    """`height` is that of the axes; the legend adds what it needs."""
    height += plot.legend_height(width, style.size, style.width)

    def backdrop(painter: QPainter, top: float) -> None:
        wash, strokes, labels = plot.drawing(width, height, style.size, style.width)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(WASH))
        painter.drawPolygon(_polygon(wash, top))
        for stroke in strokes:
            pen = QPen(colour(stroke.colour), stroke.width)
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
            if stroke.dashes:
                pen.setDashPattern(stroke.dashes)
            painter.setPen(pen)
            painter.drawPolyline(_polygon(stroke.points, top))
        for x, y, text, anchor, shade in labels:
            start = x - style.width(text) * _ANCHORS[anchor]
            Style(style.size, colour=shade).draw_on_baseline(painter, start, top + y, text)

    return Strip(height, backdrop=backdrop)


def _polygon(points: Iterable[Point], top: float) -> QPolygonF:
    return QPolygonF([QPointF(x, top + y) for x, y in points])
