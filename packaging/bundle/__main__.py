"""Runs PyInstaller, puts the licences and manual beside the program, checks the size, and makes an installer."""

import json
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from bundle import licences
from bundle.contents import HERE, NAME, ROOT, TITLE, check_size
from bundle.installer import build_installer, find_makensis


def main() -> None:
    ArgumentParser("launch.py bundle", description=f"Build dist/{NAME}, which runs without Python.").parse_args()
    target = ROOT / "dist" / NAME
    target.parent.mkdir(exist_ok=True)
    print("Building the bundle, which takes a minute.", flush=True)
    # The last bundle stays until this one has passed.
    with TemporaryDirectory(dir=target.parent) as scratch:
        folder = _build(Path(scratch))
        size = check_size(folder)
        if target.exists():
            shutil.rmtree(target)
        folder.rename(target)
        print(f"Built {target}: {size:.1f} MiB.", flush=True)
        if sys.platform == "win32":
            _add_installer(target, Path(scratch), size)


def _add_installer(bundle: Path, scratch: Path, size_mib: float) -> None:
    makensis = find_makensis()
    if makensis is None:
        sys.exit("The installer needs NSIS 3 (https://nsis.sourceforge.io). Install it, then run this again.")
    installer = build_installer(makensis, bundle, scratch, size_mib)
    print(f"Built {installer}: {installer.stat().st_size / 2**20:.1f} MiB.")


def _build(scratch: Path) -> Path:
    places = ["--workpath", str(scratch / "work"), "--distpath", str(scratch)]
    if subprocess.call([sys.executable, "-m", "PyInstaller", "--log-level=WARN", *places, str(HERE / f"{NAME}.spec")]):
        sys.exit("PyInstaller failed, for the reason above.")
    folder = scratch / NAME
    if sys.platform == "darwin":
        shutil.rmtree(folder)
        folder.mkdir()
        (scratch / f"{TITLE}.app").rename(folder / f"{TITLE}.app")
    elif sys.platform == "linux":
        shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
        shutil.copy(ROOT / "resources/icons/app.svg", folder / "desktop" / f"{NAME}.svg")
        _drop_debugging_data(folder / "_internal")
    shutil.copytree(ROOT / "docs", folder / "manual", ignore=shutil.ignore_patterns("*.py", "__pycache__"))
    sources = json.loads((scratch / "work" / NAME / "sources.json").read_bytes())
    licences.gather(map(Path, sources), folder / "licences")
    return folder


def _drop_debugging_data(libraries: Path) -> None:
    """From Python's own libraries only, which it can make four times the size. Stripping NumPy's breaks them."""
    own = [*libraries.glob("libpython*"), *libraries.glob("**/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-debug", *own], check=True)


if __name__ == "__main__":
    main()
