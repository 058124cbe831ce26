"""The table of rolls, as every export shows it: with the shooter counted, for any target."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from designer.core.attack import Attack, Viewpoint
from designer.core.block import Roll
from designer.core.game import SHOOTER, Evaluation
from designer.core.notation import NOT_APPLICABLE, Notation
from designer.core.numbers import Number
from designer.core.odds import AnyRoll, Axis, Band, Curve
from designer.core.roll_table import RollTable, roll_tables
from designer.export.clean_text import clean
from designer.export.dice import in_words
from designer.export.player_copy import without_target
from designer.export.sections import Section

_MOST_BANDS_ACROSS = 6


class AttackRow(NamedTuple):
    """One way of firing. It has a cell for each band of its table, which is None where there is no shot."""

    name: str
    cells: tuple[AnyRoll | None, ...]

    @property
    def dice(self) -> list[Roll]:
        return [cell.dice for cell in self.cells if cell]


class AttackTable(NamedTuple):
    """`title` names its load and its barrel, and is blank for the main barrel as it is loaded."""

    title: str
    bands: tuple[str, ...]
    rows: tuple[AttackRow, ...]

    def label(self, row: AttackRow) -> str:
        """A name for that row's roll that no other table's has."""
        return ": ".join(filter(None, (self.title, row.dice[0].label)))


def band_heading(axis: Axis, edge: Number, notation: Notation) -> str:
    shown = axis.show(edge, notation)
    return shown if axis.names else f"to {shown}"


def attack_tables(weapon: Evaluation, notation: Notation) -> list[AttackTable]:
    """A table for each barrel, and one more for each load that is rolled differently."""
    game = weapon.game
    found: dict[object, AttackTable] = {}
    for load_name, loaded in _by_load(without_target(weapon)):
        # A shot that is picked to suit the target would suit no other.
        shots = [shot for shot in game.shots(loaded.sheet) if not shot.adaptive]
        for table in roll_tables([Curve(shot, game.bands(loaded.sheet, shot.situation)) for shot in shots]):
            bands, rows = _attacks(table, game.axis, notation)
            if rows:
                title = ", ".join(filter(None, (load_name, table.title)))
                same_rolls = table.title, bands, tuple(tuple(row.dice) for row in rows)
                found.setdefault(same_rolls, AttackTable(title, bands, rows))
    return list(found.values())


def other_rolls(weapon: Evaluation, notation: Notation) -> list[Roll]:
    """Damage and whatever else is not an attack, again for each load that changes it."""
    found: dict[Roll, Roll] = {}
    for load_name, loaded in _by_load(weapon):
        for roll in weapon.game.rolls(loaded.sheet):
            label = ": ".join(filter(None, (load_name, roll.label)))
            cases = roll.cases or tuple(_at_each_range(roll, weapon.game.axis, notation))
            found.setdefault(roll, roll._replace(label=label, cases=cases))
    return list(found.values())


def _at_each_range(roll: Roll, axis: Axis, notation: Notation) -> Iterator[Roll]:
    for edge, bonus in roll.bonus_by_range:
        yield Roll(band_heading(axis, edge, notation), roll.dice, bonus, roll.note)


def _by_load(weapon: Evaluation) -> Iterator[tuple[str, Evaluation]]:
    """The weapon as it is loaded, under no name, and then with each other load."""
    yield "", weapon
    for load in weapon.sheet.loads:
        if load != weapon.sheet.load:
            yield load.name, weapon.with_load(load.key)


def roll_sections(weapon: Evaluation, notation: Notation) -> Iterator[Section]:
    _, game, sheet = weapon
    lines: tuple[str, ...] = (clean(f"{SHOOTER}: {game.describe(SHOOTER, sheet.situation, notation)}"),)
    for table in attack_tables(weapon, notation):
        rows = [("", *table.bands)]
        for name, cells in table.rows:
            rows.append((clean(name), *(_cell_text(cell, notation) for cell in cells)))
        if len(table.bands) > _MOST_BANDS_ACROSS:
            rows = list(zip(*rows, strict=True))
        yield Section(section_title(table), tuple(rows), lines)
        lines = ()


def section_title(table: AttackTable) -> str:
    return clean(f"Attack rolls: {table.title}" if table.title else "Attack rolls")


def _cell_text(cell: AnyRoll | None, notation: Notation) -> str:
    if cell is None:
        return NOT_APPLICABLE
    if isinstance(cell, Attack):
        return cell.cell(Viewpoint.SHOOTER, notation)
    text = cell.with_shooter.replace("−", "-")
    # A bare bonus would not say what it is added to.
    if text.lstrip("+-").isdigit() and text[0] in "+-":
        text = in_words(cell.dice._replace(bonus=0)) + text
    return text.replace("-", notation.minus)


def _attacks(table: RollTable, axis: Axis, notation: Notation) -> tuple[tuple[str, ...], tuple[AttackRow, ...]]:
    """Without the ways of firing that never work. Neighbouring distances with the same rolls become one band."""
    rows = [row for row in table.rows if any(map(_roll, row.cells))]
    bands: list[str] = []
    columns: list[Sequence[AnyRoll | None]] = []
    for place, edge in enumerate(table.edges):
        column = [_roll(row.cells[place]) for row in rows]
        if columns and not axis.names and _dice(column) == _dice(columns[-1]):
            del bands[-1], columns[-1]
        if any(column):
            bands.append(band_heading(axis, edge, notation))
            columns.append(column)
    cells = zip(*columns, strict=True)
    return tuple(bands), tuple(AttackRow(row.shot.name, each) for row, each in zip(rows, cells, strict=True))


def _roll(band: Band | None) -> AnyRoll | None:
    return band.odds.roll if band else None


def _dice(column: Sequence[AnyRoll | None]) -> list[Roll | None]:
    return [cell.dice if cell else None for cell in column]
