"""A weapon in play, in paper's words: its large figures, its rolls, its loads and its reminders."""

from collections.abc import Iterable
from typing import NamedTuple

from designer.core.attack import Viewpoint
from designer.core.block import BlockEntry, Role, Roll
from designer.core.derived import Standing, Term
from designer.core.forms.loads import AMMO, LOAD
from designer.core.game import TARGET, Evaluation
from designer.core.notation import Notation
from designer.core.odds import Odds, caveats, conditions
from designer.core.results.play import Play, large_figures
from designer.core.results.roll_table import RollTable
from designer.export.dice import in_words
from designer.export.report import cleaned
from designer.export.text_layout import clean

_DAMAGE = "damage"


class RollLine(NamedTuple):
    """One way of firing, with what is rolled at each distance."""

    name: str
    note: str
    cells: tuple[str, ...]


class Rolls(NamedTuple):
    """The words of a table of rolls. `unit` is what every cell counts, or is added to.

    Where room is short, `bare_distances` stand for `distances`, and `distance_unit` is said once.
    """

    distances: tuple[str, ...]
    lines: tuple[RollLine, ...]
    unit: str = ""
    bare_distances: tuple[str, ...] = ()
    distance_unit: str = ""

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
        """Its damage, with a label if that is a bare number."""
        for figure in self.figures:
            if figure.stat == _DAMAGE:
                return f"{figure.label} {figure.text}" if figure.text.isdigit() else figure.text
        return ""

    @property
    def other_figures(self) -> list[str]:
        """The large figures but damage, each with its label and never broken between lines."""
        others = [f"{figure.label} {figure.text}" for figure in self.figures if figure.stat != _DAMAGE]
        return [each.replace(" ", "\N{NO-BREAK SPACE}") for each in others]


class LoadText(NamedTuple):
    """What a load changes from the one in the gun. `rolls` is None if they are the same."""

    name: str
    damage: str = ""
    changes: tuple[BlockEntry, ...] = ()
    prices: tuple[BlockEntry, ...] = ()
    rolls: Rolls | None = None


class PlayText:
    """A `Play` in words.

    Attributes:
        barrels: The weapon's own comes first, and is always there.
        range_rules: What happens at the distances that a table of rolls folds together or leaves out.
        reminders: What play needs and the barrels do not show, and any state that hampers the shooter.
        caveats: The assumed figures in the rolls.
    """

    def __init__(self, play: Play, notation: Notation) -> None:
        _, game, sheet = play.weapon
        self._play = play
        self._notation = notation
        block = game.block(sheet, notation)
        self._entries = cleaned(block.entries + block.remarks)
        self.barrels = [self._barrel(table) for table in play.tables]
        self.damage = self.barrels[0].damage
        large = {(figure.stat, figure.text) for figure in self.barrels[0].figures}
        self.reminders = [entry for entry in self.entries(Role.PLAY) if (entry.stat, entry.text) not in large]
        self.range_rules = [BlockEntry("", rule) for rule in {shot.fold.rule for shot, _ in play.curves if shot.fold}]
        if play.viewpoint is Viewpoint.SHOOTER:
            self.reminders += [BlockEntry("", clean(condition)) for condition in conditions(play.odds())]
        # The notices name every house rule.
        self.caveats = [
            term for term in caveats(map(_with_only_figures, play.odds())) if term.standing < Standing.HOUSE
        ]

    @property
    def load_name(self) -> str:
        load = self._play.weapon.sheet.load
        return clean(load.name) if load else ""

    @property
    def ammunition(self) -> str:
        """What is special about the load in the gun, as in "AP 2, Silver jacket"."""
        _, game, sheet = self._play.weapon
        return clean(game.form.fields[AMMO].show(sheet.load.ammo, self._notation)) if sheet.load else ""

    def entries(self, *roles: Role) -> list[BlockEntry]:
        """Lists the stat block's entries that have these roles, in its own order."""
        return [entry for entry in self._entries if entry.role in roles]

    def about_carried_weapon(self) -> list[BlockEntry]:
        return [entry._replace(label="") for entry in self.entries(Role.BARREL)]

    def tick_boxes(self, rounds: int) -> int:
        _, game, sheet = self._play.weapon
        return game.tick_boxes(sheet, rounds)

    def dice(self) -> list[BlockEntry]:
        """Spells out the shooter's first roll, which shows how to read the table, and damage if it needs that."""
        _, game, sheet = self._play.weapon
        shot, bands = self._play.curves[0]
        entries = []
        if bands and bands[0].odds.roll:
            label = f"To hit, {shot.name} at {game.axis.show(bands[0].far, self._notation)}"
            entries.append(_in_words(label, bands[0].odds.roll.dice))
        for roll in game.rolls(sheet):
            # The reminders have any rule that goes with plain dice, but not the rest of a user's formula.
            note = roll.note if roll.cases or roll.formula else ""
            if roll.is_damage and (note or in_words(roll) != self.damage):
                entries.append(_in_words("Damage roll", roll._replace(note=note)))
        return list(cleaned(entries))

    def other_loads(self) -> list[LoadText]:
        return [self._changes(PlayText(loaded, self._notation)) for loaded in self._play.other_loads()]

    def with_load(self, name: str) -> LoadText:
        loaded = self._play.with_load(name)
        return self._changes(self if loaded is self._play else PlayText(loaded, self._notation))

    def _changes(self, other: PlayText) -> LoadText:
        damage, changes = other.damage, []
        for entry in other.reminders:
            if entry not in self.reminders and entry.stat == _DAMAGE:
                damage = entry.text
            elif entry not in self.reminders:
                changes.append(entry)
        if other.ammunition != self.ammunition and other.ammunition not in f"{other.load_name} {damage}":
            changes.insert(0, BlockEntry("", other.ammunition))
        prices = [entry for entry in other.entries(Role.PRICE) if entry not in self.entries(Role.PRICE)]
        usual_rolls, rolls = self.barrels[0].rolls, other.barrels[0].rolls
        own_rolls = None if rolls == usual_rolls else rolls.without_notes_of(usual_rolls)
        named_prices = tuple(entry._replace(label=other.load_name) for entry in prices)
        return LoadText(other.load_name, damage, tuple(changes), named_prices, own_rolls)

    def _barrel(self, table: RollTable) -> Barrel:
        weapon, shot = self._play.weapon, table.rows[0].shot
        held = shot.figures.get(weapon.game.card.rounds)
        rounds = held.value if held and isinstance(held.value, int) else 0
        figures = cleaned(large_figures(weapon, self._notation, shot))
        return Barrel(clean(table.title), figures, rounds, self._rolls(table))

    def _rolls(self, table: RollTable) -> Rolls:
        play, notation = self._play, self._notation._replace(minus="−")
        axis = play.weapon.game.axis
        lines = []
        for row in table.rows if play.weapon.game.has_odds else ():
            name, note = row.shot.short_name or row.shot.name, play.reason(row) or row.shot.note
            lines.append(RollLine(clean(name), clean(note), play.cells(row, notation, brief=True)))
        corner = next((attack.unit(play.viewpoint) for row in table.rows for attack in play.attacks(row)), "")
        distances = tuple(axis.show(edge, notation) for edge in table.edges)
        unit, factor = notation.conversion(axis.unit)
        bare = tuple(notation.number(edge * factor, 1) for edge in table.edges)
        return Rolls(distances, tuple(lines), corner, bare, unit)


def assumed(terms: Iterable[Term]) -> list[BlockEntry]:
    """Names each assumed figure once, in one entry."""
    return [BlockEntry("Assumed", "; ".join(dict.fromkeys(clean(term.label.rstrip(".")) for term in terms)))]


def for_anyone(weapon: Evaluation, notation: Notation) -> Evaluation:
    """Takes out of the situation all that leaves a card as it is, so that the card need not say it."""

    def barrels(weapon: Evaluation) -> list[Barrel]:
        return PlayText(Play(weapon, Viewpoint.ANYONE), notation).barrels

    design, game, sheet = weapon = weapon.without(TARGET)
    unusual = [field for field in game.situation if sheet.situation[field.key] != field.default and field.key != LOAD]
    for field in unusual:
        plainer = game.evaluate(design, {**weapon.sheet.situation, field.key: field.default})
        if barrels(plainer) == barrels(weapon):
            weapon = plainer
    return weapon


def _with_only_figures(odds: Odds) -> Odds:
    """Drops the caveats that only say how the odds were worked out, since a card shows no odds."""
    return odds._replace(caveats=tuple(term for term in odds.caveats if not isinstance(term.amount, bool | None)))


def _in_words(label: str, roll: Roll) -> BlockEntry:
    return BlockEntry(label, "; ".join(filter(None, (in_words(roll), roll.note))))
