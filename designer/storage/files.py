"""Reading within a limit, and writing so that a file is always whole: the old one or the new."""

import errno
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from designer.core.errors import InvalidInput

LARGEST_FILE = 1024 * 1024
TOO_LARGE = "is larger than the limit of 1 MiB"
NOT_UTF8 = "is not UTF-8 text; save it again as UTF-8"
PARTIAL_SUFFIX = ".partial"

_CHUNK = 64 * 1024
_RETRY_SECONDS = (0.01, 0.04, 0.15, 0.3)


class FileInUse(PermissionError):
    """Windows lets nobody replace a file that a virus scanner or sync tool has open. That usually passes."""

    def __init__(self) -> None:
        super().__init__(errno.EACCES, "it is open in another program")


def when_free[Result](action: Callable[[], Result]) -> Result:
    """For an action on a file that may be in use for a moment. Raises `FileInUse` if it stays so."""
    for seconds in (*_RETRY_SECONDS, 0):
        try:
            return action()
        except PermissionError:
            time.sleep(seconds)
    raise FileInUse


def read_limited(path: str | Path) -> bytes:
    """Raises `OSError`, or `InvalidInput` for a file past the limit."""
    data = b""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 - making a Path costs as much as reading a design
        # Asking for the whole limit at once would allocate it for every small file.
        for chunk in iter(lambda: file.read(_CHUNK), b""):
            data += chunk
            if len(data) > LARGEST_FILE:
                raise InvalidInput.because(TOO_LARGE)
    return data


@contextmanager
def reading(source: object) -> Iterator[None]:
    """Turns whatever goes wrong inside into an `InvalidInput` that names the file."""
    try:
        yield
    except OSError as failure:
        raise InvalidInput.because(f"cannot be read: {cause_of(failure)}", source=str(source)) from None
    except InvalidInput as invalid:
        raise invalid.found_in(source) from None


@contextmanager
def writing(target: object) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as failure:
        raise InvalidInput.because(f"cannot be written: {cause_of(failure)}", source=str(target)) from None


def cause_of(failure: OSError) -> str:
    return failure.strerror or str(failure)


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """A new, hidden file, which is removed unless the block renames it."""
    scratch = folder / f".{os.urandom(6).hex()}{PARTIAL_SUFFIX}"
    scratch.touch(exist_ok=False)
    try:
        yield scratch
    finally:
        when_free(lambda: scratch.unlink(missing_ok=True))


def flush(path: Path) -> None:
    """Without this, a power cut could leave the new name on a file whose contents never reached the disk."""
    with when_free(lambda: path.open("rb+")) as file:
        os.fsync(file.fileno())


def put_in_place(scratch: Path, path: Path, may_replace: Callable[[], bool] = lambda: True) -> bool:
    """Says whether it did. `may_replace` is asked before each attempt, since whoever has the file may be writing it."""

    def attempt() -> bool:
        allowed = may_replace()
        if allowed:
            scratch.replace(path)
        return allowed

    if path.exists():
        mode = path.stat().st_mode
        if not mode & stat.S_IWUSR:
            raise PermissionError(errno.EACCES, "it is read-only")
        scratch.chmod(mode)
    return when_free(attempt)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file to fill. It takes the place of `path` only if the block ends without an exception."""
    path = path.resolve()
    with scratch_file(path.parent) as scratch:
        yield scratch
        flush(scratch)
        put_in_place(scratch, path)


def write_whole(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():
        # A pipe or a device is written to, never replaced.
        path.write_bytes(data)
        return
    with replacing(path) as partial:
        partial.write_bytes(data)
