"""The choices and the situation as the rules read them. `forms` declares their limits and help."""

from typing import TypedDict

from designer.core.numbers import Number


class GunChoices(TypedDict):
    """The stat block as the user set it."""

    action: str
    bonus: int
    damage: int
    armour_piercing: int
    damage_type: str
    again: int
    range_short: int
    range_medium: int
    range_long: int
    strength_short: int
    strength_medium: int
    strength_long: int
    ammunition: str
    capacity: int
    magazine_weight: Number
    overheating: int | None
    size: str
    durability: int
    weight: Number
    initiative: int
    cost: int | None
    traits: tuple[str, ...]
    extra: str


class Situation(TypedDict):
    """Who attacks what, and how."""

    mode: str | None
    targets: int
    attacks: int
    one_handed: bool
    deployed: bool
    dexterity: int
    firearms: int
    weaponry: int
    strength: int
    magazines: int
    other_load: Number
    armour: int
    defence: int
    health: int
