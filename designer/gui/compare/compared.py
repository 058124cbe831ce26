"""Who is being compared, and the rows that set them side by side."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from designer.core.derived import Derived
from designer.core.game import Evaluation
from designer.core.numbers import Number, Value
from designer.core.odds import Odds, Shot
from designer.core.options import Picker, Toggles
from designer.core.stats import Stat


class ComparedShot(NamedTuple):
    """A weapon fired in one way. `fires` names the shot when it is not the one that was asked for."""

    name: str
    weapon: Evaluation
    shot: Shot
    fires: str = ""

    def odds_at(self, distance: Number) -> Odds:
        return self.weapon.game.odds(self.weapon.sheet, self.shot.situation, distance)


class Comparison(NamedTuple):
    """One row. `figures` is None for odds, which are explained as a whole."""

    stat: Stat
    values: Sequence[Value]
    figures: Sequence[Derived | None] | None

    @property
    def best(self) -> set[int]:
        """Nobody, if the row has no better or worse or all are level."""
        ranks = [self.stat.rank(value) for value in self.values]
        scores = {place: rank * self.stat.better for place, rank in enumerate(ranks) if rank is not None}
        if len(set(scores.values())) < 2:
            return set()
        top = max(scores.values())
        return {place for place, score in scores.items() if score == top}


def compared_shot(name: str, weapon: Evaluation, shot_key: str) -> ComparedShot:
    """A weapon that lacks the shot asked for fires in its first way."""
    shots = weapon.game.shots(weapon.sheet)
    shot = next((each for each in shots if each.key == shot_key), shots[0])
    return ComparedShot(name, weapon, shot, "" if shot_key in ("", shot.key) else shot.name)


def each_shot(weapon: Evaluation) -> list[ComparedShot]:
    return [ComparedShot(shot.name, weapon, shot) for shot in weapon.game.shots(weapon.sheet)]


def with_option(weapon: Evaluation, field: Picker, option_id: str) -> tuple[str, Evaluation]:
    """The weapon as one click on that option would leave it, and a name for the difference."""
    design, game, sheet = weapon
    name = field.name_of(option_id)
    value: object = option_id
    if isinstance(field, Toggles):
        held = field.of(design.choices)
        value = field.toggled(held, option_id)
        name = f"No {name}" if option_id in held else name
    changed = design.choosing(game.follow_on(design.choices, {field.key: value}))
    return name, game.evaluate(changed, sheet.situation)


def comparisons(shots: Sequence[ComparedShot], distance: Number) -> Iterator[Comparison]:
    """The odds and the headline figures, then every other figure in which they differ."""
    game = shots[0].weapon.game
    odds = [each.odds_at(distance) for each in shots]
    for metric in game.metrics:
        values = [None if each.reason and metric.better <= 0 else each.values.get(metric.key) for each in odds]
        yield Comparison(metric, values, None)
    tables = [each.shot.figures for each in shots]
    for key in dict.fromkeys([*game.headline, *(stat.key for stat in (*game.stats, *game.mode_stats))]):
        figures = [table.get(key) for table in tables]
        values = [figure.value if figure else None for figure in figures]
        if key in game.headline or len(set(values)) > 1:
            yield Comparison(game.stat(key), values, figures)
