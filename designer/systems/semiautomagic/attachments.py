"""The text lists no attachments, so they are free text. A word in the name says what kind of thing one is."""

from functools import lru_cache

from designer.systems.semiautomagic.parts import Gun

_WORDS = {
    "suppressor": ("suppress", "silenc", "moderator"),
    "reflex-sight": ("dot", "reflex", "holo"),
    "bayonet": ("bayonet", "blade", "knife"),
    "bipod": ("bipod", "tripod"),
    "fore-grip": ("grip",),
    "lamp": ("laser", "torch"),
    "scope": ("scope", "sight", "optic"),
}
_CARRIED_BY = {
    "scope": "accessory-rail",
    "reflex-sight": "accessory-rail",
    "lamp": "accessory-rail",
    "bayonet": "bayonet-lug",
}


@lru_cache(maxsize=256)
def attachment_kind(name: str) -> str:
    """One of a few kinds, or "" for any other."""
    name = name.casefold()
    if "flash" in name:  # A flash suppressor quietens nothing.
        return ""
    for kind, words in _WORDS.items():
        if any(word in name for word in words):
            return kind
    return ""


def carriers(gun: Gun) -> set[str]:
    """The ids of the gun's modifications that hold its attachments.

    One whose name says nothing, such as "ACOG", is taken to be on the rail.
    """
    kinds = {attachment_kind(item["name"]) or "lamp" for item in gun.choices["attachments"]}
    return {_CARRIED_BY[kind] for kind in kinds if kind in _CARRIED_BY} & gun.ids
