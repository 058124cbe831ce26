"""Opens the dialogs. Each is imported when it is first wanted, to keep start-up quick."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDialog, QWidget

from designer.core.design import Design
from designer.gui.state.rule_drafts import DraftStore
from designer.gui.state.session import Session


class Dialogs:
    """One method a dialog. Where one cannot open, the user is told why."""

    def __init__(self, session: Session, selected: Callable[[], list[Design]], parent: QWidget) -> None:
        self._session = session
        self._selected = selected
        self._parent = parent
        self.drafts = DraftStore(session, parent)
        self.drafts.review_requested.connect(lambda: self.house_rules())

    def export(self, format_id: str = "") -> None:
        from designer.gui.dialogs.export import ExportDialog

        _show(ExportDialog(self._session, self._parent, self._selected(), format_id))

    def copy_as(self, format_id: str) -> None:
        from designer.gui.dialogs.export_clipboard import copy_as

        copy_as(self._session, self._selected(), self._parent, format_id)

    def finder(self) -> None:
        from designer.gui.dialogs.finder import finder_dialog

        _show(finder_dialog(self._parent, self._session, self._session.preferences))

    def house_rules(self) -> None:
        from designer.gui.dialogs.house_rules.editor import HouseRulesDialog

        if self._session.can_edit_house_rules():
            _show(HouseRulesDialog(self._session, self.drafts, self._parent))

    def senders_rules(self, designs: Sequence[Design]) -> None:
        from designer.gui.dialogs.house_rules.senders_rules import senders_rules_dialog

        _show(senders_rules_dialog(self._session, designs, self._parent))

    def help(self, page: str) -> None:
        from designer.gui.dialogs.help.dialog import HelpDialog

        _show(HelpDialog(self._session, page, self._parent))

    def rulings(self) -> None:
        self.help(f"games/{self._session.game.id}.md")

    def about(self) -> None:
        from designer.gui.dialogs.about import AboutDialog

        _show(AboutDialog(self._session, self._parent))


def _show(dialog: QDialog | None) -> None:
    if dialog:
        dialog.finished.connect(dialog.deleteLater)
        dialog.show()
