"""Works out a game's figures from a build by their mappings, whose keys the heading of `convert.toml` describes."""

import re
from bisect import bisect
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from designer.convert.measures import Measures, SourceFigure, amount, measure
from designer.core.forms.fields import Amount, Choices, Field, Text, Whole
from designer.core.forms.loads import LOADS
from designer.core.forms.options import Choice
from designer.core.game import Builds, Game
from designer.core.notation import PLAIN
from designer.core.numbers import Number, as_number, exact, ratio
from designer.core.rules.book import RuleFile
from designer.systems.semiautomagic.figures import Weapon

# More than there are errors for any one design to have.
_MOST_FIXES = 10

# The same few decimals are read for every option of every edit.
_exact = lru_cache(maxsize=1024, typed=True)(exact)

_SCALINGS = {"steps", "line", "times"}


class MappedChoices(NamedTuple):
    """A design's choices in its game, how each was reached, where it passes the limits, and what has no figure."""

    choices: Choices
    how: Mapping[str, str]
    excesses: tuple[str, ...]
    remarks: list[str]


def measured(build: Choices, builds: Builds) -> Measures:
    """Measures a build. Parts that the rules in force lack count for nothing."""
    source, _, common = builds
    known, _ = source.form.usable(build)
    weapon = source.figures(known, source.situation.defaults).weapon
    assert isinstance(weapon, Weapon)
    measures = dict(measure(weapon, common["measures"]))
    for load in source.loads_field.all_of(known)[1:] if source.loads_field and known[LOADS] else ():
        measures |= {f"load:{each}": SourceFigure(True, f"the {load.name} load") for each in load.ammo}
    for key, mapping in common["distances"].items():
        value, how = apply_mapping(mapping, measures)
        measures[key] = amount(mapping["label"], as_number(value), "m", how)
    return measures


def map_figures(table: RuleFile, measures: Measures, game: Game, fixed: Choices) -> MappedChoices:
    """Works out a game's figures within its limits, but for those `fixed`. Each is a measure for later ones."""
    known = dict(measures)
    choices = dict(game.form.defaults)
    hows = {}
    excesses = texts_that_hold(table.get("limits", ()), measures)
    caps: Choices = {}
    for key, mapping in table["figures"].items():
        field = game.form.fields[key]
        label = mapping.get("label", field.label)
        if key in fixed:
            value = fixed[key]
        else:
            wanted, how = _suited(field, apply_mapping(mapping, known))
            value, hows[key] = _within_limits(field, wanted, how, caps.get(key))
            if value != wanted and as_number(value) < as_number(wanted):
                why = table["why_capped"] if key in caps else "the most that this game's sheet holds"
                # An excess is on every sheet and card, where a shop's list price must not be.
                figures = f"would be {field.show(wanted, PLAIN)}, but is cut to {field.show(value, PLAIN)},"
                excesses.append(f"{label} {'is cut to' if getattr(field, 'unit', '') == '$' else figures} {why}.")
        choices[key] = value
        if isinstance(field, Amount):
            known[f"figure:{key}"] = SourceFigure(
                as_number(value or 0), f"the {label.lower()} of {field.show(value, PLAIN)}"
            )
        elif isinstance(field, Choice) and key in table.get("picked", ()):
            for option in field.options:
                known[f"figure:{key}:{option.id}"] = SourceFigure(option.id == value, f"{option.name} {label.lower()}")
        if key == table.get("capped_by") and value in table["caps"]:
            # House rules may shrink the budget. Fixing the caps, not the weapon, keeps every figure in order.
            largest = _made_legal({key: value, **table["caps"][value]}, game, {})
            caps = {capped: largest[capped] for capped in table["caps"][value]}

    # Whoever spends points by hand decides what pays for them.
    legal = choices if fixed and caps else _made_legal(choices, game, fixed)
    for key in hows:
        if legal[key] != choices[key]:
            hows[key] += ", then changed to suit the game's rules and your house rules"
    return MappedChoices(legal, hows, tuple(excesses), texts_that_hold(table.get("remarks", ()), measures))


def _suited(field: Field, figure: MappedFigure) -> MappedFigure:
    """Gives a worked-out figure the type that its field holds."""
    value, how = figure
    if isinstance(field, Text):
        text = value if isinstance(value, str) else PLAIN.number(as_number(value))
        return MappedFigure(text[: field.longest], how)
    if isinstance(field, Whole) and value is not None and not isinstance(value, int):
        return MappedFigure((2 * as_number(value) + 1) // 2, f"{how}, to the nearest 1")
    return figure


def _within_limits(field: Field, wanted: object, how: str, cap: object) -> MappedFigure:
    if not isinstance(field, Amount) or wanted is None:
        return MappedFigure(wanted, how)
    most = field.most if cap is None else min(field.most, as_number(cap))
    if as_number(wanted) < field.least:
        return MappedFigure(field.least, f"{how}, and never below {field.show(field.least, PLAIN)}")
    return MappedFigure(most, f"{how}, then cut") if as_number(wanted) > most else MappedFigure(wanted, how)


def _made_legal(choices: Choices, game: Game, fixed: Choices) -> Choices:
    """Applies, for each error, the game's first quick fix that leaves the `fixed` figures alone."""
    for _ in range(_MOST_FIXES):
        errors = [each for each in game.sheet(choices).violations if each.severity == "error"]
        fixes = [fix.changes for each in errors for fix in each.fixes if fixed.keys().isdisjoint(fix.changes)]
        if not fixes:
            break
        choices = {**choices, **fixes[0]}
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
    reached = all(as_number(measures[key].value) >= _exact(least) for key, least in case.get("when", {}).items())
    return reached and all(as_number(measures[key].value) < _exact(top) for key, top in case.get("under", {}).items())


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
    return MappedFigure(_exactly(case.get("value")), case.get("why") or f"from {_reasons(case, measures)}")


def _exactly(value: object) -> object:
    return _exact(value) if isinstance(value, float) else value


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
    source = measures[mapping["from"]]
    for key, each in mapping.get("shift", {}).items():
        if measures[key].value:
            added = _exact(each) * as_number(measures[key].value)
            phrase = f"{source.phrase}, {PLAIN.number(added, signed=True)} for {measures[key].phrase}"
            source = SourceFigure(as_number(source.value) + added, phrase)
    scaled = _scaled(mapping, source)
    if isinstance(scaled.value, str):
        return scaled
    value, how = as_number(scaled.value), scaled.how
    additions = [key for key in mapping.get("plus", {}) if measures[key].value]
    if additions:
        how += f", giving {PLAIN.number(value)}"
    for key in additions:
        added = _exact(mapping["plus"][key]) * as_number(measures[key].value)
        value += added
        how += f"; {PLAIN.number(added, signed=True)} for {measures[key].phrase}"
    if value > mapping.get("most", value):
        value = _exact(mapping["most"])
        how += f", but at most {mapping['most']} {mapping.get('why_most', '')}".rstrip()
    step = _exact(mapping.get("nearest", 0))
    if step and value % step:
        value = (2 * value + step) // (2 * step) * step
        how += f", to the nearest {PLAIN.number(step)}"
    # A whole number that came out of fractions must be an `int` again.
    return MappedFigure(ratio(value, 1), how)


def _scaled(mapping: RuleFile, source: SourceFigure) -> MappedFigure:
    if "steps" in mapping:
        return _in_steps([(_exact(start), value) for start, value in mapping["steps"]], source)
    if "line" in mapping:
        return _on_line([(_exact(at), _exact(value)) for at, value in mapping["line"]], source)
    if "times" in mapping:
        value = as_number(source.value) * _exact(mapping["times"])
        return MappedFigure(value, f"from {source.phrase} × {mapping['times']}")
    return MappedFigure(source.value, f"from {source.phrase}")


def _in_steps(steps: list[tuple[Number, object]], source: SourceFigure) -> MappedFigure:
    """Finds the step that a measure is on. The first also takes everything below it."""
    starts = [start for start, _ in steps]
    place = max(bisect(starts, as_number(source.value)) - 1, 0)
    bounds = [f"at least {PLAIN.number(starts[place])}"] if place else []
    if place + 1 < len(starts):
        bounds.append(f"under {PLAIN.number(starts[place + 1])}")
    return MappedFigure(_exactly(steps[place][1]), f"from {source.phrase}, which is {' and '.join(bounds) or 'any'}")


def _on_line(points: list[tuple[Number, Number]], source: SourceFigure) -> MappedFigure:
    """Reads a measure off a line through some points, which carries on past its ends."""
    measured = as_number(source.value)
    place = min(max(bisect([at for at, _ in points], measured), 1), len(points) - 1)
    segment = points[place - 1 : place + 1]
    (left, low), (right, high) = segment
    value = low + ratio((measured - left) * (high - low), right - left)
    ends = " and ".join(f"{PLAIN.number(at)} gives {PLAIN.number(gives)}" for at, gives in segment)
    return MappedFigure(value, f"from {source.phrase}, on a line where {ends}")
