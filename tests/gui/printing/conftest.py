import io
import re

import numpy as np
import pypdfium2
import pytest
from pdf_text import squeezed_pages
from product import FORMATS, Options, decode_design, finish, preset_files
from pypdf import PdfReader

from designer.gui.printing.output import encode_picture
from designer.systems import NAMES


class Pdf:
    """Weapons or loadouts saved as a PDF, and read back by other libraries than the one that wrote it."""

    def __init__(self, items, **options):
        self.data = finish(encode_picture(FORMATS["pdf"], items, Options(**options)))
        self.pages = PdfReader(io.BytesIO(self.data), strict=True).pages
        self.texts = squeezed_pages(self.data)
        self.text = "".join(self.texts)

    def __contains__(self, words):
        """Whatever the spaces and line breaks."""
        return "".join(words.split()) in self.text

    def greys(self, dpi):
        with pypdfium2.PdfDocument(self.data) as document:
            return [np.array(page.render(scale=dpi / 72, grayscale=True).to_numpy()) for page in document]

    def circles(self):
        """Each is four curves that end where they began, in a path that is stroked."""
        count = 0
        for page in self.pages:
            operators = b" ".join(operator for _, operator in page.get_contents().operations)
            count += sum(path.count(b"m") for path in re.findall(rb"(?:m c c c c (?:h )?)+S", operators))
        return count


@pytest.fixture
def pdf(qapp):
    return Pdf


@pytest.fixture(scope="session")
def preset_designs(games):
    """By game and name, with no notes, and with the name as the id."""
    designs = {}
    for system in NAMES:
        decoded = [decode_design(file.read_bytes(), games) for file in preset_files(system)]
        designs[system] = {design.name: design._replace(notes="", id=design.name) for design in decoded}
    return designs
