"""The picture of the gun and the budget meter, for the games that have them."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from designer.core.sheet import Meter
from designer.core.silhouette import Piece
from designer.gui.build.own_picture import decoded_picture
from designer.gui.widgets.layouts import draw_box, row
from designer.gui.widgets.silhouette import paint_silhouette
from designer.gui.widgets.text import describe, label, set_ink
from designer.gui.widgets.theme import colours, scaled

_MOST_CELLS = 40
_LEAST_CONTRAST = 90


class SilhouetteView(QWidget):
    """A weapon's own picture, or else its silhouette, which is in the accent colour while it is a preview."""

    def __init__(self) -> None:
        super().__init__()
        self._picture, self._image = b"", QImage()
        self._pieces: Sequence[Piece] = ()
        self._previewed = False
        describe(self, "silhouette", "Picture of the weapon")
        self.setFixedHeight(scaled(78))

    def show_pieces(self, pieces: Sequence[Piece], previewed: bool, picture: bytes = b"") -> None:
        if picture != self._picture:
            self._picture, self._image = picture, decoded_picture(picture)
        self._pieces, self._previewed = pieces, previewed
        self.update()
        self.setVisible(bool(pieces) or not self._image.isNull())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, painter = colours(), QPainter(self)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if self._image.isNull():
            paint_silhouette(
                painter, QRectF(self.rect()), self._pieces, theme.accent if self._previewed else theme.text
            )
            return
        frame = QRect(QPoint(), self._image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        frame.moveCenter(self.rect().center())
        if self._image.hasAlphaChannel() and abs(_lightness(self._image) - theme.window.lightness()) < _LEAST_CONTRAST:
            draw_box(painter, QRectF(frame), theme.text, theme.text)
        painter.drawImage(frame, self._image)


def _lightness(image: QImage) -> int:
    """Returns the mean lightness of the parts that are not see-through, out of 255."""
    return image.scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(0, 0).lightness()


class BudgetMeter(QWidget):
    """How much of a budget is spent, in words over a bar with a cell for each point."""

    def __init__(self) -> None:
        super().__init__()
        self.meter: Meter | None = None
        self._name, self._spent = label(muted=True), label(bold=True)
        self.setObjectName("meter")
        self.setLayout(row(self._name, None, self._spent))
        self.setContentsMargins(0, 0, 0, 24)

    def show_meter(self, meter: Meter | None) -> None:
        self.setVisible(meter is not None)
        self.meter = meter
        if meter:
            set_ink(self._spent, colours().bad if meter.spent > meter.budget else colours().text)
            self._name.setText(meter.label)
            self._spent.setText(f"{meter.spent} of {meter.budget}")
            self.setAccessibleName(f"{meter.label}: {self._spent.text()}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.meter is None:
            return
        theme, painter, (_, spent, budget) = colours(), QPainter(self), self.meter
        points = max(spent, budget, 1)
        cells = min(points, _MOST_CELLS)
        width = (self.width() + 3) / cells
        for cell in range(cells):
            point = cell * points / cells
            within_budget = theme.accent if point < spent else theme.border
            ink = within_budget if point < budget else theme.bad
            draw_box(painter, QRectF(cell * width, self.height() - 18, width - 3, 11), ink, ink)
