"""One weapon's choices looked up, and what its traits add up to."""

from functools import lru_cache
from operator import attrgetter

from designer.core.derived import Term
from designer.core.rules import RuleRow
from designer.systems.darkness.choices import GunChoices
from designer.systems.darkness.tables import BANDS, TRAITS, Catalogue

_AMOUNT = attrgetter("amount")


class Traits:
    """What a weapon's traits add up to. There is one for each set of traits, so that it can key a cache.

    Only the best `scope` and the best `mount` count, so each is a list of one term or none.
    """

    def __init__(self, catalogue: Catalogue, ids: tuple[str, ...]) -> None:
        self.catalogue = catalogue
        self.rows = [catalogue.traits[trait] for trait in ids]
        self.scope = sorted(self.effects("range_divisor"), key=_AMOUNT)[-1:]
        self.mount = sorted(self.effects("strength_relief"), key=_AMOUNT)[-1:]
        self.added_range = [row.number_term("range_percent") for row in self._having("range_percent")]
        self.free_with_scope = [row.flag_term("free_with_scope") for row in self._having("free_with_scope")]
        self.reliable = bool(self._having("reliable"))

    def effects(self, column: str) -> list[Term[int]]:
        return [row.whole_term(column) for row in self._having(column)]

    def _having(self, column: str) -> list[RuleRow]:
        neutral = TRAITS.columns.defaults[column]
        return [row for row in self.rows if row[column] != neutral]


_traits = lru_cache(maxsize=128)(Traits)


class Gun:
    """A firearm or a melee weapon. `ranges` and `ratings` (of Strength) are as typed, by band."""

    def __init__(self, catalogue: Catalogue, choices: GunChoices) -> None:
        self.catalogue, self.choices = catalogue, choices
        self.action, self.size = catalogue.actions[choices["action"]], catalogue.sizes[choices["size"]]
        self.traits = _traits(catalogue, choices["traits"])
        self.melee = self.action.flag("melee")
        self.automatic = self.action.flag("bursts") and not self.melee
        self.ranges = (choices["range_short"], choices["range_medium"], choices["range_long"])
        ratings = (choices["strength_short"], choices["strength_medium"], choices["strength_long"])
        self.ratings = dict(zip(BANDS, ratings, strict=True))
        self.can_jam = not (self.melee or self.action.flag("reliable") or self.traits.reliable)
        self.modes = catalogue.modes if self.automatic else {"single": catalogue.modes["single"]}
