"""What `Weapon Designer.exe` shows when it cannot start."""

import sys

import pytest

from designer.cli import main
from designer.commands import no_console
from designer.commands import window as window_command
from designer.core.errors import InvalidInput


@pytest.fixture
def boxes(monkeypatch):
    shown = []
    monkeypatch.setattr(no_console, "_message_box", shown.append)
    return shown


def start(*words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        return no_console.run_without_console(lambda: main(words))


def test_bad_usage(boxes):
    assert start("--nonsense") == 2
    assert len(boxes) == 1
    assert "unrecognized arguments: --nonsense" in boxes[0]


@pytest.mark.parametrize("failure", [InvalidInput.because("no Qt"), ImportError("no Qt")])
def test_a_failure_whether_foreseen_or_not(boxes, monkeypatch, failure):
    def fail(arguments):
        raise failure

    monkeypatch.setattr(window_command, "run", fail)
    assert start() == 1
    assert boxes[0].startswith("Weapon Designer could not start.")
    assert boxes[0].endswith("no Qt")


def test_a_warning_alone_shows_nothing(boxes, monkeypatch):
    monkeypatch.setattr(window_command, "run", lambda arguments: print("a warning", file=sys.stderr) or 0)
    assert start() == 0
    assert boxes == []
