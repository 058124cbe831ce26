"""A weapon's rolls for text and macros: with the shooter counted, for any target, and each said once."""

from collections.abc import Iterator
from typing import NamedTuple

from designer.core.attack import Attack, Viewpoint
from designer.core.block import Roll
from designer.core.game import SHOOTER, Evaluation
from designer.core.notation import Notation
from designer.core.results.play import Play
from designer.core.results.roll_table import RollRow, RollTable
from designer.export.sections import Section
from designer.export.text_layout import clean

_MOST_BANDS_ACROSS = 6


class TitledTable(NamedTuple):
    """One table of a `Play`. `title` names its load and its barrel, and is blank for the main barrel as loaded."""

    title: str
    play: Play
    table: RollTable

    @property
    def heading(self) -> str:
        return clean(f"Attack rolls: {self.title}" if self.title else "Attack rolls")

    @property
    def rows(self) -> list[RollRow]:
        """The ways of firing that work at some distance."""
        return [row for row in self.table.rows if self.play.attacks(row)]

    def bands(self, notation: Notation) -> list[str]:
        return [self.play.weapon.game.axis.heading(edge, notation) for edge in self.table.edges]

    def by_band(self, row: RollRow, notation: Notation) -> dict[str, Attack]:
        attacks = zip(self.bands(notation), map(self.play.attack, row.cells), strict=True)
        return {band: attack for band, attack in attacks if attack}

    def label(self, row: RollRow) -> str:
        """Names a row's roll as no other table's is named."""
        return ": ".join(filter(None, (self.title, self.play.attacks(row)[0].dice.label)))


def attack_tables(weapon: Evaluation, fold: bool = False) -> list[TitledTable]:
    """Lists a table for each barrel, and one more for each load that is rolled differently."""
    if not weapon.game.has_odds:
        return []
    usual = Play(weapon, Viewpoint.SHOOTER, fold)
    found: dict[object, TitledTable] = {}
    for play in (usual, *usual.other_loads()):
        load = play.weapon.sheet.load
        for table in play.tables:
            title = ", ".join(filter(None, (load.name if load and play is not usual else "", table.title)))
            rolls = tuple(tuple(attack.dice for attack in play.attacks(row)) for row in table.rows)
            found.setdefault((table.title, table.edges, rolls), TitledTable(title, play, table))
    return list(found.values())


def other_rolls(weapon: Evaluation, notation: Notation) -> list[Roll]:
    """Lists damage and whatever else is not an attack, again for each load that changes it."""
    _, game, sheet = weapon
    others = {load.name: game.with_load(sheet, load.key) for load in sheet.loads if load != sheet.load}
    found: dict[Roll, Roll] = {}
    for load_name, loaded in {"": sheet, **others}.items():
        for roll in game.rolls(loaded):
            label = ": ".join(filter(None, (load_name, roll.label)))
            by_range = (
                Roll(game.axis.heading(far, notation), roll.dice, bonus, roll.note)
                for far, bonus in roll.bonus_by_range
            )
            found.setdefault(roll, roll._replace(label=label, cases=roll.cases or tuple(by_range)))
    return list(found.values())


def roll_sections(weapon: Evaluation, notation: Notation) -> Iterator[Section]:
    """Words each table of rolls. The first says who is shooting."""
    _, game, sheet = weapon
    lines = [f"{SHOOTER}: {game.describe(SHOOTER, sheet.situation, notation)}"]
    for each in attack_tables(weapon, fold=True):
        bands = each.bands(notation)
        rows = [
            ("", *bands),
            *((clean(row.shot.short_name or row.shot.name), *each.play.cells(row, notation)) for row in each.rows),
        ]
        if len(bands) > _MOST_BANDS_ACROSS:
            rows = list(zip(*rows, strict=True))
        lines += dict.fromkeys(row.shot.fold.rule for row in each.rows if row.shot.fold)
        lines += (f"{row.shot.name}: {each.play.reason(row)}" for row in each.table.rows if row not in each.rows)
        yield Section(each.heading, tuple(rows) if bands else (), tuple(map(clean, lines)))
        lines = []
