"""The window of Help. The manual is read from the copy that ships with the program."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import product

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import (
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextOption,
    QTextTable,
    QTextTableCellFormat,
    QTextTableFormat,
)
from PySide6.QtWidgets import QTextBrowser, QWidget

from designer.core.work import blocking
from designer.gui.dialogs.frame import Dialog
from designer.gui.dialogs.help.playing import playing_page
from designer.gui.state.jobs import Job
from designer.gui.state.session import Session
from designer.gui.widgets.buttons import button
from designer.gui.widgets.inputs import combo_box, set_options
from designer.gui.widgets.layouts import column, plain_scrolling, row
from designer.gui.widgets.text import describe
from designer.gui.widgets.theme import colours, font, scaled
from designer.storage.bundled import manual_page
from designer.systems import NAMES

_CELL_PADDING = 4
_MARGIN = 16
_REWRITE_MS = 400
_LINK = re.compile(r"(?<!\\)\[([^]]+)\]\(([^)]+)\)")
PLAYING = "playing"
_MANUAL = {
    PLAYING: "Playing with this weapon",
    "guide.md": "Using the program",
    "loadouts.md": "Characters, squads and shops",
    "house-rules.md": "House rules",
    "finder.md": "Finding the best build",
    "converting.md": "Converting to another game",
    "importing.md": "Importing a list",
    "exporting.md": "Exporting and sharing",
}
_REFERENCE = {
    **{f"games/{system}.md": name for system, name in NAMES.items()},
    "commands.md": "Commands",
    "file-format.md": "Files",
}
PAGES = _MANUAL | {page: f"Reference: {title}" for page, title in _REFERENCE.items()}


class HelpDialog(Dialog):
    """One of `PAGES` at a time. It stays open beside the window, and its first page follows the weapon in hand."""

    def __init__(self, session: Session, page: str, parent: QWidget) -> None:
        super().__init__(parent, "help", "Help", 860, 660, modal=False)
        self._session = session
        self._reading = Job(self)
        self._section = ""
        self._pages = combo_box()
        describe(self._pages, "help-page", "Page")
        set_options(self._pages, PAGES)
        self._pages.insertSeparator(len(_MANUAL))
        self.text = QTextBrowser(openLinks=False)
        describe(self.text, "help-text", "Help text")
        plain_scrolling(self.text)
        self.text.setFont(font(1.08))
        self.text.setWordWrapMode(QTextOption.WrapMode.WordWrap)
        self.text.document().setDocumentMargin(_MARGIN)
        self.text.horizontalScrollBar().rangeChanged.connect(self._offer_sideways_scrolling)
        self.text.anchorClicked.connect(self._follow)
        self.setLayout(column(row(self._pages, None, button("help-close", "Close", self.reject)), self.text, margin=10))
        self._pages.setCurrentIndex(self._pages.findData(page))
        self._pages.currentIndexChanged.connect(self._turn_page)
        # After a pause, so that an open page does not slow each edit.
        self._rewrite = QTimer(self, singleShot=True, interval=_REWRITE_MS)
        self._rewrite.timeout.connect(self._rewrite_first_page)
        session.changed.connect(self._rewrite.start)
        self._turn_page()
        self.text.setFocus()

    def _offer_sideways_scrolling(self, _least: int, overflow: int) -> None:
        """Qt's rounding can push a table a pixel into the margin, which hides nothing."""
        policy = Qt.ScrollBarPolicy.ScrollBarAsNeeded if overflow > _MARGIN else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        self.text.setHorizontalScrollBarPolicy(policy)

    def _turn_page(self) -> None:
        page = self._pages.currentData()
        if page == PLAYING:
            self._reading.cancel()
            self._show_page(playing_page(self._session.shown, self._session.preferences.notation))
        else:
            self._reading.start(blocking(partial(manual_page, page)), self._show_page)

    def _rewrite_first_page(self) -> None:
        if self._pages.currentData() == PLAYING:
            scrolled = self.text.verticalScrollBar().value()
            self._turn_page()
            self.text.verticalScrollBar().setValue(scrolled)

    def _show_page(self, markdown: str) -> None:
        document = self.text.document()
        markdown = _LINK.sub(lambda link: link[0] if self._page_of(QUrl(link[2])) else link[1], markdown)
        document.setMarkdown(markdown, QTextDocument.MarkdownFeature.MarkdownDialectGitHub)
        editing = QTextCursor(document)
        editing.beginEditBlock()  # Or the page is laid out again after every table.
        for block in _blocks(document):
            _restyle(QTextCursor(block))
        editing.endEditBlock()
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self._scroll_to_section()

    def _page_of(self, link: QUrl) -> str | None:
        """None for a link that leaves Help, which opens no file and nothing on the network."""
        page = QUrl(f"file:///{self._pages.currentData()}").resolved(link).path().lstrip("/")
        return page if link.isRelative() and page in PAGES else None

    def _follow(self, link: QUrl) -> None:
        page, self._section = self._page_of(link), link.fragment()
        if page == self._pages.currentData():
            self._scroll_to_section()
        elif page:
            self._pages.setCurrentIndex(self._pages.findData(page))

    def _scroll_to_section(self) -> None:
        if self._section:
            self.text.scrollToAnchor(self._section)
            self._section = ""


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def _restyle(cursor: QTextCursor) -> None:
    """Qt's Markdown leaves no room above a heading, draws tables as cramped grids and does not wrap code."""
    table = cursor.currentTable()
    block_format = cursor.blockFormat()
    if table and table.format().border():
        _rule_rows(table)
    elif block_format.headingLevel() > 1:
        block_format.setTopMargin(18)
        block_format.setBottomMargin(6)
        cursor.setBlockFormat(block_format)
        _name_heading(cursor)
    elif block_format.nonBreakableLines():
        block_format.setNonBreakableLines(False)
        cursor.setBlockFormat(block_format)


def _name_heading(cursor: QTextCursor) -> None:
    """Gives it the anchor that links in Markdown use, which Qt does not."""
    words = re.sub(r"[^\w -]", "", cursor.block().text().lower())
    anchor = QTextCharFormat()
    anchor.setAnchor(True)
    anchor.setAnchorNames([words.replace(" ", "-")])
    cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
    cursor.mergeCharFormat(anchor)


def _rule_rows(table: QTextTable) -> None:
    table_format = QTextTableFormat()
    table_format.setCellPadding(scaled(_CELL_PADDING))
    table_format.setBorder(0)
    table_format.setBorderCollapse(True)
    table_format.setTopMargin(6)
    table_format.setBottomMargin(8)
    table.setFormat(table_format)
    cell_format = QTextTableCellFormat()
    cell_format.setRightPadding(scaled(3 * _CELL_PADDING))
    cell_format.setBottomBorder(1)
    cell_format.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    cell_format.setBottomBorderBrush(colours().border)
    for place in product(range(table.rows()), range(table.columns())):
        table.cellAt(*place).setFormat(cell_format)
