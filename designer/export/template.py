"""A user's own Jinja2 template, filled in with plain data."""

from collections.abc import Iterable
from typing import Any

from designer.core.block import BlockEntry
from designer.core.errors import InvalidInput
from designer.core.game import Evaluation
from designer.core.numbers import plain
from designer.export.clean_text import clean
from designer.export.data import weapon_data
from designer.export.dice import in_words
from designer.export.export import Export, Pieces
from designer.export.formats import made_by
from designer.export.options import Options
from designer.export.report import headline, report
from designer.export.sandbox import Sandbox
from designer.storage.files import NOT_UTF8, read_limited, reading

_MARKUP_SUFFIXES = (".html", ".htm", ".xhtml", ".xml", ".svg")


def write(export: Export) -> Pieces:
    options = export.options
    if options.template is None:
        raise InvalidInput.because("Choose a template file.")
    sandbox = Sandbox(made_by(options.template) in _MARKUP_SUFFIXES, lambda: None)
    with reading(options.template):
        try:
            source = read_limited(options.template).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InvalidInput.because(NOT_UTF8) from None
        template = sandbox.compiled(source)
    data = [_weapon(weapon, options) for weapon in export.weapons()]
    try:
        yield sandbox.filled(template, data)
    except InvalidInput as invalid:
        raise invalid.found_in(options.template) from None


def _weapon(weapon: Evaluation, options: Options) -> dict[str, Any]:
    design, game, sheet = weapon
    said = report(weapon, options)
    keys = dict.fromkeys([*sheet.stats, *(stat.key for stat in game.mode_stats)])
    rolls = [{"label": roll.label, "dice": in_words(roll), "note": roll.note} for roll in game.rolls(sheet)]
    data = weapon_data(weapon) | {
        "kind": said.kind,
        "game": said.game,
        "credit": said.credit,
        "tags": design.tags,
        "legal": sheet.legal,
        "entries": _entries(said.entries),
        "remarks": _entries(said.remarks),
        "headline": _entries(headline(weapon, options.notation)),
        "notices": _entries(said.notices),
        "shown": {key: weapon.show(key, options.notation) for key in keys},
        "rolls": rolls,
        "details": [section._asdict() for section in said.details],
    }
    return {**_cleaned(plain(data)), "notes": "\n".join(said.notes)}


def _entries(entries: Iterable[BlockEntry]) -> list[dict[str, str]]:
    return [{"label": entry.label, "text": entry.text} for entry in entries]


def _cleaned(value: Any) -> Any:
    """A control character in a name would spoil an XML file, escaped or not."""
    if isinstance(value, dict):
        return {key: _cleaned(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_cleaned, value))
    return clean(value) if isinstance(value, str) else value
