"""Works out another game's figures from their mappings in `convert.toml`, whose heading describes their keys."""

import re
from bisect import bisect
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from designer.convert.measures import Measures, SourceFigure
from designer.core.forms.fields import Amount, Choices
from designer.core.game import Game
from designer.core.notation import PLAIN
from designer.core.numbers import Number, as_number, exact, ratio
from designer.core.rules.book import RuleFile

# More than there are errors for any one design to have.
_MOST_FIXES = 10

_SCALINGS = {"steps", "line", "times"}


class ConvertedFigures(NamedTuple):
    """A design's choices in the other game, how each was reached, and where the weapon passes that game's limits."""

    choices: Choices
    how: Mapping[str, str]
    excesses: tuple[str, ...]


def convert_figures(table: RuleFile, measures: Measures, game: Game) -> ConvertedFigures:
    """Works out all of a game's figures within its limits. An earlier one is the measure `figure:<key>` for later."""
    known = dict(measures)
    choices = dict(game.form.defaults)
    hows = {}
    excesses = texts_that_hold(table.get("limits", ()), measures)
    caps: Choices = {}
    for key, mapping in table["figures"].items():
        field, label = game.form.fields[key], mapping["label"]
        value, how = apply_mapping(mapping, known)
        if isinstance(field, Amount) and value is not None:
            wanted = as_number(value)
            value = max(min(wanted, field.most, as_number(caps.get(key, wanted))), field.least)
            shown = field.show(value, PLAIN)
            if value < wanted:
                why = table["why_capped"] if key in caps else "the most that this game's sheet holds"
                # An excess is on every sheet and card, where a shop's list price must not be.
                figures = f"would be {field.show(wanted, PLAIN)}, but is cut to {shown},"
                excesses.append(f"{label} {'is cut to' if field.unit == '$' else figures} {why}.")
                how += ", then cut"
            elif value > wanted:
                how += f", and never below {shown}"
            known[f"figure:{key}"] = SourceFigure(value, f"the {label.lower()} of {shown}")
        if key == table.get("capped_by"):
            # House rules may shrink the budget. Fixing the caps, not the weapon, keeps every figure in order.
            largest = _made_legal({key: value, **table["caps"][value]}, game)
            caps = {capped: largest[capped] for capped in table["caps"][value]}
        choices[key], hows[key] = value, how

    legal = _made_legal(choices, game)
    for key in hows:
        if legal[key] != choices[key]:
            hows[key] += ", then changed to suit your house rules"
    return ConvertedFigures(legal, hows, tuple(excesses))


def _made_legal(choices: Choices, game: Game) -> Choices:
    """Applies the game's own first quick fix for each error."""
    for _ in range(_MOST_FIXES):
        errors = [each for each in game.sheet(choices).violations if each.severity == "error" and each.fixes]
        if not errors:
            break
        choices = {**choices, **errors[0].fixes[0].changes}
    return choices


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
    """Finds the step that a measure is on. The first also takes everything below it."""
    starts = [start for start, _ in steps]
    place = max(bisect(starts, as_number(source.value)) - 1, 0)
    bounds = [f"at least {PLAIN.number(starts[place])}"] if place else []
    if place + 1 < len(starts):
        bounds.append(f"under {PLAIN.number(starts[place + 1])}")
    return MappedFigure(steps[place][1], f"from {source.phrase}, which is {' and '.join(bounds)}")


def _on_line(points: list[tuple[Number, Number]], source: SourceFigure) -> MappedFigure:
    """Reads a measure off a line through some points, which carries on past its ends."""
    measured = as_number(source.value)
    place = min(max(bisect([at for at, _ in points], measured), 1), len(points) - 1)
    segment = points[place - 1 : place + 1]
    (left, low), (right, high) = segment
    value = low + ratio((measured - left) * (high - low), right - left)
    ends = " and ".join(f"{PLAIN.number(at)} gives {PLAIN.number(gives)}" for at, gives in segment)
    return MappedFigure(value, f"from {source.phrase}, on a line where {ends}")
