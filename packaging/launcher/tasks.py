"""Works out what was asked for, sets up no more than that needs, and runs it."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from designer.commands.qt_needs import QT_LIBRARIES, X11_LIBRARIES, no_display, window_libraries
from launcher.environment import Environment
from launcher.system import install, missing_packages

ROOT = Path(__file__).resolve().parents[2]
WINDOWLESS = {"export", "odds", "convert", "find", "stock", "import", "-h", "--help", "--version"}
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"]


class Task(NamedTuple):
    """`arguments` are Python's. `libraries` and `programs` come from the system, each with its Debian package."""

    arguments: Sequence[str]
    libraries: Mapping[str, str]
    extra: str | None = None
    folder: Path | None = None
    programs: Mapping[str, str] = {}


def main(words: Sequence[str]) -> int:
    task = task_for(words)
    environment = Environment(ROOT)
    try:
        install(missing_packages(task.libraries, task.programs, venv=not environment.is_ready(task.extra)))
        environment.prepare(task.extra)
        return _run([str(environment.python), *task.arguments], task.folder)
    except KeyboardInterrupt:
        return 130
    except OSError as failure:
        sys.exit(f"Weapon Designer could not be set up in {environment.folder}: {failure}")


def task_for(words: Sequence[str]) -> Task:
    match words:
        case ["test", *rest]:
            return Task(["-m", "pytest", *IN_PARALLEL, *rest], QT_LIBRARIES, "dev", ROOT)
        case ["bundle", *rest]:
            programs = {"objdump": "binutils", "strip": "binutils"}
            return Task(["-m", "bundle", *rest], QT_LIBRARIES | X11_LIBRARIES, "bundle", ROOT / "packaging", programs)
    # -P keeps the caller's folder, which may hold any Python files, off the import path.
    program = ["-P", "-m", "designer", *words]
    if WINDOWLESS.intersection(words):
        draws = any(word.strip().lower().endswith(("pdf", "png")) for word in words)
        return Task(program, QT_LIBRARIES if draws else {})
    if message := no_display(f"python3 {sys.argv[0]}"):
        sys.exit(message)
    return Task(program, window_libraries())


def _run(command: list[str], folder: Path | None) -> int:
    if folder:
        os.chdir(folder)
    if sys.platform != "win32":
        os.execv(command[0], command)
    # On Windows, `exec` would hand the prompt back at once and lose the exit status.
    return subprocess.call(command)
