"""The choices and the situation as the rules read them. `forms` declares their limits and help."""

from typing import TypedDict

from designer.core.numbers import Number


class WeaponChoices(TypedDict):
    """A row of the weapon table as the user set it. `kinds.has` says which of these a weapon's kind uses."""

    kind: str
    tech: str
    damage: str
    range: Number
    burst: int
    capacity: int
    self_loading: bool
    costly_ammo: bool
    area: Number
    explodes: bool
    returns: bool
    hands: Number
    two_handed: bool
    speed: int
    cost: Number
    weight: Number
    size: int
    skills: tuple[str, ...]
    stances: tuple[str, ...]
    ammo: tuple[str, ...]
    sample: bool


class Situation(TypedDict):
    """Who uses the weapon on what, and how."""

    shots: int
    best_burst: bool
    second_hand: bool
    tracer_last_round: bool
    skill_used: str
    skill: int
    stat: int
    strength: int
    difficulty: int
    soak_dice: int
