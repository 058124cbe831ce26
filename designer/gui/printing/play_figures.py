"""What a player needs of a weapon at the table, as text: its large figures, its rolls, its loads and its reminders."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from designer.core.block import BlockEntry, Role, Roll
from designer.core.derived import Term
from designer.core.game import SHOOTER, TARGET, Evaluation, Game
from designer.core.loads import AMMO
from designer.core.notation import NOT_APPLICABLE, Notation
from designer.core.odds import Band, Odds, Shot, caveats, conditions
from designer.core.roll_table import RollTable, roll_tables
from designer.export.clean_text import clean
from designer.export.details import PRICE_UNITS
from designer.export.dice import in_words

_MASS_UNITS = ("kg", "lb")
_DAMAGE = "damage"
_NOTHING = ("", "-", NOT_APPLICABLE, "N/A", "None")
_DICE = (" dice", " die")


class RollLine(NamedTuple):
    """One way of firing, with what is rolled at each distance."""

    name: str
    note: str
    cells: tuple[str, ...]


class Rolls(NamedTuple):
    """A table of rolls. `unit` is what every cell counts, if they all count dice."""

    distances: tuple[str, ...]
    lines: tuple[RollLine, ...]
    unit: str = ""

    def without_notes_of(self, other: Rolls) -> Rolls:
        said = {(line.name, line.note) for line in other.lines}
        lines = (line._replace(note="") if (line.name, line.note) in said else line for line in self.lines)
        return self._replace(lines=tuple(lines))


class Barrel(NamedTuple):
    """The weapon itself, or one that it carries, which has a `title`. `rounds` is how many it holds."""

    title: str
    figures: tuple[BlockEntry, ...]
    rounds: int
    rolls: Rolls

    @property
    def damage(self) -> str:
        """A bare number would not say what it is, so it has its label."""
        for label, text, stat, _ in self.figures:
            if stat == _DAMAGE:
                return f"{label} {text}" if text.isdigit() else text
        return ""

    @property
    def other_figures(self) -> list[str]:
        """Each with its label, and never broken between lines."""
        others = [f"{figure.label} {figure.text}" for figure in self.figures if figure.stat != _DAMAGE]
        return [each.replace(" ", "\N{NO-BREAK SPACE}") for each in others]


class LoadFigures(NamedTuple):
    """What a load changes from the one in the gun. `rolls` is None if they are the same."""

    name: str
    damage: str = ""
    changes: tuple[BlockEntry, ...] = ()
    prices: tuple[BlockEntry, ...] = ()
    rolls: Rolls | None = None


class PlayFigures:
    """One weapon's figures for play. Its rolls have the shooter's skill in them only if `with_shooter`.

    Attributes:
        barrels: The weapon's own comes first, and is always there.
        stat_block: All of it but `prices` and the loads. It is shared out among the next three.
        reminders: What play needs and the barrels do not show, and any state that hampers the shooter.
        masses: What the weapon weighs.
        minor: What play can do without.
        caveats: The assumed and house-ruled figures in the rolls.
    """

    def __init__(self, weapon: Evaluation, notation: Notation, with_shooter: bool = False) -> None:
        _, game, sheet = weapon
        self._weapon = weapon
        self._notation = notation
        self._with_shooter = with_shooter
        curves = [curve for curve in game.curves(sheet) if not curve.shot.adaptive]
        if not with_shooter:
            curves = [curve._replace(bands=curve.bands[: game.card.bands]) for curve in curves]
        self._first_curve = curves[0]
        block = game.block(sheet, notation)
        self.barrels = [self._barrel(table, block.entries) for table in roll_tables(curves)]
        self.damage = self.barrels[0].damage
        listed = [
            _cleaned(entry)
            for entry in block.entries + block.remarks
            if entry not in block.of_loads and entry.role is not Role.LOAD
        ]
        self.prices = [entry for entry in listed if _unit(game, entry) in PRICE_UNITS]
        self.stat_block = [entry for entry in listed if entry not in self.prices]
        self.reminders: list[BlockEntry] = []
        self.masses: list[BlockEntry] = []
        self.minor: list[BlockEntry] = []
        self._share_out({*game.card.minor, *(curve.shot.name for curve in curves)})
        all_odds = [band.odds for curve in curves for band in curve.bands]
        if with_shooter:
            self.reminders += [BlockEntry("", clean(condition)) for condition in conditions(all_odds)]
        self.caveats = caveats(map(_with_only_figures, all_odds))

    @property
    def ammunition(self) -> str:
        """What is special about the load in the gun, as in "AP 2, Silver jacket"."""
        _, game, sheet = self._weapon
        if not (sheet.load and sheet.load.ammo):
            return ""
        return clean(game.form.fields[AMMO].show(sheet.load.ammo, self._notation))

    def tick_boxes(self, rounds: int) -> int:
        return self._weapon.game.tick_boxes(self._weapon.sheet, rounds)

    def dice(self) -> list[BlockEntry]:
        """The shooter's first roll in full, which shows how to read the table, and damage that needs explaining."""
        game, entries = self._weapon.game, []
        shot, bands = self._first_curve
        if bands and bands[0].odds.roll:
            label = f"To hit, {shot.name} at {game.axis.show(bands[0].far, self._notation)}"
            entries.append(_in_words(label, bands[0].odds.roll.dice))
        for roll in game.rolls(self._weapon.sheet):
            if roll.label.lower() == _DAMAGE and in_words(roll) != self.damage:
                entries.append(_in_words("Damage roll", roll))
        return entries

    def about(self, barrel: Barrel) -> list[BlockEntry]:
        """What the stat block says of an underslung weapon."""
        return [entry._replace(label="") for entry in self.stat_block if barrel.title.startswith(entry.label)]

    def other_loads(self) -> list[LoadFigures]:
        sheet = self._weapon.sheet
        return [self.with_load(load.key) for load in sheet.loads if load != sheet.load]

    def with_load(self, key: str) -> LoadFigures:
        loaded = self._weapon.with_load(key)
        name = clean(loaded.sheet.load.name) if loaded.sheet.load else ""
        if loaded.sheet is self._weapon.sheet:
            return LoadFigures(name, self.damage)
        other = PlayFigures(loaded, self._notation, self._with_shooter)
        damage = other.damage
        changes = [entry for entry in other.reminders if entry not in self.reminders]
        if damage and changes and changes[0].text.startswith(damage):
            damage = changes.pop(0).text
        if other.ammunition != self.ammunition and other.ammunition not in f"{name} {damage}":
            changes.insert(0, BlockEntry("", other.ammunition))
        prices = tuple(entry._replace(label=name) for entry in other.prices if entry not in self.prices)
        usual_rolls, rolls = self.barrels[0].rolls, other.barrels[0].rolls
        own_rolls = None if rolls == usual_rolls else rolls.without_notes_of(usual_rolls)
        return LoadFigures(name, damage, tuple(changes), prices, own_rolls)

    def _share_out(self, minor_labels: Collection[str]) -> None:
        large = [figure.text for figure in self.barrels[0].figures]
        for entry in self.stat_block:
            repeated = entry.text == self.damage or (entry.stat in self._weapon.game.card.large and entry.text in large)
            if repeated or entry.text in _NOTHING or any(each.title.startswith(entry.label) for each in self.barrels):
                continue
            if entry.label in minor_labels or entry.role is Role.MINOR:
                self.minor.append(entry)
            elif _unit(self._weapon.game, entry) in _MASS_UNITS:
                self.masses.append(entry)
            else:
                self.reminders.append(entry)

    def _barrel(self, table: RollTable, entries: Sequence[BlockEntry]) -> Barrel:
        game, shot = self._weapon.game, table.rows[0].shot
        held = shot.figures.get(game.card.rounds)
        rounds = held.value if held and isinstance(held.value, int) else 0
        figures = large_figures(game, shot, () if table.title else entries, self._notation)
        return Barrel(clean(table.title), figures, rounds, self._rolls(table))

    def _rolls(self, table: RollTable) -> Rolls:
        distances = tuple(self._weapon.game.axis.show(edge, self._notation) for edge in table.edges)
        lines = []
        for shot, bands, _ in table.rows:
            name = shot.name
            if table.title:
                name = name.removeprefix(table.title.split()[0]).strip() or name
            lines.append(RollLine(clean(name), clean(shot.note or _reason(bands)), tuple(map(self._cell, bands))))
        return _with_unit_apart(Rolls(distances, tuple(lines)))

    def _cell(self, band: Band | None) -> str:
        if band is None:
            return NOT_APPLICABLE
        roll = band.odds.roll
        if self._with_shooter:
            return roll.with_shooter if roll else NOT_APPLICABLE
        card = roll or band.odds.for_others or NOT_APPLICABLE
        return card if isinstance(card, str) else card.weapon_only


def large_figures(game: Game, shot: Shot, entries: Sequence[BlockEntry], notation: Notation) -> tuple[BlockEntry, ...]:
    """Those of the game's large figures that this shot has. Damage that is a number is as in `entries`: "3L"."""
    figures = []
    for key, label in game.card.large.items():
        value = shot.figures[key].value if key in shot.figures else None
        text = notation.show(value, game.stat(key))
        if key == _DAMAGE and not isinstance(value, str):
            text = next((entry.text.partition(", ")[0] for entry in entries if entry.stat == key), text)
        if value is not None:
            figures.append(BlockEntry(label, clean(text), key))
    return tuple(figures)


def caveat_entries(terms: Iterable[Term]) -> list[BlockEntry]:
    """An entry for each standing, with every figure that has it named once."""
    by_standing: dict[str, dict[str, None]] = {}
    for term in terms:
        by_standing.setdefault(term.standing.word.capitalize(), {})[clean(term.label.rstrip("."))] = None
    return [BlockEntry(word, "; ".join(labels)) for word, labels in by_standing.items()]


def for_anyone(weapon: Evaluation, notation: Notation) -> Evaluation:
    """With no target, and of the shooter only what changes the card, as strength may change the effort of firing."""
    design, game, sheet = weapon
    unusual = [field for field in game.situation if sheet.situation[field.key] != field.default]
    no_target = {field.key: field.default for field in unusual if field.group == TARGET}
    if no_target:
        weapon = game.evaluate(design, {**sheet.situation, **no_target})
    of_shooter = [field for field in unusual if field.group == SHOOTER]
    barrels = PlayFigures(weapon, notation).barrels if of_shooter else []
    for field in of_shooter:
        plainer = game.evaluate(design, {**weapon.sheet.situation, field.key: field.default})
        if PlayFigures(plainer, notation).barrels == barrels:
            weapon = plainer
    return weapon


def _with_only_figures(odds: Odds) -> Odds:
    """A caveat that is no figure says only how the odds were worked out, and a card shows none."""
    figures = [term for term in odds.caveats if not isinstance(term.amount, bool | None)]
    return odds._replace(caveats=tuple(figures))


def _with_unit_apart(rolls: Rolls) -> Rolls:
    """The word "dice" is said once for all the cells, which leaves room for larger figures."""
    if not any(cell.endswith(_DICE) for line in rolls.lines for cell in line.cells):
        return rolls
    lines = []
    for line in rolls.lines:
        cells = tuple(cell.rpartition(" ")[0] if cell.endswith(_DICE) else cell for cell in line.cells)
        lines.append(line._replace(cells=cells))
    return Rolls(rolls.distances, tuple(lines), "Dice")


def _reason(bands: Iterable[Band | None]) -> str:
    return next((band.odds.reason for band in bands if band), "")


def _in_words(label: str, roll: Roll) -> BlockEntry:
    return _cleaned(BlockEntry(label, "; ".join(filter(None, (in_words(roll), roll.note)))))


def _unit(game: Game, entry: BlockEntry) -> str:
    return game.stat(entry.stat).unit if entry.stat else ""


def _cleaned(entry: BlockEntry) -> BlockEntry:
    return entry._replace(label=clean(entry.label), text=clean(entry.text))
