"""A large figure that opens its arithmetic."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from designer.gui.widgets.buttons import PaintedButton
from designer.gui.widgets.layouts import column, draw_box
from designer.gui.widgets.text import Caption, describe, label, set_ink
from designer.gui.widgets.theme import colours, font, heading_font, scaled


class FigureButton(PaintedButton):
    """A large `value` between a `heading` and a `note`. `name` and `value_name` are object names."""

    def __init__(self, name: str, value_name: str, help: str = "") -> None:
        super().__init__()
        self.heading, self.value, self.note = Caption(), label(scale=1.45, bold=True), Caption()
        self.heading.setFont(heading_font())
        self.value.setObjectName(value_name)
        describe(self, name, "", f"{help} Click for the arithmetic.".strip())
        self.setLayout(column(self.heading, self.value, self.note, margin=4, spacing=0))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_figure(
        self, heading: str, text: str, note: str = "", ink: QColor | None = None, note_ink: QColor | None = None
    ) -> None:
        self.heading.set_text(heading)
        self.value.setText(text)
        self.note.set_text(note)
        set_ink(self.value, ink or colours().text)
        set_ink(self.note, note_ink or colours().muted)
        self.setAccessibleName(f"{heading} {text}")

    def set_scale(self, scale: float) -> None:
        self.value.setFont(font(scale, bold=True))

    def sizeHint(self) -> QSize:
        captions = [each.fontMetrics().horizontalAdvance(each.full_text) for each in (self.heading, self.note)]
        return QSize(max(*captions, self.value.sizeHint().width()) + scaled(16), super().sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.underMouse() or self.hasFocus():
            theme = colours()
            draw_box(QPainter(self), QRectF(self.rect()), theme.tint, theme.text if self.hasFocus() else theme.tint)
