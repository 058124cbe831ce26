"""Where the user's things are kept."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import platformdirs

from designer.storage.documents import named_kind, single_kind
from designer.storage.files import write_whole

_APP = "weapon-designer"


def settings_folder() -> Path:
    return _own_folder(platformdirs.user_config_path)


def log_file() -> Path:
    return _own_folder(platformdirs.user_log_path) / "errors.log"


def _own_folder(platform_folder: Callable[[str, Literal[False]], Path]) -> Path:
    """Windows has no variable that moves its folders, so ours moves all three on every platform."""
    home = os.environ.get("WEAPON_DESIGNER_HOME")
    return typed_path(home).absolute() if home else platform_folder(_APP, False)


def armoury_folder(given: Path | None = None) -> Path:
    """`--armoury`, else the environment's, else the one chosen in the window, else the platform's data folder."""
    named = given or os.environ.get("WEAPON_DESIGNER_ARMOURY")
    if named:
        return typed_path(str(named)).absolute()
    chosen = os.fsdecode(_chosen_file().read_bytes()).strip("\r\n") if _chosen_file().is_file() else ""
    return Path(chosen) if chosen else usual_armoury()


def usual_armoury() -> Path:
    return _own_folder(platformdirs.user_data_path) / "armoury"


def typed_path(text: str) -> Path:
    """`Path.expanduser` raises for a `~name` that is nobody, as half-typed paths are."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def belongs_to(armoury: Path, path: Path) -> bool:
    """Whether this is one of the files that the armoury keeps, which an export must not replace."""
    kept = named_kind(path.name) or single_kind(path.name)
    return kept is not None and path.is_file() and path.resolve().parent == armoury.resolve()


def remember_armoury(folder: Path) -> None:
    """Kept apart from the window's settings so that the commands can read it without Qt."""
    settings_folder().mkdir(parents=True, exist_ok=True)
    write_whole(_chosen_file(), os.fsencode(folder))


def _chosen_file() -> Path:
    return settings_folder() / "armoury-folder"
