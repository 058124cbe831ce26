"""A picture of the user's own for a weapon, made small enough to live in its file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter
from PySide6.QtWidgets import QFileDialog, QWidget

from designer.core.errors import InvalidInput
from designer.core.work import blocking
from designer.gui.state.session import Session
from designer.gui.widgets.buttons import button
from designer.gui.widgets.layouts import row
from designer.gui.widgets.progress import run_with_progress
from designer.storage.design_file import LARGEST_PICTURE, picture_type
from designer.storage.files import reading

LARGEST_SOURCE = 20 * 2**20
MOST_PIXELS = 50_000_000
LONGEST_SIDE = 900
_HELP = f"A PNG or JPEG of up to 20 MiB and 50 megapixels. A copy of at most {LONGEST_SIDE} pixels a side is kept."
_JPEG_QUALITY = 85


def read_picture(path: Path) -> bytes:
    """Upright, scaled down and without the camera's notes, or `InvalidInput`. It may run on any thread."""
    with reading(path):
        with path.open("rb") as file:
            data = file.read(LARGEST_SOURCE + 1)
        if len(data) > LARGEST_SOURCE:
            raise InvalidInput.because("is larger than the limit of 20 MiB")
        return _encoded(_decoded(data))


def decoded_picture(picture: bytes) -> QImage:
    """A design's picture at the size that we keep, whatever its file holds. Null if it has none that can be shown."""
    try:
        image = _decoded(picture)
    except InvalidInput:
        return QImage()
    return image if max(image.width(), image.height()) <= LONGEST_SIDE else _pixels_only(image, LONGEST_SIDE)


def _decoded(data: bytes) -> QImage:
    if not picture_type(data):
        raise InvalidInput.because("is not a PNG or JPEG picture")
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    if reader.size().width() * reader.size().height() > MOST_PIXELS:
        raise InvalidInput.because("has more than the limit of 50 megapixels")
    image = reader.read()
    if image.isNull():
        raise InvalidInput.because("is damaged, and cannot be shown")
    return image


def _encoded(source: QImage) -> bytes:
    """As PNG if that fits or the picture is see-through, and otherwise as JPEG; smaller until it fits."""
    side = min(max(source.width(), source.height()), LONGEST_SIDE)
    while True:
        image = _pixels_only(source, side)
        data = _written(image, b"png")
        if len(data) > LARGEST_PICTURE and not image.hasAlphaChannel():
            data = _written(image, b"jpeg", _JPEG_QUALITY)
        if len(data) <= LARGEST_PICTURE:
            return data
        side = side * 3 // 4


def _pixels_only(source: QImage, side: int) -> QImage:
    """Painted afresh, because a scaled copy keeps the file's comments."""
    smaller = source.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
    image = QImage(
        smaller.size(), QImage.Format.Format_ARGB32 if source.hasAlphaChannel() else QImage.Format.Format_RGB32
    )
    image.fill(0)
    with QPainter(image) as painter:
        painter.drawImage(image.rect(), smaller)
    return image


def _written(image: QImage, kind: bytes, quality: int = -1) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind)
    writer.setQuality(quality)
    writer.write(image)
    return bytes(buffer.data().data())


class PictureButtons(QWidget):
    """Gives the weapon in hand a picture, or takes it away."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._remover = button("picture-remove", "Remove", partial(self._set, b"", "Remove picture"))
        self._remover.setAccessibleName("Remove picture")
        self.setLayout(row(button("picture", "Choose a picture…", self._ask, _HELP), self._remover))

    def refresh(self) -> None:
        self._remover.setEnabled(bool(self._session.design.picture))

    def use(self, path: Path) -> None:
        self._session.notices.report(())
        with self._session.notices.reporting():
            picture = run_with_progress(self, "Reading the picture…", blocking(partial(read_picture, path)))
            if picture:
                self._set(picture, "Picture")

    def _ask(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Choose a picture", "", "Pictures (*.png *.jpg *.jpeg)")
        if name:
            self.use(Path(name))

    def _set(self, picture: bytes, text: str) -> None:
        self._session.edit(self._session.design._replace(picture=picture), text)
