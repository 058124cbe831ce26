"""Works out one figure from its entry in `convert.toml`, whose heading describes the kinds of entry."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from designer.convert.measures import SourceFigure
from designer.core.notation import PLAIN
from designer.core.numbers import Number, exact, ratio

WeaponDocument = Mapping[str, Any]
Measures = Mapping[str, SourceFigure]


class Worked(NamedTuple):
    value: Any
    how: str


def work_out(entry: WeaponDocument, measures: Measures) -> Worked:
    if "each" in entry:
        found = [worked for cases in entry["each"] if (worked := first_case(cases, measures))]
        how = "; and ".join(each.how for each in found)
        return Worked(tuple(each.value for each in found), how or "as nothing calls for any")
    if case := first_case(entry.get("cases", ()), measures):
        return case
    value, how = _scaled(entry, measures[entry["from"]])
    if added := [(exact(each), measures[key]) for key, each in entry.get("plus", {}).items() if measures[key].value]:
        how += f", giving {PLAIN.number(value)}"
        for each, measure in added:
            value += each * measure.value
            how += f"; {PLAIN.number(each * measure.value, signed=True)} for {measure.phrase}"
    if "nearest" in entry:
        step = exact(entry["nearest"])
        if value % step:
            value, how = (2 * value + step) // (2 * step) * step, f"{how}, to the nearest {PLAIN.number(step)}"
        value = ratio(value, 1)
    return Worked(value, how)


def first_case(cases: Sequence[WeaponDocument], measures: Measures) -> Worked | None:
    for case in cases:
        if holds(case, measures):
            reasons = " and ".join(_reason(measures[key], least) for key, least in case.get("when", {}).items())
            # TOML has no null, so a case without a value stands for one.
            return Worked(case.get("value"), case.get("why") or f"from {reasons}")
    return None


def holds(case: WeaponDocument, measures: Measures) -> bool:
    return all(measures[key].value >= exact(least) for key, least in case.get("when", {}).items())


def _reason(measure: SourceFigure, least: float) -> str:
    return measure.phrase if isinstance(measure.value, bool) else f"{measure.phrase}, which is at least {least}"


def _scaled(entry: WeaponDocument, measure: SourceFigure) -> Worked:
    if "steps" in entry:
        return _step(entry["steps"], measure)
    if "line" in entry:
        return _along([(exact(at), exact(value)) for at, value in entry["line"]], measure)
    if "times" in entry:
        return Worked(measure.value * exact(entry["times"]), f"from {measure.phrase} × {entry['times']}")
    return Worked(measure.value, f"from {measure.phrase}")


def _step(steps: Sequence[Sequence[Any]], measure: SourceFigure) -> Worked:
    """The first step also takes everything below it."""
    starts = [exact(start) for start, _ in steps]
    place = max(bisect(starts, measure.value) - 1, 0)
    bounds = [f"at least {PLAIN.number(starts[place])}"] if place else []
    bounds += [f"under {PLAIN.number(above)}" for above in starts[place + 1 : place + 2]]
    return Worked(steps[place][1], f"from {measure.phrase}, which is {' and '.join(bounds)}")


def _along(points: Sequence[tuple[Number, Number]], measure: SourceFigure) -> Worked:
    """The line carries on past its ends."""
    place = min(max(bisect([at for at, _ in points], measure.value), 1), len(points) - 1)
    (left, low), (right, high) = points[place - 1 : place + 1]
    value = low + ratio((measure.value - left) * (high - low), right - left)
    ends = " and ".join(
        f"{PLAIN.number(at)} gives {PLAIN.number(gives)}" for at, gives in points[place - 1 : place + 1]
    )
    return Worked(value, f"from {measure.phrase}, on a line where {ends}")
