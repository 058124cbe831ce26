"""The choices and the situation as the rules read them. `forms` declares their limits and help."""

from typing import TypedDict

# Written as a call because `class` is a keyword.
GunChoices = TypedDict(
    "GunChoices", {"class": str, "effective_range": int, "fire": str, "rarity": int, "complexity": int}
)


class Situation(TypedDict):
    """Who does what with the weapon."""

    action: str | None
    proficiency: int
    specialized: bool
    area: int
