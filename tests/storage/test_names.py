import pytest

from designer.storage.files import file_stem


@pytest.mark.parametrize(("encoding", "stem"), [("ascii", "_p_e_"), ("utf-8", "Épée_")])
def test_a_file_name_has_only_what_the_file_system_can_spell(monkeypatch, encoding, stem):
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: encoding)
    assert file_stem("Épée\ud800") == stem
