"""The headline figures, each with what the option under the pointer would do to it."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from designer.core.derived import Standing
from designer.core.stats import Stat
from designer.gui.results.differences import Difference, difference
from designer.gui.state.session import Session
from designer.gui.widgets.arithmetic import open_stat
from designer.gui.widgets.buttons import PaintedButton
from designer.gui.widgets.caption import Caption
from designer.gui.widgets.layouts import discard, draw_box, row
from designer.gui.widgets.text import describe, label, set_ink
from designer.gui.widgets.theme import SMALL, colours, font

_PAD, _GAP = 8, 2
_SCALES = (1.7, 1.5, 1.3, 1.15, 1.0, SMALL, 0.78)
_VERDICTS = {1: " better", -1: " worse", 0: ""}


@lru_cache(maxsize=512)
def _largest_font(text: str, width: int) -> QFont:
    fonts = [font(scale, bold=True) for scale in _SCALES]
    return next((each for each in fonts if QFontMetrics(each).horizontalAdvance(text) <= width), fonts[-1])


class HeadlineFigure(PaintedButton):
    """One large figure, between its name and its previewed change or its standing. A click opens its arithmetic."""

    def __init__(self, stat: Stat) -> None:
        super().__init__()
        self.stat = stat
        self.difference: Difference | None = None
        self._foot_shown: tuple[str, QColor] | None = None
        self._name, self._value, self._foot = Caption(parent=self), label(), Caption(parent=self)
        self._value.setParent(self)
        self._name.set_text(stat.label)
        self._name.setBuddy(self)
        describe(self._value, f"stat-{stat.key}", stat.label)
        describe(self, f"explain-{stat.key}", stat.label, f"{stat.help} Click for the arithmetic.".strip())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_figure(self, text: str, standing: Standing, change: Difference | None) -> None:
        if text != self._value.text():
            self._value.setText(text)
            self.setAccessibleName(f"{self.stat.label} {text}")
            self._fit_value()
        self.difference = change
        if change:
            foot = self._with_verdict(change), colours().of_change(change.gain)
        else:
            foot = standing.word if standing >= Standing.ASSUMED else "", colours().of_standing(standing)
        if foot != self._foot_shown:
            self._foot_shown = foot
            self._foot.set_text(foot[0])
            set_ink(self._foot, foot[1])

    def _with_verdict(self, change: Difference) -> str:
        text = change.text + _VERDICTS[change.gain]
        return text if self._foot.fontMetrics().horizontalAdvance(text) <= self._foot.width() else change.text

    def _fit_value(self) -> None:
        fitting = _largest_font(self._value.text(), self._value.width())
        self._value.setWordWrap(fitting is font(_SCALES[-1], bold=True))
        self._value.setFont(fitting)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Not in a layout, through which each new figure would have the whole pane laid out again.
        line, width = self._name.height(), self.width() - _PAD - 2
        self._name.setGeometry(_PAD, 4, width, line)
        self._value.setGeometry(_PAD, line + 3, width, self.height() - 2 * line - 6)
        self._foot.setGeometry(_PAD, self.height() - line - 3, width, line)
        self._fit_value()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.underMouse() or self.hasFocus():
            theme = colours()
            draw_box(QPainter(self), QRectF(self.rect()), theme.tint, theme.text if self.hasFocus() else theme.tint)


class Headline(QWidget):
    """The row of headline figures. They keep their widths whatever they hold, so that nothing jumps at a click."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.figures: list[HeadlineFigure] = []
        self._row = row(spacing=_GAP)
        self.setLayout(self._row)
        self.setFixedHeight(QFontMetrics(font(SMALL)).height() * 2 + QFontMetrics(font(_SCALES[0])).height() + 14)

    def refresh(self) -> None:
        shown, previewed, notation = self._session.shown, self._session.previewed, self._session.preferences.notation
        stats = [shown.game.stat(key) for key in shown.game.headline]
        if stats != [figure.stat for figure in self.figures]:
            for figure in self.figures:
                discard(figure)
            self.figures = [self._add_figure(stat) for stat in stats]
        for figure in self.figures:
            key = figure.stat.key
            standing = max((each.standing for each in shown.sheet.figures(key)), default=Standing.PUBLISHED)
            change = difference(key, shown, previewed, notation) if previewed else None
            figure.show_figure(shown.show(key, notation), standing, change)

    def _add_figure(self, stat: Stat) -> HeadlineFigure:
        figure, session = HeadlineFigure(stat), self._session
        figure.clicked.connect(lambda: open_stat(figure, session.shown, stat.key, session.preferences.notation))
        # A word for each mode needs more room than a number.
        letters = 22 if stat.words and stat not in session.game.stats else 13
        advance = QFontMetrics(font(SMALL)).horizontalAdvance
        self._row.addWidget(figure, max(advance(stat.label) + 2 * _PAD, advance("0" * letters)))
        figure.show()
        return figure
