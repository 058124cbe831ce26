"""Gathers the licence of everything that went into the bundle."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import NamedTuple

from bundle.contents import HERE, NAME, ROOT, TITLE

_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_NOTICES = HERE / "notices"
_COMMON = Path("/usr/share/common-licenses")


class Component(NamedTuple):
    name: str
    version: str
    texts: list[Path]


def gather(sources: Iterable[Path], target: Path) -> None:
    """Exits if a Python library has no licence to include. A system library without one is listed as such."""
    files = {file.resolve() for file in sources}
    components = [_python()]
    if sys.platform == "win32":
        components += [Component(name, "", _notices(name)) for name in ("Microsoft runtime", "NSIS")]
    for library in distributions():
        own = {Path(str(file.locate())).resolve() for file in library.files or ()}
        if own & files and library.name != NAME:
            components.append(_library(library))
            files -= own
    # On Linux, Python may share its prefix with the whole system.
    python = Path(sysconfig.get_path("stdlib") if sys.platform == "linux" else sys.base_prefix).resolve()
    others = (file for file in files if not any(map(file.is_relative_to, [ROOT, python])))
    components += _system_packages(sorted(file for file in others if not re.match(r"(lib)?python", file.name, re.I)))
    _write(components, target)


def _python() -> Component:
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    own = [file for file in places if file.exists()][:1]
    # Its own file leaves out most of the code by others that it contains.
    return Component("Python", platform.python_version(), own + _notices("Python"))


def _notices(name: str) -> list[Path]:
    return sorted((_NOTICES / name).iterdir())


def _library(library: Distribution) -> Component:
    if library.name.lower().startswith(("pyside6", "shiboken6")):
        # Qt's wheels carry no licence texts.
        return Component("Qt", library.version, _notices("Qt"))
    files = (file for file in library.files or () if file.parts[0].endswith(".dist-info"))
    if texts := [Path(str(file.locate())) for file in files if _LICENCE_NAME.search(str(Path(*file.parts[1:])))]:
        return Component(library.name, library.version, texts)
    sys.exit(f"{library.name} would be bundled, but it has no licence file to go with it.")


def _system_packages(files: Iterable[Path]) -> Iterator[Component]:
    for file in files:
        # Debian has moved /lib under /usr, and records some files by each name.
        owners = _ask("dpkg-query", "--search", f"*{str(file).removeprefix('/usr')}")
        if package := owners.partition(":")[0]:
            notice = Path("/usr/share/doc", package, "copyright")
            version = _ask("dpkg-query", "--show", "--showformat=${Version} ", package).split()[0]
            yield Component(package, version, [notice, *_cited_by(notice)] if notice.exists() else [])
        else:
            yield Component(file.name, "", [])


def _cited_by(notice: Path) -> list[Path]:
    """Debian's notices point to the common licences instead of repeating them."""
    names = re.findall(r"common-licenses/([\w.-]*\w)", notice.read_text(encoding="utf-8", errors="replace"))
    return [_COMMON / name for name in sorted(set(names)) if (_COMMON / name).exists()]


def _ask(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout if shutil.which(command[0]) else ""


def _write(components: Iterable[Component], target: Path) -> None:
    lines = [f"{TITLE} includes these, each under the terms in the folder of its name.", ""]
    target.mkdir()
    for name, version, texts in {each.name: each for each in components}.values():
        lines.append(f"{name} {version}".strip() + ("" if texts else ": no licence text was found"))
        if not texts:
            print(f"Add the licence of {name} before sharing this bundle: none was found.", file=sys.stderr)
        for text in texts:
            copy = target / name / _kept_name(text)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, copy)
    (target / "README.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def _kept_name(text: Path) -> str:
    """A wheel may hold several files of one name, so theirs keep their folders."""
    _, in_wheel, inner = text.as_posix().rpartition(".dist-info/")
    return inner.removeprefix("licenses/") if in_wheel else text.name
