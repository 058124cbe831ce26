"""What the search box looks in, and how it compares."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from designer.core.design import Design
from designer.core.fields import Amount, Choices, Field, Flag, Text, Whole, Words
from designer.core.form import Form, Nested, Records
from designer.core.game import Game
from designer.core.notation import PLAIN
from designer.core.options import Choice, Toggles

_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode does not take these apart, though people type them without their marks.
_PLAIN_SPELLINGS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "\u0131": "i", "×": "x", "−": "-", "’": "'"}
)


def simplified(text: str) -> str:
    """Without case or accents, so that `jager` finds Jäger."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    return _ACCENTS.sub("", decomposed).translate(_PLAIN_SPELLINGS)


def search_text(design: Design, game: Game) -> str:
    """Every name and text of a weapon, simplified. Parts are there by id, and by their names in `game`'s rules."""
    texts = [design.name, game.name, *design.tags, design.description, design.notes]
    texts += _names_chosen(game.form, design.choices)
    if design.converted:
        texts.append(design.converted.name)
    return simplified("\n".join(texts))


def _names_chosen(form: Form, choices: Choices) -> Iterator[str]:
    for field in _worded_fields(form):
        value = choices.get(field.key, field.default)
        if value:
            yield from _names_in(field, value)


@lru_cache(maxsize=64)
def _worded_fields(form: Form) -> list[Field]:
    """All but the bare figures, which are most of a form and are not searched."""
    return [field for field in form if not isinstance(field, Amount) or (isinstance(field, Whole) and field.names)]


def _names_in(field: Field, value: object) -> Iterator[str]:
    if isinstance(field, Choice):
        yield str(value)
        yield field.name_of(str(value))
    elif isinstance(field, Toggles):
        ids = field.checked(value)
        yield from ids
        yield from map(field.name_of, ids)
    elif isinstance(field, (Text, Words, Whole)):
        yield field.show(value, PLAIN)
    elif isinstance(field, Flag):
        yield field.label
    elif isinstance(field, Records):
        for record in field.checked(value):
            yield from _names_chosen(field.form, record)
    elif isinstance(field, Nested):
        yield field.label
        yield from _names_chosen(field.form, field.checked(value) or {})
