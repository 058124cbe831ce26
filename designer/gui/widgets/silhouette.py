"""Paints a weapon's picture, as vectors, on a widget, an image or a PDF page."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgRenderer

from designer.core.silhouette import Piece
from designer.export.silhouette import frame, placed_box, svg_element, svg_part


def paint_silhouette(painter: QPainter, rect: QRectF, pieces: Sequence[Piece], colour: QColor) -> None:
    """Centred in `rect`, keeping its shape. The painter is left as it was found."""
    if not pieces or rect.isEmpty():
        return
    box = frame(pieces)
    zoom = min(rect.width() / box.width, rect.height() / box.height)
    ink = colour.name()
    opacity = painter.opacity() * colour.alphaF()
    painter.save()
    painter.translate(rect.center())
    painter.scale(zoom, zoom)
    painter.translate(-box.x - box.width / 2, -box.y - box.height / 2)
    elevation = 0.0
    for piece in pieces:
        if piece.elevation != elevation:
            painter.rotate(elevation - piece.elevation)
            elevation = piece.elevation
        painter.setOpacity(opacity * piece.opacity)
        _renderer(piece.part, ink).render(painter, QRectF(*placed_box(piece)))
    painter.restore()


@lru_cache(maxsize=512)
def _renderer(part: str, ink: str) -> QSvgRenderer:
    box, elements = svg_part(part)
    return QSvgRenderer(svg_element(box, ink, elements).encode())
