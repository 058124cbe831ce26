"""What an export or a conversion must never be saved over, from a command or from the window."""

import os
from collections.abc import Iterable
from pathlib import Path

from designer.core.errors import InvalidInput
from designer.storage.design_file import SUFFIX as DESIGN_SUFFIX
from designer.storage.folders import belongs_to
from designer.storage.house_rules import FILE_NAME as HOUSE_RULES
from designer.storage.loadout_file import SUFFIX as LOADOUT_SUFFIX


def check_destination(output: Path, armoury: Path, inputs: Iterable[str | Path | None]) -> None:
    """Raises `InvalidInput` if `output` is an input or a file of the armoury, under any spelling or through a link."""
    if _is_among(output, filter(None, inputs)):
        raise InvalidInput.because("would overwrite one of the input files", source=str(output))
    if Path(os.path.realpath(output)).name.lower() == HOUSE_RULES:
        raise InvalidInput.because("would overwrite house rules, or be taken for them", source=str(output))
    if os.path.isfile(output) and _is_among(output, _armoury_files(armoury)):
        raise InvalidInput.because("would overwrite a file of the armoury", source=str(output))


def check_kind(output: Path, suffix: str) -> None:
    """Raises `InvalidInput` if a file of the kind that `suffix` names would replace a design or loadout of another."""
    held = output.suffix.lower()
    if held in (DESIGN_SUFFIX, LOADOUT_SUFFIX) and held != suffix and os.path.isfile(output):
        raise InvalidInput.because(f"would overwrite a {held} file with another kind of file", source=str(output))


def _is_among(output: Path, files: Iterable[str | Path]) -> bool:
    # `os.path` takes a path that cannot be examined for one that is not there; reading or writing it says why.
    if not os.path.exists(output):
        place = os.path.realpath(output)
        return any(not os.path.exists(file) and os.path.realpath(file) == place for file in files)
    return os.path.isfile(output) and any(os.path.exists(file) and output.samefile(file) for file in files)


def _armoury_files(armoury: Path) -> Iterable[Path]:
    for folder, _, names in os.walk(armoury):
        paths = (Path(folder, name) for name in names)
        yield from (path for path in paths if belongs_to(path.resolve().parent, path))
