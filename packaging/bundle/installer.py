"""The Windows installer, which NSIS compiles from `windows/installer.nsi`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from bundle.contents import HERE, NAME
from bundle.icon import write_icon, write_side_picture
from designer import VERSION


def find_makensis() -> str | None:
    """NSIS's own installer leaves it off the path."""
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=usual)


def build_installer(makensis: str, bundle: Path, scratch: Path, size_mib: float) -> Path:
    """Writes it beside the bundle."""
    output = bundle.with_name(f"{NAME}-{VERSION}-setup.exe")
    values = {
        "BUNDLE": bundle,
        "ICON": write_icon(scratch / "installer.ico"),
        "OUTPUT": output,
        "SIDE_PICTURE": write_side_picture(scratch / "side.bmp"),
        "SIZE_KIB": round(size_mib * 1024),
        "VERSION": VERSION,
    }
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    if subprocess.call([makensis, "-V2", "-WX", *definitions, str(HERE / "windows" / "installer.nsi")]):
        sys.exit("NSIS failed, for the reason above.")
    return output
