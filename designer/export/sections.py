"""The titled parts that follow a stat block, and the words for a shooter and target."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from designer.core.fields import Field, Flag
from designer.core.game import Evaluation
from designer.core.notation import Notation
from designer.export.clean_text import clean


class Section(NamedTuple):
    """A titled table, then lines of prose; either may be empty. `rows` begins with the column headings."""

    title: str
    rows: tuple[tuple[str, ...], ...] = ()
    lines: tuple[str, ...] = ()


def tidy_rows(rows: Sequence[Sequence[str]]) -> tuple[tuple[str, ...], ...]:
    """Cleans a table's cells, and drops the columns that have only a heading."""
    kept = [tuple(map(clean, column)) for column in zip(*rows, strict=True) if any(column[1:])]
    return tuple(zip(*kept, strict=True))


def situation_lines(weapon: Evaluation, fields: Iterable[Field], notation: Notation) -> list[str]:
    """A line for each group of these fields. The mode is left out, since exports show every mode."""
    _, game, sheet = weapon
    groups: dict[str, list[str]] = {}
    for field in fields:
        if field.key == game.mode_key or not field.shown(sheet.choices):
            continue
        words = _in_words(field, sheet.situation[field.key], notation)
        if words:
            groups.setdefault(field.group, []).append(words)
    return [f"{group}: {', '.join(settings)}" for group, settings in groups.items()]


def _in_words(field: Field, value: object, notation: Notation) -> str:
    """Words one setting, unless it is a switch that is off as usual or a figure that is not set."""
    if isinstance(field, Flag) and value:
        return field.label
    if isinstance(field, Flag) and not field.default:
        return ""
    shown = field.show(value, notation)
    return f"{field.label} {shown}" if shown else ""
