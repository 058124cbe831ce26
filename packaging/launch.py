"""Runs Weapon Designer from a checkout, doing whatever set-up is needed first.

python3 packaging/launch.py [ARGUMENT...]        the window or a command, as `weapon-designer`
python3 packaging/launch.py test [ARGUMENT...]   the tests, as `pytest`
python3 packaging/launch.py bundle             a folder in dist/ that runs without Python
"""

import sys

# Nothing here may be too new for an old Python to read, or it could not say this.
if sys.version_info < (3, 15):  # noqa: UP036
    sys.exit("Weapon Designer needs Python 3.15 or later, and this is " + sys.version.split()[0] + ".")

if __name__ == "__main__":
    from pathlib import Path

    sys.path[:0] = [str(folder) for folder in Path(__file__).resolve().parents[:2]]
    from launcher.tasks import main

    sys.exit(main(sys.argv[1:]))
