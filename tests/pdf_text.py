"""Reads a PDF's words back with PDFium, which did not write it and is many times quicker than pypdf."""

import pypdfium2


def page_texts(source):
    """The text of each page of a path or of bytes. PDFium marks a hyphen that ends a line with U+FFFE."""
    with pypdfium2.PdfDocument(source) as document:
        return [page.get_textpage().get_text_range().replace("\ufffe", "-") for page in document]


def squeezed_pages(source):
    """Without the spaces and line breaks, which a PDF does not keep."""
    return ["".join(text.split()) for text in page_texts(source)]
