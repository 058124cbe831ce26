"""For widgets that work out their own height from their width."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget


def fix_height(widget: QWidget, height: int) -> None:
    """A layout overlooks a height that is set while it is resizing the widget, so it is told again afterwards."""
    if height != widget.maximumHeight():
        widget.setFixedHeight(height)
        QTimer.singleShot(0, widget, widget.updateGeometry)
