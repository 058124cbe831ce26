"""Works out one figure from its mapping in `convert.toml`, whose heading describes the keys of a mapping."""

import re
from bisect import bisect
from collections.abc import Iterable
from typing import NamedTuple

from designer.convert.measures import Measures, SourceFigure
from designer.core.notation import PLAIN
from designer.core.numbers import Number, as_number, exact, ratio
from designer.core.rules import RuleFile

_SCALINGS = {"steps", "line", "times"}


class MappedFigure(NamedTuple):
    """A choice of the other game, and the words of the account that say how it was reached."""

    value: object
    how: str


def apply_mapping(mapping: RuleFile, measures: Measures) -> MappedFigure:
    if "each" in mapping:
        return _listed(mapping, measures)
    case = _first_that_holds(mapping.get("cases", ()), measures)
    if case is None:
        return _calculated(mapping, measures)
    if _SCALINGS.isdisjoint(case):
        return _given(case, measures)
    shared = {key: value for key, value in mapping.items() if key not in _SCALINGS}
    value, how = _calculated({**shared, **case}, measures)
    return MappedFigure(value, f"for {_reasons(case, measures)}, {how}")


def texts_that_hold(cases: Iterable[RuleFile], measures: Measures) -> list[str]:
    return [_filled_in(case["text"], measures) for case in cases if _holds(case, measures)]


def _filled_in(text: str, measures: Measures) -> str:
    return re.sub(r"\{(\w+)\}", lambda match: PLAIN.number(as_number(measures[match[1]].value)), text)


def _first_that_holds(cases: Iterable[RuleFile], measures: Measures) -> RuleFile | None:
    return next((case for case in cases if _holds(case, measures)), None)


def _holds(case: RuleFile, measures: Measures) -> bool:
    reached = all(as_number(measures[key].value) >= exact(least) for key, least in case.get("when", {}).items())
    return reached and all(as_number(measures[key].value) < exact(top) for key, top in case.get("under", {}).items())


def _reasons(case: RuleFile, measures: Measures) -> str:
    reasons = []
    for key, least in case.get("when", {}).items():
        phrase = measures[key].phrase
        reasons.append(phrase if least is True else f"{phrase}, which is at least {least}")
    for key, top in case.get("under", {}).items():
        reasons.append(f"{measures[key].phrase}, which is under {top}")
    return " and ".join(reasons)


def _given(case: RuleFile, measures: Measures) -> MappedFigure:
    # TOML has no null, so a case without a value stands for one.
    return MappedFigure(case.get("value"), case.get("why") or f"from {_reasons(case, measures)}")


def _listed(mapping: RuleFile, measures: Measures) -> MappedFigure:
    values, hows = [], []
    for cases in mapping["each"]:
        case = _first_that_holds(cases, measures)
        if case is not None:
            values.append(_filled_in(case["value"], measures))
            hows.append(_given(case, measures).how)
    how = "; and ".join(hows) or "as nothing calls for any"
    return MappedFigure(" ".join(values) if mapping.get("as_text") else tuple(values), how)


def _calculated(mapping: RuleFile, measures: Measures) -> MappedFigure:
    scaled = _scaled(mapping, measures[mapping["from"]])
    if isinstance(scaled.value, str):
        return scaled
    value, how = as_number(scaled.value), scaled.how
    additions = [key for key in mapping.get("plus", {}) if measures[key].value]
    if additions:
        how += f", giving {PLAIN.number(value)}"
    for key in additions:
        added = exact(mapping["plus"][key]) * as_number(measures[key].value)
        value += added
        how += f"; {PLAIN.number(added, signed=True)} for {measures[key].phrase}"
    if value > mapping.get("most", value):
        value = mapping["most"]
        how += f", but at most {value} {mapping['why_most']}"
    step = exact(mapping.get("nearest", 0))
    if step and value % step:
        value = (2 * value + step) // (2 * step) * step
        how += f", to the nearest {PLAIN.number(step)}"
    # A whole number that came out of fractions must be an `int` again.
    return MappedFigure(ratio(value, 1), how)


def _scaled(mapping: RuleFile, source: SourceFigure) -> MappedFigure:
    if "steps" in mapping:
        return _in_steps([(exact(start), value) for start, value in mapping["steps"]], source)
    if "line" in mapping:
        return _on_line([(exact(at), exact(value)) for at, value in mapping["line"]], source)
    if "times" in mapping:
        value = as_number(source.value) * exact(mapping["times"])
        return MappedFigure(value, f"from {source.phrase} × {mapping['times']}")
    return MappedFigure(source.value, f"from {source.phrase}")


def _in_steps(steps: list[tuple[Number, object]], source: SourceFigure) -> MappedFigure:
    """The first step also takes everything below it."""
    starts = [start for start, _ in steps]
    place = max(bisect(starts, as_number(source.value)) - 1, 0)
    bounds = []
    if place > 0:
        bounds.append(f"at least {PLAIN.number(starts[place])}")
    if place + 1 < len(starts):
        bounds.append(f"under {PLAIN.number(starts[place + 1])}")
    return MappedFigure(steps[place][1], f"from {source.phrase}, which is {' and '.join(bounds)}")


def _on_line(points: list[tuple[Number, Number]], source: SourceFigure) -> MappedFigure:
    """The line carries on past its ends."""
    measured = as_number(source.value)
    place = min(max(bisect([at for at, _ in points], measured), 1), len(points) - 1)
    segment = points[place - 1 : place + 1]
    (left, low), (right, high) = segment
    value = low + ratio((measured - left) * (high - low), right - left)
    ends = " and ".join(f"{PLAIN.number(at)} gives {PLAIN.number(gives)}" for at, gives in segment)
    return MappedFigure(value, f"from {source.phrase}, on a line where {ends}")
