"""What the dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QTreeWidget, QWidget

from designer.gui.widgets.focus import move_focus
from designer.gui.widgets.layouts import pad_rows, plain_scrolling
from designer.gui.widgets.text import describe


class Dialog(QDialog):
    """A dialog that tabs in reading order, and opens no larger than its parent. `name` is its object name."""

    def __init__(self, parent: QWidget, name: str, title: str, width: int, height: int, modal: bool = True) -> None:
        super().__init__(parent)
        self.setObjectName(name)
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.ApplicationModal if modal else Qt.WindowModality.NonModal)
        self.resize(min(width, parent.width() - 30), min(height, parent.height() - 50))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return move_focus(self, forwards)


def listing(name: str, accessible: str, *headings: str) -> QTreeWidget:
    """A flat list in columns, or with no headings a tree."""
    tree = QTreeWidget()
    describe(tree, name, accessible)
    plain_scrolling(tree)
    tree.setFrameShape(QFrame.Shape.StyledPanel)
    pad_rows(tree)
    tree.setRootIsDecorated(not headings)
    tree.setHeaderLabels(headings)
    tree.setHeaderHidden(not headings)
    return tree
