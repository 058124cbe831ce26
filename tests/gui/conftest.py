import pytest
from PySide6.QtCore import QLocale
from window_driver import Driver

from designer.gui.app import prepare_application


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
def start(qtbot, folder):
    """Opens a window on the test's armoury. Whatever is still open at the end is killed."""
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


@pytest.fixture
def app(start):
    return start()
