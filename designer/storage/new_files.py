"""Adds many files to a folder at once, and replaces none."""

import os
from pathlib import Path

from designer.storage.armoury import Values
from designer.storage.documents import Named, NamedDocument
from designer.storage.files import flush, scratch_file, when_free
from designer.storage.names import FreeNames, file_stem

_MOST_FLUSHED = 200


def write_new_files(folder: Path, values: Values) -> None:
    """A file for each document that has none yet. Raises `OSError`.

    Each appears whole or not at all. Flushing thousands would take minutes, so those of a long list are not: what
    they were made from is still there, should the power fail.
    """
    names = FreeNames(os.listdir(folder))  # noqa: PTH208
    with scratch_file(folder) as scratch:
        for document, value in values.items():
            if document.file or not (isinstance(document, NamedDocument) and isinstance(value, Named)):
                continue
            scratch.write_bytes(document.encode(value))
            if len(values) <= _MOST_FLUSHED:
                flush(scratch)
            _move(scratch, folder, file_stem(value.name), document.suffix, names)


def _move(scratch: Path, folder: Path, stem: str, suffix: str, names: FreeNames) -> None:
    # Another program may have added to the folder since it was listed.
    while True:
        target = os.path.join(folder, names.take(stem, suffix))  # noqa: PTH118 - making a Path is slow
        if not os.path.lexists(target):
            break
    when_free(lambda: os.rename(scratch, target))  # noqa: PTH104
