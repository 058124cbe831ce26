import io
import os
import shutil
import subprocess
import sys

import pytest
from launcher import system
from launcher.tasks import ROOT, WINDOWLESS, task_for

from designer.cli import COMMANDS

linux = pytest.mark.skipif(sys.platform != "linux", reason="displays and system libraries are Linux's concern")
MISSING = {"libEGL.so.1": "libegl1", "libfontconfig.so.1": "libfontconfig1 fonts-dejavu-core"}
PACKAGES = ["fonts-dejavu-core", "libegl1", "libfontconfig1"]


def test_it_knows_every_command():
    assert {word for word in WINDOWLESS if not word.startswith("-")} == set(COMMANDS)


def test_further_arguments_are_passed_on():
    tests, export = task_for(["test", "-k", "odds"]), task_for(["--armoury", "here", "export", "test"])
    assert (tests.arguments[:2], tests.arguments[-2:], tests.folder) == (["-m", "pytest"], ["-k", "odds"], ROOT)
    assert "--numprocesses=auto" in tests.arguments
    assert (export.arguments[-4:], export.folder) == (["--armoury", "here", "export", "test"], None)


def test_only_commands_that_draw_need_system_libraries():
    assert not task_for(["export", "a.weapon"]).libraries
    assert "libEGL.so.1" in task_for(["export", "a.weapon", "--format=PDF"]).libraries


@linux
def test_with_no_display_it_says_so_before_any_set_up(tmp_path):
    for folder in ("packaging", "designer"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    # -S hides every installed library, as on a fresh machine.
    command = [sys.executable, "-S", "packaging/launch.py"]
    done = subprocess.run(command, cwd=tmp_path, env={}, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("There is no display")
    assert "python3 packaging/launch.py export FILE" in done.stderr
    assert not (tmp_path / ".venv").exists()


@pytest.fixture
def machine(monkeypatch):
    """Sets the scene and gives the list of commands run, none of them for real."""

    def set_up(root=False, typed=None, programs=("apt-get", "sudo"), status=0):
        ran, keyboard = [], io.StringIO("y\n" if typed is None else typed)
        keyboard.isatty = lambda: typed is not None
        monkeypatch.setattr(sys, "stdin", keyboard)
        monkeypatch.setattr(os, "geteuid", lambda: 0 if root else 1000)
        monkeypatch.setattr(shutil, "which", lambda name: name if name in programs else None)
        monkeypatch.setattr(subprocess, "call", lambda command, **_: ran.append(command) or status)
        return ran

    return set_up


@linux
@pytest.mark.parametrize(("scene", "sudo"), [({"root": True}, False), ({"typed": " Yes \n"}, True)])
def test_root_installs_at_once_and_others_after_agreeing(machine, scene, sudo):
    ran = machine(**scene)
    system.install(MISSING)
    assert ran[-1][-3:] == PACKAGES
    assert [command[0] == "sudo" for command in ran] == [sudo, sudo]


@linux
@pytest.mark.parametrize(
    "scene", [{}, {"typed": "n\n"}, {"typed": "\n"}, {"typed": ""}, {"typed": "y\n", "programs": ["apt-get"]}]
)
def test_without_consent_it_prints_the_command_and_runs_nothing(machine, scene):
    ran = machine(**scene)
    with pytest.raises(SystemExit, match=f"sudo apt-get install {' '.join(PACKAGES)}"):
        system.install(MISSING)
    assert ran == []


@linux
def test_a_failed_install_prints_the_command(machine):
    machine(root=True, status=100)
    with pytest.raises(SystemExit, match="apt-get install"):
        system.install(MISSING)


@linux
def test_other_distributions_are_told_the_libraries(machine, capsys):
    machine(root=True, programs=[])
    with pytest.raises(SystemExit, match="your package manager"):
        system.install(MISSING)
    assert "libEGL.so.1, libfontconfig.so.1" in capsys.readouterr().err


@linux
def test_debians_missing_venv_module_is_asked_for_only_when_setting_up(monkeypatch):
    monkeypatch.setattr(system, "find_spec", lambda name: None)
    assert list(system.missing_packages({}, {}, venv=True).values()) == [f"python3.{sys.version_info.minor}-venv"]
    assert system.missing_packages({}, {}, venv=False) == {}
