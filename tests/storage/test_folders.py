import os
import subprocess
import sys
from pathlib import Path

import platformdirs

from designer.storage.folders import armoury_folder, log_file, settings_folder


def test_no_test_reaches_a_real_folder_even_where_the_platform_ignores_the_environment(monkeypatch, tmp_path_factory):
    for name in ("user_config_path", "user_data_path", "user_log_path"):
        monkeypatch.setattr(platformdirs, name, lambda *_, **__: Path("C:/Users/Real/AppData"))
    for path in (settings_folder(), armoury_folder(), log_file(), Path.home()):
        assert path.is_relative_to(tmp_path_factory.getbasetemp())


def test_a_process_that_a_test_starts_has_the_same_folders():
    script = "from designer.storage.folders import armoury_folder; print(armoury_folder())"
    printed = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout
    assert Path(printed.strip()) == Path(os.environ["WEAPON_DESIGNER_HOME"], "armoury")


def test_without_our_variable_the_platform_decides(monkeypatch):
    monkeypatch.delenv("WEAPON_DESIGNER_HOME")
    assert settings_folder() == platformdirs.user_config_path("weapon-designer", appauthor=False)
