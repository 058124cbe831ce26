"""What Qt needs of the machine, and plain words for when it is missing.

The launcher imports this before anything is installed, so whatever needs another library is imported late.
"""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from designer.core.errors import InvalidInput

_INSTEAD = """\
These commands work without a display:
  {program} export FILE    stat blocks
  {program} odds FILE      the odds of a hit
  {program} convert FILE   a design for another game
  {program} find FILE      the best builds
Add --help to any of them."""

# What Qt's Linux wheels take from the system, each with its package on Debian and Ubuntu.
QT_LIBRARIES = {
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1 fonts-dejavu-core",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libX11.so.6": "libx11-6",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_WAYLAND_LIBRARIES = {"libwayland-cursor.so.0": "libwayland-cursor0"}
_SCREENS = ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "DISPLAY")


def no_display(program: str = "weapon-designer") -> str:
    """Returns what to tell someone who has no display; empty if they have one."""
    if sys.platform in ("win32", "darwin") or any(map(os.environ.get, _SCREENS)):
        return ""
    return f"There is no display, so the window cannot open. {_INSTEAD.format(program=program)}"


def window_libraries() -> dict[str, str]:
    """Returns the libraries for the platform that Qt will try first."""
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    if platform.startswith("wayland"):
        return QT_LIBRARIES | _WAYLAND_LIBRARIES
    return QT_LIBRARIES | X11_LIBRARIES if platform.startswith("xcb") else QT_LIBRARIES


def missing_libraries(libraries: Mapping[str, str]) -> dict[str, str]:
    """Returns those that the loader cannot find, since Qt blames libxcb-cursor0 whichever is missing."""
    return {name: package for name, package in libraries.items() if sys.platform == "linux" and not _loads(name)}


def _loads(library: str) -> bool:
    import ctypes

    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def apt_command(packages: Iterable[str]) -> str:
    return f"sudo apt-get update && sudo apt-get install {' '.join(packages)}"


@contextmanager
def importing_qt(libraries: Mapping[str, str] = QT_LIBRARIES) -> Iterator[None]:
    """Turns an import that fails for want of system libraries into a message that names them all."""
    try:
        yield
    except ImportError:
        missing = missing_libraries(libraries)
        if missing:
            raise InvalidInput.because(_lacking(missing)) from None
        raise


def _lacking(missing: Mapping[str, str]) -> str:
    return (
        f"Qt needs system libraries that are missing: {', '.join(missing)}. "
        f"On Debian or Ubuntu, run: {apt_command(missing.values())}"
    )


def connect_to_display() -> None:
    """Starts Qt, or exits with the reason. Qt would abort, and only its message handler can step in first."""
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    said: list[str] = []

    def hear(kind: QtMsgType, _context: object, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(_why_no_window(text), file=sys.stderr, flush=True)
            os._exit(1)
        said.append(text)

    if QApplication.instance() is None:
        previous = qInstallMessageHandler(hear)
        QApplication(sys.argv[:1])
        qInstallMessageHandler(previous)
        for text in said:
            print(text, file=sys.stderr)


def _why_no_window(qt_says: str) -> str:
    missing = missing_libraries(window_libraries())
    if missing:
        return _lacking(missing)
    screens = ", ".join(f"{name}={os.environ[name]}" for name in _SCREENS if os.environ.get(name))
    if screens:
        instead = _INSTEAD.format(program="weapon-designer")
        return f"The display ({screens}) cannot be reached, so the window cannot open. {instead}"
    return qt_says
