"""One weapon with each of several options, and which of them are worth seeing first."""

from collections.abc import Hashable, Sequence

from designer.core.game import Evaluation
from designer.core.options import Picker, Toggles
from designer.core.plot import Series
from designer.core.stats import Stat
from designer.gui.plot.shots import ComparedShot, each_shot

AS_BUILT = "As built"
_FIRST_OPTIONS = 4


def with_option(weapon: Evaluation, field: Picker, option_id: str) -> tuple[str, Evaluation]:
    """The weapon as one click on that option would leave it, and a name for the difference."""
    design, game, sheet = weapon
    name = field.name_of(option_id)
    value: object = option_id
    if isinstance(field, Toggles):
        held = field.of(design.choices)
        value = field.toggled(held, option_id)
        name = f"Without {name}" if option_id in held else name
    changed = design.choosing(game.follow_on(design.choices, {field.key: value}))
    return name, game.evaluate(changed, sheet.situation)


def first_options(weapon: Evaluation, field: Picker) -> list[str]:
    """A few legal options with odds of their own: the nearest to the one held, or one from each family."""
    ids, held = list(field.by_id), weapon.design.choices[field.key]
    centre = ids.index(str(held)) if held in ids else 0
    built = each_shot(weapon)
    reach = built[0].series().bands_in_reach
    seen_odds = set(map(_all_odds, built))
    seen_families: set[str] = set()
    different, alike = [], []
    for option_id in sorted(ids, key=lambda each: abs(ids.index(each) - centre)):
        _, variant = with_option(weapon, field, option_id)
        family = field.by_id[option_id].family or option_id
        if option_id == held or family in seen_families or not variant.sheet.legal:
            continue
        changed = _changed_shot(built, variant)
        if reach and changed.odds_at(reach[0].far).reason:  # A rifle made into a club is no rival.
            continue
        odds = _all_odds(changed)
        if odds in seen_odds:
            alike.append(option_id)
            continue
        different.append(option_id)
        seen_odds.add(odds)
        seen_families.add(family)
        if len(different) == _FIRST_OPTIONS:
            break
    return sorted(different or alike[:_FIRST_OPTIONS], key=ids.index)


def tells_apart(weapon: Evaluation, field: Picker) -> bool:
    """Whether any of the `first_options` changes what a shot does, and not merely its mishaps."""
    metrics = [metric for metric in weapon.game.metrics if metric.better > 0]
    variants = [with_option(weapon, field, option_id) for option_id in first_options(weapon, field)]
    series = [each.series() for each in in_changed_modes(weapon, variants)]
    return any(len({_line(each, metric) for each in series}) > 1 for metric in metrics)


def in_changed_modes(weapon: Evaluation, variants: Sequence[tuple[str, Evaluation]]) -> list[ComparedShot]:
    """Each variant in the mode that it changes, after the weapon as built in those of them that it has."""
    built = each_shot(weapon)
    changed = [(name, _changed_shot(built, variant)) for name, variant in variants]
    keys = {each.key for _, each in changed}
    named = [(AS_BUILT, each) for each in built if each.key in keys] or [(AS_BUILT, built[0])]
    named += changed
    all_first = all(each.key == built[0].key for _, each in named)
    return [
        each._replace(name=name if all_first or name == each.name else f"{name} ({each.name})") for name, each in named
    ]


def telling_metric(series: Sequence[Series], metrics: Sequence[Stat], plotted: Stat) -> Stat:
    """The one that is plotted, unless another tells at least twice as many of the lines apart."""
    distinct = {metric.key: len({_line(each, metric) for each in series}) for metric in metrics}
    best = max(metrics, key=lambda metric: distinct[metric.key])
    return best if distinct[best.key] >= 2 * distinct[plotted.key] else plotted


def _changed_shot(built: Sequence[ComparedShot], variant: Evaluation) -> ComparedShot:
    """A mode that is new, or else the first whose own figures differ, or else the first."""
    before = {each.key: each for each in built}
    shots = each_shot(variant)
    new = [each for each in shots if each.key not in before]
    altered = [each for each in shots if each.key in before and _mode_values(each) != _mode_values(before[each.key])]
    return (new or altered or shots)[0]


def _mode_values(compared: ComparedShot) -> list[object]:
    figures = compared.shot.figures
    return [figures[stat.key].value for stat in compared.weapon.game.mode_stats if stat.key in figures]


def _line(series: Series, metric: Stat) -> Hashable:
    return tuple((band.far, band.odds.values[metric.key]) for band in series.bands_in_reach)


def _all_odds(compared: ComparedShot) -> Hashable:
    series = compared.series()
    return tuple(_line(series, metric) for metric in compared.weapon.game.metrics)
