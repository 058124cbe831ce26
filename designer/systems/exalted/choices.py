"""The choices and the situation as the rules read them. `forms` declares their limits and help."""

from typing import Literal, TypedDict

Rating = Literal["accuracy", "damage", "rate", "range", "area"]

# Written as a call because `class` is a keyword.
GunChoices = TypedDict(
    "GunChoices",
    {
        "class": str,
        "accuracy": int,
        "damage": int,
        "rate": int,
        "range": int,
        "area": int,
        "customised_from": int | None,
    },
)


class Situation(TypedDict):
    """Who fires at what, and how."""

    mode: str | None
    aim: int
    switched: bool
    attacks: int
    dexterity: int
    firearms: int
    specialty: int
    perception: int
    cover: str
    soak: int
    dodge: int
    health: int
