"""The rule book sorted for quick use, and a gun as the sum of its parts' effects."""

from collections.abc import Iterable, Sequence

from designer.core.derived import Standing, Term
from designer.core.errors import fold
from designer.core.fields import Choices
from designer.core.rules import RuleBook, RuleRow

RANGE_EFFECTS = ("range_base", "range_percent", "range_total")

_NOT_EFFECTS = {"name", "help", "group", "family", "needs", "excludes", "range_waived_by", "range_waived_underslung"}
# An ammunition type's percentages are of the ammunition, not of the gun.
_AMMO_EFFECTS = {"cost_percent": "ammo_cost_percent", "mass_percent": "ammo_mass_percent"}
# Figures that only add or multiply, so that a term with no effect is still safe to show.
_ARITHMETIC = {"cost_percent", "cost_flat", "mass_base", "mass_percent", "mass_flat", "recoil_times", *RANGE_EFFECTS}


class Part:
    """A modification, ammunition type or feed. `effects` has a term for each column that does something."""

    def __init__(self, row: RuleRow) -> None:
        self.row = row
        self.id, self.name, self.table = row.id, row.name, row.table.key
        self.needs, self.excludes, self.range_waived_by = (
            tuple(map(fold, row.values.get(column, ()))) for column in ("needs", "excludes", "range_waived_by")
        )
        renamed = _AMMO_EFFECTS if self.table == "ammo" else {}
        label = f"{row.name} feed" if self.table == "feeds" else ""
        cancelled = _cancelled_by_house_rule(row)
        self.effects = {
            renamed.get(column, column): row.term(column, label)
            for column, neutral in row.table.columns.defaults.items()
            if (row[column] != neutral or column in cancelled) and column not in _NOT_EFFECTS
        }
        if self.effects.pop("unpriced", None) and not self.effects.keys() & {"cost_percent", "cost_flat"}:
            self.effects["unpriced"] = Term(0, label or self.name, note="Not priced in the rules.")
        self._waived_underslung = row.values.get("range_waived_underslung", False)
        self._without_range = {key: term for key, term in self.effects.items() if key not in RANGE_EFFECTS}
        standing = max(row.source(column).standing for column in ("range_waived_by", "range_waived_underslung"))
        self.range_waiver = Term(1, f"{self.name}, waived", standing, "Its effect on range does not apply to this gun.")

    def effects_among(self, ids: set[str], slung: bool = False) -> dict[str, Term]:
        """Its effects on a gun that has the parts `ids`, and hangs under another if `is_underslung`."""
        waived = (slung and self._waived_underslung) or not ids.isdisjoint(self.range_waived_by)
        return self._without_range if waived else self.effects


def _cancelled_by_house_rule(row: RuleRow) -> set[str]:
    """A published figure that was house-ruled away still shows, or the total could not say whose it is."""
    house = {column for column in row.values if row.source(column) == (Standing.HOUSE, "")}
    is_new_part = len(house) == len(row.values)
    return set() if is_new_part else house & _ARITHMETIC


class Catalogue:
    def __init__(self, book: RuleBook) -> None:
        self.calibres, self.modes = book.rows["calibres"], book.rows["modes"]
        self.strengths, self.scales = book.rows["strengths"], book.rows["scales"]
        self.faster_auto, self.attack = book.section("faster_auto"), book.section("attack")
        self.damage, self.handling = book.section("damage"), book.section("handling")
        self.mods, self.ammo, self.feeds = (
            {row.id: Part(row) for row in book.rows[table].values()} for table in ("mods", "ammo", "feeds")
        )

    def parts(self, ids: Iterable[str]) -> list[Part]:
        return [self.mods.get(part_id) or self.ammo[part_id] for part_id in ids]


class Gun:
    """One weapon's choices looked up. `is_underslung` is true of the weapon that hangs under another."""

    def __init__(self, catalogue: Catalogue, choices: Choices, is_underslung: bool = False) -> None:
        self.catalogue, self.choices, self.is_underslung = catalogue, choices, is_underslung
        self.calibre = catalogue.calibres[choices["calibre"]]
        self.feed = catalogue.feeds[choices["feed"]]
        self.linked: int = choices["linked"]
        self.mods = [catalogue.mods[mod] for mod in choices["mods"]]
        self.ammo = [catalogue.ammo[ammo] for ammo in choices["ammo"]]
        self.ids = {*choices["mods"], *choices["ammo"]}
        self._effects: dict[str, list[Term]] = {}
        self.range_waivers: list[Term] = []
        for part in (*self.mods, self.feed, *self.ammo):
            effects = part.effects_among(self.ids, is_underslung)
            if effects is not part.effects:
                self.range_waivers.append(part.range_waiver)
            for key, term in effects.items():
                self._effects.setdefault(key, []).append(term)

    def effects(self, key: str) -> Sequence[Term]:
        return self._effects.get(key, ())

    def having(self, key: str, value: str) -> Term | None:
        """The first part's term for an effect that is a word, if any part has that word."""
        for term in self._effects.get(key, ()):
            if term.amount == value:
                return term
        return None
