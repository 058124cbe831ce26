"""The checkout's virtual environment."""

import json
import os
import shutil
import subprocess
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

_UNFINISHED = {"unfinished": True}


class Environment:
    """A stamp inside it says where and from what it was set up, or that a set-up began and never ended."""

    def __init__(self, root: Path) -> None:
        self.folder = root / ".venv"
        self.python = self.folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        self._root = root
        self._stamp = self.folder / "launcher.json"
        self._home = [str(root), sys.base_prefix, *sys.version_info[:2]]
        self._project = zlib.crc32((root / "pyproject.toml").read_bytes())

    def is_ready(self, extra: str | None) -> bool:
        stamp = self._read_stamp()
        current = stamp.get("home") == self._home and stamp.get("project") == self._project
        return current and (extra is None or extra in stamp["extras"]) and self.python.exists()

    def prepare(self, extra: str | None) -> None:
        if not self.is_ready(extra):
            with _one_at_a_time(self._root / "pyproject.toml"):
                if not self.is_ready(extra):
                    self._set_up(extra)

    def _set_up(self, extra: str | None) -> None:
        print(f"Setting up {self.folder}. The first time, this downloads Qt and takes a minute.", file=sys.stderr)
        before = self._read_stamp()
        # One with no stamp is the user's own, and is added to. One half made, or moved, cannot be trusted.
        reusable = (not before or before.get("home") == self._home) and self._has_pip()
        self.folder.mkdir(exist_ok=True)
        self._write_stamp(_UNFINISHED)
        if not reusable:
            self._create()
            before = {"home": self._home}
        extras = sorted({*before.get("extras", []), *filter(None, [extra])})
        status = self._install(extras)
        if status == 0:
            self._write_stamp({"home": self._home, "project": self._project, "extras": extras})
            return
        if status == 1:
            # pip gave up in good order, as it does with no network, so what worked before still does.
            self._write_stamp(before)
        sys.exit("The libraries could not be installed, for the reason above. The first set-up needs the network.")

    def _has_pip(self) -> bool:
        check = [str(self.python), "-P", "-c", "import pip"]
        return self.python.exists() and subprocess.call(check, stderr=subprocess.DEVNULL) == 0

    def _create(self) -> None:
        import venv

        for old in set(self.folder.iterdir()) - {self._stamp}:
            if old.is_dir() and not old.is_symlink():
                shutil.rmtree(old)
            else:
                old.unlink()
        try:
            venv.create(self.folder, with_pip=True, symlinks=sys.platform != "win32")
        except subprocess.CalledProcessError as failure:
            sys.exit(f"pip could not be put in {self.folder}:\n{os.fsdecode(failure.output or b'')}")

    def _install(self, extras: list[str]) -> int:
        project = f".[{','.join(extras)}]" if extras else "."
        pip = [str(self.python), "-P", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        # Standard output is kept for the command's own, which may be going to a file.
        return subprocess.call([*pip, "--editable", project], cwd=self._root, stdout=sys.stderr)

    def _read_stamp(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self._stamp.read_bytes()))
        except FileNotFoundError:
            return {}
        except ValueError:
            return _UNFINISHED

    def _write_stamp(self, stamp: dict[str, Any]) -> None:
        self._stamp.write_text(json.dumps(stamp), encoding="utf-8")


@contextmanager
def _one_at_a_time(path: Path) -> Iterator[None]:
    """A second launcher waits for the first, whose set-up it would otherwise take for an interrupted one."""
    with path.open("rb") as file:
        while not _lock(file.fileno()):
            time.sleep(0.2)
        yield


def _lock(file: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            # Windows lets nobody read a locked byte, so lock one far past the end.
            os.lseek(file, 2**30, os.SEEK_SET)
            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError, PermissionError:
        return False
    return True
