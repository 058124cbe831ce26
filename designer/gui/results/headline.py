"""The headline figures, each with what the option under the pointer would do to it."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from designer.core.derived import Derived, Standing
from designer.core.stats import Stat
from designer.gui.results.differences import Difference, difference
from designer.gui.state.session import Session
from designer.gui.widgets.arithmetic import open_stat
from designer.gui.widgets.buttons import PaintedButton
from designer.gui.widgets.caption import Caption
from designer.gui.widgets.height import fix_height
from designer.gui.widgets.layouts import discard, draw_box, steady_widths
from designer.gui.widgets.text import describe, label, set_ink
from designer.gui.widgets.theme import SMALL, colours, font, heading_font, scaled, text_width

_PAD, _GAP = 4, 12
_SCALES = (1.6, 1.4, 1.2, 1.1)
_LONG_TEXT, _LONG_TEXT_SCALE = 11, 0.78
_VERDICTS = {1: " better", -1: " worse", 0: ""}


class HeadlineFigure(PaintedButton):
    """One large figure, between its name and its previewed change or its standing. A click opens its arithmetic."""

    def __init__(self, stat: Stat, parent: QWidget) -> None:
        super().__init__(parent)
        self.stat = stat
        self.difference: Difference | None = None
        self._text = self._caveat = ""
        self._scale = 0.0
        self._widths: dict[float, int] = {}
        self._standing = Standing.PUBLISHED
        self._foot_shown: tuple[str, QColor] | None = None
        self._name, self._value, self._foot = Caption(lines=0, parent=self), label(), Caption(parent=self)
        self._value.setParent(self)
        self._name.setFont(heading_font())
        self._name.set_text(stat.label)
        self._name.setBuddy(self)
        self._least_width = max(QFontMetrics(heading_font()).horizontalAdvance(stat.label) + 2, scaled(42))
        describe(self._value, f"stat-{stat.key}", "")
        describe(self, f"explain-{stat.key}", stat.label, f"{stat.help} Click for the arithmetic.".strip())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def shows_change_whole(self) -> bool:
        return self._foot.text() == self._foot.full_text

    def show_value(self, text: str, figures: Sequence[Derived]) -> bool:
        """Says whether it is new."""
        self._standing = max((each.standing for each in figures), default=Standing.PUBLISHED)
        caveat = _caveat(figures, self._standing)
        if (text, caveat) == (self._text, self._caveat):
            return False
        self._text, self._caveat = text, caveat
        self._widths.clear()
        self._value.setText(text)
        self.setAccessibleName(f"{self.stat.label} {text}")
        return True

    def show_foot(self, change: Difference | None) -> None:
        self.difference = change
        if change:
            foot = change.text, colours().of_change(change.gain)
        else:
            foot = self._caveat, colours().of_standing(self._standing)
        if foot != self._foot_shown:
            self._foot_shown = foot
            self._foot.set_text(foot[0])
            self._foot.setAccessibleName(foot[0] + (_VERDICTS[change.gain] if change else ""))
            set_ink(self._foot, foot[1])

    def width_at(self, scale: float) -> int:
        if scale not in self._widths:
            value, caveat = text_width(self._text, self._fitted(scale), True), text_width(self._caveat, SMALL)
            self._widths[scale] = max(value, caveat, self._least_width) + scaled(_GAP)
        return self._widths[scale]

    def set_scale(self, scale: float) -> None:
        if self._fitted(scale) != self._scale:
            self._scale = self._fitted(scale)
            self._value.setFont(font(self._scale, bold=True))

    def _fitted(self, scale: float) -> float:
        return scale * _LONG_TEXT_SCALE if len(self._text) > _LONG_TEXT else scale

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Not in a layout, through which each new figure would have the whole pane laid out again.
        line, width = self._foot.height(), self.width() - _PAD
        self._name.setGeometry(_PAD, 2, width, line)
        self._value.setGeometry(_PAD, line + 2, width, self.height() - 2 * line - 3)
        self._foot.setGeometry(_PAD, self.height() - line - 1, width, line)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.underMouse() or self.hasFocus():
            theme = colours()
            draw_box(QPainter(self), QRectF(self.rect()), theme.tint, theme.text if self.hasFocus() else theme.tint)


def _caveat(figures: Sequence[Derived], standing: Standing) -> str:
    """A scope's assumed price does not make a guess of the whole gun's."""
    if standing < Standing.ASSUMED:
        return ""
    has_sure_step = any(step.term.standing < Standing.ASSUMED for step in figures[0])
    return f"partly {standing.word}" if standing is Standing.ASSUMED and has_sure_step else standing.word


class Headline(QWidget):
    """The headline figures in a row, smaller in a narrow pane, and in several rows if that is not enough."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.figures: list[HeadlineFigure] = []
        self._arranged_for: object = None
        self._row_height = QFontMetrics(font(SMALL)).height() * 2 + QFontMetrics(font(_SCALES[0])).height() + 7
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(self._row_height)

    def refresh(self) -> None:
        shown, previewed, notation = self._session.shown, self._session.previewed, self._session.preferences.notation
        stats = [shown.game.stat(key) for key in shown.game.headline]
        if stats != [figure.stat for figure in self.figures]:
            for figure in self.figures:
                discard(figure)
            self.figures = [self._add_figure(stat) for stat in stats]
        are_new = [
            each.show_value(shown.show(each.stat.key, notation), shown.sheet.figures(each.stat.key))
            for each in self.figures
        ]
        if any(are_new):
            self._arrange()
        for figure in self.figures:
            key = figure.stat.key
            change = difference(key, shown, previewed, notation) if previewed else None
            figure.show_foot(change)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if not self.figures:
            return
        per_row, scale = self._best_fit()
        for figure in self.figures:
            figure.set_scale(scale)
        basis = self.figures, per_row, self.width()
        is_same, self._arranged_for = basis == self._arranged_for, basis
        rows = self._rows(per_row)
        for place, figures in enumerate(rows):
            needed = [figure.width_at(scale) for figure in figures]
            if len(rows) > 1 and max(needed) * per_row <= self.width():
                widths = [self.width() // per_row] * len(figures)
            else:
                widths = steady_widths(needed, [each.width() for each in figures] if is_same else [], self.width())
            x = 0
            for figure, width in zip(figures, widths, strict=True):
                figure.setGeometry(x, place * self._row_height, width, self._row_height)
                x += width
        fix_height(self, self._row_height * len(rows))

    def _best_fit(self) -> tuple[int, float]:
        """The most figures to a row, and then the largest type, with which all of them fit."""
        for row_count in range(1, len(self.figures)):
            per_row = math.ceil(len(self.figures) / row_count)
            for scale in _SCALES:
                if all(sum(each.width_at(scale) for each in row) <= self.width() for row in self._rows(per_row)):
                    return per_row, scale
        return 1, _SCALES[-1]

    def _rows(self, per_row: int) -> list[list[HeadlineFigure]]:
        return [self.figures[start : start + per_row] for start in range(0, len(self.figures), per_row)]

    def _add_figure(self, stat: Stat) -> HeadlineFigure:
        figure, session = HeadlineFigure(stat, self), self._session
        figure.clicked.connect(lambda: open_stat(figure, session.shown, stat.key, session.preferences.notation))
        figure.show()
        return figure
