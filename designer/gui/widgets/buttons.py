"""The button that the whole window uses."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QEnterEvent, QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QMenuBar, QSizePolicy, QWidget

from designer.gui.widgets.layouts import draw_box
from designer.gui.widgets.text import describe, no_shortcut
from designer.gui.widgets.theme import colours, elided, font, line_height, scaled, text_width

_PADDING = 9
_WIDEST_LETTERS = 30
_RETURNING_FOCUS = (
    Qt.FocusReason.ActiveWindowFocusReason,
    Qt.FocusReason.PopupFocusReason,
)


class PaintedButton(QAbstractButton):
    """A button that paints itself: it is redrawn as the pointer comes and goes, and Enter presses it."""

    def enterEvent(self, event: QEnterEvent) -> None:
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class Button(PaintedButton):
    """A push button, in the accent colour if it is `primary` or checked.

    `considered` says whether the pointer or the keyboard is resting on it, which is when its effect is previewed.
    """

    considered = Signal(bool)

    def __init__(self, title: str, primary: bool = False, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._title, self._primary = "", primary
        self._struck = self._clicked_on = False
        self.set_title(title)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self.setText(no_shortcut(title))

    def set_primary(self, primary: bool) -> None:
        self._primary = primary
        self.update()

    def set_struck(self, struck: bool) -> None:
        """Crossed out, for something forbidden."""
        self._struck = struck
        self.update()

    def sizeHint(self) -> QSize:
        width = min(text_width(self._title), text_width("0") * _WIDEST_LETTERS)
        return QSize(max(width + 2 * scaled(_PADDING), scaled(28)), line_height() + scaled(12))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, painter, rect = colours(), QPainter(self), QRectF(self.rect())
        lit, hovered = self.isChecked() or self._primary, self.underMouse() or self.isDown()
        if not self.isEnabled():
            painter.setOpacity(0.45)
        unlit = theme.tint if hovered else theme.control
        fill = theme.accent if lit else unlit
        if self.hasFocus() and not self._clicked_on:
            draw_box(painter, rect, fill, theme.text, 2)
        else:
            draw_box(painter, rect, fill, theme.accent if lit or hovered else theme.border)
        painter.setPen(theme.on_accent if lit else theme.text)
        painter.setFont(font())
        title = elided(self._title, self.width() - _PADDING, cut=Qt.TextElideMode.ElideMiddle)
        if self._struck:
            painter.setPen(theme.bad)
            painter.fillRect(QRectF(4, self.height() // 2, self.width() - 8, 1), theme.bad)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, title)

    def enterEvent(self, event: QEnterEvent) -> None:
        super().enterEvent(event)
        self.considered.emit(True)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.considered.emit(False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        # Qt leaves a group one Tab stop, but Tab is how each option is previewed without being picked.
        for member in self.group().buttons() if self.group() else ():
            member.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if event.reason() not in _RETURNING_FOCUS:
            self._clicked_on = event.reason() == Qt.FocusReason.MouseFocusReason
            if not self._clicked_on:
                self.considered.emit(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.considered.emit(False)


def button(name: str, title: str, action: Callable[[], object], help: str = "", primary: bool = False) -> Button:
    made = Button(title, primary=primary)
    describe(made, name, title, help)
    made.clicked.connect(lambda: action())
    return made


def menu_button(name: str, title: str, fill: Callable[[QMenu], None], help: str = "") -> Button:
    """Its menu is filled each time it opens."""

    def pop_up() -> None:
        menu = QMenu(made)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill(menu)
        menu.popup(made.mapToGlobal(made.rect().bottomLeft()))

    made = button(name, f"{title} ▾", pop_up, help)
    made.setAccessibleName(title)
    return made


def submenu(parent: QMenu | QMenuBar, title: str) -> QMenu:
    """Made here rather than by `addMenu(title)`, whose result PySide may free while it is still in use."""
    menu = QMenu(title, parent)
    parent.addMenu(menu)
    return menu
