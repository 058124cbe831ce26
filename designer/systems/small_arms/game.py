"""Small Arms as the rest of the program sees it."""

import math
from collections.abc import Sequence

from designer.core.block import Block, Roll
from designer.core.derived import Derived, chosen
from designer.core.fields import Choices
from designer.core.game import Game
from designer.core.notation import Notation
from designer.core.numbers import Number
from designer.core.odds import Axis, Odds
from designer.core.rules import RuleBook, RuleRow
from designer.core.sheet import Figures, Sheet
from designer.systems.small_arms import actions, block, dice, forms, stats
from designer.systems.small_arms.identify import identification_grid
from designer.systems.small_arms.locations import location_grid
from designer.systems.small_arms.tables import TABLES, Book


class SmallArms(Game):
    id = "small-arms"
    name = "Small Arms"
    credit = "Small Arms, by circadianwolf (circadianwolf.com/castro)"
    tables = TABLES
    mode_key = "action"
    mode_stats, metrics = stats.MODE_STATS, stats.METRICS
    headline = ("effective_range", "maximum_range", "fire", "equipment", "identify")

    def __init__(self, rules: RuleBook) -> None:
        super().__init__(rules)
        self.book = Book(rules)
        self.form = forms.design_form(self.book)
        self.situation = forms.situation_form(self.book)
        self.stats = stats.weapon_stats(self.book)
        self.axis = Axis("Range category", "", self.book.categories)

    def figures(self, choices: Choices, situation: Choices) -> Figures:
        book, effective, fire = self.book, choices["effective_range"], self.book.fire[choices["fire"]]
        shooter = situation["proficiency"], situation["specialized"]
        identification = identification_grid(book, choices["rarity"], choices["complexity"], *shooter)
        figures = {key: Derived.start(chosen(value, self.stat(key).label)) for key, value in choices.items()}
        beyond = book.actions["attack"].term("most_beyond", "Categories beyond it")
        figures |= {
            "maximum_range": figures["effective_range"].plus(beyond),
            "equipment": Derived.start(fire.term("equipment")),
            "identify": min((line.values["all"] for line in identification.lines.values()), key=lambda d: d.value),
            "pool": dice.pool(book, *shooter),
        }
        grids = actions.range_grid(book, effective), identification, location_grid(book)
        return Figures(figures, actions.action_lines(book, effective, fire), (), None, grids)

    def _action(self, situation: Choices) -> RuleRow:
        return self.book.actions[situation["action"] or "attack"]

    def band_edges(self, sheet: Sheet, situation: Choices) -> Sequence[Number]:
        return range(actions.farthest(self._action(situation), sheet.choices["effective_range"]) + 1)

    def odds(self, sheet: Sheet, situation: Choices, distance: Number) -> Odds:
        action, category, effective = self._action(situation), math.ceil(distance), sheet.choices["effective_range"]
        if category > actions.farthest(action, effective):
            nothing = self.no_shot("Beyond the maximum range.")
            return nothing._replace(values={**nothing.values, "difficulty": None})
        needed = actions.group_difficulty(action, effective, category, situation["area"])
        fire = self.book.fire[sheet.choices["fire"]]
        return actions.odds(self.book, action, sheet.modes[action.id], fire, sheet.stats["pool"], needed)

    def block(self, sheet: Sheet, notation: Notation) -> Block:
        return block.stat_block(self.book, sheet)

    def rolls(self, sheet: Sheet) -> Sequence[Roll]:
        return list(block.dice_rolls(self.book, sheet))
