"""Renders a text format, and saves any format so that a failure changes nothing."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from designer.core.errors import InvalidInput
from designer.core.game import Evaluation
from designer.export.batch import Batch, Progress
from designer.export.formats import Format
from designer.export.options import Options
from designer.storage.files import write_whole, writing
from designer.storage.names import FreeNames, file_stem

Encoder = Callable[[Format, Batch, Options], bytes]


def render_text(
    format: Format,
    weapons: Iterable[Evaluation],
    options: Options,
    progress: Progress | None = None,
    total: int | None = None,
) -> str:
    """For a preview or the clipboard, so with no byte order mark. `total` is for weapons that have no length.

    Raises `InvalidInput` for a bad template, too large a share code, or more weapons than `format.most`.
    """
    return encode_text(format, Batch(weapons, progress, total), options).decode("utf-8-sig")


def encode_text(format: Format, weapons: Batch, options: Options) -> bytes:
    text: str = import_module(f"designer.export.{format.writer}").write(weapons, options)
    # Only the JSON formats keep half a surrogate pair, and there its backslash escape is also its JSON escape.
    return text.encode(errors="backslashreplace")


def save_with(
    encode: Encoder, format: Format, weapons: Batch, path: Path, options: Options, folder: bool = False
) -> list[Path]:
    """The files written: `path`, or one a weapon inside it if it is a folder, is to be one, or the format needs one."""
    with writing(path):
        if folder or path.is_dir() or format.needs_folder(weapons.total):
            files = ((weapon.design.name, encode(format, Batch([weapon]), options)) for weapon in weapons)
            return _fill_folder(path, files, format.suffix_for(options))
        write_whole(path, encode(format, weapons, options))
    return [path]


def _fill_folder(folder: Path, files: Iterable[tuple[str, bytes]], suffix: str) -> list[Path]:
    """Nothing that the folder already holds is replaced, and after a failure it holds nothing more."""
    written = []
    with ExitStack() as undo:
        if not folder.is_dir():
            if folder.exists():
                raise InvalidInput.because("is a file, and a file a weapon needs a folder", source=str(folder))
            folder.mkdir()
            undo.callback(folder.rmdir)
        names = FreeNames(path.name for path in folder.iterdir())
        for name, data in files:
            path = folder / names.take(file_stem(name), suffix)
            with path.open("xb") as file:
                undo.callback(path.unlink)
                file.write(data)
            written.append(path)
        undo.pop_all()
    return written
