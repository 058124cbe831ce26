import gc
import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from product import Games
from PySide6.QtCore import QLocale
from window_driver import Driver

from designer.export.writers import sandbox, template
from designer.gui.app import prepare_application
from designer.gui.widgets.theme import apply_text_size
from designer.storage.documents import HouseRulesDocument
from designer.systems import MAIN_SYSTEM

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """With `-s` there are none, since what a worker prints is lost."""
    workers = yield
    return 0 if config.option.capture == "no" else workers


@pytest.fixture(autouse=True)
def usual_garbage_collection():
    """`import` makes collections rare for the rest of its process, where garbage would pile up from test to test."""
    threshold = gc.get_threshold()
    yield
    gc.set_threshold(*threshold)


def move_home(monkeypatch, home):
    """Through the environment, so that it holds for the processes that a test starts too."""
    for name in ("WEAPON_DESIGNER_HOME", "HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "WEAPON_DESIGNER_ARMOURY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True, scope="session")
def private_session_folders(tmp_path_factory):
    """For the fixtures that outlive one test, which are made before that test's own."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        move_home(monkeypatch, tmp_path_factory.mktemp("home"))
        yield


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's armoury, settings or log, on any platform."""
    move_home(monkeypatch, tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True, scope="session")
def offscreen_fonts(tmp_path_factory):
    """Offscreen on Windows, Qt has only the fonts of one folder. Given all of Windows' own, it may pick any."""
    if sys.platform == "win32":
        folder = tmp_path_factory.mktemp("fonts")
        for name in ("arial", "arialbd", "ariali", "arialbi", "seguisym"):
            shutil.copy(Path(os.environ["WINDIR"], "Fonts", f"{name}.ttf"), folder)
        os.environ["QT_QPA_FONTDIR"] = str(folder)


@pytest.fixture(scope="session")
def games():
    return Games()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "armoury"


@pytest.fixture
def write_rules(folder):
    """Writes the armoury's house rules, as a user does by hand."""

    def write_rules(text):
        folder.mkdir(exist_ok=True)
        (folder / "house-rules.toml").write_text(text, encoding="utf-8")

    return write_rules


@pytest.fixture
def templates_in_process(monkeypatch):
    """For tests of what a template is given. `export/test_template.py` tests the process that fills it in."""

    def fill_template(source, escape_html, weapons):
        yield None
        return sandbox._render(sandbox._Request(source, escape_html, weapons))

    monkeypatch.setattr(template, "fill_template", fill_template)


@pytest.fixture(scope="session")
def shared_figures():
    """The main game as every window has it, and its `figures` remembered: each window works out the same presets."""
    game, known = HouseRulesDocument.empty.games[MAIN_SYSTEM], {}
    work_out = game.figures

    def figures(choices, situation):
        key = repr((choices, situation))
        if key not in known:
            known[key] = work_out(choices, situation)
        return known[key]

    return game, figures


@pytest.fixture
def start(qtbot, folder, monkeypatch, shared_figures):
    """Opens a window on the test's armoury. Whatever is still open at the end is killed."""
    monkeypatch.setattr("designer.gui.window._FIRST_FRAME_MS", 0)
    game, figures = shared_figures
    monkeypatch.setitem(vars(game), "figures", figures)
    prepare_application()
    QLocale.setDefault(QLocale("en_US"))
    opened = []

    def start(rules=None, size=(1280, 720)):
        opened.append(Driver(folder, rules, size))
        return opened[-1]

    yield start
    for driver in opened:
        if driver.open:
            driver.session.stop()
            driver.kill()
    # The size belongs to the process. Setting the style resets the font, but not the lengths that were measured by it.
    apply_text_size(100)


@pytest.fixture
def app(start):
    return start()
