"""Paints a weapon's picture, as vectors, on a widget, an image or a PDF page."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgRenderer

from designer.core.silhouette import Piece
from designer.export.silhouette import drawing, frame, svg_element


def paint_silhouette(painter: QPainter, rect: QRectF, pieces: Sequence[Piece], colour: QColor) -> None:
    """Centred in `rect`, keeping its shape. The painter is left as it was found."""
    if not pieces or rect.isEmpty():
        return
    box = frame(pieces)
    zoom = min(rect.width() / box.width, rect.height() / box.height)
    ink, opacity = colour.name(), painter.opacity() * colour.alphaF()
    painter.save()
    painter.translate(rect.center())
    painter.scale(zoom, zoom)
    painter.translate(-box.x - box.width / 2, -box.y - box.height / 2)
    elevation = 0.0
    for piece in pieces:
        if piece.elevation != elevation:
            painter.rotate(elevation - piece.elevation)
            elevation = piece.elevation
        left, top, width, height = drawing(piece.part).box
        _, x, y, stretch_x, stretch_y, _, _ = piece
        painter.setOpacity(opacity * piece.opacity)
        place = QRectF(x + left * stretch_x, y + top * stretch_y, width * stretch_x, height * stretch_y)
        _renderer(piece.part, ink).render(painter, place)
    painter.restore()


@lru_cache(maxsize=512)
def _renderer(part: str, ink: str) -> QSvgRenderer:
    box, shapes = drawing(part)
    return QSvgRenderer(svg_element(box, ink, shapes).encode())
