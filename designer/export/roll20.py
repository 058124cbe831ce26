"""Roll20 macros: one that shows the stat block, one for each roll at any range, and a whisper of the notes."""

import re
from collections.abc import Iterable, Iterator

from designer.core.block import Roll
from designer.core.game import Evaluation
from designer.export.clean_text import clean, lookalikes
from designer.export.dice import in_words, roll20_formula
from designer.export.export import Export, Pieces
from designer.export.options import Options
from designer.export.report import ILLEGAL, report, setting
from designer.export.roll20_ranges import ranged_fields, ranged_rolls
from designer.export.rolls import attack_tables, other_rolls
from designer.storage.names import FreeNames

# Reopening a macro undoes HTML entities, so these are replaced, not encoded.
_MARKS = lookalikes("{}[]|@%#?=*`<>")
_ENTITY = re.compile(r"&(?=\w+;)")


def write(export: Export) -> Pieces:
    options = export.options._replace(full=False)
    for place, weapon in enumerate(export.weapons()):
        macros = "".join(_macros(weapon, options))
        yield f"\n{macros}" if place else macros


def _macros(weapon: Evaluation, options: Options) -> Iterator[str]:
    card = report(weapon, options)
    rows = [("Type", card.subtitle)]
    if card.description:
        rows.append(("Description", _one_line(card.description)))
    rows += [(entry.label, entry.text) for entry in card.entries + card.remarks + card.notices]
    rows.append(("Rolls are for", setting(weapon, options.notation)))
    yield _macro(card.name, [(label, _safe(text)) for label, text in rows])
    warning = [] if weapon.sheet.legal else [(ILLEGAL, "This design breaks the rules.")]
    # A comma ends an option of a prompt.
    notation = options.notation._replace(decimal=".", group="")
    for table in attack_tables(weapon, notation):
        for attack in ranged_rolls(table, _safe):
            yield _macro(card.name, attack + warning)
    for roll in other_rolls(weapon, notation):
        yield _macro(card.name, [*_roll_rows(roll), *warning])
    if card.notes:
        yield "/w gm " + _macro(card.name, [("Notes", _safe(_one_line(card.notes)))])


def _roll_rows(roll: Roll) -> Iterator[tuple[str, str]]:
    if roll.bonus_by_range:
        yield from ranged_fields(roll.label, {case.label: case for case in roll.cases})
        return
    query = f"?{{Dice|{roll.dice[0].number}}}" if roll.ask and roll.dice else ""
    formula = roll20_formula(roll, query)
    yield roll.label, f"[[{formula}]]" if formula else f"By hand: {in_words(roll)}"
    if roll.note:
        yield "Note", _safe(roll.note)


def _macro(name: str, rows: Iterable[tuple[str, str]]) -> str:
    # A template shows only the last of the rows that share a label.
    labels = FreeNames()
    fields = [f"{labels.take('name')}={_safe(name)}"]
    fields += [f"{labels.take(_safe(label))}={text}" for label, text in rows]
    return "&{template:default} {{" + "}} {{".join(fields) + "}}\n"


def _one_line(lines: Iterable[str]) -> str:
    return " ".join(filter(None, lines))


def _safe(text: str) -> str:
    return _ENTITY.sub("\uff06", clean(text).translate(_MARKS))
