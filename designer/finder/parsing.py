"""Goals and requirements as people type them."""

import re
from fractions import Fraction

from designer.core.errors import InvalidInput, fold, quoted, unknown
from designer.core.notation import PLAIN
from designer.core.numbers import Number, Value, ratio
from designer.core.parsing import parse_number
from designer.core.search import Quantity, Search
from designer.core.stats import LESS, MORE, Stat
from designer.finder.question import Requirement

LONGEST = 200
_COMPARISON = re.compile(r"(<\s*=|>\s*=|≤|≥)")
_PLACES = 6
_FLOAT_DECIMALS = re.compile(r"\.\d{13}")


def parse_quantity(search: Search, text: str) -> Quantity:
    """`cost`, `recoil` or `hit@35`. A text, as `damage` is, means the number that ranks it. Raises `InvalidInput`."""
    name, at, distance = fold(text).partition("@")
    key = re.sub(r"[\s-]+", "_", name.strip())
    if not at:
        key = next((stat.ranked_by for stat in search.game.stats if stat.key == key), "") or key
    if key + at in search.quantities:
        quantity = search.quantities[key + at]
        return quantity.at(_distance(search, distance)) if at else quantity
    if key in search.unranked:
        raise InvalidInput.because(f"{key} is a word with no order, so it cannot be searched for")
    if f"{key}@" in search.quantities:
        raise InvalidInput.because(f"{key} needs a distance, as in {key}@35")
    if key in search.quantities:
        raise InvalidInput.because(f"{key} does not change with distance")
    raise InvalidInput.because(unknown("key", key + at, search.quantities))


def parse_requirement(search: Search, text: str) -> Requirement:
    """`cost<=$1,000`, `effort<=standard` or `hit@35>=50%`. Raises `InvalidInput`."""
    if len(text) > LONGEST:
        raise InvalidInput.because(f"is {len(text):,} characters long; the limit is {LONGEST}")
    pieces = _COMPARISON.split(text)
    if len(pieces) != 3:
        raise InvalidInput.because("expected KEY<=VALUE or KEY>=VALUE, in double quotes to keep it from the shell")
    key, comparison, limit = pieces
    quantity = parse_quantity(search, key)
    sense = LESS if comparison[0] in "<≤" else MORE
    return Requirement(quantity, sense, _limit(quantity.stat, fold(limit)))


def typed(requirement: Requirement) -> str:
    """The requirement as it would be typed. A limit with too many decimals is written as a fraction."""
    quantity, sense, limit = requirement
    if isinstance(limit, Fraction) and (limit * 10**_PLACES).denominator == 1:
        limit = PLAIN._replace(group="").number(limit, _PLACES)
    return f"{quantity.key}{'>=' if sense == MORE else '<='}{limit}"


def _distance(search: Search, text: str) -> Number:
    try:
        distance = search.game.axis.field().parse(text)
    except InvalidInput as invalid:
        raise InvalidInput.because(f"the distance after @: {invalid}") from None
    assert distance is not None
    return distance


def _limit(stat: Stat, text: str) -> Value:
    if stat.words:
        if text not in stat.words:
            raise InvalidInput.because(f"{stat.key} is one of {', '.join(stat.words)}, not {quoted(text)}")
        return text
    number = parse_number(text.removeprefix(fold(stat.prefix)), stat.unit, fractions=True)
    if _FLOAT_DECIMALS.search(text):
        number = _unrounded(number)
    if stat.unit != "%":
        return number
    chance = ratio(number, 100) if text.endswith("%") else number
    if not 0 <= chance <= 1:
        raise InvalidInput.because(f"a chance is from 0 to 1, or from 0% to 100%; found {quoted(text)}")
    return chance


def _unrounded(number: Number) -> Number:
    """A figure copied from JSON, such as 0.8333333333333334, stands for the fraction that it was rounded from."""
    simple = Fraction(number).limit_denominator(10**_PLACES)
    return ratio(simple, 1) if float(simple) == float(number) else number
