"""Everything that a part can do, named as the columns of its table are and sorted by the type of the figure."""

from typing import Literal, get_args

NumberEffect = Literal[
    "cost_percent",
    "cost_flat",
    "unpriced",
    "mass_base",
    "mass_percent",
    "mass_flat",
    "ammo_cost_percent",
    "ammo_mass_percent",
    "range_base",
    "range_percent",
    "range_total",
    "recoil_times",
    "slow_fire_recoil",
    "reload",
    "reload_unrifled",
    "reload_round",
    "reload_join",
]
WholeEffect = Literal[
    "attack_bonus",
    "close_bonus",
    "range_relief",
    "concealment_relief",
    "damage_bonus",
    "damage_loss",
    "damage_per_band",
    "die_steps",
    "armour_piercing",
    "hearing_dc",
    "slow_fire_dc",
    "auto_level",
    "form_scale",
    "most_rounds",
]
WordEffect = Literal["grants", "area", "damage_type", "remark"]
FlagEffect = Literal["mount", "supports", "slings", "unrifled", "rerolls_jam", "reliable", "harmless", "launched"]
Effect = Literal[NumberEffect, WholeEffect, WordEffect, FlagEffect]

EFFECTS: frozenset[str] = frozenset(get_args(Effect))
RANGE_EFFECTS: tuple[NumberEffect, ...] = ("range_base", "range_percent", "range_total")
DAMAGE_BONUS_EFFECTS: tuple[WholeEffect, ...] = ("damage_bonus", "damage_loss")
SHOT_EFFECTS = (
    *RANGE_EFFECTS,
    *("recoil_times", "attack_bonus", "hearing_dc", "damage_bonus", "die_steps", "damage_per_band", "armour_piercing"),
)
"""What a modification does to a shot, as against what it does to the gun."""
