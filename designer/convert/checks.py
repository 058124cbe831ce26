"""Checks the mapping of one figure from a user's file, so that no build can make it fail."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from designer.core.errors import InvalidInput, unknown
from designer.core.forms.fields import Amount, Field, Text, expected, read_list
from designer.core.numbers import as_number

MAPPING_KEYS = ("from", "steps", "line", "times", "shift", "plus", "most", "nearest", "cases")
_CASE_KEYS = ("when", "under", "value", "from", "steps", "line", "times")
_NUMBER = Amount("", "", least=-1_000_000_000, most=1_000_000_000)
_TEXT_MEASURE = "calibre"
MEASURE_EXAMPLES = {
    "punch": "6 for a .22, 8 for a 9mm, 9 for a .45, 11 for a 7.62.",
    "power": "6 for a .22, 8 for a 9mm or a .45, 11 for a 7.62.",
    "range": "20 for a pistol, 175 for a rifle.",
    "increment": "In metres: 10 for a pistol, 20 for a rifle.",
    "precision": "1 is usual, and up to 1.75 if Accurized.",
    "piercing": "Of its rounds, from −2 to 2.",
    "bulk": "0.5 for a pistol, 4 for a rifle.",
    "burden": "Whichever is more: 1 for a pistol, 4 for a rifle.",
}


def measure_names() -> dict[str, str]:
    """Names what a user's game can measure. A feature counts as 1 in a gun that has it, and otherwise as 0."""
    return {
        "punch": "Power, by calibre",
        "power": "Power, in whole steps",
        "range": "Short range in metres",
        "increment": "Range increment",
        "precision": "Precision",
        "capacity": "Rounds held",
        "rounds": "Most rounds per attack",
        "piercing": "Armour piercing",
        "mass": "Mass in kilograms",
        "bulk": "Bulk",
        "burden": "Weight or recoil",
        "cost": "Cost in dollars",
        _TEXT_MEASURE: "The calibre's name",
        "semi": "Is semi-automatic",
        "bursts": "Fires bursts",
        "auto": "Is automatic",
        "scope": "Has a scope",
        "blast": "Fires blast rounds",
        "ammo:silver-jacketed": "Fires silver rounds",
        **{f"class:{kind}": f"Is a {kind}" for kind in ("pistol", "shotgun", "rifle", "launcher", "flamethrower")},
    }


def check_mapping(table: object, field: Field, earlier: Iterable[str] = ()) -> None:
    """Raises `InvalidInput` at the first mistake. `earlier` are the keys of the numbers that are mapped before it."""
    known = [*measure_names(), *(f"figure:{key}" for key in earlier)]
    mapping = _checked(table, MAPPING_KEYS, field, known)
    if "from" not in mapping:
        raise InvalidInput.because("is missing; name the measure that this figure comes from", "from")
    for place, raw in enumerate(read_list(mapping.get("cases", []), "a list of cases"), start=1):
        with _at(f"cases.{place}"):
            case = _checked(raw, _CASE_KEYS, field, known)
            if sum(key in case for key in ("value", "steps", "line", "times")) != 1:
                raise InvalidInput.because("needs one of value, steps, line and times")
            _check_named(case | {"from": case.get("from", None if "value" in case else mapping["from"])}, field)
    _check_named({key: mapping[key] for key in mapping if key != "cases"}, field)


def _check_named(mapping: dict[str, object], field: Field) -> None:
    if mapping["from"] == _TEXT_MEASURE and (len(mapping) > 1 or not isinstance(field, Text)):
        raise InvalidInput.because("the calibre is a name, which only a text can take, and only as it is", "from")


def _checked(table: object, keys: Collection[str], field: Field, known: list[str]) -> dict[str, object]:
    if not isinstance(table, dict):
        raise expected("a table of keys and values", table)
    if sum(key in table for key in ("steps", "line", "times")) > 1:
        raise InvalidInput.because("has more than one of steps, line and times; keep one")
    numbers = [key for key in known if key != _TEXT_MEASURE]
    for key, raw in table.items():
        with _at(key):
            if key not in keys:
                raise InvalidInput.because(unknown("key", key, keys))
            if key == "from":
                _check_measure(Text("", "").read(raw), known)
            elif key == "value":
                field.read(raw)
            elif key in ("steps", "line"):
                _check_pairs(raw, field if key == "steps" else _NUMBER, least=1 if key == "steps" else 2)
            elif key in ("when", "under", "shift", "plus"):
                if not isinstance(raw, dict):
                    raise expected("a table of measures and amounts", raw)
                for measure, amount in raw.items():
                    _check_measure(measure, numbers)
                    _NUMBER.read(1 if amount is True else amount)
            elif key != "cases":
                _NUMBER.read(raw)
    return table


def _check_measure(name: str, known: list[str]) -> None:
    if name not in known:
        raise InvalidInput.because(unknown("measure", name, known))


def _check_pairs(raw: object, gives: Field, least: int) -> None:
    pairs = read_list(raw, "a list of pairs such as [[0, 1], [8, 2]]")
    if len(pairs) < least:
        raise InvalidInput.because("needs at least two pairs" if least > 1 else "is empty")
    before = None
    for place, pair in enumerate(pairs, start=1):
        with _at(str(place)):
            if not isinstance(pair, list) or len(pair) != 2:
                raise expected("a measure and what it gives, such as [8, 2]", pair)
            gives.read(pair[1])
            start = _NUMBER.read(pair[0])
            if before is not None and as_number(start) <= before:
                raise InvalidInput.because("must start above the one before it")
            before = start


@contextmanager
def _at(key: str) -> Iterator[None]:
    try:
        yield
    except InvalidInput as invalid:
        raise InvalidInput(*invalid.under(key)) from None
