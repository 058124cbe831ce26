"""MSF High as the rest of the program sees it."""

from collections.abc import Sequence

from designer.core.block import Block, Roll
from designer.core.fields import Choices
from designer.core.game import Game
from designer.core.notation import Notation
from designer.core.numbers import Number
from designer.core.odds import Axis, Odds, Shot
from designer.core.rules import RuleBook
from designer.core.sheet import Figures, Sheet
from designer.systems.msf_high import attack, block, forms, stats
from designer.systems.msf_high.burst import burst_grid, burst_name
from designer.systems.msf_high.kinds import KINDS, has, typical_changes
from designer.systems.msf_high.legality import violations
from designer.systems.msf_high.tables import TABLES, Book
from designer.systems.msf_high.weapon import weapon


class MsfHigh(Game):
    id = "msf-high"
    name = "MSF High"
    credit = "The MSF High role-playing game, by the authors of wiki.msfhigh.com"
    tables = TABLES
    stats, mode_stats, metrics = stats.STATS, (), stats.METRICS
    headline = ("cost", "damage", "damage_average", "range", "hands")
    axis = Axis("Distance", "ft")

    def __init__(self, rules: RuleBook) -> None:
        super().__init__(rules)
        self.book = Book(rules)
        self.form = forms.design_form(self.book)
        self.situation = forms.situation_form(self.book)

    def figures(self, choices: Choices, situation: Choices) -> Figures:
        built = weapon(self.book, choices, situation)
        grids = (burst_grid(self.book, built.most_shots, choices["capacity"]),) if built.most_shots > 1 else ()
        return Figures(built.stats, {}, tuple(violations(built, situation)), built, grids)

    def follow_on(self, choices: Choices, changes: Choices) -> Choices:
        """A new kind brings figures that suit it, in place of any that the user has not set."""
        if changes.keys() != {"kind"} or changes["kind"] not in KINDS:
            return changes
        return {**typical_changes(choices, changes["kind"]), **changes}

    def shots(self, sheet: Sheet) -> Sequence[Shot]:
        """One shot, the situation's burst or else half a burst, a full one, and the best at each distance."""
        situation, most = sheet.situation, sheet.weapon.most_shots
        if not has(sheet.choices, "burst"):
            return [Shot("burst-1", "Throw" if sheet.choices["kind"] == "thrown" else "Attack", situation, sheet.stats)]
        sizes = sorted({1, situation["shots"] if 1 < situation["shots"] < most else (most + 1) // 2, most})
        fixed = [
            Shot(f"burst-{size}", burst_name(size), {**situation, "shots": size, "best_burst": False}, sheet.stats)
            for size in sizes
        ]
        return (
            [*fixed, Shot("best-burst", "Best burst", {**situation, "best_burst": True}, sheet.stats)]
            if most > 1
            else fixed
        )

    def band_edges(self, sheet: Sheet, situation: Choices) -> Sequence[Number]:
        return attack.band_edges(sheet.weapon)

    def odds(self, sheet: Sheet, situation: Choices, distance: Number) -> Odds:
        if reason := attack.refusal(sheet.weapon, situation, distance):
            return Odds({"hit": 0, "damage": 0, "best_burst": None, "spot": 0, "drift": None}, reason=reason)
        return attack.odds_at(sheet.weapon, situation, distance)

    def block(self, sheet: Sheet, notation: Notation) -> Block:
        return block.stat_block(sheet.weapon, notation)

    def rolls(self, sheet: Sheet) -> Sequence[Roll]:
        return list(block.dice_rolls(sheet.weapon, sheet.situation))
