"""Offers back the versions that other programs have removed or written over."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject

from designer.core.notation import counted
from designer.gui.state.jobs import Job
from designer.gui.state.notices import Notices, joined
from designer.gui.state.sync import ArmourySync
from designer.storage.armoury import Armoury, LostVersion, Values
from designer.storage.documents import Named
from designer.storage.receiving import Restoration, Version, restore

_MARK = " (put back)"


class Recovery(QObject):
    """An offer covers every loss so far, and shrinks as files come back. `change` makes one undo step."""

    def __init__(
        self, armoury: Armoury, sync: ArmourySync, notices: Notices, change: Callable[[str, Values], None]
    ) -> None:
        super().__init__(sync)
        self._sync = sync
        self._armoury = armoury
        self._notices = notices
        self._change = change
        self._job = Job(self)
        self._offered: dict[str, list[LostVersion]] = {}

    def update_offers(self) -> None:
        removed = [version for version in self._armoury.lost if version.removed]
        replaced = [version for version in self._armoury.lost if not version.removed]
        self._offer("removed", removed, "Another program removed or emptied {}.", "Put back")
        self._offer("replaced", replaced, "Another program changed {} after you did.", "Keep both")

    def _offer(self, topic: str, versions: list[LostVersion], text: str, button: str) -> None:
        """Only when it changes, so that an offer which was dismissed stays away."""
        if versions == self._offered.get(topic, []):
            return
        self._offered[topic] = versions
        self._notices.withdraw(topic)
        if versions:
            self._notices.post(topic, text.format(_listed(versions)), (button, partial(self._put_back, topic)))

    def _put_back(self, topic: str) -> None:
        self._sync.rescan_now()  # Some of the files may have just come back.
        if not self._job.running:
            lost = self._offered[topic]
            versions = [Version(each.document, each.value) for each in lost]
            self._job.start(restore(self._armoury, versions, _MARK), partial(self._restored, lost))

    def _restored(self, lost: Sequence[LostVersion], restoration: Restoration) -> None:
        done = {id(each) for each in lost if Version(each.document, each.value) not in restoration.failed}
        self._armoury.lost = [each for each in self._armoury.lost if id(each) not in done]
        if restoration.values:
            self._change("Put back", restoration.values)
        if restoration.remarks:
            self._notices.post("put-back", "\n".join(restoration.remarks))
        self.update_offers()


def _listed(versions: Sequence[LostVersion]) -> str:
    """As in "Rifle", or "7 weapons and your house rules"."""
    counts = Counter(each.document.noun for each in versions if isinstance(each.value, Named))
    parts: dict[str, str] = {}
    for document, value, _ in versions:
        if not isinstance(value, Named):
            parts[document.noun] = f"your {document.noun} ({document.file})"
        elif counts[document.noun] == 1:
            parts[document.noun] = value.name
        else:
            parts[document.noun] = counted(counts[document.noun], document.noun)
    return joined(list(parts.values()))
