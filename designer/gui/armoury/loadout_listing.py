"""The library's section of loadouts."""

from collections.abc import Sequence

from designer.core.loadout import Loadout
from designer.core.purposes import purpose_of
from designer.gui.armoury.search import simplified
from designer.gui.armoury.sections import LOADOUTS, Caption, Heading, Row
from designer.gui.loadouts.wording import summary_line
from designer.gui.state.loadouts import Loadouts
from designer.gui.state.session import Session
from designer.gui.widgets.collation import natural_key
from designer.storage.documents import LoadoutDocument
from designer.systems import NAMES


class LoadoutListing:
    """Which loadouts are listed, and what their rows say."""

    def __init__(self, session: Session, loadouts: Loadouts) -> None:
        self._session = session
        self._loadouts = loadouts

    def rows(self, words: Sequence[str], system: str, expanded: bool) -> list[Row]:
        """With their heading, or none at all."""
        passing = [document for document in self._loadouts.all if self.passes(document, words, system)]
        if not passing:
            return []
        passing.sort(key=lambda document: natural_key(document.name))
        heading = Heading(LOADOUTS, "Loadouts", len(passing), expanded, 0)
        return [heading, *passing] if expanded else [heading]

    def passes(self, document: LoadoutDocument, words: Sequence[str], system: str) -> bool:
        loadout = document.value
        if loadout and system not in ("", loadout.system):
            return False
        if not words:
            return True
        text = simplified("\n".join(self._texts(loadout)) if loadout else document.name)
        return all(word in text for word in words)

    def caption(self, document: LoadoutDocument, leading_system: str) -> Caption:
        if document.fault or not document.value:
            return Caption(document.name, "This file cannot be used", "cannot be used")
        if not self._session.has_read:
            return Caption(document.name, "")
        bill = self._loadouts.bill(document)
        line = summary_line(bill, self._session.preferences.notation)
        if bill.game.id != leading_system:
            line = f"{line} · {NAMES[bill.game.id]}"
        has_errors = any(violation.severity == "error" for violation in bill.violations)
        return Caption(document.name, line, "has problems" if has_errors else "")

    def _texts(self, loadout: Loadout) -> list[str]:
        texts = [loadout.name, NAMES[loadout.system], purpose_of(loadout).name, loadout.description, loadout.notes]
        for line in loadout.weapons:
            weapon = self._loadouts.weapon_of(line)
            texts.append(weapon.name if weapon else line.name)
        return texts + [gear.name for gear in loadout.gear]
