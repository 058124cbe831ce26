"""Keeping windows within the screen."""

from PySide6.QtCore import QMargins, QRect
from PySide6.QtWidgets import QWidget

# A window's frame cannot be measured until it has been shown.
_FRAME = QMargins(2, 32, 2, 2)


def available_area(widget: QWidget) -> QRect:
    return widget.screen().availableGeometry()


def room_on_screen(widget: QWidget) -> QRect:
    """Returns where the inside of a window can lie, on the screen that this widget is on."""
    return available_area(widget).marginsRemoved(_FRAME)


def keep_on_screen(window: QWidget) -> None:
    """Shrinks and moves a window onto its screen, as little as will do."""
    room, place = room_on_screen(window), window.geometry()
    place.setSize(place.size().boundedTo(room.size()))
    place.moveLeft(max(room.left(), min(place.left(), room.right() + 1 - place.width())))
    place.moveTop(max(room.top(), min(place.top(), room.bottom() + 1 - place.height())))
    if place != window.geometry():
        window.setGeometry(place)
