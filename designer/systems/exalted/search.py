"""Exalted for the finder: a class is a frame, and each step of a rating above its least is a fitting."""

from bisect import bisect_left
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from functools import cache, partial

from designer.core.derived import Derived, chosen
from designer.core.fields import Choices
from designer.core.game import Game
from designer.core.notation import Notation
from designer.core.numbers import Number, Value
from designer.core.search import UNORDERED, Fitting, Frame, Gate, Gauge, Measure, Search, Space, Totals
from designer.core.stats import LESS, MORE
from designer.systems.exalted import attack, budget
from designer.systems.exalted.figures import Weapon, weapon
from designer.systems.exalted.forms import MOST_RANGE, MOST_RATING
from designer.systems.exalted.tables import Catalogue

_SLOPES: Mapping[str, Mapping[str, int]] = {
    **{key: {key: MORE} for key in budget.BOUGHT},
    **{key: {"points": MORE} for key in ("points", "resources", "customisation")},
    "points_left": {"points": UNORDERED},
    "raw_damage": {"damage": MORE},
    "range_max": {"range": MORE},
    "pool": {"accuracy": MORE},
    "attacks": {"rate": MORE},
}


class ExaltedSearch(Search):
    cost_key = "resources"
    default_goal = "damage@"
    default_requirements = ("resources", "rate", "range", "accuracy", "damage", "hit@")
    keep_keys = ("class", *budget.BOUGHT)

    def __init__(self, game: Game, catalogue: Catalogue | None = None) -> None:
        super().__init__(game)
        self._catalogue = catalogue or Catalogue(game.rules)

    def space(self, choices: Choices, situation: Choices, keep: Collection[str], asked: Sequence[Measure]) -> Space:
        shop = _Shop(self.game, self._catalogue, choices, situation, keep)
        frames = []
        for row in sorted(self._catalogue.classes.values(), key=lambda row: row.id != choices["class"]):
            least = self.game.sheet({**choices, **shop.ratings(row.id, {})}, situation)
            if least.legal and self.can_fire(least) and ("class" not in keep or row.id == choices["class"]):
                frames.append(Frame(row.id, row.name, least.stats["points"].value))
        rated = {key for measure in asked for key in _SLOPES.get(measure.key, ())}
        distances = [measure.distance for measure in asked if measure.distance is not None]
        # Odds tell apart only the ranges that put a target in another band, and the rates that leave a shot or none.
        gates = [Gate(("range",), partial(shop.bands, distances)), Gate(("rate",), shop.shots)]
        return Space(
            frames,
            list(shop.fittings()),
            shop.gauge,
            lambda kind, steps: shop.ratings(kind, {key: n for step in steps for key, n in step.effects.items()}),
            {},
            [gate for gate in gates if distances and rated.isdisjoint(gate.effects)],
            [Gauge({"points": LESS}, shop.can_be_made), Gauge({"area": LESS}, shop.suits_area)],
        )

    def summary(self, choices: Choices, notation: Notation) -> str:
        kind, *ratings = self.keepable
        shown = [f"{each.label} {each.show(choices[each.key], notation)}" for each in ratings if choices[each.key]]
        return ", ".join([kind.show(choices[kind.key], notation), *shown])


class _Shop:
    """Totals are what is bought above the least weapon of a class, which has whatever is free or kept."""

    def __init__(
        self, game: Game, catalogue: Catalogue, choices: Choices, situation: Choices, keep: Collection[str]
    ) -> None:
        self._game, self._catalogue, self._choices, self._situation = game, catalogue, choices, situation
        self._start = game.sheet(choices, situation)
        self._kept = {key: choices[key] for key in budget.BOUGHT if key in keep}
        prices = catalogue.prices
        self._least = {"accuracy": 0, "damage": 0, "rate": max(prices["free_rate"], 1), "range": prices["free_range"]}
        self._least_points = cache(lambda kind: budget.points(catalogue, self.ratings(kind, {})))

    def fittings(self) -> Iterator[Fitting]:
        prices, rules = self._catalogue.prices, self._catalogue.resources
        most_points = budget.budget(rules, rules["most"]).value
        for key in (key for key in budget.BOUGHT if key not in self._kept):
            least = self._least.get(key, 1)
            step, most = (prices["range_step"], MOST_RANGE) if key == "range" else (1, MOST_RATING)
            for rating in range(least + step, most + 1, step):
                points = budget.price(prices, key, rating).amount - budget.price(prices, key, least).amount
                if points > most_points:
                    break
                yield Fitting(f"{key} {rating}", {key: rating - least, "points": points}, family=key, complexity=points)

    def ratings(self, kind: str, totals: Totals) -> Choices:
        least = {**self._least, "area": int(self._catalogue.classes[kind]["has_area"]), **self._kept}
        return {"class": kind, **{key: least[key] + totals.get(key, 0) for key in budget.BOUGHT}}

    def gauge(self, measure: Measure) -> Gauge:
        if measure.distance is not None:
            return Gauge(self._odds_slopes(measure.stat.key), partial(self._figure, measure))
        slopes = _SLOPES.get(measure.key, {})
        return Gauge(slopes, partial(self._price if "points" in slopes else self._figure, measure))

    def can_be_made(self, kind: str, totals: Totals) -> bool:
        rules = self._catalogue.resources
        return bool(budget.resources(rules, self._spent(kind, totals)).value <= rules["most"])

    def suits_area(self, kind: str, totals: Totals) -> bool:
        return self._catalogue.classes[kind]["has_area"] or "area" not in totals

    def bands(self, distances: Sequence[Number], totals: Totals) -> Hashable:
        edges = attack.band_edges(self._weapon(next(iter(self._catalogue.classes)), totals))
        return tuple(bisect_left(edges, distance) for distance in distances)

    def shots(self, totals: Totals) -> Hashable:
        if not self._situation["switched"]:
            return ()
        weapons = (self._weapon(kind, totals) for kind in self._catalogue.classes)
        return tuple(attack.hindrance(weapon, mode) for weapon in weapons for mode in weapon.modes)

    def _odds_slopes(self, metric: str) -> Mapping[str, int]:
        slopes = {"accuracy": UNORDERED if metric == "botch" else MORE, "range": UNORDERED}
        if self._situation["switched"]:
            slopes["rate"] = UNORDERED
        if self._situation["dodge"] and metric in ("hit", "damage"):
            slopes["area"] = MORE
        return slopes | {"damage": MORE} if metric == "damage" else slopes

    def _figure(self, measure: Measure, kind: str, totals: Totals) -> Value:
        built = self._weapon(kind, totals)
        return measure.of(self._game, self._start._replace(stats=built.stats, modes=built.modes, weapon=built))

    def _price(self, measure: Measure, kind: str, totals: Totals) -> Value:
        rules, spent, before = self._catalogue.resources, self._spent(kind, totals), self._choices["customised_from"]
        dots = budget.resources(rules, spent)
        figure = {
            "points": spent,
            "resources": dots,
            "points_left": budget.points_left(rules, dots.value, spent),
            "customisation": None if before is None else budget.customisation(rules, dots, before),
        }[measure.key]
        return figure.value if figure else None

    def _spent(self, kind: str, totals: Totals) -> Derived:
        return self._least_points(kind).plus(chosen(totals.get("points", 0), "Bought"))

    def _weapon(self, kind: str, totals: Totals) -> Weapon:
        """Without its problems: the corner of a box is often far over budget, and mends for that are slow to find."""
        return weapon(self._catalogue, {**self._choices, **self.ratings(kind, totals)}, self._situation)


SEARCH = ExaltedSearch
