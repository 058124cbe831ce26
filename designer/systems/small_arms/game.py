"""Small Arms as the rest of the program sees it."""

import math
from collections.abc import Sequence

from designer.core.block import Block, CardFigures, Roll
from designer.core.errors import one_line
from designer.core.fields import Choices
from designer.core.game import SHOOTER, Game
from designer.core.notation import Notation, counted_dice
from designer.core.numbers import Number
from designer.core.odds import Axis, Odds
from designer.core.rules import RuleBook, RuleRow
from designer.core.sheet import Figures, Sheet
from designer.systems.small_arms import actions, block, dice, forms, rolls, stats
from designer.systems.small_arms.choices import GunChoices, Situation
from designer.systems.small_arms.identify import identification_grid
from designer.systems.small_arms.locations import location_grid
from designer.systems.small_arms.tables import TABLES, Catalogue
from designer.systems.small_arms.weapon import Weapon, weapon


class SmallArms(Game[Weapon]):
    """Difficulties by range category, for attacking, suppressing and identifying."""

    id = "small-arms"
    name = "Small Arms"
    credit = "Small Arms, by circadianwolf (circadianwolf.com/castro)"
    tables = TABLES
    card = CardFigures({"damage": "Severity", "effective_range": "Effective", "maximum_range": "At most"})
    mode_key = "action"
    mode_stats, metrics = stats.MODE_STATS, stats.METRICS
    headline = ("damage", "effective_range", "maximum_range", "fire", "equipment", "identify")

    def __init__(self, rules: RuleBook) -> None:
        super().__init__(rules)
        self.catalogue = Catalogue(rules)
        self.form = forms.design_form(self.catalogue)
        self.situation = forms.situation_form(self.catalogue)
        self.stats = stats.weapon_stats(self.catalogue)
        self.axis = Axis("Range category", "", self.catalogue.categories)

    def figures(self, choices: Choices, situation: Choices) -> Figures[Weapon]:
        choices = self.form.typed(GunChoices, choices)
        situation = self.situation.typed(Situation, situation)
        catalogue = self.catalogue
        built = weapon(catalogue, choices, situation)
        shooter = situation["proficiency"], situation["specialized"]
        identification = identification_grid(catalogue, choices["rarity"], choices["complexity"], *shooter)
        grids = actions.range_grid(catalogue, built.effective), identification, location_grid(catalogue)
        return Figures(built.stats, actions.action_rows(catalogue, built.effective, built.fire), built, grids)

    def band_edges(self, sheet: Sheet[Weapon], situation: Choices) -> Sequence[Number]:
        action = self._action(self.situation.typed(Situation, situation))
        return range(actions.farthest(action, sheet.weapon.effective) + 1)

    def odds(self, sheet: Sheet[Weapon], situation: Choices, distance: Number) -> Odds:
        situation = self.situation.typed(Situation, situation)
        built, action, category = sheet.weapon, self._action(situation), math.ceil(distance)
        if category > actions.farthest(action, built.effective):
            nothing = self.no_shot("Beyond the maximum range.")
            return nothing._replace(values={**nothing.values, "difficulty": None})
        needed = actions.group_difficulty(action, built.effective, category, situation["area"])
        alone = actions.difficulty(action, built.effective, category)
        roll = rolls.attack_roll(self.catalogue, action, built.pool.value, needed.value, alone.value)
        return actions.odds(self.catalogue, action, built.fire, built.pool, needed)._replace(roll=roll)

    def block(self, sheet: Sheet[Weapon], notation: Notation) -> Block:
        return block.stat_block(sheet)

    def rolls(self, sheet: Sheet[Weapon]) -> Sequence[Roll]:
        return [block.location_roll(sheet)]

    def how_to_roll(self, sheet: Sheet[Weapon]) -> str:
        return rolls.how_to_roll(self.catalogue)

    def shot_note(self, sheet: Sheet[Weapon], mode: str) -> str:
        return rolls.shot_note(mode, sheet.modes[mode])

    def summary(self, sheet: Sheet[Weapon], notation: Notation) -> str:
        built = sheet.weapon
        return f"{built.fire.name} · {self.catalogue.categories[built.effective]}"

    def kind(self, sheet: Sheet[Weapon]) -> str:
        """By the last word of its class, so that hunting rifles and assault rifles are listed together."""
        words = sheet.weapon.choices["class"].split() or ["firearm"]
        # "Guns" alone would seem to cover every other heading.
        noun = " ".join(words[-2:]) if words[-1].lower() == "gun" else words[-1]
        return one_line(noun).capitalize().removesuffix("s") + "s"

    def describe(self, role: str, situation: Choices, notation: Notation) -> str:
        typed = self.situation.typed(Situation, situation)
        if role != SHOOTER:
            return (
                f"A group spread over Adjacent +{typed['area']}"
                if typed["area"]
                else "One character, or an Adjacent group"
            )
        parts = [self.catalogue.proficiencies[typed["proficiency"]].name]
        if typed["specialized"]:
            parts.append("specialized")
        parts.append(counted_dice(dice.pool(self.catalogue, typed["proficiency"], typed["specialized"]).value))
        return " · ".join(parts)

    def _action(self, situation: Situation) -> RuleRow:
        return self.catalogue.actions[situation["action"] or "attack"]
