"""The list of whatever else a previewed option would change."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QLabel, QWidget

from designer.gui.results.differences import Difference
from designer.gui.widgets.layouts import fill_as_panel
from designer.gui.widgets.theme import SMALL, colours, font

_VERDICTS = {1: "Better", -1: "Worse", 0: "Also"}


class ChangeList(QLabel):
    """Gains, costs and other changes. It is in no layout: a long list lies over what is below, and moves nothing."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setObjectName("changes")
        self.setFont(font(SMALL))
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setContentsMargins(4, 0, 4, 0)
        fill_as_panel(self)
        self.hide()

    def show_changes(self, changes: Sequence[Difference], place: QRect, covered: QRect) -> None:
        """`place` is the line kept for it. If it needs more, it hides the whole of `covered` rather than a part."""
        if not changes:
            self.hide()
            return
        plain, rich = [], []
        for gain, verdict in _VERDICTS.items():
            texts = " · ".join(change.text for change in changes if change.gain == gain)
            if texts:
                ink = colours().of_change(gain).name()
                plain.append(f"{verdict}: {texts}.")
                rich.append(f'<span style="color:{ink}"><b>{verdict}:</b> {escape(texts)}</span>')
        self.setAccessibleName(" ".join(plain))
        self.setText(" &nbsp; ".join(rich))
        height = self.heightForWidth(place.width())
        if height > place.height():
            self.setText("<br>".join(rich))
            height = max(self.heightForWidth(place.width()), covered.bottom() + 1 - place.top())
        self.setGeometry(place.left(), place.top(), place.width(), height)
        self.raise_()
        self.show()
