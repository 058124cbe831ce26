"""Asking where to save."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget


def ask_where_to_save(parent: QWidget, title: str, suggested: Path, kind: str) -> Path | None:
    """Asks for a path with the suggestion's suffix. It is that of a file only if the user agreed to replace it."""
    suffix = suggested.suffix
    while True:
        typed = _ask_for_name(parent, title, suggested, kind)
        if typed is None or typed.name.lower().endswith(suffix.lower()):
            return typed
        # The dialog takes the ".56" of "Warden 5.56" for a suffix, so it has not asked about the file that we write.
        suggested = typed.with_name(typed.name.rstrip(".") + suffix)
        if not suggested.exists() or _may_replace(parent, title, suggested):
            return suggested


def _ask_for_name(parent: QWidget, title: str, suggested: Path, kind: str) -> Path | None:
    dialog = QFileDialog(parent, title, str(suggested.parent), f"{kind} (*{suggested.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(suggested.name)
    chosen = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    return Path(chosen[0]) if chosen else None


def _may_replace(parent: QWidget, title: str, path: Path) -> bool:
    yes, no = QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.No
    question = f"{path.name} already exists.\nDo you want to replace it?"
    box = QMessageBox(QMessageBox.Icon.Warning, title, question, yes | no, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(no)
    answer = box.exec()
    box.deleteLater()
    return answer == yes
