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
    """The ids of the gun's modifications that hold its attachments and any underslung weapon.

    Names are free text, so where the usual mount is unknown or absent, every mount that the gun has counts.
    """
    mounts = {part.id for part in gun.mods if "mount" in part.effects}
    if gun.choices.get("underslung"):
        return mounts
    found = set()
    for item in gun.choices["attachments"]:
        kind = attachment_kind(item["name"])
        if _CARRIED_BY.get(kind) in gun.ids:
            found.add(_CARRIED_BY[kind])
        elif kind != "suppressor":
            found |= mounts
    return found
