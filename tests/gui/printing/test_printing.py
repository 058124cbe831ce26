import io
import random

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QImage, QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrinter
from random_designs import random_design

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.notation import PLAIN
from designer.export.formats import FORMATS
from designer.export.options import Options
from designer.gui.printing.faces import plot_faces, weapon_faces
from designer.gui.printing.frames import CARD, page_shape
from designer.gui.printing.output import encode_picture, paint_pages, picture, preview, save
from designer.gui.printing.strips import height_of
from designer.storage.bundled import preset_files, resource
from designer.storage.design_file import decode_design
from designer.systems import NAMES

pytestmark = pytest.mark.usefixtures("qapp")
PDF, PNG = FORMATS["pdf"], FORMATS["png"]


class Cancelled(Exception):
    pass


@pytest.fixture
def weapon(games):
    game = games["semiautomagic"]
    return game.evaluate(Design(game.id, "Rifle", game.form.defaults, notes="SECRET"))


def pages(weapons, **options):
    return PdfReader(io.BytesIO(encode_picture(PDF, Batch(weapons), Options(**options))), strict=True).pages


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_four_cards_or_one_page_to_a_sheet_with_no_bitmaps(weapon, paper, size):
    cards = pages([weapon] * 9, paper=paper)
    assert [squeezed(page.extract_text()).count("Rifle") for page in cards] == [4, 4, 1]
    assert (cards[0].mediabox.width, cards[0].mediabox.height) == size
    assert not cards[0].images
    assert len(pages([weapon] * 2, paper=paper, layout="page")) == 2


def test_notes_are_left_out_unless_asked_for(weapon):
    assert "SECRET" not in squeezed(pages([weapon])[0].extract_text())
    assert "SECRET" in squeezed(pages([weapon], game_master=True)[0].extract_text())


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize(("paper", "layout"), [("a4", "cards"), ("letter", "page")])
def test_no_text_is_lost(games, system, paper, layout):
    game, notes = games[system], " ".join(f"word{number}." for number in range(600))
    name = "<b>R&D</b> " + "W" * 180
    weapon = game.evaluate(Design(system, name + "\x07\ud83d", game.form.defaults, notes=notes + "\x00"))
    text = squeezed("".join(page.extract_text() for page in pages([weapon], game_master=True, paper=paper, layout=layout)))
    entries = game.block(weapon.sheet, PLAIN).entries
    for expected in (name, *notes.split(), *(word for entry in entries for word in entry.text.split())):
        assert squeezed(expected) in text


@pytest.mark.parametrize("system", NAMES)
def test_nothing_overflows(games, system):
    rng, game, options = random.Random(3), games[system], Options(full=True, game_master=True)
    for _ in range(3):
        weapon = game.evaluate(random_design(game, rng, True)._replace(name="W" * 200))
        shapes = CARD, page_shape(1900, 2770), page_shape(1959, 2594)
        faces = [face for shape in shapes for face in weapon_faces(weapon, options, shape)]
        for shape, *stacks in faces + plot_faces(weapon, options):
            assert sum(map(height_of, stacks)) <= shape.height - 2 * shape.edge
            for mark in (mark for stack in stacks for strip in stack for mark in strip.marks):
                assert -1 <= mark.x <= shape.inner_width - mark.style.width(mark.text) + 2, mark


@pytest.mark.parametrize("system", NAMES)
def test_every_preset_fits_one_card(games, system):
    for file in preset_files(system):
        weapon = games[system].evaluate(decode_design(file.read_bytes(), games))
        assert len(weapon_faces(weapon, Options(), CARD)) == 1, file.name


def test_png_of_a_card_a_plot_and_several(weapon, tmp_path):
    for count, layout, size in ((1, "cards", (900, 1260)), (1, "plot", (1500, 1000)), (4, "cards", (1800, 2520))):
        save(PNG, [weapon] * count, tmp_path / "a.png", Options(layout=layout))
        image = QImage(str(tmp_path / "a.png"))
        assert image.size().toTuple() == size
        assert image.pixelColor(size[0] - 60, 60).lightness() < 60
        assert image == preview(PNG, [weapon] * count, Options(layout=layout))
    with pytest.raises(InvalidInput, match="export a PDF"):
        picture([weapon._replace(design=weapon.design._replace(notes="a\n" * 3000))], Options(game_master=True))


def test_a_preview_takes_only_the_weapons_that_it_shows(weapon):
    weapons = iter([weapon] * 100)
    assert preview(PDF, weapons, Options(), width=420).size().toTuple() == (420, 594)
    assert len(list(weapons)) == 96


def test_a_printer_is_painted_on_its_own_paper(weapon, tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    printer.setPageOrientation(QPageLayout.Orientation.Landscape)
    paint_pages(printer, [weapon] * 3, Options())
    assert [squeezed(page.extract_text()).count("Rifle") for page in PdfReader(tmp_path / "printed.pdf").pages] == [
        2,
        1,
    ]


@pytest.mark.parametrize("format", FORMATS.values(), ids=FORMATS)
def test_saving_is_lazy_and_a_cancelled_save_changes_nothing(format, weapon, tmp_path):
    count = 1 if format.most == 1 else 6
    options, path = Options(template=resource("templates", "handout.html.j2")), tmp_path / "out"
    path.write_text("old")
    taken, reports = [], []

    def weapons():
        for place in range(count):
            taken.append(place)
            yield weapon

    def cancel(done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        save(format, weapons(), path, options, cancel, count)
    assert (taken, path.read_text(), list(tmp_path.iterdir())) == ([0], "old", [path])
    assert save(format, weapons(), path, options, lambda *report: reports.append(report), count) == [path]
    assert list(dict.fromkeys(reports)) == [(done, count) for done in range(count + 1)]
    assert path.read_bytes() != b"old"


def test_a_folder_gets_a_file_a_weapon_and_keeps_what_it_had(weapon, tmp_path):
    (tmp_path / "rifle.MD").write_text("mine")
    named = [weapon._replace(design=weapon.design._replace(name=name)) for name in ("Rifle", "../CON", "Rifle")]
    written = save(FORMATS["markdown"], named, tmp_path, Options())
    assert [path.name for path in written] == ["Rifle 2.md", "_.._CON.md", "Rifle 3.md"]
    assert (tmp_path / "rifle.MD").read_text() == "mine"


def test_a_cancelled_folder_is_taken_away_again(weapon, tmp_path):
    def cancel(done, total):
        if done == 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        save(FORMATS["weapon"], [weapon] * 3, tmp_path / "new", Options(), cancel)
    assert not list(tmp_path.iterdir())
