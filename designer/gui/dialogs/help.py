"""The manual, read from the copy that ships with the program."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from designer.gui.dialogs.frame import Dialog
from designer.gui.widgets.boxes import column, row
from designer.gui.widgets.chip import button
from designer.gui.widgets.inputs import combo_box, offer
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import font
from designer.storage.bundled import manual_page
from designer.systems import NAMES

if TYPE_CHECKING:
    from designer.gui.window import Window

PAGES = {
    "guide.md": "User guide",
    "house-rules.md": "House rules",
    "finder.md": "Finding the best build",
    "converting.md": "Converting",
    "exporting.md": "Exporting and sharing",
    **{f"games/{system}.md": name for system, name in NAMES.items()},
    "commands.md": "Commands",
    "file-format.md": "Files",
}


def dialog(window: "Window", page: str) -> Dialog:
    return HelpDialog(window, page)


class HelpDialog(Dialog):
    def __init__(self, window: "Window", page: str) -> None:
        super().__init__(window, "help", "Help", 860, 660, modal=False)
        self._pages = combo_box()
        describe(self._pages, "help-page", "Page")
        offer(self._pages, PAGES)
        self.text = QTextBrowser(openLinks=False)
        describe(self.text, "help-text", "Help")
        self.text.setFont(font(1.08))
        self.text.document().setDocumentMargin(16)
        self.text.anchorClicked.connect(self._follow)
        self.setLayout(column(row(self._pages, None, button("help-close", "Close", self.reject)), self.text, margin=10))
        self._pages.setCurrentIndex(self._pages.findData(page))
        self._pages.currentIndexChanged.connect(self._show_page)
        self._show_page()
        self.text.setFocus()

    def _show_page(self) -> None:
        document = self.text.document()
        document.setMarkdown(
            manual_page(self._pages.currentData()), QTextDocument.MarkdownFeature.MarkdownDialectGitHub
        )
        block = document.begin()
        while block.isValid():
            # Qt's Markdown leaves no room above a heading, or inside a table's cells.
            cursor = QTextCursor(block)
            if table := cursor.currentTable():
                shape = table.format()
                if shape.cellPadding() != 4:
                    shape.setCellPadding(4)
                    shape.setBorderCollapse(True)
                    table.setFormat(shape)
            elif (spacing := block.blockFormat()).headingLevel() > 1:
                spacing.setTopMargin(18)
                spacing.setBottomMargin(6)
                cursor.setBlockFormat(spacing)
            block = block.next()
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _follow(self, link: QUrl) -> None:
        """Links to other pages of the manual. The program itself opens nothing on the network."""
        page = QUrl(f"file:///{self._pages.currentData()}").resolved(link).path().lstrip("/")
        if link.isRelative() and page in PAGES:
            self._pages.setCurrentIndex(self._pages.findData(page))
