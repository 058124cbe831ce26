"""The `.weapon` format."""

from pathlib import Path
from typing import Any

from designer.core.design import Conversion, Design
from designer.core.errors import InputIssue, InvalidInput, fold, unknown
from designer.core.fields import Field, Text, Words
from designer.core.form import Form, folded_keys
from designer.core.numbers import plain
from designer.storage.files import read_limited, reading
from designer.storage.games import Games, load_game
from designer.storage.json_file import FORMAT, check_format, decode_json, encode_json
from designer.storage.migrations import migrate_design
from designer.systems import NAMES

SUFFIX = ".weapon"

NAME = Text("name", "Name")
ID = Text("id", "Id", longest=64)
DESCRIPTION = Text("description", "Description", longest=10_000, verbatim=True, help="What players read about it.")
TAGS = Words("tags", "Tags", help="Words to find this weapon by, with commas between them.")
NOTES = Text("notes", "Notes", longest=100_000, verbatim=True, help="Yours alone: a player's copy leaves them out.")


class _ReadLater(Field):
    """A value whose meaning depends on the game."""

    def read(self, raw: Any) -> Any:
        return raw


_CONVERTED = Form(Text("system", ""), NAME, Words("account", "", longest=2000), Words("excesses", "", longest=2000))
_FILE = Form(
    ID,
    NAME,
    DESCRIPTION,
    TAGS,
    NOTES,
    Text("system", ""),
    *(_ReadLater(key, "") for key in ("format", "choices", "converted", "rules")),
)


def is_design_name(file_name: str) -> bool:
    """Not the `._` twins that macOS leaves on shared drives and in zip files."""
    return file_name.lower().endswith(SUFFIX) and not file_name.startswith("._")


def load_design(path: Path, games: Games) -> Design:
    with reading(path):
        return decode_design(read_limited(path), games)


def decode_design(data: bytes, games: Games) -> Design:
    return read_design(decode_json(data), games)


def read_design(raw: Any, games: Games) -> Design:
    """The design for parsed JSON. Raises `InvalidInput` with its faults."""
    table = folded_keys(raw)
    given = _FILE.read(migrate_design(table, check_format(table)))
    system = fold(given["system"])
    issues = [InputIssue(key, "is missing or blank") for key in ("system", "name") if not given[key]]
    if system and system not in NAMES:
        issues.append(InputIssue("system", unknown("game", system, NAMES)))
    if issues:
        raise InvalidInput(*issues)
    key = "choices"
    try:
        choices = games[system].form.read(table.get(key, {}))
        key = "converted"
        converted = None if given[key] is None else Conversion(**_CONVERTED.read(given[key]))
        key = "rules"
        rules = None if given[key] is None else load_game(system, given[key]).rules.overlay
    except InvalidInput as invalid:
        raise InvalidInput(*invalid.under(key)) from None
    return Design(
        system,
        given["name"],
        choices,
        given["tags"],
        given["notes"],
        converted,
        rules,
        given["description"],
        given["id"],
    )


def design_data(design: Design) -> dict[str, Any]:
    data = {
        "format": FORMAT,
        "system": design.system,
        "name": design.name,
        "tags": design.tags,
        "notes": design.notes,
        "choices": design.choices,
    }
    if design.id:
        data["id"] = design.id
    if design.description:
        data["description"] = design.description
    if design.converted:
        data["converted"] = design.converted._asdict()
    if design.rules is not None:
        data["rules"] = design.rules
    return {key: plain(value) for key, value in data.items()}


def encode_design(design: Design) -> bytes:
    return encode_json(design_data(design))
