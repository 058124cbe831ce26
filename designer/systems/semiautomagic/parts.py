"""The rule book sorted for quick use, and a gun as the sum of its parts' effects."""

from collections.abc import Collection, Iterable, Sequence
from typing import overload

from designer.core.derived import Standing, Term, chosen
from designer.core.errors import fold
from designer.core.notation import TYPESET, Notation
from designer.core.numbers import Number
from designer.core.rules import RuleBook, RuleRow
from designer.systems.semiautomagic.choices import GunChoices
from designer.systems.semiautomagic.effects import (
    EFFECTS,
    RANGE_EFFECTS,
    SHOT_EFFECTS,
    Effect,
    FlagEffect,
    NumberEffect,
    WholeEffect,
    WordEffect,
)

# An ammunition type's percentages are of the ammunition, not of the gun.
_AMMO_EFFECTS = {"cost_percent": "ammo_cost_percent", "mass_percent": "ammo_mass_percent"}
ATTACHMENT_EFFECTS = {
    "range_relief": "{amount} less range penalty",
    "close_bonus": "{signed} to attack in the first band",
    "concealment_relief": "{amount} less concealment",
    "attack_bonus": "{signed} to attack",
    "hearing_dc": "{signed} hearing DC",
    "range_percent": "{signed}% range",
    "recoil_times": "recoil × {amount}",
}
_NO_TERMS: dict[str, tuple[Term, ...]] = dict.fromkeys(EFFECTS, ())
_BITS = {effect: 1 << place for place, effect in enumerate(EFFECTS)}
# Figures that only add or multiply, so that a term with no effect is still safe to show.
_ARITHMETIC = {"cost_percent", "cost_flat", "mass_base", "mass_percent", "mass_flat", "recoil_times", *RANGE_EFFECTS}


class Part:
    """A modification, ammunition type, feed or kind of attachment.

    `effects` has a term for each column that does something. `depends_on` has the ids of the modifications and
    ammunition types that can forbid it or change those effects.
    """

    def __init__(self, row: RuleRow) -> None:
        self.row = row
        self.id, self.name, self.table = row.id, row.name, row.table.key
        self.needs, self.excludes = _ids(row, "needs"), _ids(row, "excludes")
        self.waived_by, self.range_waived_by = _ids(row, "waived_by"), _ids(row, "range_waived_by")
        self.depends_on = frozenset((*self.needs, *self.excludes, *self.waived_by, *self.range_waived_by))
        self.effects = _effects(row)
        self.effect_bits = bits_of(self.effects)
        self._waived_underslung = row.values.get("range_waived_underslung", False)
        self.can_be_waived = bool(self.waived_by or self.range_waived_by or self._waived_underslung)
        self._without_range = {key: term for key, term in self.effects.items() if key not in RANGE_EFFECTS}
        self._without_shot = {key: term for key, term in self.effects.items() if key not in SHOT_EFFECTS}

    def effects_among(self, ids: set[str], is_underslung: bool = False) -> dict[str, Term]:
        """Its effects on a gun that has the parts `ids`, and hangs under another if `is_underslung`."""
        if not ids.isdisjoint(self.waived_by):
            return self._without_shot
        waived = (is_underslung and self._waived_underslung) or not ids.isdisjoint(self.range_waived_by)
        return self._without_range if waived else self.effects

    def waiver(self, ids: set[str]) -> Term[int]:
        """A factor of 1, which says why `effects_among` has left something out."""
        if not ids.isdisjoint(self.waived_by):
            return Term(1, f"{self.name} has no effect on this load", *self.row.source("waived_by"))
        standing = max(self.row.source(column).standing for column in ("range_waived_by", "range_waived_underslung"))
        return Term(1, f"{self.name}, waived", standing, "Its effect on range does not apply to this gun.")


def bits_of(effects: Iterable[str]) -> int:
    """A set of effects as one number, with which it is quick to see whether two sets meet."""
    return sum({_BITS[effect] for effect in effects})


def _ids(row: RuleRow, column: str) -> tuple[str, ...]:
    return tuple(map(fold, row.words(column))) if column in row.values else ()


def _effects(row: RuleRow) -> dict[str, Term]:
    renamed = _AMMO_EFFECTS if row.table.key == "ammo" else {}
    cancelled = _cancelled_by_house_rule(row)
    effects = {}
    for column, neutral in row.table.columns.defaults.items():
        if column in EFFECTS and (row[column] != neutral or column in cancelled):
            effects[renamed.get(column, column)] = row.term(column, _label(row, column))
    unpriced = effects.pop("unpriced", None)
    if unpriced and effects.keys().isdisjoint(("cost_percent", "cost_flat")):
        effects["unpriced"] = Term(0, unpriced.label, note="Not priced in the rules.")
    return effects


def _label(row: RuleRow, column: str) -> str:
    # An attachment's effect is assumed, so its label is shown by itself as a caption.
    if row.table.key == "attachments" and column in ATTACHMENT_EFFECTS:
        return f"{row.name} gives {effect_in_words(row, column, TYPESET)}"
    return f"{row.name} feed" if row.table.key == "feeds" else row.name


def effect_in_words(attachment: RuleRow, column: str, notation: Notation) -> str:
    amount = attachment.number(column)
    signed = notation.number(amount, signed=True)
    return ATTACHMENT_EFFECTS[column].format(amount=notation.number(amount), signed=signed)


def _cancelled_by_house_rule(row: RuleRow) -> set[str]:
    """A published figure that was house-ruled away still shows, or the total could not say whose it is."""
    house = {column for column in row.values if row.source(column) == (Standing.HOUSE, "")}
    is_new_part = len(house) == len(row.values)
    return set() if is_new_part else house & _ARITHMETIC


class NamedValues:
    """A table that names the values of one of the target's figures, as Mail names an armour of 4.

    Attributes:
        rows: The row that rules each value, from the least up. A house rule's comes before the game's.
        names: What each value is called. The game's own rows share theirs: "Mail or tactical vest (assumed)".
    """

    def __init__(self, rows: Collection[RuleRow]) -> None:
        house = [row for row in rows if row.source("value").standing is Standing.HOUSE]
        taken = {fold(row.text("name")) for row in house}
        shipped = [row for row in rows if row not in house]
        self.rows = {row.whole("value"): row for row in (*reversed(shipped), *house)}
        self.rows = dict(sorted(self.rows.items()))
        self.names = {value: row.name for value, row in self.rows.items()}
        for row in shipped:
            value = row.whole("value")
            if self.rows[value] not in (row, *house) and fold(row.name) not in taken:
                self.names[value] += f" or {row.name.lower()} ({row.source('value').standing.word})"

    def term(self, value: int, label: str) -> Term[int]:
        """Returns the value as a term, under its name if it has one."""
        if value in self.rows:
            return self.rows[value].whole_term("value", f"{label}: {self.names[value]}")
        return chosen(value, label)


class Catalogue:
    """The rule book's tables by name, with each part of a gun as a `Part`."""

    def __init__(self, book: RuleBook) -> None:
        self.calibres, self.modes = book.rows["calibres"], book.rows["modes"]
        self.strengths, self.scales = book.rows["strengths"], book.rows["scales"]
        self.faster_auto, self.attack = book.section("faster_auto"), book.section("attack")
        self.damage, self.handling = book.section("damage"), book.section("handling")
        self.mods = {row.id: Part(row) for row in book.rows["mods"].values()}
        self.ammo = {row.id: Part(row) for row in book.rows["ammo"].values()}
        self.attachments = {row.id: Part(row) for row in book.rows["attachments"].values()}
        self.feeds = {row.id: Part(row) for row in book.rows["feeds"].values()}
        self.creatures = NamedValues(book.rows["creatures"].values())
        self.armours = NamedValues(book.rows["armours"].values())
        self.covers = NamedValues(book.rows["covers"].values())
        self.stances = NamedValues(book.rows["stances"].values())
        self.concealments = NamedValues(book.rows["concealments"].values())

    def parts(self, ids: Iterable[str]) -> list[Part]:
        return [self.mods.get(part_id) or self.ammo[part_id] for part_id in ids]


class Gun:
    """One gun's choices looked up, with its parts' effects gathered. `is_underslung` if it hangs under another."""

    def __init__(self, catalogue: Catalogue, choices: GunChoices, is_underslung: bool = False) -> None:
        self.catalogue, self.choices, self.is_underslung = catalogue, choices, is_underslung
        self.calibre = catalogue.calibres[choices["calibre"]]
        self.feed = catalogue.feeds[choices["feed"]]
        self.linked = choices["linked"]
        self.mods = [catalogue.mods[mod] for mod in choices["mods"]]
        self.ammo = [catalogue.ammo[ammo] for ammo in choices["ammo"]]
        # A second attachment of one kind adds only its mass and price.
        kinds = {item["kind"]: None for item in choices["attachments"]}
        self.attachments = [catalogue.attachments[kind] for kind in kinds if kind]
        self.ids = {*choices["mods"], *choices["ammo"]}
        self.parts = (*self.mods, self.feed, *self.ammo, *self.attachments)
        self.waived: list[tuple[Part, Term[int]]] = []
        self._effects: dict[str, tuple[Term, ...]] = _NO_TERMS.copy()
        for part in self.parts:
            effects = part.effects_among(self.ids, is_underslung) if part.can_be_waived else part.effects
            if effects is not part.effects:
                self.waived.append((part, part.waiver(self.ids)))
            for key, term in effects.items():
                self._effects[key] += (term,)

    @overload
    def effects(self, key: NumberEffect) -> Sequence[Term[Number]]: ...
    @overload
    def effects(self, key: WholeEffect) -> Sequence[Term[int]]: ...
    @overload
    def effects(self, key: WordEffect) -> Sequence[Term[str]]: ...
    @overload
    def effects(self, key: FlagEffect) -> Sequence[Term[bool]]: ...
    def effects(self, key: Effect) -> Sequence[Term]:
        """A term from each part that has this effect. Raises `KeyError` if there is no such effect."""
        return self._effects[key]

    def has(self, key: Effect) -> bool:
        return bool(self._effects[key])

    def has_word(self, key: WordEffect, word: str) -> bool:
        return word in [term.amount for term in self._effects[key]]

    @property
    def waivers(self) -> list[Term[int]]:
        """Why each of the `waived` parts does less than usual."""
        return [waiver for _, waiver in self.waived]

    @property
    def fires_shot(self) -> bool:
        """Whether it is a Shotgun, and loaded with something that keeps it one."""
        return "shotgun" in self.ids and self.ids.isdisjoint(self.catalogue.mods["shotgun"].waived_by)

    def without(self, part: Part) -> dict[str, object]:
        """The change of choices that takes off a modification, an ammunition type or a kind of attachment."""
        if part.table == "attachments":
            return {part.table: tuple(item for item in self.choices["attachments"] if item["kind"] != part.id)}
        held = self.ammo if part.table == "ammo" else self.mods
        return {part.table: tuple(each.id for each in held if each is not part)}
