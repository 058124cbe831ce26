"""The headline figures, each with what the option under the pointer would do to it."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from designer.core.derived import Standing
from designer.core.stats import Stat
from designer.gui.build.differences import Difference, difference
from designer.gui.state.session import Session
from designer.gui.widgets.arithmetic import open_stat
from designer.gui.widgets.buttons import PaintedButton
from designer.gui.widgets.layouts import discard, draw_box
from designer.gui.widgets.text import describe, label
from designer.gui.widgets.theme import SMALL, colours, font

_PAD, _GAP = 8, 2
_SCALES = (1.7, 1.5, 1.3, 1.15, 1.0, SMALL, 0.78)
_VERDICTS = {1: " better", -1: " worse", 0: ""}


@lru_cache(maxsize=512)
def _largest_font(text: str, width: int, most: float) -> QFont:
    fonts = [font(scale, bold=True) for scale in _SCALES if scale <= most]
    return next((each for each in fonts if QFontMetrics(each).horizontalAdvance(text) <= width), fonts[-1])


class HeadlineFigure(PaintedButton):
    def __init__(self, stat: Stat, parent: QWidget) -> None:
        super().__init__(parent)
        self.stat = stat
        self.difference: Difference | None = None
        self._standing = Standing.PUBLISHED
        self._value = label()
        self._value.setParent(self)
        describe(self._value, f"stat-{stat.key}", stat.label)
        describe(self, f"explain-{stat.key}", stat.label, f"{stat.help} Click for the arithmetic.".strip())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_figure(self, text: str, standing: Standing, change: Difference | None) -> None:
        if text != self._value.text():
            self._value.setText(text)
            self.setAccessibleName(f"{self.stat.label} {text}")
            self._fit()
        if (standing, change) != (self._standing, self.difference):
            self._standing, self.difference = standing, change
            self.update()

    def _fit(self) -> None:
        text, room = self._value.text(), self._value.width()
        fitting = _largest_font(text, room, _SCALES[0])
        self._value.setWordWrap(fitting is font(_SCALES[-1], bold=True))
        self._value.setFont(fitting)

    def resizeEvent(self, event: QResizeEvent) -> None:
        line = QFontMetrics(font(SMALL)).height()
        self._value.setGeometry(_PAD, line + 4, self.width() - _PAD - 2, self.height() - 2 * line - 8)
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, painter = colours(), QPainter(self)
        if self.underMouse() or self.hasFocus():
            draw_box(painter, QRectF(self.rect()), c.tint, c.text if self.hasFocus() else c.tint)
        if self._value.geometry().contains(event.rect()):
            return
        painter.setFont(font(SMALL))
        painter.setPen(c.muted)
        line, width = painter.fontMetrics().height(), self.width() - _PAD - 2
        caption = painter.fontMetrics().elidedText(self.stat.label, Qt.TextElideMode.ElideRight, width)
        painter.drawText(QRect(_PAD, 4, width, line), Qt.AlignmentFlag.AlignVCenter, caption)
        foot = QRect(_PAD, self.height() - line - 5, width, line + 2)
        if self.difference:
            text = self.difference.text + _VERDICTS[self.difference.gain]
            if painter.fontMetrics().horizontalAdvance(text) > width:
                text = self.difference.text
            painter.setPen(c.of_change(self.difference.gain))
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, width)
            painter.drawText(foot, Qt.AlignmentFlag.AlignVCenter, text)
        elif self._standing >= Standing.ASSUMED:
            painter.setPen(c.of_standing(self._standing))
            painter.drawText(foot, Qt.AlignmentFlag.AlignVCenter, self._standing.word)


class Headline(QWidget):
    """Tiles keep their widths whatever they hold, so that nothing jumps as the user clicks."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.tiles: list[HeadlineFigure] = []
        self.setFixedHeight(QFontMetrics(font(SMALL)).height() * 2 + QFontMetrics(font(_SCALES[0])).height() + 14)

    def refresh(self) -> None:
        shown, previewed, notation = self._session.shown, self._session.previewed, self._session.preferences.notation
        stats = [shown.game.stat(key) for key in shown.game.headline]
        if stats != [tile.stat for tile in self.tiles]:
            self._make_tiles(stats)
        for tile in self.tiles:
            key = tile.stat.key
            standing = max((figure.standing for figure in shown.sheet.figures(key)), default=Standing.PUBLISHED)
            tile.show_figure(
                shown.show(key, notation), standing, previewed and difference(key, shown, previewed, notation)
            )

    def _make_tiles(self, stats: list[Stat]) -> None:
        for tile in self.tiles:
            discard(tile)
        self.tiles = [self._tile(stat) for stat in stats]
        self._arrange()

    def _tile(self, stat: Stat) -> HeadlineFigure:
        tile, session = HeadlineFigure(stat, self), self._session
        tile.clicked.connect(lambda: open_stat(tile, session.shown, stat.key, session.preferences.notation))
        tile.show()
        return tile

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _is_wordy(self, stat: Stat) -> bool:
        """A word for each mode needs more room than a number."""
        return bool(stat.words) and stat not in self._session.game.stats

    def _arrange(self) -> None:
        advance = QFontMetrics(font(SMALL)).horizontalAdvance
        usual = advance("0" * 13)
        weights = [
            max(advance(tile.stat.label) + 2 * _PAD, usual * (1.7 if self._is_wordy(tile.stat) else 1))
            for tile in self.tiles
        ]
        x = 0.0
        for tile, weight in zip(self.tiles, weights, strict=True):
            width = (self.width() + _GAP) * weight / sum(weights)
            tile.setGeometry(round(x), 0, round(width) - _GAP, self.height())
            x += width
