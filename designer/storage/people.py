"""`people.json`: shooters and targets saved by name."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from designer.core.errors import InvalidInput
from designer.core.fields import Choices, Text
from designer.core.form import folded_keys
from designer.core.numbers import plain
from designer.storage.design_file import NAME
from designer.storage.games import Games
from designer.storage.json_file import FORMAT, check_format, decode_json, encode_json

FILE_NAME = "people.json"


class Person(NamedTuple):
    """`role` is the group of situation fields that `values` sets."""

    system: str
    role: str
    name: str
    values: Choices


def decode_people(data: bytes, games: Games) -> tuple[Person, ...]:
    if not data:
        return ()
    table = folded_keys(decode_json(data))
    check_format(table)
    listed = table.get("people")
    if not isinstance(listed, list):
        raise InvalidInput.because("expected a list", "people")
    people = []
    for place, raw in enumerate(listed, start=1):
        try:
            people.append(_person(folded_keys(raw), games))
        except InvalidInput as invalid:
            raise InvalidInput(*invalid.under(f"people.{place}")) from None
    return tuple(people)


def _person(raw: Mapping[str, Any], games: Games) -> Person:
    system, role = (Text(key, "").read(raw.get(key)) for key in ("system", "role"))
    if system not in games:
        raise InvalidInput.because("is not a game", "system")
    return Person(system, role, NAME.read(raw.get("name")), games[system].situation.read_known(raw.get("values")))


def encode_people(people: tuple[Person, ...]) -> bytes:
    return encode_json({"format": FORMAT, "people": [plain(person._asdict()) for person in people]})


def merged(ours: bytes, theirs: bytes, games: Games) -> bytes:
    """Ours, and those of theirs whose names we lack."""
    held = decode_people(ours, games)
    names = {person[:3] for person in held}
    return encode_people((*held, *(person for person in decode_people(theirs, games) if person[:3] not in names)))
