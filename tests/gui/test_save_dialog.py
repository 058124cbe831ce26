import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QListView, QMessageBox, QWidget

from designer.gui.widgets.prompts import ask_where_to_save

YES, NO = QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.No


@pytest.fixture
def save_as(qapp, tmp_path):
    def save_as(*replies):
        """Types each text into the real dialog and presses each button. Gives the name chosen."""
        waiting, parent = list(replies), QWidget()

        def reply():
            timer.start()
            dialog = QApplication.activeModalWidget()
            if dialog is None:
                return
            if not waiting:
                dialog.reject()
            elif isinstance(dialog, QFileDialog):
                # Typing would do this, if the dialog had the focus.
                dialog.findChild(QListView, "listView").clearSelection()
                dialog.findChild(QLineEdit, "fileNameEdit").setText(waiting.pop(0))
                dialog.accept()
            else:
                dialog.button(waiting.pop(0)).click()

        timer = QTimer(singleShot=True)
        timer.timeout.connect(reply)
        timer.start()
        path = ask_where_to_save(parent, "Save", tmp_path / "Rifle.pdf", "PDF")
        timer.stop()
        assert waiting == []
        return path and path.name

    return save_as


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("Warden 5.56", "Warden 5.56.pdf"),
        ("Warden", "Warden.pdf"),
        (".45", ".45.pdf"),
        ("a.PDF", "a.PDF"),
        ("Mk.", "Mk.pdf"),
    ],
)
def test_a_name_always_gets_its_suffix(save_as, typed, saved):
    assert save_as(typed) == saved


@pytest.mark.parametrize("typed", ["Warden 5.56", "Warden 5.56.pdf"])
def test_a_file_is_replaced_only_if_the_user_agrees(save_as, tmp_path, typed):
    (tmp_path / "Warden 5.56.pdf").write_text("mine")
    assert save_as(typed, YES) == "Warden 5.56.pdf"
    assert save_as(typed, NO, "Other") == "Other.pdf"
    assert save_as(typed, NO) is None
