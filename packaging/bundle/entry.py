"""Where the bundled program starts."""

import multiprocessing
import os
import sys

from designer.cli import main

# The file manager that "Show the armoury folder" starts must not inherit our libraries. The loader has already read
# its path, and Qt has its own built in.
for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
    os.environ.pop(name, None)
    original = os.environ.pop(f"{name}_ORIG", None)
    if original:
        os.environ[name] = original

# A template is filled in by a second copy of this program, which must not start as the first did.
multiprocessing.freeze_support()
sys.exit(main())
