"""Exalted as the rest of the program sees it."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import TYPE_CHECKING

from designer.core.block import Block, Roll
from designer.core.fields import Choices
from designer.core.game import Game
from designer.core.notation import Notation
from designer.core.numbers import Number
from designer.core.odds import Axis, Odds
from designer.core.rules import RuleBook
from designer.core.sheet import Figures, Meter, Sheet
from designer.systems.exalted import attack, block, forms, stats
from designer.systems.exalted.budget import budget
from designer.systems.exalted.figures import weapon
from designer.systems.exalted.legality import violations
from designer.systems.exalted.tables import TABLES, Catalogue

if TYPE_CHECKING:
    from designer.core.search import Search


class Exalted(Game):
    id = "exalted"
    name = "Exalted"
    credit = "Exalted Modern's fast-and-simple firearms, by JC McCormick, for White Wolf's Exalted"
    tables = TABLES
    stats, mode_stats, metrics = stats.STATS, stats.MODE_STATS, stats.METRICS
    headline = ("resources", "points", "pool", "raw_damage", "range")
    axis = Axis("Distance", "yd")

    def __init__(self, rules: RuleBook) -> None:
        super().__init__(rules)
        self.catalogue = Catalogue(rules)
        self.form = forms.design_form(self.catalogue)
        self.situation = forms.situation_form(self.catalogue)

    def figures(self, choices: Choices, situation: Choices) -> Figures:
        built, rules = weapon(self.catalogue, choices, situation), self.catalogue.resources
        # The budget stops at the highest legal level, so that an illegal build shows as overspent.
        dots = min(built.stats["resources"].value, rules["most"])
        meter = Meter(f"Points at Resources {dots}", built.stats["points"].value, budget(rules, dots).value)
        return Figures(built.stats, built.modes, tuple(violations(built, choices)), built, meter=meter)

    def search(self) -> "Search":
        from designer.systems.exalted.search import ExaltedSearch

        return ExaltedSearch(self, self.catalogue)

    def follow_on(self, choices: Choices, changes: Choices) -> Choices:
        """A new class gains or loses its Area."""
        if changes.keys() != {"class"} or changes["class"] not in self.catalogue.classes:
            return changes
        area = max(choices["area"], 1) if self.catalogue.classes[changes["class"]]["has_area"] else 0
        return changes if area == choices["area"] else {**changes, "area": area}

    def band_edges(self, sheet: Sheet, situation: Choices) -> Sequence[Number]:
        return list(dict.fromkeys(attack.band_edges(sheet.weapon)))

    def odds(self, sheet: Sheet, situation: Choices, distance: Number) -> Odds:
        mode = situation["mode"] or next(iter(sheet.modes))
        if reason := attack.hindrance(sheet.weapon, mode):
            return self.no_shot(reason)
        edges, bands = attack.band_edges(sheet.weapon), self.catalogue.bands
        if distance > edges[-1]:
            end = bands[-1].term("multiple", "No shot past the last range band")
            return self.no_shot("Beyond the maximum range.")._replace(caveats=(end,))
        return attack.odds_in_band(sheet.weapon, mode, situation, bands[bisect_left(edges, distance)])

    def block(self, sheet: Sheet, notation: Notation) -> Block:
        return block.stat_block(sheet.weapon, notation)

    def rolls(self, sheet: Sheet) -> Sequence[Roll]:
        return list(block.dice_rolls(sheet.weapon, sheet.situation))
