"""PDF, print and PNG, and the one `save` that the window calls for every format."""

import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from PySide6.QtCore import QBuffer, QMarginsF, Qt
from PySide6.QtGui import (
    QImage,
    QImageWriter,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
)
from PySide6.QtWidgets import QApplication

from designer.core.errors import InvalidInput
from designer.core.game import Evaluation
from designer.core.work import Work
from designer.export.formats import FORMATS, Format
from designer.export.options import Options
from designer.gui.printing.faces import plot_faces, weapon_faces
from designer.gui.printing.frames import CARD, PLOT
from designer.gui.printing.pages import Imposition

MOST_FACES = 48

_UNITS_AN_INCH = 254
_MARGIN = 100
_PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}


def encode_picture(format: Format, weapons: Iterable[Evaluation], options: Options) -> Work[bytes]:
    """Made in memory, because Qt does not report a PDF that it failed to write."""
    _start_qt()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if format is FORMATS["png"]:
        QImageWriter(buffer, b"png").write(picture(weapons, options))
    else:
        writer = QPdfWriter(buffer)
        writer.setTitle("Weapons")
        writer.setCreator("Weapon Designer")
        writer.setResolution(_UNITS_AN_INCH)
        writer.setPageLayout(page_layout(options))
        yield from paint_pages(writer, weapons, options)
    return bytes(buffer.data().data())


def page_layout(options: Options) -> QPageLayout:
    """The paper and margins of the PDF, which also suit a printer."""
    margins = QMarginsF(*[_MARGIN / 10] * 4)
    paper = QPageSize(_PAPERS[options.paper])
    return QPageLayout(paper, QPageLayout.Orientation.Portrait, margins, QPageLayout.Unit.Millimeter)


def paint_pages(device: QPagedPaintDevice, weapons: Iterable[Evaluation], options: Options) -> Work[None]:
    width = device.width() * _UNITS_AN_INCH / device.logicalDpiX()
    imposition = Imposition.on(width, device.height() * _UNITS_AN_INCH / device.logicalDpiY(), options)
    with _painting(device) as painter:
        painter.scale(device.width() / imposition.width, device.height() / imposition.height)
        try:
            for place, faces in enumerate(imposition.sheets(weapons, options)):
                if place and not device.newPage():
                    raise InvalidInput.because("The printer would not take another page.")
                imposition.paint(painter, faces)
                yield None
        except BaseException:
            if abort := getattr(device, "abort", None):
                abort()
            raise


def picture(weapons: Iterable[Evaluation], options: Options) -> QImage:
    """The PNG: every card or plot of these weapons, in a grid."""
    plots = options.layout == "plot"
    shape = PLOT if plots else CARD
    each = (plot_faces(weapon, options) if plots else weapon_faces(weapon, options, CARD) for weapon in weapons)
    faces = list(islice((face for faces in each for face in faces), MOST_FACES + 1))
    if len(faces) > MOST_FACES:
        raise InvalidInput.because(f"One picture holds {MOST_FACES} cards at most; export a PDF instead.")
    down = max(math.floor(math.sqrt(len(faces))), 1)
    across = max(math.ceil(len(faces) / down), 1)
    image = _blank(across * shape.width, down * shape.height)
    with _painting(image) as painter:
        for place, face in enumerate(faces):
            face.paint(painter, place % across * shape.width, place // across * shape.height)
    return image


def preview(format: Format, weapons: Iterable[Evaluation], options: Options, width: int = 900) -> QImage:
    """The PDF's first page, `width` pixels across, or else the first PNG file. It takes only the weapons it shows."""
    if format is FORMATS["png"]:
        first = list(islice(weapons, (format.most or 0) + 1))
        return picture(first[:1] if format.needs_folder(len(first)) else first, options)
    paper = page_layout(options).fullRect().size() * 10
    imposition = Imposition.on(paper.width() - 2 * _MARGIN, paper.height() - 2 * _MARGIN, options)
    zoom = width / paper.width()
    image = _blank(width, paper.height() * zoom)
    with _painting(image) as painter:
        painter.scale(zoom, zoom)
        painter.translate(_MARGIN, _MARGIN)
        for faces in islice(imposition.sheets(weapons, options), 1):
            imposition.paint(painter, faces)
    return image


def _blank(width: float, height: float) -> QImage:
    image = QImage(round(width), round(height), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    return image


@contextmanager
def _painting(device: QPaintDevice) -> Iterator[QPainter]:
    painter = QPainter()
    if not painter.begin(device):
        raise InvalidInput.because("The printer or its file could not be opened.")
    try:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield painter
    finally:
        painter.end()


def _start_qt() -> None:
    """Fonts need an application. Windows and macOS find theirs only through their own platform plugins."""
    if QApplication.instance() is None:
        platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
        QApplication(["weapon-designer", *platform])
