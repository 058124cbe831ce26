"""Exalted as the rest of the program sees it."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from designer.core.block import Block, CardFigures, Roll
from designer.core.fields import Choices
from designer.core.game import SHOOTER, Game
from designer.core.notation import Notation, counted
from designer.core.numbers import Number, as_number
from designer.core.odds import AmmoUse, Axis, Odds, Shot
from designer.core.rules import RuleBook
from designer.core.sheet import Figures, Meter, Sheet
from designer.core.violations import RuleViolation
from designer.systems.exalted import attack, block, forms, rolls, stats
from designer.systems.exalted.budget import budget
from designer.systems.exalted.choices import GunChoices, Situation
from designer.systems.exalted.figures import Weapon, weapon
from designer.systems.exalted.legality import violations
from designer.systems.exalted.tables import TABLES, Catalogue


class Exalted(Game[Weapon]):
    """A point-buy builder: ratings cost points, and Resources buy them."""

    id = "exalted"
    name = "Exalted"
    credit = "Exalted Modern's fast-and-simple firearms, by JC McCormick, for White Wolf's Exalted"
    tables = TABLES
    card = CardFigures({"damage": "Damage", "range": "Range", "clip": "Shots"}, "shells")
    stats, mode_stats, metrics = stats.STATS, stats.MODE_STATS, stats.METRICS
    headline = ("damage", "range", "resources", "points", "pool", "raw_damage")
    axis = Axis("Distance", "yd")

    def __init__(self, rules: RuleBook) -> None:
        super().__init__(rules)
        self.catalogue = Catalogue(rules)
        self.form = forms.design_form(self.catalogue)
        self.situation = forms.situation_form(self.catalogue)

    def figures(self, choices: Choices, situation: Choices) -> Figures[Weapon]:
        built = weapon(self.catalogue, self.form.typed(GunChoices, choices), self.situation.typed(Situation, situation))
        rules = self.catalogue.resources
        # The budget stops at the highest legal level, so that an illegal build shows as overspent.
        dots = min(built.resources, rules.whole("most"))
        meter = Meter(f"Points at Resources {dots}", built.points, budget(rules, dots).value)
        return Figures(built.stats, built.modes, built, meter=meter)

    def violations(self, figures: Figures[Weapon], situation: Choices) -> Iterable[RuleViolation]:
        return violations(figures.weapon)

    def band_edges(self, sheet: Sheet[Weapon], situation: Choices) -> Sequence[Number]:
        return list(dict.fromkeys(attack.band_edges(sheet.weapon)))

    def odds(self, sheet: Sheet[Weapon], situation: Choices, distance: Number) -> Odds:
        situation = self.situation.typed(Situation, situation)
        mode = situation["mode"] or next(iter(sheet.modes))
        reason = attack.hindrance(sheet.weapon, mode)
        if reason:
            return self.no_shot(reason)
        edges, bands = attack.band_edges(sheet.weapon), self.catalogue.bands
        if distance > edges[-1]:
            end = bands[-1].number_term("multiple", "There is no shot past the last range band")
            return self.no_shot("Beyond the maximum range.")._replace(caveats=(end,))
        return attack.odds_in_band(sheet.weapon, mode, situation, bands[bisect_left(edges, distance)])

    def block(self, sheet: Sheet[Weapon], notation: Notation) -> Block:
        return block.stat_block(sheet.weapon, notation)

    def rolls(self, sheet: Sheet[Weapon]) -> Sequence[Roll]:
        return [block.damage_roll(sheet.weapon, self.situation.typed(Situation, sheet.situation))]

    def how_to_roll(self, sheet: Sheet[Weapon]) -> str:
        return rolls.how_to_roll(sheet.weapon)

    def shot_note(self, sheet: Sheet[Weapon], mode: str) -> str:
        return rolls.shot_note(sheet.weapon, mode)

    def ammo_use(self, sheet: Sheet[Weapon], shot: Shot) -> AmmoUse:
        """The game counts uses of a clip, not rounds."""
        return AmmoUse(attacks_per_reload=int(as_number(shot.figures["uses"].value)))

    def tick_boxes(self, sheet: Sheet[Weapon], rounds: int) -> int:
        """One for each single shot, of which every clip has as many whatever its shells."""
        built = sheet.weapon
        return rounds * built.catalogue.attack.whole("clip") // built.kind.whole("shells")

    def summary(self, sheet: Sheet[Weapon], notation: Notation) -> str:
        built = sheet.weapon
        reach, dots = notation.amount(built.choices["range"], "yd"), notation.amount(built.resources, "dots")
        return f"{built.kind.name} · {built.choices['damage']}L · {reach} · {dots}"

    def kind(self, sheet: Sheet[Weapon]) -> str:
        return f"{sheet.weapon.kind.name} class"

    def describe(self, role: str, situation: Choices, notation: Notation) -> str:
        typed = self.situation.typed(Situation, situation)
        if role == SHOOTER:
            specialty = f" + {typed['specialty']}" if typed["specialty"] else ""
            firearms = f"Firearms {typed['firearms']}{specialty}"
            return f"Dexterity {typed['dexterity']} · {firearms} · Perception {typed['perception']}"
        parts = [counted(typed["health"], "health level"), f"soak {typed['soak']}"]
        if typed["dodge"]:
            parts.append(f"dodge {typed['dodge']}")
        cover = self.catalogue.covers[typed["cover"]]
        parts.append("in the open" if cover.id == "none" else f"{cover.name.lower()} cover")
        return " · ".join(parts)
