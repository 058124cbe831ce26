"""The shots that share a plot: a weapon's ways of firing, or its loads."""

from typing import NamedTuple

from designer.core.game import Evaluation
from designer.core.loads import LOAD
from designer.core.numbers import Number
from designer.core.odds import Odds, Shot
from designer.core.plot import Series, series_of


class ComparedShot(NamedTuple):
    """A weapon fired in one way. `key` is that of the shot or the load, whichever tells it from the others."""

    key: str
    name: str
    weapon: Evaluation
    shot: Shot

    def odds_at(self, distance: Number) -> Odds:
        return self.weapon.game.odds(self.weapon.sheet, self.shot.situation, distance)

    def series(self) -> Series:
        return series_of(self.weapon, self.shot, self.name)._replace(key=self.key)


def compared_shot(name: str, weapon: Evaluation, shot_key: str) -> ComparedShot:
    """A weapon that lacks the shot asked for fires in its first way, and its name says so."""
    shots = weapon.game.shots(weapon.sheet)
    shot = next((each for each in shots if each.key == shot_key), shots[0])
    return ComparedShot(shot.key, name if shot_key in ("", shot.key) else f"{name} ({shot.name})", weapon, shot)


def each_shot(weapon: Evaluation) -> list[ComparedShot]:
    return [ComparedShot(shot.key, shot.name, weapon, shot) for shot in weapon.game.shots(weapon.sheet)]


def each_load(weapon: Evaluation, shot_key: str) -> list[ComparedShot]:
    design, game, sheet = weapon
    shots = []
    for load in sheet.loads:
        loaded = game.evaluate(design, {**sheet.situation, LOAD: load.key})
        shots.append(compared_shot(load.name, loaded, shot_key)._replace(key=load.key))
    return shots or [compared_shot(design.name, weapon, shot_key)]
