"""MSF High as the rest of the program sees it."""

from collections.abc import Sequence

from designer.core.block import Block, CardFigures, Roll
from designer.core.fields import Choices
from designer.core.game import Game
from designer.core.notation import Notation
from designer.core.numbers import Number
from designer.core.odds import Axis, Odds, Shot
from designer.core.rules import RuleBook
from designer.core.sheet import Figures, Sheet
from designer.systems.msf_high import attack, block, forms, stats
from designer.systems.msf_high.burst import burst_grid, burst_name, burst_stats
from designer.systems.msf_high.choices import Situation, WeaponChoices
from designer.systems.msf_high.kinds import has
from designer.systems.msf_high.legality import violations
from designer.systems.msf_high.tables import TABLES, Catalogue
from designer.systems.msf_high.weapon import Weapon, weapon


class MsfHigh(Game[Weapon]):
    """The game's weapon tables are lost, so the user sets a weapon's row and the rest follows from it."""

    id = "msf-high"
    name = "MSF High"
    credit = "The MSF High role-playing game, by the authors of wiki.msfhigh.com"
    tables = TABLES
    card = CardFigures({"damage": "Damage", "range": "Range", "capacity": "Ammo"}, minor=("F/P/S", "Hands*", "Burst"))
    stats, mode_stats, metrics = stats.STATS, (), stats.METRICS
    headline = ("cost", "damage", "damage_average", "range", "hands")
    axis = Axis("Distance", "ft")

    def __init__(self, rules: RuleBook) -> None:
        super().__init__(rules)
        self.catalogue = Catalogue(rules)
        self.form = forms.design_form(self.catalogue)
        self.situation = forms.situation_form(self.catalogue, self.form)

    def figures(self, choices: Choices, situation: Choices) -> Figures[Weapon]:
        choices = self.form.typed(WeaponChoices, choices)
        situation = self.situation.typed(Situation, situation)
        built = weapon(self.catalogue, choices, situation)
        grids = (burst_grid(self.catalogue, built.most_shots, choices["capacity"]),) if built.most_shots > 1 else ()
        return Figures(built.stats, {}, tuple(violations(built, situation)), built, grids)

    def shots(self, sheet: Sheet[Weapon]) -> Sequence[Shot]:
        """One shot, the situation's burst or else half a burst, a full one, and the best at each distance."""
        situation, most = self.situation.typed(Situation, sheet.situation), sheet.weapon.most_shots
        if not has(sheet.choices, "burst"):
            return [Shot("burst-1", "Throw" if sheet.choices["kind"] == "thrown" else "Attack", situation, sheet.stats)]
        middle = situation["shots"] if 1 < situation["shots"] < most else (most + 1) // 2
        shots = []
        for size in sorted({1, middle, most}):
            fired = {**situation, "shots": size, "best_burst": False}
            shots.append(Shot(f"burst-{size}", burst_name(size), fired, burst_stats(sheet.weapon, size)))
        if most > 1:
            # Its size changes with distance, so it keeps the figures of a single shot.
            shots.append(Shot("best-burst", "Best burst", {**situation, "best_burst": True}, sheet.stats))
        return shots

    def band_edges(self, sheet: Sheet[Weapon], situation: Choices) -> Sequence[Number]:
        return attack.band_edges(sheet.weapon)

    def odds(self, sheet: Sheet[Weapon], situation: Choices, distance: Number) -> Odds:
        situation = self.situation.typed(Situation, situation)
        reason = attack.why_no_attack(sheet.weapon, situation, distance)
        if reason:
            return Odds({"hit": 0, "damage": 0, "best_burst": None, "spot": 0, "drift": None}, reason=reason)
        return attack.odds_at(sheet.weapon, situation, distance)

    def block(self, sheet: Sheet[Weapon], notation: Notation) -> Block:
        return block.stat_block(sheet.weapon, notation)

    def rolls(self, sheet: Sheet[Weapon]) -> Sequence[Roll]:
        return list(block.dice_rolls(sheet.weapon, self.situation.typed(Situation, sheet.situation)))
