"""The version, and whose games these are."""

from typing import TYPE_CHECKING

from designer import VERSION
from designer.gui.dialogs.frame import Dialog
from designer.gui.widgets.boxes import column, row
from designer.gui.widgets.chip import button
from designer.gui.widgets.text import label

if TYPE_CHECKING:
    from designer.gui.window import Window


def dialog(window: "Window") -> Dialog:
    about = Dialog(window, "about", "About Weapon Designer", 540, 280)
    icon = label()
    icon.setPixmap(window.windowIcon().pixmap(72))
    text = column(
        label(f"Weapon Designer {VERSION}", bold=True, scale=1.5),
        label("Fictional firearms for tabletop games. The games belong to their authors:", wrap=True),
        *(label(game.credit, muted=True, wrap=True) for game in window.session.games.values()),
        label("Built with Qt for Python (PySide6, under the LGPL) and pyqtgraph.", wrap=True),
        label(f"Your armoury: {window.session.folder}", wrap=True),
    )
    close = button("about-close", "Close", about.reject, primary=True)
    about.setLayout(column(row(column(icon, None), (text, 1), spacing=16), None, row(None, close), margin=16))
    close.setFocus()
    return about
