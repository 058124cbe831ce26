import pytest
from armoury_driver import DrivenArmoury


@pytest.fixture
def armoury(tmp_path):
    return DrivenArmoury(tmp_path / "Оружейная ü")
