"""TOML files: read as people save them, and changed without disturbing what they wrote."""

import io
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Mapping, MutableMapping
from typing import Any

from designer.core.errors import InvalidInput, fold, quoted
from designer.core.numbers import plain
from designer.storage.files import NOT_UTF8

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"""|\'{3}.*?\'{3}|"(?:\\.|[^"\\])*"|\'[^\']*\'|(#[^\n]*)''', re.DOTALL
)
_last_written: dict[str, Any] = {}
"""tomlkit's document by its text, since parsing that again at each key typed takes longer than all the rest."""


def decode_toml(data: bytes) -> dict[str, Any]:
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


def rewritten(
    data: bytes, before: Mapping[str, Any], after: Mapping[str, Any], is_sound: Callable[[bytes], bool]
) -> bytes:
    """Returns contents that said `before`, changed to say `after`. `is_sound` checks that some contents do.

    Comments and spellings stay where they are. A comment whose key has gone moves to the end of the file.
    """
    import tomlkit

    original = _text(data)
    try:
        document = _last_written.pop(original, None) or tomlkit.parse(original)
        _update(document, before, after)
        text = tomlkit.dumps(document).lstrip("\n")  # A removed table leaves its blank line behind.
        sound = is_sound(text.encode(errors="replace"))
        _last_written.clear()
        _last_written.update({text: document} if sound else {})
    except InvalidInput, ValueError, KeyError, tomlkit.exceptions.TOMLKitError:
        sound = False
    if not sound:
        # tomlkit misplaces a new table among dotted keys, so such a file is laid out afresh.
        text = tomlkit.dumps(plain(after))
    lost = Counter(_comments(original)) - Counter(_comments(text))
    if lost:
        text = "\n".join([text.rstrip(), "", *lost.elements(), ""]).lstrip()
    return (text.replace("\n", "\r\n") if b"\r\n" in data else text).encode(errors="replace")


def _update(table: MutableMapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
    spellings = {fold(key): key for key in table}
    for key in {**before, **after}:
        spelt = spellings.get(fold(key), key)
        if key not in after:
            del table[spelt]
        elif isinstance(table.get(spelt), MutableMapping) and isinstance(after[key], Mapping):
            _update(table[spelt], before.get(key, {}), after[key])
        elif _are_tables(before.get(key)) and _are_tables(after[key]):
            _update_list(table[spelt], before[key], after[key])
        elif key not in before or before[key] != after[key]:
            table[spelt] = plain(after[key])


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, Mapping) for item in value)


def _update_list(tables: list[Any], before: list[Any], after: list[Any]) -> None:
    for table, old, new in zip(tables, before, after, strict=False):
        _update(table, old, new)
    del tables[len(after) :]
    tables.extend(plain(after[len(before) :]))


def _comments(text: str) -> list[str]:
    return [comment.rstrip() for comment in _STRING_OR_COMMENT.findall(text) if comment]


def _text(data: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
