"""`house-rules.toml`: read for the games, and edited without disturbing what a person wrote in it."""

import io
import re
import tomllib
from collections import Counter
from collections.abc import Mapping, MutableMapping
from typing import Any

from designer.core.errors import InvalidInput, fold, quoted
from designer.core.numbers import plain
from designer.core.rules import Overlay
from designer.storage.files import LARGEST_FILE, NOT_UTF8, check_size
from designer.storage.games import Games

FILE_NAME = "house-rules.toml"

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"""|\'{3}.*?\'{3}|"(?:\\.|[^"\\])*"|\'[^\']*\'|(#[^\n]*)''', re.DOTALL
)


class HouseRules:
    """A usable file's contents, comments and all, and the games under them. Equal contents are equal rules."""

    def __init__(self, data: bytes, games: Games) -> None:
        self.data = data
        self.games = games

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HouseRules) and other.data == self.data


def decode_house_rules(data: bytes) -> Games:
    check_size(len(data), LARGEST_FILE)
    return Games(_parse(data))


def with_overlay(data: bytes, system: str, overlay: Overlay) -> bytes:
    """Returns a usable file's contents with one game's house rules made equal to `overlay`.

    Comments and spellings stay where they are. A comment whose rule has gone moves to the end of the file.
    """
    import tomlkit

    before = _overlays(data)
    after = {key: rules for key, rules in {**before, system: overlay}.items() if rules}
    original = _text(data)
    document = tomlkit.parse(original)
    try:
        _update(document, before, after)
        text = tomlkit.dumps(document).lstrip("\n")  # A removed table leaves its blank line behind.
        sound = _overlays(text.encode(errors="replace")) == after
    except InvalidInput, ValueError, KeyError, tomlkit.exceptions.TOMLKitError:
        sound = False
    if not sound:
        # tomlkit misplaces a new table among dotted keys, so such a file is laid out afresh.
        text = tomlkit.dumps(plain(after))
    lost = Counter(_comments(original)) - Counter(_comments(text))
    if lost:
        text = "\n".join([text.rstrip(), "", *lost.elements(), ""]).lstrip()
    return (text.replace("\n", "\r\n") if b"\r\n" in data else text).encode(errors="replace")


def _overlays(data: bytes) -> dict[str, Overlay]:
    games = decode_house_rules(data)
    overlays = {system: games[system].rules.overlay for system in map(fold, _parse(data))}
    return {system: overlay for system, overlay in overlays.items() if overlay}


def _comments(text: str) -> list[str]:
    return [comment.rstrip() for comment in _STRING_OR_COMMENT.findall(text) if comment]


def _text(data: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()


def _parse(data: bytes) -> dict[str, Any]:
    try:
        text = _text(data)
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise InvalidInput.because(NOT_UTF8) from None
    except ValueError as failure:
        message = f"is not valid TOML: {failure}"
        line_numbers = re.findall(r"\(at line (\d+),", message)
        if line_numbers:
            line = text.split("\n")[int(line_numbers[-1]) - 1]
            message += f": {quoted(line)}"
        raise InvalidInput.because(message) from None
    except RecursionError:
        raise InvalidInput.because("is nested too deeply") from None


def _update(table: MutableMapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
    spellings = {fold(key): key for key in table}
    for key in {**before, **after}:
        spelt = spellings.get(fold(key), key)
        if key not in after:
            del table[spelt]
        elif isinstance(table.get(spelt), MutableMapping):
            _update(table[spelt], before.get(key, {}), after[key])
        elif key not in before or before[key] != after[key]:
            table[spelt] = plain(after[key])
