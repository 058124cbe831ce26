"""Where the user's things are kept."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import platformdirs

from designer.core.errors import InvalidInput
from designer.storage.files import read_limited, write_whole

_APP = "weapon-designer"


def settings_folder() -> Path:
    return _own_folder(platformdirs.user_config_path)


def log_file() -> Path:
    return _own_folder(platformdirs.user_log_path) / "errors.log"


def _own_folder(platform_folder: Callable[[str, Literal[False]], Path]) -> Path:
    """Returns the platform's folder, unless our own variable moves it: Windows has none that does."""
    home = os.environ.get("WEAPON_DESIGNER_HOME")
    return typed_path(home).absolute() if home else platform_folder(_APP, False)


def armoury_folder(given: Path | None = None) -> Path:
    """Returns the folder given, else the environment's, else the one chosen in the window, else the usual one."""
    named = given or os.environ.get("WEAPON_DESIGNER_ARMOURY")
    if named:
        return typed_path(str(named)).absolute()
    try:
        chosen = os.fsdecode(read_limited(_chosen_file())).strip("\r\n")
    except OSError, InvalidInput, ValueError:
        chosen = ""
    # A crash can leave a file full of zeros, which no path may have.
    return Path(chosen) if chosen and "\0" not in chosen else usual_armoury()


def usual_armoury() -> Path:
    return _own_folder(platformdirs.user_data_path) / "armoury"


def typed_path(text: str) -> Path:
    """Expands a leading `~`. `Path.expanduser` would raise for a `~name` that is nobody, as half-typed paths are."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def remember_armoury(folder: Path) -> None:
    """Stores the choice of folder, apart from the window's settings so that the commands can read it without Qt."""
    settings_folder().mkdir(parents=True, exist_ok=True)
    write_whole(_chosen_file(), os.fsencode(folder))


def _chosen_file() -> Path:
    return settings_folder() / "armoury-folder"
