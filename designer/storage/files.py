"""Reading within a limit, and writing so that a file is always whole: the old one or the new."""

import errno
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from designer.core.errors import InvalidInput

_MIB = 1024 * 1024
LARGEST_FILE = _MIB
LARGEST_COLLECTION = 256 * _MIB
"""For a file that holds many things, each within its own limits: a loadout with its weapons, or the saved people."""
NOT_UTF8 = "is not UTF-8 text; save it again as UTF-8"
PARTIAL_SUFFIX = ".partial"

_COLLECTIONS = (".loadout", ".json")
_CHUNK = 64 * 1024
_RETRY_SECONDS = (0.01, 0.04, 0.15, 0.3)


class FileInUse(PermissionError):
    """A file that Windows will not replace while a virus scanner or sync tool has it open. That usually passes."""

    def __init__(self) -> None:
        super().__init__(errno.EACCES, "it is open in another program")


def when_free[Result](action: Callable[[], Result]) -> Result:
    """Retries an action on a file that may be in use for a moment. Raises `FileInUse` if it stays so."""
    for seconds in (*_RETRY_SECONDS, 0):
        try:
            return action()
        except PermissionError:
            time.sleep(seconds)
    raise FileInUse


def size_limit(file: str | Path) -> int:
    """Returns the most bytes that a file of this name may have."""
    return LARGEST_COLLECTION if str(file).lower().endswith(_COLLECTIONS) else LARGEST_FILE


def check_size(size: int, limit: int) -> None:
    """Raises `InvalidInput` for a size past the limit. Writing asks as reading does, so what we write we can read."""
    if size > limit:
        raise InvalidInput.because(f"is larger than the limit of {limit // _MIB} MiB")


def read_limited(path: str | Path) -> bytes:
    """Returns a file's contents. Raises `OSError`, or `InvalidInput` for a file past its limit."""
    data, limit = bytearray(), size_limit(path)
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 - making a Path costs as much as reading a design
        # Asking for the whole limit at once would allocate it for every small file.
        while chunk := file.read(_CHUNK):
            data += chunk
            check_size(len(data), limit)
    return bytes(data)


def real_path(path: str | Path) -> Path:
    """Returns the absolute path with its links followed, where the drive can say. Some virtual drives cannot."""
    try:
        return Path(os.path.realpath(path))
    except OSError:
        return Path(os.path.abspath(path))  # noqa: PTH100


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
    """Makes a new, hidden file, which is removed unless the block renames it."""
    scratch = folder / f".{os.urandom(6).hex()}{PARTIAL_SUFFIX}"
    scratch.touch(exist_ok=False)
    try:
        yield scratch
    finally:
        when_free(lambda: scratch.unlink(missing_ok=True))


def flush(path: Path) -> None:
    """Waits until a file is on the disk, or a power cut could leave its new name on no contents."""
    with when_free(lambda: path.open("rb+")) as file:
        os.fsync(file.fileno())


def put_in_place(scratch: Path, path: Path, may_replace: Callable[[], bool] = lambda: True) -> bool:
    """Renames the scratch file over `path` if `may_replace` agrees, and says whether it did.

    That is asked before each attempt, since whoever has the file may be writing it.
    """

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
    """Gives a scratch file to fill, which takes the place of `path` only if the block ends without an exception."""
    path = real_path(path)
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
