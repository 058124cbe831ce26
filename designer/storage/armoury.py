"""One folder's documents as the window holds them. `scanning` and `saving` keep them in step with the disk."""

from collections import OrderedDict
from collections.abc import Collection, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import NamedTuple, cast

from designer.core.errors import fold
from designer.storage.disk import ArmouryDisk, Identity, Stamp
from designer.storage.documents import (
    NAMED_KINDS,
    AnyDocument,
    AnyNamed,
    AnySingle,
    HouseRulesDocument,
    Named,
    NamedDocument,
    PeopleDocument,
)
from designer.storage.names import distance_from_original, implied_id, new_id

Values = Mapping[AnyDocument, object]
"""Some documents, each with the value that it is to have. None deletes a document, and a new one is added."""


class LostVersion(NamedTuple):
    """A value that another program took off the disk, by removing its file or else by writing over our edit."""

    document: AnyDocument
    value: object
    removed: bool


class Armoury:
    """The documents of one folder.

    Attributes:
        by_file: The document that each file belongs to.
        stamps: Each of those files as it was last read, or None if it must be read again.
        unsaved: What is still to be written, the latest edit last.
        lost: The versions that can be put back.
        edit_count: Goes up with every edit, so that a scan can tell when to give way to a save.
        folder_replaced: The folder was found gone or swapped, and everything was marked to be written again.
    """

    def __init__(self, folder: Path, rules: Path | None = None) -> None:
        self.folder = folder
        self.disk = ArmouryDisk(folder)
        self.house_rules = HouseRulesDocument(str(rules.absolute()) if rules else "")
        self.people = PeopleDocument()
        self.singles: tuple[AnySingle, ...] = (self.house_rules, self.people)
        self.by_file: dict[str, AnyDocument] = {document.file: document for document in self.singles}
        self.stamps: dict[str, Stamp | None] = {}
        self.unsaved: OrderedDict[AnyDocument, None] = OrderedDict()
        self.lost: list[LostVersion] = []
        self.edit_count = 0
        self.folder_replaced = False
        self.identity: Identity | None = None
        self._named: dict[type[AnyNamed], dict[AnyNamed, str]] = {kind: {} for kind in NAMED_KINDS.values()}
        self._by_id: dict[str, list[AnyNamed]] = {}

    def __iter__(self) -> Iterator[AnyDocument]:
        return chain(self.singles, *self._named.values())

    def of_kind[Kind: AnyNamed](self, kind: type[Kind]) -> Collection[Kind]:
        """A live view, unusable files included."""
        return cast("Collection[Kind]", self._named[kind].keys())

    def find(self, id: str) -> AnyNamed | None:
        """Of two files with one id, the original."""
        return next(iter(self._by_id.get(fold(id), ())), None)

    def counterpart(self, document: AnyDocument) -> AnyDocument:
        """Where a document of another armoury would go in this one."""
        return next((each for each in self.singles if type(each) is type(document)), type(document)())

    def with_ids(self, values: Values) -> Values:
        """Each named value with the id that its document has to itself, or else its own if free, or else a new one."""
        identified: dict[AnyDocument, object] = {}
        given: set[str] = set()
        for document, value in values.items():
            identified[document] = value
            if isinstance(document, NamedDocument) and isinstance(value, Named):
                wanted = [id for id in (id_of(document), value.id) if id and fold(id) not in given]
                id = next((id for id in wanted if self._may_have(document, id)), "") or new_id()
                given.add(fold(id))
                identified[document] = value if value.id == id else value.with_id(id)
        return identified

    def put(self, document: AnyDocument, value: object) -> None:
        """An edit, which is saved later."""
        if value is None:
            document.fault = ""
        self.set_value(document, value)
        self.mark_unsaved(document)
        document.edited = True
        self.edit_count += 1

    def set_value(self, document: AnyDocument, value: object) -> None:
        """A named document is listed while it has a value or a file that cannot be used."""
        document.value = value
        if isinstance(document, NamedDocument):
            listed = self._named[type(document)]
            old_id, new_id = listed.get(document, ""), fold(id_of(document))
            if value is None and not document.fault:
                listed.pop(document, None)
            else:
                listed[document] = new_id
            if old_id != new_id:
                self._reindex(document, old_id, new_id)

    def mark_unsaved(self, document: AnyDocument) -> None:
        self.unsaved[document] = None
        self.unsaved.move_to_end(document)

    def attach(self, document: AnyDocument, file: str) -> None:
        """Records which file is the document's now. An empty name is none."""
        if self.by_file.get(document.file) is document:
            del self.by_file[document.file]
            self.stamps.pop(document.file, None)
        document.file, document.fault = file, ""
        if file:
            # Another program may have removed a namesake's file, and so left its name free.
            displaced = self.by_file.setdefault(file, document)
            if displaced is not document:
                displaced.file = ""
                self.mark_unsaved(displaced)
            self.by_file[file] = document
            self.stamps[file] = None

    def record_loss(self, document: AnyDocument, removed: bool) -> None:
        """Keeps the document's present value on offer."""
        version = LostVersion(document, document.value, removed)
        # A file that was emptied and then removed is one loss.
        if not document.is_empty and not (document.fault and version in self.lost):
            self.lost.append(version)

    def forget_what_is_back(self) -> None:
        self.lost = [each for each in self.lost if each.document.fault or each.document.value != each.value]

    def confirm_folder(self, identity: Identity | None) -> bool:
        """Whether it is the same folder. If it has gone or another stands in for it, nothing is dropped."""
        same = self.identity in (None, identity)
        self.identity = identity or self.identity
        if not same:
            self.folder_replaced = True
            for document in self:
                if document.stored_data and document.value is not None:
                    # What was edited here may have been saved only to the folder that has just gone.
                    document.stored_value = None if document.edited else document.stored_value
                    self.mark_unsaved(document)
        return same

    def _may_have(self, document: AnyNamed, id: str) -> bool:
        """One that is put back has its own id again, even if a copy of its file has stood in for it."""
        is_put_back = document.value is None and document.stored_value and document.stored_value.id == id
        return bool(is_put_back) or self.find(id) in (None, document)

    def _reindex(self, document: AnyNamed, old_id: str, new_id: str) -> None:
        others = [each for each in self._by_id.pop(old_id, ()) if each is not document]
        if others:
            self._by_id[old_id] = others
        if new_id:
            holders = self._by_id.setdefault(new_id, [])
            holders.append(document)
            if len(holders) > 1:
                holders.sort(key=lambda holder: distance_from_original(holder.file, holder.name))


def id_of(document: AnyNamed) -> str:
    """Empty for a document with no value."""
    if document.value is None:
        return ""
    return document.value.id or implied_id(document.file)
