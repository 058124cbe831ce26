"""What the list knows about one version of one weapon."""

from functools import cached_property

from PySide6.QtCore import QCollatorSortKey

from designer.core.derived import Derived
from designer.core.fields import Choices
from designer.core.game import Evaluation, Game
from designer.core.notation import Notation
from designer.core.stats import Stat
from designer.gui.armoury.search import search_text, simplified
from designer.gui.state.session import Session
from designer.gui.widgets.arithmetic import starred
from designer.gui.widgets.collation import natural_key
from designer.storage.documents import WeaponDocument


class WeaponSummary:
    """One version of a weapon under one set of rules. Each part is worked out when first wanted, and kept.

    `system` is empty for a file that cannot be used. The whole sheet is not kept, as thousands would fill memory.
    """

    def __init__(self, weapon: WeaponDocument, session: Session) -> None:
        self.name = weapon.name
        self.system = weapon.design.system if weapon.design else ""
        self.tags = ", ".join(weapon.design.tags) if weapon.design else ""
        self._design = weapon.design
        self._fault = weapon.fault
        self._session = session
        self._legal: bool | None = None
        self._ranks: dict[str, float | None] = {}
        self._ranked_for: Choices | None = None
        self._figures: list[str] = []
        self._figures_for: tuple[Choices, Notation] | None = None
        self._line = ""
        self._line_for: tuple[Choices, Notation] | None = None

    @cached_property
    def name_key(self) -> QCollatorSortKey:
        return natural_key(self.name)

    @cached_property
    def search_text(self) -> str:
        if self._design is None:
            return simplified(self.name)
        return search_text(self._design, self._session.games[self.system])

    @property
    def problem(self) -> str:
        """In a word or two; empty for a legal weapon."""
        if self._fault or self._design is None:
            return "cannot be used"
        if self._legal is None:
            self._evaluate()
        return "" if self._legal else "illegal"

    def rank(self, key: str) -> float | None:
        """What one of the game's headline figures sorts by. A figure of the modes sorts by the first mode's."""
        assert self._design
        situation = self._situation()
        if self._ranked_for != situation:
            self._ranks, self._ranked_for = {}, situation
        if key not in self._ranks:
            if self._design is self._session.design:
                self.rank_all()
            else:
                game = self._session.games[self.system]
                stat = _ranking_stat(game, key)
                self._ranks[key] = _rank(stat, game.figure(self._design.choices, situation, stat.key))
        return self._ranks[key]

    def rank_all(self) -> None:
        """Works out every `rank` ahead of need, which one sheet does faster than a figure at a time."""
        game, situation = self._session.games[self.system], self._situation()
        if self._ranked_for == situation and len(self._ranks) == len(game.headline):
            return
        sheet = self._evaluate().sheet
        self._ranked_for = situation
        for key in game.headline:
            stat = _ranking_stat(game, key)
            self._ranks[key] = _rank(stat, next(iter(sheet.figures(stat.key)), None))

    def figures(self) -> list[str]:
        """The headline figures as they are shown."""
        notation = self._session.preferences.notation
        if self._figures_for != (self._situation(), notation):
            weapon = self._evaluate()
            self._figures_for = self._situation(), notation
            self._figures = [_shown(weapon, key, notation) for key in weapon.game.headline]
        return self._figures

    def line(self) -> str:
        """The line under the name."""
        if self._fault or self._design is None:
            return "This file cannot be used"
        notation = self._session.preferences.notation
        if self._line_for != (self._situation(), notation):
            weapon = self._evaluate()
            self._line_for = self._situation(), notation
            self._line = weapon.game.summary(weapon.sheet, notation)
        return self._line

    def is_listed_like(self, earlier: WeaponSummary) -> bool:
        """Whether its line and any problem are those that were last shown for an earlier version."""
        return (self.line(), self._legal) == (earlier._line, earlier._legal)

    @cached_property
    def kind(self) -> str:
        weapon = self._evaluate()
        return weapon.game.kind(weapon.sheet)

    def _situation(self) -> Choices:
        return self._session.preferences.situation(self._session.games[self.system])

    def _evaluate(self) -> Evaluation:
        assert self._design
        in_hand = self._design is self._session.design
        weapon = self._session.shown if in_hand else self._session.evaluate(self._design)
        self._legal = weapon.sheet.legal
        return weapon


def _ranking_stat(game: Game, key: str) -> Stat:
    return game.stat(game.stat(key).ranked_by or key)


def _rank(stat: Stat, figure: Derived | None) -> float | None:
    rank = None if figure is None else stat.rank(figure.value)
    return None if rank is None else float(rank)


def _shown(weapon: Evaluation, key: str, notation: Notation) -> str:
    return starred(weapon.show(key, notation), *weapon.sheet.figures(key))
