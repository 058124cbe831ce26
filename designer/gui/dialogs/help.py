"""The manual, read from the copy that ships with the program."""

from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from designer.core.work import blocking
from designer.gui.dialogs.frame import Dialog
from designer.gui.state.jobs import Job
from designer.gui.widgets.buttons import button
from designer.gui.widgets.inputs import combo_box, set_options
from designer.gui.widgets.layouts import column, row
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import font
from designer.storage.bundled import manual_page
from designer.systems import NAMES

_CELL_PADDING = 4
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


class HelpDialog(Dialog):
    """One of `PAGES` at a time. It stays open beside the window."""

    def __init__(self, page: str, parent: QWidget) -> None:
        super().__init__(parent, "help", "Help", 860, 660, modal=False)
        self._reading = Job(self)
        self._pages = combo_box()
        describe(self._pages, "help-page", "Page")
        set_options(self._pages, PAGES)
        self.text = QTextBrowser(openLinks=False)
        describe(self.text, "help-text", "Help")
        self.text.setFont(font(1.08))
        self.text.document().setDocumentMargin(16)
        self.text.anchorClicked.connect(self._follow)
        self.setLayout(column(row(self._pages, None, button("help-close", "Close", self.reject)), self.text, margin=10))
        self._pages.setCurrentIndex(self._pages.findData(page))
        self._pages.currentIndexChanged.connect(self._read_page)
        self._read_page()
        self.text.setFocus()

    def _read_page(self) -> None:
        self._reading.start(blocking(partial(manual_page, self._pages.currentData())), self._show_page)

    def _show_page(self, markdown: str) -> None:
        document = self.text.document()
        document.setMarkdown(markdown, QTextDocument.MarkdownFeature.MarkdownDialectGitHub)
        block = document.begin()
        while block.isValid():
            _add_spacing(QTextCursor(block))
            block = block.next()
        self.text.moveCursor(QTextCursor.MoveOperation.Start)

    def _follow(self, link: QUrl) -> None:
        """Links to other pages of the manual. The program itself opens nothing on the network."""
        page = QUrl(f"file:///{self._pages.currentData()}").resolved(link).path().lstrip("/")
        if link.isRelative() and page in PAGES:
            self._pages.setCurrentIndex(self._pages.findData(page))


def _add_spacing(cursor: QTextCursor) -> None:
    """Qt's Markdown leaves no room above a heading, or inside a table's cells."""
    table = cursor.currentTable()
    block_format = cursor.blockFormat()
    if table and table.format().cellPadding() != _CELL_PADDING:
        table_format = table.format()
        table_format.setCellPadding(_CELL_PADDING)
        table_format.setBorderCollapse(True)
        table.setFormat(table_format)
    elif block_format.headingLevel() > 1:
        block_format.setTopMargin(18)
        block_format.setBottomMargin(6)
        cursor.setBlockFormat(block_format)
