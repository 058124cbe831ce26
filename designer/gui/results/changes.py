"""The list of whatever else a previewed option would change."""

from collections.abc import Sequence
from html import escape
from itertools import groupby
from operator import attrgetter

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QLabel, QWidget

from designer.gui.results.differences import Difference
from designer.gui.widgets.layouts import fill_as_panel
from designer.gui.widgets.theme import SMALL, colours, font

_VERDICTS = {1: "Better", -1: "Worse", 0: "Also"}
# A word joiner, or a line could end between a sign and its dollars.
_KEEP_SIGNS = {ord(sign): f"{sign}\u2060" for sign in "+−"}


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

    def show_changes(self, changes: Sequence[Difference], place: QRect, below: Sequence[QRect]) -> None:
        """`place` is the line kept for it. If it needs more, it hides each of the rows `below` wholly or not at all."""
        if not changes:
            self.hide()
            return
        plain, rich = [], []
        for gain, verdict in _VERDICTS.items():
            texts = _listed([change for change in changes if change.gain == gain])
            if texts:
                ink = colours().of_change(gain).name()
                plain.append(f"{verdict}: {texts}.")
                markup = escape(texts).translate(_KEEP_SIGNS)
                rich.append(f'<span style="color:{ink}"><b>{verdict}:</b> {markup}</span>')
        self.setAccessibleName(" ".join(plain))
        self.setText(" &nbsp; ".join(rich))
        height = self.heightForWidth(place.width())
        if height > place.height():
            self.setText("<br>".join(rich))
            height = self.heightForWidth(place.width())
            for covered in below:
                if covered.top() < place.top() + height:
                    height = max(height, covered.bottom() + 1 - place.top())
        self.setGeometry(place.left(), place.top(), place.width(), height)
        self.raise_()
        self.show()


def _listed(changes: Sequence[Difference]) -> str:
    """A second barrel is named once, before all its changes."""
    runs = []
    for barrel, its_changes in groupby(changes, attrgetter("barrel")):
        texts = " · ".join(change.text for change in its_changes)
        runs.append(f"{barrel}: {texts}" if barrel else texts)
    return ". ".join(runs)
