"""Where the bundled program starts."""

import multiprocessing
import os
import sys

from designer.commands.no_console import run_without_console


def start() -> int:
    # Imported here so that a damaged copy is reported like any other failure to start.
    from designer.cli import main

    return main()


# The file manager that "Show the armoury folder" starts must not inherit our libraries. The loader has already read
# its path, and Qt has its own built in.
for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
    os.environ.pop(name, None)
    original = os.environ.pop(f"{name}_ORIG", None)
    if original:
        os.environ[name] = original

# A template is filled in by a second copy of this program. It has to set up the path to our libraries afresh, and
# must not go on to start as the first did.
if sys.platform == "linux":
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
multiprocessing.freeze_support()
sys.exit(start() if sys.stderr else run_without_console(start))
