"""Invented names and a line of description for a shop's guns."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from designer.core.errors import fold
from designer.stock.archetypes import Archetype, Variant


class Namer:
    """Gives no name twice, nor one of those `taken`. Makers, models and sentences are all used before any repeats."""

    def __init__(self, rng: Random, taken: Iterable[str]) -> None:
        self._rng = rng
        self._taken = set(map(fold, taken))
        self._uses: Counter[str] = Counter()

    def name(self, archetype: Archetype) -> str:
        """As in "Aldercott Wren pocket pistol"."""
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
