"""What a box of ammunition costs and does."""

from collections.abc import Sequence

from designer.core.derived import Derived, Term, chosen
from designer.core.numbers import Number
from designer.core.rules import RuleRow
from designer.systems.msf_high.choices import WeaponChoices
from designer.systems.msf_high.kinds import has
from designer.systems.msf_high.tables import Catalogue

_EFFECTS = ("soak_damage", "follow_up", "suppression")


def loaded(catalogue: Catalogue, choices: WeaponChoices) -> tuple[RuleRow, ...]:
    """The types in the box. Of two levels of one type, only the higher counts."""
    if not choices["ammo"] or not has(choices, "ammo"):
        return ()
    held = (row for row in catalogue.ammo.values() if row.id in choices["ammo"])
    return tuple({row.text("family") or row: row for row in held}.values())


def cost_of_ten(catalogue: Catalogue, choices: WeaponChoices, ammo: Sequence[RuleRow]) -> Derived[Number]:
    price: Derived[Number] = Derived.start(catalogue.prices.number_term("ten"))
    if has(choices, "costly_ammo") and choices["costly_ammo"]:
        price = price.times(catalogue.prices.number_term("costly", "Costly shot"))
    percents = [row.number_term("cost_percent") for row in ammo]
    stacking = catalogue.prices.flag_term("percentages_add")
    # How they stack is a ruling, which bears on every percentage but the first.
    for place in range(1, len(percents)):
        if percents[place].standing < stacking.standing:
            percents[place] = percents[place]._replace(standing=stacking.standing, note=stacking.note)
    if stacking.amount:
        price = price.plus_percent(*percents)
    else:
        for percent in percents:
            price = price.plus_percent(percent)
    return price.at_least(Term(0, "Never less than free"))


def effects(ammo: Sequence[RuleRow]) -> dict[str, Derived[int]]:
    """The figures that only some types have."""
    found = {}
    for column in _EFFECTS:
        terms = [row.whole_term(column) for row in ammo if row.whole(column)]
        if terms:
            found[column] = Derived.start(terms[0]).plus(*terms[1:])
    return found


def extra_damage(catalogue: Catalogue, ammo: Sequence[RuleRow], soak_dice: int) -> Derived[int] | None:
    terms = []
    for row in ammo:
        if row.whole("damage_bonus"):
            terms.append(row.whole_term("damage_bonus"))
        if row.whole("per_soak_die"):
            each = Derived.start(row.whole_term("per_soak_die", "Each soak die"))
            terms.append(each.times(chosen(soak_dice, "Soak dice")).as_term(f"{row.name} against soak"))
    return (
        Derived.start(terms[0]).plus(*terms[1:]).at_least(catalogue.damage.whole_term("worst_ammo")) if terms else None
    )
