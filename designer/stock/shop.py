"""Draws a shop's guns, and invents their names and descriptions."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from designer.convert import built, excesses
from designer.core.design import Design
from designer.core.errors import fold
from designer.core.game import Game
from designer.core.loadouts.loadout import WeaponLine
from designer.core.notation import Notation, counted
from designer.core.numbers import as_number
from designer.core.search import Quantities
from designer.core.sheet import Sheet
from designer.core.work import Work
from designer.finder.question import Requirement
from designer.stock.archetypes import Archetype, Variant, archetypes, kinds, variants
from designer.systems import MAIN_SYSTEM, search_for

USUAL_COUNT = 20
MOST_GUNS = 1_000

# Each repeat of a kind makes another this much less likely, against the least repeated kind.
_REPEAT_RARITY = 0.02


class Stock(NamedTuple):
    """New guns, which have no ids yet. There are fewer than `wanted` only if no more fit.

    `tightest` is then the limit that ruled out the most, if any did.
    """

    guns: tuple[Design, ...]
    wanted: int
    tightest: Requirement | None = None

    def shortfall(self, game: Game, notation: Notation) -> str:
        """Why there are too few, or "" if there are enough."""
        if len(self.guns) == self.wanted:
            return ""
        found = f"only {counted(len(self.guns), 'different gun')}" if self.guns else "no guns"
        if self.tightest is None:
            return f"These rules allow {found} of the {self.wanted:,} wanted."
        tightest = self.tightest.describe(game, notation)
        return f"The limits allow {found} of the {self.wanted:,} wanted. {tightest} rules out the most."


def can_stock(game: Game) -> bool:
    return game.id == MAIN_SYSTEM or game.builds is not None


def limits_for(game: Game) -> Quantities:
    """Lists what a shop's guns can be limited by, even in a game that has no finder."""
    search = search_for(game)
    if search:
        return search
    sheets = [game.sheet(kind.choices) for kind in kinds(game)]
    limits = Quantities(game)
    limits.unranked = tuple(
        stat.key
        for stat in (*game.stats, *game.mode_stats)
        if not stat.words and any(isinstance(each.value, str) for sheet in sheets for each in sheet.figures(stat.key))
    )
    return limits


def stock_shop(
    game: Game, count: int, seed: int, limits: Sequence[Requirement] = (), kept: Sequence[Design] = ()
) -> Work[Stock]:
    """Makes `count` guns with no error or warning under the rules of `game`. The same arguments give the same guns.

    They differ, in build and in name, from each other and from those `kept`, and favour the kinds that those lack.
    An average person can fire them all, unless there is a limit on effort or no such gun is within the limits.
    """
    draw = _Draw(game, seed, limits, kept, any_effort=any(limit.quantity.key == "effort" for limit in limits))
    guns = yield from draw.guns(count)
    if not draw.any_fitted and not draw.any_effort:
        draw = _Draw(game, seed, limits, kept, any_effort=True)
        guns = yield from draw.guns(count)
    tightest = max(sorted(draw.rejections), key=draw.rejections.__getitem__, default=None)
    return Stock(tuple(guns), count, None if tightest is None or len(guns) == count else limits[tightest])


def stocked_lines(guns: Sequence[Design]) -> tuple[WeaponLine, ...]:
    """A loadout's lines for new guns, once they have ids. The window keeps such guns under that loadout."""
    return tuple(WeaponLine(gun.id, name=gun.name, stocked=True) for gun in guns)


class _Draw:
    """One pass through the archetypes' builds, in a random order. `rejections` is by a limit's place."""

    def __init__(
        self, game: Game, seed: int, limits: Sequence[Requirement], kept: Sequence[Design], any_effort: bool
    ) -> None:
        self.any_effort = any_effort
        self.any_fitted = False
        self._game = game
        self._source = game.builds.source if game.builds else game
        self._limits = limits
        self._rng = Random(seed)
        self._namer = _Namer(self._rng, [design.name for design in kept])
        self._builds = {_build_of(self._source, design) for design in kept}
        self.rejections: Counter[int] = Counter()
        self._open = list(archetypes(MAIN_SYSTEM))
        self._untried = {archetype.name: self._shuffled(archetype) for archetype in self._open}
        self._odd_priced: list[Variant] = []
        self._stocked = Counter(name for design in kept for name in self._untried if design.name.endswith(f" {name}"))

    def guns(self, count: int) -> Work[list[Design]]:
        guns: list[Design] = []
        while self._open and len(guns) < count:
            archetype = self._next_archetype()
            for variant in self._untried[archetype.name]:
                yield len(guns) / count
                gun = self._gun(variant, whole_dollars=True)
                if gun:
                    guns.append(gun)
                    self._stocked[archetype.name] += 1
                    break
            else:
                self._open.remove(archetype)
        while self._odd_priced and len(guns) < count:
            yield len(guns) / count
            gun = self._gun(self._odd_priced.pop(self._rng.randrange(len(self._odd_priced))), whole_dollars=False)
            if gun:
                guns.append(gun)
        return guns

    def _next_archetype(self) -> Archetype:
        """Draws a kind. A common one can be stocked more often than a rare one before it counts as repeated."""
        repeats = [self._stocked[each.name] / each.weight**0.5 for each in self._open]
        fewest = min(repeats)
        kinds = zip(self._open, repeats, strict=True)
        weights = [archetype.weight**2 * _REPEAT_RARITY ** (repeated - fewest) for archetype, repeated in kinds]
        return self._rng.choices(self._open, weights)[0]

    def _shuffled(self, archetype: Archetype) -> Iterator[Variant]:
        """A weighted shuffle, made only when the first is asked for."""
        yield from sorted(variants(archetype), key=lambda variant: self._rng.expovariate(variant.weight))

    def _gun(self, variant: Variant, whole_dollars: bool) -> Design | None:
        """The gun, if it fits and is new. With `whole_dollars`, one priced at $131.25 is put by for later."""
        choices = variant.choices(self._source)
        sheet = self._source.sheet(choices)
        needs_mount = any(effort.value == "superheavy" for effort in sheet.figures("effort"))
        if sheet.violations or (needs_mount and not self.any_effort):
            return None
        design = built("", choices, self._game)._replace(tags=tuple(variant.archetype.tags))
        if not self._fits(design, self._game.sheet(design.choices) if design.build else sheet):
            return None
        self.any_fitted = True
        if whole_dollars and as_number(sheet.stats["cost"].value).denominator != 1:
            self._odd_priced.append(variant)
            return None
        build = _build_of(self._source, design)
        if build in self._builds:
            return None
        self._builds.add(build)
        return design._replace(name=self._namer.name(variant.archetype), description=self._namer.description(variant))

    def _fits(self, design: Design, sheet: Sheet) -> bool:
        if sheet.violations:
            return False
        unmet = [place for place, limit in enumerate(self._limits) if not _meets(self._game, sheet, limit)]
        self.rejections.update(unmet)
        return not (unmet or excesses(design, self._game))


def _meets(game: Game, sheet: Sheet, limit: Requirement) -> bool:
    """Whether a gun is within a limit: in every mode for a figure of a mode, and in the first for odds."""
    if limit.quantity.stat not in game.mode_stats:
        return limit.met_by(limit.quantity.of(game, sheet))
    figures = [mode.values.get(limit.quantity.key) for mode in sheet.modes.values()]
    return all(figure is not None and limit.met_by(figure.value) for figure in figures)


def _build_of(game: Game, design: Design) -> Hashable:
    return Design(design.system, "", {**game.form.defaults, **(design.build or design.choices)}).fingerprint()


class _Namer:
    """Gives no name twice, nor one of those `taken`. Makers, models and sentences are all used before any repeats."""

    def __init__(self, rng: Random, taken: Iterable[str]) -> None:
        self._rng = rng
        self._taken = set(map(fold, taken))
        self._uses: Counter[str] = Counter()

    def name(self, archetype: Archetype) -> str:
        """A new name, such as "Aldercott Wren pocket pistol"."""
        brand = f"{self._least_used(archetype.makers)} {self._least_used(archetype.models)}"
        name = f"{brand} {archetype.name}"
        mark = 1
        while fold(name) in self._taken:
            mark += 1
            name = f"{brand} Mk {mark} {archetype.name}"
        self._taken.add(fold(name))
        return name

    def description(self, variant: Variant) -> str:
        opening = self._least_used(variant.archetype.descriptions)
        return " ".join([opening, *(feature.description for feature in variant.features)])

    def _least_used(self, texts: Sequence[str]) -> str:
        text = min(texts, key=lambda each: (self._uses[each], self._rng.random()))
        self._uses[text] += 1
        return text
