"""What an export says about a weapon, as clean text that each format only has to escape and lay out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from designer.core.block import BlockEntry
from designer.core.fields import Field, Flag
from designer.core.game import SHOT, Evaluation
from designer.core.notation import Notation
from designer.export.letters import clean, clean_lines
from designer.export.options import Options
from designer.storage.sharing import house_ruled
from designer.systems import NAMES

ILLEGAL = "Illegal"


class Section(NamedTuple):
    """A titled table, then lines of prose; either may be empty. `rows` begins with the column headings."""

    title: str
    rows: tuple[tuple[str, ...], ...] = ()
    lines: tuple[str, ...] = ()


class Report(NamedTuple):
    """`notices` say that a design is illegal, converted or house-ruled, and no format leaves them out.

    With `as_row`, the game prints `entries` as one row of a table. `details` is empty unless the export is full,
    and `notes` unless the game master's notes were asked for.
    """

    name: str
    kind: str
    game: str
    credit: str
    entries: tuple[BlockEntry, ...]
    remarks: tuple[BlockEntry, ...]
    as_row: bool
    bullet: str
    notices: tuple[BlockEntry, ...]
    details: tuple[Section, ...]
    notes: tuple[str, ...]

    @property
    def subtitle(self) -> str:
        return " · ".join(filter(None, (self.kind, self.game)))

    @property
    def row(self) -> tuple[tuple[str, ...], ...]:
        """The table of a game that prints one: headings, then figures."""
        if not self.as_row:
            return ()
        return tuple(entry.label for entry in self.entries), tuple(entry.text for entry in self.entries)

    @property
    def listed(self) -> tuple[BlockEntry, ...]:
        """The part of the stat block that is not in `row`."""
        return self.remarks if self.as_row else self.entries + self.remarks

    @property
    def sections(self) -> tuple[Section, ...]:
        """Everything that follows the stat block."""
        return (Section("Notes", lines=self.notes), *self.details) if self.notes else self.details


def report(weapon: Evaluation, options: Options) -> Report:
    design, game, sheet = weapon
    block = game.block(sheet, options.notation)
    details: tuple[Section, ...] = ()
    if options.full:
        from designer.export.details import sections

        details = tuple(sections(weapon, options.notation))
    return Report(
        clean(design.name),
        clean(block.kind),
        game.name,
        game.credit,
        _cleaned(block.entries),
        _cleaned(block.remarks),
        block.layout == "row",
        block.bullet,
        notices(weapon, options.notation),
        details,
        clean_lines(design.notes) if options.notes else (),
    )


def headline(weapon: Evaluation, notation: Notation) -> tuple[BlockEntry, ...]:
    game = weapon.game
    return _cleaned(BlockEntry(game.stat(key).label, weapon.show(key, notation), key) for key in game.headline)


def notices(weapon: Evaluation, notation: Notation) -> tuple[BlockEntry, ...]:
    design, game, sheet = weapon
    found = [BlockEntry(ILLEGAL if each.severity == "error" else "Warning", each.message) for each in sheet.violations]
    if source := design.converted:
        origin = f"from {source.name} in {NAMES.get(source.system, source.system)}; the conversion is unofficial"
        found.append(
            BlockEntry("Converted", ". ".join([origin, " ".join(source.excesses)]) if source.excesses else origin)
        )
    if changed := house_ruled(design, game):
        found.append(BlockEntry("House rules", ", ".join(changed)))
    unusual = [field for field in game.situation if sheet.situation[field.key] != field.default]
    if settings := "; ".join(situation_lines(weapon, unusual, notation)):
        found.append(BlockEntry("Worked out for", settings))
    return _cleaned(found)


def setting(weapon: Evaluation, notation: Notation) -> str:
    """Who the dice and odds are for, in brief: figures that are 0 and switches left as they were go unsaid."""
    values = weapon.sheet.situation
    fields = [
        field
        for field in weapon.game.situation
        if values[field.key] != field.default or (field.default and field.group != SHOT and not isinstance(field, Flag))
    ]
    return clean(" ".join(f"{line}." for line in situation_lines(weapon, fields, notation)))


def situation_lines(weapon: Evaluation, fields: Sequence[Field], notation: Notation) -> Iterator[str]:
    """A line for each group of these fields. The mode is left out, since exports show every mode."""
    _, game, sheet = weapon
    groups: dict[str, list[str]] = {}
    for field in fields:
        value = sheet.situation[field.key]
        if field.key == game.mode_key or not field.shown(sheet.choices):
            continue
        if isinstance(field, Flag) and value:
            groups.setdefault(field.group, []).append(field.label)
        elif (not isinstance(field, Flag) or field.default) and (shown := field.show(value, notation)):
            groups.setdefault(field.group, []).append(f"{field.label} {shown}")
    return (f"{group}: {', '.join(settings)}" for group, settings in groups.items())


def _cleaned(entries: Iterable[BlockEntry]) -> tuple[BlockEntry, ...]:
    return tuple(BlockEntry(clean(label), clean(text), stat) for label, text, stat in entries)
