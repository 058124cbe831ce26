"""Text that stays text: Qt takes labels and tooltips for HTML, and `&` for a shortcut, unless told otherwise."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QColor, QPalette
from PySide6.QtWidgets import QLabel, QWidget

from designer.gui.widgets.theme import font


def label(text: str = "", muted: bool = False, wrap: bool = False, scale: float = 1.0, bold: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if muted:
        made.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    if scale != 1.0 or bold:
        made.setFont(font(scale, bold))
    return made


def label_for(buddy: QWidget, text: str) -> QLabel:
    """Makes the label of a control, which a screen reader gives with it."""
    made = label(no_shortcut(text), muted=True)
    made.setBuddy(buddy)
    return made


def set_ink(widget: QWidget, colour: QColor) -> None:
    palette = QPalette()
    palette.setColor(widget.foregroundRole(), colour)
    widget.setPalette(palette)


def announce(widget: QWidget, text: str = "") -> None:
    """Has a screen reader read out the text now, or with none the widget's name."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text or widget.accessibleName()))


def tooltip(text: str) -> str:
    """Returns plain text as rich text, because only that is wrapped in a tooltip."""
    markup = escape(text).replace("\n", "<br>")
    return f"<qt>{markup}</qt>" if text else ""


def no_shortcut(text: str) -> str:
    return text.replace("&", "&&")


def describe(widget: QWidget, name: str, accessible: str, help: str = "") -> None:
    widget.setObjectName(name)
    widget.setAccessibleName(accessible)
    if help:
        widget.setToolTip(tooltip(help))
        widget.setAccessibleDescription(help)
