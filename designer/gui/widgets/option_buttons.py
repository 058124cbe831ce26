"""The buttons of a form: a tick for pick-many, and a segmented control for pick-one."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QWidget

from designer.gui.widgets.buttons import Button
from designer.gui.widgets.layouts import draw_box
from designer.gui.widgets.theme import SMALL, colours, elided, font, line_height, scaled, text_width

SEPARATOR = " · "
_NARROWEST_CAPTION, _NARROWEST_PRICED, _ROOM_FOR_PRICE = 42, 104, 52

_TICK = ((0.24, 0.52), (0.43, 0.71), (0.77, 0.3))


class OptionButton(Button):
    """A checkable button with a title and, if `captioned`, a line under it for what it would do.

    Its size does not follow the caption, so nothing moves at a click: it shows as many of the parts as fit.
    If it is `priced`, a price goes beside the title, which leaves the whole line for the effects.
    """

    _text_from, _alignment = 3, Qt.AlignmentFlag.AlignCenter

    def __init__(self, title: str, captioned: bool, priced: bool = False) -> None:
        super().__init__(title)
        self._priced = priced
        self.caption: tuple[str, ...] = ()
        self._captioned = captioned
        self._text_rect = self._title_rect = self._caption_rect = QRect()
        self.setCheckable(True)

    def set_caption(self, parts: tuple[str, ...]) -> None:
        """Nearly every click changes most captions and nothing else, so only the line that differs is painted."""
        (title, under), self.caption = self._lines(), parts
        new_title, new_under = self._lines()
        if bool(under) != bool(new_under) or (title != new_title and not under):
            self.update(self._text_rect)
        if title != new_title:
            self.update(self._title_rect)
        if under != new_under:
            self.update(self._caption_rect)

    def _lines(self) -> tuple[str, tuple[str, ...]]:
        """The title, and the parts that go under it."""
        if self._priced and self.caption and "$" in self.caption[0]:
            return self._title + SEPARATOR + self.caption[0], self.caption[1:]
        return self._title, self.caption

    def sizeHint(self) -> QSize:
        width = min(text_width(self._title) + 2, scaled(200))
        if not self._captioned:
            return QSize(max(width + scaled(16), scaled(28)), line_height() + scaled(12))
        if self._priced:
            width = max(width + scaled(_ROOM_FOR_PRICE), scaled(_NARROWEST_PRICED))
        width = max(width, scaled(_NARROWEST_CAPTION))
        return QSize(width + scaled(8), line_height() + line_height(SMALL) + scaled(9))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._text_rect = self.rect().adjusted(scaled(self._text_from), scaled(4), -2, -scaled(4))
        self._caption_rect = self._text_rect.adjusted(0, self._text_rect.height() - line_height(SMALL), 0, 0)
        self._title_rect = self._text_rect.adjusted(0, 0, 0, line_height() - self._text_rect.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, painter, lit = colours(), QPainter(self), self.isChecked()
        title, parts = self._lines()
        unlit = theme.tint if self.underMouse() or self.isDown() else theme.control
        fill, ink = (theme.accent, theme.on_accent) if lit else (unlit, theme.text)
        if not self.isEnabled():
            painter.setOpacity(0.45)
        area = event.rect()
        if self._text_rect.contains(area):
            painter.fillRect(area, fill)
        else:
            self._paint_box(painter, fill, theme.accent if lit else theme.border)
        title_rect = self._title_rect if parts else self._text_rect
        if area.intersects(title_rect):
            self._paint_title(painter, title_rect, title, ink)
        if self.hasFocus() and not self._clicked_on:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(ink, 1.5))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(2, 2, -2, -2), 3, 3)
        if parts and area.intersects(self._caption_rect):
            caption, scale = _fitting(parts, self._caption_rect.width())
            painter.setPen(ink if lit else theme.muted)
            painter.setFont(font(scale))
            painter.drawText(self._caption_rect, self._alignment, caption)

    def _paint_box(self, painter: QPainter, fill: QColor, edge: QColor) -> None:
        draw_box(painter, QRectF(self.rect()), fill, edge)

    def _paint_title(self, painter: QPainter, rect: QRect, title: str, ink: QColor) -> None:
        painter.setPen(ink)
        painter.drawText(rect, self._alignment, elided(title, rect.width(), cut=Qt.TextElideMode.ElideMiddle))


def _fitting(parts: Sequence[str], width: int) -> tuple[str, float]:
    """The text and the scale of its font. The price and the main effect are written smaller before they are cut."""
    first, whole = parts[0], SEPARATOR.join(parts)
    tries = [(whole, SMALL), (whole, 0.8)]
    if "$" in first:
        tries.append((", ".join(parts), 0.75))
    for text, scale in (*tries, (first, SMALL), (first, 0.8), (first, 0.7)):
        if text_width(text, scale) <= width:
            return text, scale
    return elided(first, width, SMALL), SMALL


class TickButton(OptionButton):
    """An option that is on or off by itself. With a caption, it shares out the spare width of its line."""

    _text_from, _alignment = 21, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter

    def __init__(self, title: str, captioned: bool, priced: bool = False) -> None:
        super().__init__(title, captioned, priced)
        if captioned:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(scaled(14), 0)

    def _paint_box(self, painter: QPainter, fill: QColor, edge: QColor) -> None:
        super()._paint_box(painter, fill, edge)
        theme, side = colours(), scaled(11)
        box = QRectF(scaled(6) + 0.5, (self.height() - side) // 2 + 0.5, side, side)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(theme.on_accent if self.isChecked() else theme.muted)
        painter.drawRoundedRect(box, 2, 2)
        if self.isChecked():
            painter.setPen(QPen(theme.on_accent, side / 7))
            painter.drawPolyline([box.topLeft() + QPointF(x * side, y * side) for x, y in _TICK])


class Segment(OptionButton):
    """One option of a `Segments`. It paints its own part of their common outline."""

    def _paint_box(self, painter: QPainter, fill: QColor, edge: QColor) -> None:
        whole = self.parentWidget() or self
        draw_box(painter, QRectF(whole.rect().translated(-self.pos())), fill, edge)
        if self.x():
            painter.fillRect(0, 0, 1, self.height(), colours().border)
        if self.y():
            painter.fillRect(0, 0, self.width(), 1, colours().border)


class Segments(QWidget):
    """Options of which one is picked, joined in a bar that folds into lines where it is too long.

    They are radio buttons to a screen reader. Unless `exclusive`, a click on the one that is down lifts it.
    """

    def __init__(self, segments: Sequence[Segment], exclusive: bool = True, stretch: bool = False) -> None:
        super().__init__()
        self.segments = segments
        self.group = QButtonGroup(self, exclusive=exclusive)
        for segment in segments:
            segment.setParent(self)
            segment.setAutoExclusive(True)
            self.group.addButton(segment)
        hints = [segment.sizeHint() for segment in segments]
        self._widths = [hint.width() for hint in hints]
        self._line_height = max(hint.height() for hint in hints)
        across = QSizePolicy.Policy.Expanding if stretch else QSizePolicy.Policy.Preferred
        policy = QSizePolicy(across, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_titles(self, titles: Sequence[str]) -> None:
        """Afterwards it may need another height."""
        for segment, title in zip(self.segments, titles, strict=True):
            segment.set_title(title)
        self._widths = [segment.sizeHint().width() for segment in self.segments]
        self._place()

    def sizeHint(self) -> QSize:
        return QSize(sum(self._widths), self._line_height)

    def heightForWidth(self, width: int) -> int:
        return len(self._lines(width)) * self._line_height

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        for number, line in enumerate(self._lines(self.width())):
            widths = _shared_out([self._widths[place] for place in line], self.width())
            x = 0
            for place, width in zip(line, widths, strict=True):
                self.segments[place].setGeometry(x, number * self._line_height, width, self._line_height)
                x += width

    def _lines(self, width: int) -> list[range]:
        """The places of the segments in as few lines as fit, each with about as many as the next."""
        count = len(self._widths)
        for line_count in range(1, count + 1):
            each = math.ceil(count / line_count)
            lines = [range(start, min(start + each, count)) for start in range(0, count, each)]
            if all(sum(self._widths[line.start : line.stop]) <= width for line in lines):
                break
        return lines


def _shared_out(least: list[int], total: int) -> list[int]:
    """Widths that fill the total: equal if each then has its least, and otherwise with equal room to spare."""
    if max(least) * len(least) <= total:
        least = [0] * len(least)
    spare = (total - sum(least)) // len(least)
    widths = [width + spare for width in least]
    widths[-1] += total - sum(widths)
    return widths
