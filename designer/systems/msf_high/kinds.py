"""The five kinds of weapon, and which choices each has."""

from collections.abc import Callable

from designer.core.fields import Choices

KINDS = {"gun": "Gun", "bow": "Bow", "siege": "Siege", "thrown": "Thrown", "melee": "Melee"}
HEADINGS = {
    "gun": "Guns",
    "bow": "Bows",
    "siege": "Siege weapons",
    "thrown": "Thrown weapons",
    "melee": "Melee weapons",
}

BASE_FIGURES = ("kind", "damage", "range", "burst", "capacity", "hands", "speed", "cost", "weight", "area", "size")
_SHOOTING = ("gun", "bow", "siege")
_KINDS_WITH = {
    **dict.fromkeys(("tech", "ammo"), ("gun", "siege")),
    **dict.fromkeys(("range", "capacity", "self_loading"), _SHOOTING),
    **dict.fromkeys(("size", "costly_ammo"), ("siege",)),
    **dict.fromkeys(("area", "explodes", "returns"), ("thrown",)),
    "burst": ("gun", "bow"),
    "weight": ("siege", "thrown"),
    "speed": ("gun", "bow", "thrown", "melee"),
}

# Where a new weapon of each kind starts. The game's own weapon tables are lost, so these are ours.
TYPICAL: dict[str, Choices] = {
    "gun": {"damage": "2d6+2dAcc", "range": 30, "capacity": 12, "hands": 1, "weight": 1, "cost": 250},
    "bow": {"damage": "1d8+1dAcc", "range": 50, "capacity": 1, "hands": 2, "weight": 1, "cost": 120},
    "siege": {"damage": "3+d10", "range": 150, "capacity": 1, "hands": 4, "weight": 600, "cost": 2000},
    "thrown": {"damage": "1d4+1dStr", "range": 30, "capacity": 12, "hands": 1, "weight": 1, "cost": 15},
    "melee": {"damage": "1d8+1dStr", "range": 30, "capacity": 12, "hands": 1, "weight": 1, "cost": 100},
}


def has(choices: Choices, key: str) -> bool:
    """Whether this kind of weapon has a choice that only some kinds have."""
    return choices["kind"] in _KINDS_WITH[key]


def kinds_with(key: str) -> Callable[[Choices], bool]:
    return lambda choices: has(choices, key)


def figures_follow_kind(choices: Choices, changes: Choices) -> Choices:
    """A new kind brings its typical figures, wherever the user has left the old kind's alone."""
    if choices["sample"] and not changes.keys().isdisjoint(BASE_FIGURES):
        return {**figures_follow_kind({**choices, "sample": False}, changes), "sample": False}
    if changes.keys() != {"kind"} or changes["kind"] not in KINDS:
        return changes
    old, new = TYPICAL.get(str(choices["kind"]), {}), TYPICAL[str(changes["kind"])]
    untouched = [key for key in old if choices[key] == old[key]]
    return {**{key: new[key] for key in untouched if new[key] != old[key]}, **changes}
