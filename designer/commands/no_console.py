"""Shows in a message box why the program failed, when Windows has started it with no console to print that to."""

import io
import sys
from collections.abc import Callable

_LAST_CHARACTERS = 1500
_ERROR_ICON = 0x10


def run_without_console(main: Callable[[], int]) -> int:
    said = io.StringIO()
    sys.stderr = said
    try:
        status = main()
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else 1
    except Exception:
        import traceback

        traceback.print_exc()
        status = 1
    if status:
        reason = said.getvalue().strip()[-_LAST_CHARACTERS:]
        _message_box(f"Weapon Designer could not start.\n\n{reason}")
    return status


def _message_box(text: str) -> None:
    """Shows Windows' own message box, since Qt may be what failed."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "Weapon Designer", _ERROR_ICON)
