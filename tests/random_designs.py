"""Seeded random designs and situations for any game, driven only by its fields.

Values are plausible by default. With `extreme`, numbers go to their limits, any options are combined and text is
awkward. Either way a design is one that a file could hold, but it need not be legal.
"""

import math
import re

from designer.core.design import Design
from designer.core.forms.fields import Amount, Flag, Text, Whole, Words
from designer.core.forms.form import Nested, Records
from designer.core.forms.options import Choice, Toggles
from designer.core.numbers import plain

WORDS = ("Warden", "Guard", "Viper", "Militia", "Dragon", "Frontier", "Harbour", "Night", "Iron", "Storm", "Relic")
AWKWARD = ("", "<b>R&D</b>", "=1+1", "[[1d6]] @everyone `x`", "{0} %s \\", "Größe 銃 🔫", "a\tb\nc\x07", '"it\'s", so')
_FEW_VALUES = 6


def random_design(game, rng, extreme=False):
    name = f"{rng.choice(WORDS)} {rng.choice(WORDS).lower()} {rng.randrange(1000)}"
    tags = tuple(word.lower() for word in rng.sample(WORDS, rng.randint(0, 2)))
    notes = rng.choice(AWKWARD) if extreme else ""
    return Design(game.id, name, random_choices(game, rng, extreme), tags, notes)


def random_choices(game, rng, extreme=False):
    return game.form.read(_raw_table(game.form, rng, extreme))


def random_situation(game, rng, extreme=False):
    """It may name a mode that a given weapon lacks."""
    return game.situation.read(_raw_table(game.situation, rng, extreme))


def _raw_table(form, rng, extreme):
    """As a file would hold it, so that the form's own reading makes the numbers exact."""
    return {field.key: _raw_value(field, rng, extreme) for field in form}


def _raw_value(field, rng, extreme):
    match field:
        case Flag():
            return rng.random() < 0.5 if extreme else field.default != (rng.random() < 0.25)
        case Amount():
            return _number(field, rng, extreme)
        case Choice():
            unset = field.default is None and rng.random() < 0.5
            return None if unset else rng.choice(list(field.by_id))
        case Toggles():
            return _toggles(field, rng, extreme)
        case Text():
            return _text(field.default, field.longest, rng, extreme)
        case Words():
            return [_text("", field.longest, rng, extreme) for _ in range(rng.randint(0, 3))]
        case Records():
            count = rng.randint(0, 5) if extreme else rng.choice((0, 0, 0, 1, 2))
            return [_record(field, rng, extreme) for _ in range(count)]
        case Nested():
            return _raw_table(field.form, rng, extreme) if rng.random() < (0.5 if extreme else 0.15) else None
    raise TypeError(f"no random value for a {type(field).__name__}")


def _record(field, rng, extreme):
    """A load or an attachment. Some are left with no name, as one fresh from a click is."""
    record = _raw_table(field.form, rng, extreme)
    if rng.random() < 0.25:
        record.pop("name", None)
    return record


def _number(field, rng, extreme):
    if field.absent and rng.random() < 0.5:
        return None
    least, most = field.least, field.most
    if extreme:
        if rng.random() < 0.6:
            return plain(rng.choice((least, most)))
    elif most - least > _FEW_VALUES:
        usual = max(least, 0) if field.default is None else field.default
        spread = max(abs(usual), 3)
        least, most = max(least, usual - spread), min(most, usual + spread)
    if isinstance(field, Whole):
        return rng.randint(math.ceil(least), math.floor(most))
    return min(max(round(rng.uniform(float(least), float(most)), 2), float(least)), float(most))


def _toggles(field, rng, extreme):
    ids = list(field.by_id)
    if extreme:
        return rng.sample(ids, rng.randint(0, len(ids)))
    held = ()
    for option_id in rng.sample(ids, rng.randint(0, min(len(ids), 2 + len(ids) // 8))):
        held = field.including(held, option_id)
    return list(held)


def _text(default, longest, rng, extreme):
    """A default with digits in it is taken for a notation, such as dice, and keeps its shape."""
    if extreme and rng.random() < 0.5:
        return (rng.choice(AWKWARD) * rng.choice((1, longest)))[:longest]
    if re.search(r"\d", default):
        figures = ("1", "2", "12", "30") if extreme else ("2", "4", "6", "8")
        return re.sub(r"\d+", lambda _: rng.choice(figures), default)[:longest]
    return default or rng.choice(WORDS)[:longest]
