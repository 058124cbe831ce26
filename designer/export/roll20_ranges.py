"""A row of the table of rolls as Roll20 macros that ask for the range.

Prompts cannot be nested, and an option cannot hold a comma or a brace. So the prompt supplies only the one figure that
changes with range, and bands that differ in more than that get a macro of their own.
"""

from collections.abc import Callable, Iterator, Mapping

from designer.core.block import Roll
from designer.export.clean_text import lookalikes
from designer.export.dice import in_words, roll20_formula
from designer.export.rolls import AttackTable

Fields = list[tuple[str, str]]
"""The labels and texts of one macro."""

_COMMA = lookalikes(",")


def ranged_rolls(table: AttackTable, safe: Callable[[str], str]) -> Iterator[Fields]:
    """`safe` makes text harmless in a macro."""
    for row in table.rows:
        alike: dict[Roll, dict[str, Roll]] = {}
        one_formula = len({roll._replace(note="") for roll in row.dice}) == 1
        for band, cell in zip(table.bands, row.cells, strict=True):
            if cell:
                roll = cell.dice._replace(note=safe(cell.dice.note))
                key = roll._replace(note="") if one_formula else _without_figure(roll)
                alike.setdefault(key, {})[safe(band)] = roll
        for rolls in alike.values():
            yield ranged_fields(table.label(row), rolls)


def _is_pool(roll: Roll) -> bool:
    return bool(roll.dice and roll.dice[0].success_at)


def _without_figure(roll: Roll) -> Roll:
    """Range takes dice from a pool, and changes the bonus of anything else."""
    if _is_pool(roll):
        return roll._replace(dice=(roll.dice[0]._replace(number=1), *roll.dice[1:]))
    return roll._replace(bonus=0)


def ranged_fields(label: str, rolls: Mapping[str, Roll]) -> Fields:
    """One macro for these rolls, which are listed by range band."""
    formula = _formula(rolls)
    by_hand = "By hand: " + _by_range({band: in_words(roll) for band, roll in rolls.items()})
    fields = [(label, f"[[{formula}]]" if formula else by_hand)]
    notes = _by_range({band: roll.note for band, roll in rolls.items()})
    if notes:
        fields.append(("Note", notes))
    if not any("?{Range" in text for _, text in fields):
        fields.append(("Range", ", ".join(rolls)))
    return fields


def _formula(rolls: Mapping[str, Roll]) -> str | None:
    first = next(iter(rolls.values()))
    if not all(map(roll20_formula, rolls.values())):
        return None
    if _is_pool(first):
        number = _by_range({band: str(roll.dice[0].number) for band, roll in rolls.items()})
        return roll20_formula(first, f"({number}+?{{Extra dice|0}})" if first.ask else number)
    dice = roll20_formula(first._replace(bonus=0), f"?{{Dice|{first.dice[0].number}}}" if first.ask else "")
    return f"{dice}{_by_range({band: f'{roll.bonus:+}' for band, roll in rolls.items()})}"


def _by_range(texts: Mapping[str, str]) -> str:
    """A prompt, unless the text is the same at every range."""
    if len(set(texts.values())) == 1:
        return next(iter(texts.values()))
    options = (f"{band.translate(_COMMA)},{text.translate(_COMMA)}" for band, text in texts.items())
    return "?{Range|" + "|".join(options) + "}"
