import pytest
from product import Design, InvalidInput, Options, finish
from pypdf import PdfReader
from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QPageLayout, QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrinter

from designer.gui.printing.output import page_layout, paint_pages

NAMES = ["Alpha", "Bravo", "Charlie", "Delta", "Echo"]


@pytest.fixture
def printer(qapp, tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageLayout(page_layout(Options()))
    return printer


@pytest.fixture
def printed(games, printer):
    def printed(layout="page"):
        """The initials of the weapons on each page."""
        game = games["semiautomagic"]
        weapons = [game.evaluate(Design(game.id, name, game.form.defaults)) for name in NAMES]
        finish(paint_pages(printer, weapons, Options(layout=layout)))
        pages = []
        for page in PdfReader(printer.outputFileName()).pages:
            text = "".join(page.extract_text().split())
            pages.append("".join(name[0] for name in NAMES if name in text))
        return " ".join(pages)

    return printed


@pytest.mark.parametrize(
    ("ranges", "layout", "expected"),
    [
        ("2", "page", "B"),
        ("1,3-4", "page", "A C D"),
        ("4-9", "page", "D E"),
        ("2", "cards", "E"),
        ("", "cards", "ABCD E"),
    ],
)
def test_only_the_pages_asked_for(printer, printed, ranges, layout, expected):
    printer.setPageRanges(QPageRanges.fromString(ranges))
    assert printed(layout) == expected


@pytest.mark.parametrize(
    ("collated", "order", "expected"),
    [
        (True, QPrinter.PageOrder.FirstPageFirst, "B C B C"),
        (False, QPrinter.PageOrder.FirstPageFirst, "B B C C"),
        (True, QPrinter.PageOrder.LastPageFirst, "C B C B"),
    ],
)
def test_copies_and_order(printer, printed, collated, order, expected):
    printer.setFromTo(2, 3)
    printer.setCopyCount(2)
    printer.setCollateCopies(collated)
    printer.setPageOrder(order)
    assert printed() == expected


def test_a_range_past_the_end_prints_nothing_and_says_so(printer, printed, tmp_path):
    printer.setFromTo(6, 7)
    with pytest.raises(InvalidInput, match="only 5 pages"):
        printed()
    assert not (tmp_path / "printed.pdf").exists()


def test_nine_poker_cards_fit_letter_with_margins_of_a_quarter_inch(games, printer):
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
    printer.setPageMargins(QMarginsF(0.25, 0.25, 0.25, 0.25), QPageLayout.Unit.Inch)
    game = games["semiautomagic"]
    finish(paint_pages(printer, [game.evaluate(Design(game.id, "Gun", {}))] * 9, Options(layout="poker")))
    assert len(PdfReader(printer.outputFileName()).pages) == 1


def test_cards_are_arranged_for_the_printer_s_own_paper(printer, printed):
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    printer.setPageOrientation(QPageLayout.Orientation.Landscape)
    assert printed("cards") == "AB CD E"
