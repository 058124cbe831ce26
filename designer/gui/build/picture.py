"""The picture of the gun and the budget meter, for the games that have them."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from designer.core.sheet import Meter
from designer.core.silhouette import Piece
from designer.gui.widgets.layouts import draw_box
from designer.gui.widgets.silhouette import paint_silhouette
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import colours, font


class SilhouetteView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._picture: tuple[Sequence[Piece], bool] = (), False
        describe(self, "silhouette", "Picture of the weapon")
        self.setFixedHeight(78)

    def show_pieces(self, pieces: Sequence[Piece], previewed: bool) -> None:
        if (pieces, previewed) != self._picture:
            self._picture = pieces, previewed
            self.update()
        self.setVisible(bool(pieces))

    def paintEvent(self, event: QPaintEvent) -> None:
        (pieces, previewed), c = self._picture, colours()
        paint_silhouette(QPainter(self), QRectF(self.rect()), pieces, c.accent if previewed else c.text)


class BudgetMeter(QWidget):
    """One cell a point."""

    def __init__(self) -> None:
        super().__init__()
        self.meter: Meter | None = None
        self.setObjectName("meter")
        self.setFixedHeight(self.fontMetrics().height() + 24)

    def show_meter(self, meter: Meter | None) -> None:
        if meter != self.meter:
            self.meter = meter
            self.setAccessibleName(f"{meter.label}: {meter.spent} of {meter.budget}" if meter else "")
            self.update()
        self.setVisible(meter is not None)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.meter is None:
            return
        c, painter, (name, spent, budget) = colours(), QPainter(self), self.meter
        painter.setPen(c.muted)
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignLeft, name)
        painter.setFont(font(bold=True))
        painter.setPen(c.bad if spent > budget else c.text)
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignRight, f"{spent} of {budget}")
        points = max(spent, budget, 1)
        cells = min(points, 40)
        width = (self.width() + 3) / cells
        for cell in range(cells):
            point = cell * points / cells
            ink = c.bad if point >= budget else c.accent if point < spent else c.border
            draw_box(painter, QRectF(cell * width, self.height() - 18, width - 3, 11), ink, ink)
