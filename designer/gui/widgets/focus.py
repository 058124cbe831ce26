"""Keyboard focus. Tab goes by where things lie: Qt's own order is that of creation, and forms are made as needed."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QEvent, QRect, QSignalBlocker, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QScrollArea, QWidget

from designer.gui.widgets.number_box import ParsingSpinBox

_LEVELS_OF_LAYOUT = 10


def tab_stops(widget: QWidget) -> list[QWidget]:
    if not (widget.isVisible() and widget.isEnabled() and widget.height()):
        return []
    if isinstance(widget, QScrollArea):
        page = widget.widget()
        return tab_stops(page) if page else []
    if widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and not widget.focusProxy():
        return [widget]
    children = [each for each in widget.children() if isinstance(each, QWidget) and not each.isWindow()]
    stops = {child: tab_stops(child) for child in children}
    holders = [child for child in children if stops[child]]
    return [stop for child in _reading_order(holders) for stop in stops[child]]


def move_focus(window: QWidget, forwards: bool) -> bool:
    stops, focused = tab_stops(window), QApplication.focusWidget()
    here = next((place for place, stop in enumerate(stops) if focused and stop.isAncestorOf(focused)), None)
    step = 1 if forwards else -1
    if stops:
        stop = stops[0 if here is None else (here + step) % len(stops)]
        stop.setFocus(Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason)
        scroll_to(stop)
    return bool(stops)


def scroll_to(widget: QWidget) -> None:
    """Brings a widget into view, or its top if it is too tall."""
    # What was just shown is laid out first, one level of widgets at a time.
    for _ in range(_LEVELS_OF_LAYOUT):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    for area in widget.window().findChildren(QScrollArea):
        page = area.widget()
        if page and page.isAncestorOf(widget):
            area.ensureWidgetVisible(widget, 0, 8)
            for corner in (widget.rect().bottomLeft(), widget.rect().topLeft()):
                area.ensureVisible(widget.mapTo(page, corner).x(), widget.mapTo(page, corner).y(), 0, 8)


@contextmanager
def keeping_focus(parent: QWidget) -> Iterator[None]:
    """Passes the focus, typed text and caret to the control of the same name, once `parent` has been rebuilt."""
    old = parent.window().focusWidget()
    if old is None or not parent.isAncestorOf(old) or not old.objectName():
        yield
        return
    name, resume_typing = old.objectName(), _typing_in(old)
    with QSignalBlocker(old):
        yield
    new = parent.findChild(type(old), name)
    if new:
        new.setFocus(Qt.FocusReason.ActiveWindowFocusReason)
        resume_typing(new)


def _typing_in(old: QWidget) -> Callable[[QWidget], None]:
    """Returns a function that puts another box of its kind in the state that this one is in now."""
    if isinstance(old, QPlainTextEdit):
        anchor, caret = old.textCursor().anchor(), old.textCursor().position()
        scrolled = old.verticalScrollBar().value()

        def resume_paragraph(new: QWidget) -> None:
            assert isinstance(new, QPlainTextEdit)
            cursor, end = new.textCursor(), new.document().characterCount() - 1
            cursor.setPosition(min(anchor, end))
            cursor.setPosition(min(caret, end), QTextCursor.MoveMode.KeepAnchor)
            new.setTextCursor(cursor)
            new.verticalScrollBar().setValue(scrolled)

        return resume_paragraph
    line = old if isinstance(old, QLineEdit) else old.findChild(QLineEdit)
    if line is None:
        return lambda new: None
    text, caret = line.text(), line.cursorPosition()
    anchor = line.selectionStart() + line.selectionEnd() - caret if line.hasSelectedText() else caret
    typing = old.typing if isinstance(old, ParsingSpinBox) else None

    def resume_line(new: QWidget) -> None:
        new_line = new if isinstance(new, QLineEdit) else new.findChild(QLineEdit)
        assert new_line
        if isinstance(new, ParsingSpinBox):
            new.typing = typing
        with QSignalBlocker(new_line):
            if typing or new is new_line:
                new_line.setText(text)
            # The new box may hold a shorter text.
            start = min(anchor, len(new_line.text()))
            new_line.setSelection(start, caret - start)

    return resume_line


def _reading_order(widgets: list[QWidget]) -> list[QWidget]:
    """Sorts widgets into rows wherever a line passes between them, or else into columns, and each piece likewise.

    By place rather than by `QLayout.itemAt`, whose wrappers PySide keeps after Qt has freed them.
    """
    for start, end in ((QRect.top, QRect.bottom), (QRect.left, QRect.right)):
        pieces: list[list[QWidget]] = []
        reached = -math.inf
        for widget in sorted(widgets, key=lambda each: start(each.geometry())):
            if start(widget.geometry()) > reached:
                pieces.append([])
            pieces[-1].append(widget)
            reached = max(reached, end(widget.geometry()))
        if len(pieces) > 1:
            return [widget for piece in pieces for widget in _reading_order(piece)]
    return widgets
