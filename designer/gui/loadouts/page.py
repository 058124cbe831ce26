"""A loadout's page."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from designer.gui.loadouts.actions import LoadoutActions
from designer.gui.loadouts.contents import ContentsPane
from designer.gui.loadouts.details import DetailsPane
from designer.gui.state.loadouts import Loadouts
from designer.gui.state.session import Session


class LoadoutPage(QObject):
    """Two panes that follow the loadout on show. It can be made only while there is one."""

    def __init__(self, session: Session, loadouts: Loadouts, actions: LoadoutActions, parent: QWidget) -> None:
        super().__init__(parent)
        assert session.selection.loadout
        self._session = session
        self._loadouts = loadouts
        self.contents = ContentsPane(session, loadouts, actions, session.selection.loadout)
        self.details = DetailsPane(session, loadouts)
        session.changed.connect(self._refresh)
        session.loadouts_listed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        document = self._session.selection.shown_loadout
        if document:
            bill = self._loadouts.bill(document)
            self.contents.show_bill(document, bill)
            self.details.show_bill(document, bill)
