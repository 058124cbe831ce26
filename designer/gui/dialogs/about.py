"""The version, and whose games these are."""

from PySide6.QtWidgets import QWidget

from designer import VERSION
from designer.gui.dialogs.frame import Dialog
from designer.gui.state.session import Session
from designer.gui.widgets.buttons import button
from designer.gui.widgets.layouts import column, row
from designer.gui.widgets.text import label
from designer.gui.widgets.theme import scaled


class AboutDialog(Dialog):
    """The version, each game's credit, and where the armoury is."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, "about", "About Weapon Designer", 600, 260)
        icon = label()
        icon.setPixmap(parent.windowIcon().pixmap(scaled(72)))
        text = column(
            label(f"Weapon Designer {VERSION}", bold=True, scale=1.5),
            label("Fictional firearms for tabletop games. The games belong to their authors:", wrap=True),
            *(label(game.credit, muted=True, wrap=True) for game in session.games.values()),
            label("Built with Qt for Python (PySide6, under the LGPL) and pyqtgraph.", wrap=True),
            label(f"Your weapons are kept in {session.folder}", wrap=True),
        )
        close = button("about-close", "Close", self.reject, primary=True)
        body = row(column(icon, None), (text, 1), spacing=16)
        self.setLayout(column(body, None, row(None, close), margin=16))
        close.setFocus()
