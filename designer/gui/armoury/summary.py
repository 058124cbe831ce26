"""What the list knows about one version of one weapon."""

from functools import cached_property

from PySide6.QtCore import QCollatorSortKey

from designer.core.game import Evaluation
from designer.gui.armoury.search import search_text, simplified
from designer.gui.state.session import Session
from designer.gui.widgets.arithmetic import starred
from designer.gui.widgets.collation import natural_key
from designer.storage.documents import WeaponDocument


class WeaponSummary:
    """Each part is worked out when first wanted, and holds until the weapon, the rules or the situation change.

    `system` is empty for a file that cannot be used. The whole sheet is not kept, as thousands would fill memory.
    """

    def __init__(self, weapon: WeaponDocument, session: Session) -> None:
        self.name = weapon.name
        self.system = weapon.design.system if weapon.design else ""
        self.tags = ", ".join(weapon.design.tags) if weapon.design else ""
        self._design = weapon.design
        self._session = session

    @cached_property
    def name_key(self) -> QCollatorSortKey:
        return natural_key(self.name)

    @cached_property
    def search_text(self) -> str:
        if self._design is None:
            return simplified(self.name)
        return search_text(self._design, self._session.games[self.system])

    @cached_property
    def legal(self) -> bool:
        return self._design is not None and self._evaluate().sheet.legal

    @cached_property
    def figures(self) -> list[str]:
        """The game's headline figures, as they are shown."""
        weapon = self._evaluate()
        notation = self._session.preferences.notation
        return [starred(weapon.show(key, notation), *weapon.sheet.figures(key)) for key in weapon.game.headline]

    @cached_property
    def ranks(self) -> list[float | None]:
        """What each of those figures sorts by."""
        weapon = self._evaluate()
        return [_rank(weapon, key) for key in weapon.game.headline]

    def _evaluate(self) -> Evaluation:
        assert self._design
        if self._design is self._session.design:
            return self._session.shown
        return self._session.evaluate(self._design)


def _rank(weapon: Evaluation, key: str) -> float | None:
    """A figure of the modes sorts by the first mode's."""
    figures = weapon.sheet.figures(key)
    rank = weapon.game.stat(key).rank(figures[0].value) if figures else None
    return None if rank is None else float(rank)
