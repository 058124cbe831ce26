"""Goals and requirements as people type them."""

import re
from fractions import Fraction

from designer.core.errors import InvalidInput, fold, quoted, unknown
from designer.core.notation import PLAIN
from designer.core.numbers import Number, Value, ratio
from designer.core.search import Measure, Search
from designer.core.stats import LESS, MORE, Stat
from designer.finder.question import Requirement

LONGEST = 200
_SIGNS = {"<=": LESS, "≤": LESS, ">=": MORE, "≥": MORE}
_COMPARISON = re.compile(r"(<\s*=|>\s*=|≤|≥)")
_NUMBER = re.compile(r"([+-]?)\s*(\$?)\s*([0-9]+/[0-9]+|[0-9][0-9,]*\.?[0-9]*|\.[0-9]+)")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?")
_PLACES = 6
_FLOAT_DIGITS = 15


def parse_measure(search: Search, text: str) -> Measure:
    """`cost`, `recoil` or `hit@35`. Raises `InvalidInput`."""
    name, at, distance = fold(text).partition("@")
    key = re.sub(r"[\s-]+", "_", name.strip())
    if key + at in search.measures:
        measure = search.measures[key + at]
        return measure.at(_distance(search, distance)) if at else measure
    if key in search.unranked:
        raise InvalidInput.because(f"{key} is a word with no order, so it cannot be searched for")
    if f"{key}@" in search.measures:
        raise InvalidInput.because(f"{key} needs a distance, as in {key}@35")
    if key in search.measures:
        raise InvalidInput.because(f"{key} does not change with distance")
    raise InvalidInput.because(unknown("key", key + at, search.measures))


def parse_requirement(search: Search, text: str) -> Requirement:
    """`cost<=$1,000`, `effort<=standard` or `hit@35>=50%`. Raises `InvalidInput`."""
    if len(text) > LONGEST:
        raise InvalidInput.because(f"is {len(text):,} characters long; the limit is {LONGEST}")
    pieces = _COMPARISON.split(text)
    if len(pieces) != 3:
        raise InvalidInput.because("expected KEY<=VALUE or KEY>=VALUE, in quotes so that the shell leaves it alone")
    measure = parse_measure(search, pieces[0])
    return Requirement(measure, _SIGNS["".join(pieces[1].split())], _limit(measure.stat, fold(pieces[2])))


def typed(requirement: Requirement) -> str:
    """The requirement as it would be typed. A limit with too many decimals is written as a fraction."""
    measure, sense, limit = requirement
    if isinstance(limit, Fraction) and (limit * 10**_PLACES).denominator == 1:
        limit = PLAIN._replace(group="").number(limit, _PLACES)
    return f"{measure.key}{'>=' if sense == MORE else '<='}{limit}"


def _distance(search: Search, text: str) -> Number:
    axis = search.game.axis
    try:
        distance = axis.field().parse(text.strip().removesuffix(axis.unit))
    except InvalidInput as invalid:
        raise InvalidInput.because(f"the distance after @: {invalid}") from None
    assert distance is not None
    return distance


def _limit(stat: Stat, text: str) -> Value:
    if stat.words:
        if text not in stat.words:
            raise InvalidInput.because(f"{stat.key} is one of {', '.join(stat.words)}, not {quoted(text)}")
        return text
    bare = text.removeprefix(fold(stat.prefix)).removesuffix(stat.unit).strip().replace("−", "-")
    match = _NUMBER.fullmatch(bare)
    if not match or (match[2] and stat.unit != "$"):
        raise InvalidInput.because(f"expected a number{f' ({stat.unit})' if stat.unit else ''}, found {quoted(text)}")
    number = _number(match[3], money=stat.unit == "$") * (-1 if match[1] == "-" else 1)
    if stat.unit != "%":
        return number
    chance = ratio(number, 100) if text.endswith("%") else number
    if not 0 <= chance <= 1:
        raise InvalidInput.because(f"a chance is from 0 to 1, or from 0% to 100%; found {quoted(text)}")
    return chance


def _number(digits: str, money: bool) -> Number:
    # In much of the world 1,000 kg is one kilogram, but no price has three decimals.
    if "," in digits and not (money and _THOUSANDS.fullmatch(digits)):
        raise InvalidInput.because(f"the comma in {quoted(digits)} is ambiguous; write it as 1500 or 1.5")
    try:
        number = Fraction(digits.replace(",", ""))
    except ZeroDivisionError:
        raise InvalidInput.because(f"{quoted(digits)} divides by zero") from None
    # A figure copied from JSON, such as 0.8333333333333334, stands for the fraction that it was rounded from.
    simple = number.limit_denominator(10**_PLACES)
    copied = len(digits.partition(".")[2]) >= _FLOAT_DIGITS - 2 and float(simple) == float(number)
    return ratio(simple if copied else number, 1)
