"""MSF High as the rest of the program sees it."""

from collections.abc import Iterable, Sequence

from designer.core.block import Block, CardFigures, Roll
from designer.core.fields import Choices
from designer.core.game import SHOOTER, Game
from designer.core.notation import Notation, counted_dice
from designer.core.numbers import Number
from designer.core.odds import Axis, Odds, Shot
from designer.core.rules import RuleBook
from designer.core.sheet import Figures, Sheet
from designer.core.violations import RuleViolation
from designer.systems.msf_high import ammunition, attack, block, forms, rolls, stats
from designer.systems.msf_high.burst import burst_grid, burst_name, burst_stats, sizes_shown
from designer.systems.msf_high.choices import Situation, WeaponChoices
from designer.systems.msf_high.dice import attack_pool, die_name
from designer.systems.msf_high.kinds import HEADINGS, has
from designer.systems.msf_high.legality import tech_violations, violations
from designer.systems.msf_high.skills import ListedSkill
from designer.systems.msf_high.tables import TABLES, Catalogue
from designer.systems.msf_high.weapon import Weapon, weapon


class MsfHigh(Game[Weapon]):
    """The game's weapon tables are lost, so the user sets a weapon's row and the rest follows from it."""

    id = "msf-high"
    name = "MSF High"
    credit = "The MSF High role-playing game, from sites.google.com/site/joeysmsfhigh and wiki.msfhigh.com"
    tables = TABLES
    card = CardFigures({"damage": "Damage", "range": "Range", "capacity": "Ammo"})
    stats, mode_stats, metrics = stats.STATS, (), stats.METRICS
    headline = ("damage", "range", "cost", "damage_average", "hands")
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
        return Figures(built.stats, {}, built, grids)

    def violations(self, figures: Figures[Weapon], situation: Choices) -> Iterable[RuleViolation]:
        return violations(figures.weapon, self.situation.typed(Situation, situation))

    def load_violations(self, choices: Choices, situation: Choices) -> Iterable[RuleViolation]:
        choices = self.form.typed(WeaponChoices, choices)
        return tech_violations(choices, ammunition.loaded(self.catalogue, choices))

    def shots(self, sheet: Sheet[Weapon]) -> Sequence[Shot]:
        """A few sizes of burst, and the best at each distance."""
        situation, most = self.situation.typed(Situation, sheet.situation), sheet.weapon.most_shots
        if not has(sheet.choices, "burst"):
            return [Shot("burst-1", "Throw" if sheet.choices["kind"] == "thrown" else "Attack", situation, sheet.stats)]
        shots = []
        for size in sizes_shown(sheet.weapon, situation["shots"]):
            fired = {**situation, "shots": size, "best_burst": False}
            note = rolls.burst_note(sheet.weapon, size)
            shots.append(Shot(f"burst-{size}", burst_name(size), fired, burst_stats(sheet.weapon, size), note=note))
        if most > 1:
            # Its size changes with distance, so it keeps the figures of a single shot.
            shots.append(
                Shot("best-burst", "Best burst", {**situation, "best_burst": True}, sheet.stats, adaptive=True)
            )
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
        other_loads = [load for load in sheet.loads if load != sheet.load]
        return block.stat_block(sheet.weapon, other_loads, notation)

    def rolls(self, sheet: Sheet[Weapon]) -> Sequence[Roll]:
        sizes = sizes_shown(sheet.weapon, self.situation.typed(Situation, sheet.situation)["shots"])
        return list(rolls.damage_rolls(sheet.weapon, sizes))

    def how_to_roll(self, sheet: Sheet[Weapon]) -> str:
        return rolls.how_to_roll(sheet.weapon)

    def summary(self, sheet: Sheet[Weapon], notation: Notation) -> str:
        return block.summary(sheet.weapon, notation)

    def kind(self, sheet: Sheet[Weapon]) -> str:
        return HEADINGS[sheet.weapon.choices["kind"]]

    def describe(self, role: str, situation: Choices, notation: Notation) -> str:
        typed = self.situation.typed(Situation, situation)
        if role == SHOOTER:
            die = die_name(attack_pool(self.catalogue, typed["skill"], ListedSkill(""), typed["stat"]).dice)
            return f"Skill {typed['skill']} · Accuracy {typed['stat']} ({die}) · Strength {typed['strength']}"
        return f"Difficulty {typed['difficulty']} · {counted_dice(typed['soak_dice'])} of soak"
