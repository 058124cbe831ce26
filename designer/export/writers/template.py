"""A user's own Jinja2 template, filled in with plain data."""

import json
from collections.abc import Iterable
from pathlib import Path

from designer.core.block import BlockEntry
from designer.core.errors import InvalidInput
from designer.core.game import Evaluation
from designer.core.numbers import plain
from designer.core.work import blocking
from designer.export.dice import in_words
from designer.export.export import Export, Pieces
from designer.export.formats import made_by
from designer.export.options import Options
from designer.export.report import headline, stat_block
from designer.export.rolls import attack_tables, other_rolls
from designer.export.text_layout import clean
from designer.export.writers.data import weapon_data
from designer.export.writers.sandbox import fill_template
from designer.storage.files import NOT_UTF8, read_limited, reading

_MARKUP_SUFFIXES = (".html", ".htm", ".xhtml", ".xml", ".svg")


def write(export: Export) -> Pieces:
    path = export.options.template
    if path is None:
        raise InvalidInput.because("Choose a template file.")
    source = yield from blocking(lambda: _read(path))
    weapons = []
    for weapon in export.weapons():
        weapons.append(json.dumps(_template_data(weapon, export.options)))
        yield None
    try:
        text = yield from fill_template(source, made_by(path) in _MARKUP_SUFFIXES, weapons)
    except InvalidInput as invalid:
        raise invalid.found_in(path) from None
    yield text


def _read(path: Path) -> str:
    with reading(path):
        try:
            return read_limited(path).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InvalidInput.because(NOT_UTF8) from None


def _template_data(weapon: Evaluation, options: Options) -> dict[str, object]:
    _, game, sheet = weapon
    said = stat_block(weapon, options)
    keys = list(sheet.stats) + [stat.key for stat in game.mode_stats]
    data = weapon_data(weapon) | {
        "kind": said.kind,
        "game": said.game,
        "credit": said.credit,
        "legal": sheet.legal,
        "entries": _entries(said.entries),
        "remarks": _entries(said.remarks),
        "headline": _entries(headline(weapon, options.notation)),
        "notices": _entries(said.notices),
        "shown": {key: weapon.show(key, options.notation) for key in keys},
        "rolls": _rolls(weapon, options),
        "roll_tables": [section._asdict() for section in said.tables],
        "details": [section._asdict() for section in said.details],
    }
    cleaned = {key: _cleaned(plain(value)) for key, value in data.items()}
    return cleaned | {"description": "\n".join(said.description), "notes": "\n".join(said.notes)}


def _rolls(weapon: Evaluation, options: Options) -> list[dict[str, str]]:
    """Each attack at its nearest range, then the other rolls."""
    rolls = []
    for table in attack_tables(weapon):
        rolls += [table.play.attacks(row)[0].dice._replace(label=table.label(row)) for row in table.rows]
    rolls += other_rolls(weapon, options.notation)
    return [{"label": roll.label, "dice": in_words(roll), "note": roll.note} for roll in rolls]


def _entries(entries: Iterable[BlockEntry]) -> list[dict[str, str]]:
    return [{"label": entry.label, "text": entry.text} for entry in entries]


def _cleaned(value: object) -> object:
    """Cleans every text in some data. A control character in a name would spoil an XML file, escaped or not."""
    if isinstance(value, dict):
        return {key: _cleaned(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_cleaned, value))
    return clean(value) if isinstance(value, str) else value
