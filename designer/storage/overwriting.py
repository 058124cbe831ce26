"""What an export or a conversion must never be saved over, from a command or from the window."""

import os
from collections.abc import Iterable
from pathlib import Path

from designer.core.errors import InvalidInput
from designer.storage.documents import named_kind, single_kind
from designer.storage.files import real_path
from designer.storage.house_rules import FILE_NAME as HOUSE_RULES


def check_destination(output: Path, armoury: Path, inputs: Iterable[str | Path | None], suffix: str = "") -> None:
    """Raises `InvalidInput` if `output` is an input or a file of the armoury, under any spelling or through a link.

    Elsewhere, a design or loadout is replaced only by its own kind. `suffix` is the usual one for what is written.
    """
    target, exists = real_path(output), os.path.isfile(output)
    if _is_among(output, filter(None, inputs)):
        what = "one of the input files"
    elif target.name.lower() == HOUSE_RULES:
        what = "house rules, or be taken for them"
    elif exists and _is_among(output, _armoury_files(armoury)):
        what = "a file of the armoury"
    elif exists and (kind := named_kind(target.name) or named_kind(output.name)) and kind.suffix != suffix:
        what = f"a {kind.suffix} file with another kind of file"
    else:
        return
    raise InvalidInput.because(f"would overwrite {what}", source=str(output))


def _is_among(output: Path, files: Iterable[str | Path]) -> bool:
    # `os.path` takes a path that cannot be examined for one that is not there; reading or writing it says why.
    if not os.path.exists(output):
        place = real_path(output)
        return any(not os.path.exists(file) and real_path(file) == place for file in files)
    return os.path.isfile(output) and any(os.path.exists(file) and output.samefile(file) for file in files)


def _armoury_files(armoury: Path) -> Iterable[Path]:
    for folder, _, names in os.walk(armoury):
        yield from (Path(folder, name) for name in names if named_kind(name) or single_kind(name))
