"""How each line of a plot is told from the others on screen."""

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPen, QPixmap

from designer.core.results.plot import dashes
from designer.gui.widgets.theme import colours, scaled

_GHOST_ALPHA = 70


def line_pen(index: int, ghost: bool = False) -> QPen:
    """Returns a line's pen. A ghost is the colour of its line, but wide, faint and unbroken."""
    inks = colours().curves
    colour = QColor(inks[index % len(inks)])
    colour.setAlpha(_GHOST_ALPHA if ghost else 255)
    # A cosmetic pen's width is in the screen's own pixels.
    width = max(scaled(4 if ghost else 2), 2) * QGuiApplication.primaryScreen().devicePixelRatio()
    pen = QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.MiterJoin)
    pen.setCosmetic(True)
    if dashes(index) and not ghost:
        pen.setDashPattern(dashes(index))
    return pen


def line_sample(index: int, length: int, pixel_ratio: float) -> QIcon:
    """Draws a piece of that line, for a legend."""
    pixmap = QPixmap(round(length * pixel_ratio), round(8 * pixel_ratio))
    pixmap.fill(Qt.GlobalColor.transparent)
    middle = pixmap.height() // 2
    with QPainter(pixmap) as painter:
        painter.setPen(line_pen(index))
        painter.drawLine(QLineF(0, middle, pixmap.width() - 2, middle))
    return QIcon(pixmap)
