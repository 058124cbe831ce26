"""The icon in the forms that Windows and macOS want. Each is PNG files behind a short header."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from bundle.contents import ROOT

_DRAWING = str(ROOT / "resources/icons/app.svg")
_WINDOWS_SIDES = (256, 64, 48, 32, 24, 16)
_ICO_HEADER, _ICO_ENTRY = struct.Struct("<3H"), struct.Struct("<4B2H2I")


def write_icon(path: Path) -> str:
    path.write_bytes(_ico() if path.suffix == ".ico" else _icns())
    return str(path)


def write_side_picture(path: Path) -> str:
    """The strip beside the installer's first and last pages, at twice its size for sharp screens."""
    image = QImage(328, 628, QImage.Format.Format_RGB32)
    image.fill(0xE3EBF8)
    with QPainter(image) as painter:
        QSvgRenderer(_DRAWING).render(painter, QRectF(60, 60, 208, 208))
    image.save(str(path))
    return str(path)


def _ico() -> bytes:
    header = _ICO_HEADER.pack(0, 1, len(_WINDOWS_SIDES))
    start = _ICO_HEADER.size + _ICO_ENTRY.size * len(_WINDOWS_SIDES)
    pictures = b""
    for side in _WINDOWS_SIDES:
        png = _png(side)
        header += _ICO_ENTRY.pack(side % 256, side % 256, 0, 0, 1, 32, len(png), start + len(pictures))
        pictures += png
    return header + pictures


def _icns() -> bytes:
    """Qt's own .icns files have a faulty table of contents."""
    png = _png(1024)
    return struct.pack(">4sI4sI", b"icns", len(png) + 16, b"ic10", len(png) + 8) + png


def _png(side: int) -> bytes:
    image = QImage(side, side, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(_DRAWING).render(painter)
    png = QBuffer()
    QImageWriter(png, b"png").write(image)
    return bytes(png.data().data())
