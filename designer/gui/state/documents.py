"""The armoury's house rules and saved shooters, as read from their documents."""

from designer.core.errors import InvalidInput
from designer.gui.state.notices import Notices, first_lines
from designer.storage.armoury import Armoury
from designer.storage.documents import Document
from designer.storage.games import Games
from designer.storage.house_rules import decode_house_rules
from designer.storage.people import Person, decode_people


class Papers:
    """While a document has a fault it must not be edited, and what was last read from it stays in force."""

    def __init__(self, armoury: Armoury, stock: Games, notices: Notices) -> None:
        self._armoury, self._stock, self._notices = armoury, stock, notices
        self.games = stock
        self.people: tuple[Person, ...] = ()
        self.faults: dict[Document, str] = {}
        self._read: dict[Document, bytes] = {}
        self.reread()

    def reread(self) -> None:
        for document in (self._armoury.house_rules, self._armoury.people):
            fault = document.fault
            try:
                if not fault and self._read.get(document, b"") != document.data:
                    self._decode(document)
            except InvalidInput as invalid:
                fault = str(invalid.found_in(document.file))
            self.faults[document] = fault
            if fault:
                text = f"{first_lines([fault])}\nThe file is left as it is, and is not used until it is mended."
                self._notices.post(document.file, text, serious=True)
            else:
                self._notices.withdraw(document.file)

    def can_edit(self, document: Document) -> bool:
        """Tells the user why, if not."""
        if fault := self.faults[document]:
            self._notices.post(document.file, f"Mend this file first:\n{first_lines([fault])}", serious=True)
        return not fault

    def _decode(self, document: Document) -> None:
        if document is self._armoury.people:
            self.people = decode_people(document.data, self._stock)
        else:
            self.games = decode_house_rules(document.data)
        self._read[document] = document.data
