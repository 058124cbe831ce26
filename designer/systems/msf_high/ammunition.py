"""What a box of ammunition costs and does."""

from collections.abc import Sequence

from designer.core.derived import Derived, Term, chosen
from designer.core.fields import Choices
from designer.core.rules import RuleRow
from designer.systems.msf_high.kinds import has
from designer.systems.msf_high.tables import Book

_EFFECTS = ("soak_damage", "follow_up", "suppression")


def loaded(book: Book, choices: Choices) -> tuple[RuleRow, ...]:
    """The types in the box. Of two levels of one type, only the higher counts."""
    if not choices["ammo"] or not has(choices, "ammo"):
        return ()
    held = (row for row in book.ammo.values() if row.id in choices["ammo"])
    return tuple({row["family"] or row: row for row in held}.values())


def cost_of_ten(book: Book, choices: Choices, ammo: Sequence[RuleRow]) -> Derived:
    price = Derived.start(book.prices.term("ten"))
    if has(choices, "costly_ammo") and choices["costly_ammo"]:
        price = price.times(book.prices.term("costly", "Costly shot"))
    percents = [row.term("cost_percent") for row in ammo]
    if len(percents) > 1:
        stacking = book.prices.term("percentages_add")
        percents[1:] = [
            term
            if term.standing >= stacking.standing
            else term._replace(standing=stacking.standing, note=stacking.note)
            for term in percents[1:]
        ]
    for together in [percents] if book.prices["percentages_add"] else [[term] for term in percents]:
        price = price.plus_percent(*together)
    return price.at_least(Term(0, "Never less than free"))


def effects(ammo: Sequence[RuleRow]) -> dict[str, Derived]:
    """The figures that only some types have."""
    found = {}
    for column in _EFFECTS:
        if terms := [row.term(column) for row in ammo if row[column]]:
            found[column] = Derived.start(terms[0]).plus(*terms[1:])
    return found


def extra_damage(book: Book, ammo: Sequence[RuleRow], soak_dice: int) -> Derived | None:
    terms = []
    for row in ammo:
        if row["damage_bonus"]:
            terms.append(row.term("damage_bonus"))
        if row["per_soak_die"]:
            each = Derived.start(row.term("per_soak_die", "Each soak die"))
            terms.append(each.times(chosen(soak_dice, "Soak dice")).as_term(f"{row.name} against soak"))
    return Derived.start(terms[0]).plus(*terms[1:]).at_least(book.damage.term("worst_ammo")) if terms else None
