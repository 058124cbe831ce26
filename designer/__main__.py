"""`python -m designer`, the same command as `weapon-designer`."""

import sys

# Python has put the current folder first on the path, where any file could stand in for a module.
if not sys.flags.safe_path:
    del sys.path[0]

from designer.cli import main

raise SystemExit(main())
