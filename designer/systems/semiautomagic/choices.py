"""A design's choices and a situation, as the rules read them. `forms.py` declares their fields."""

from typing import TypedDict

from designer.core.numbers import Number


class Attachment(TypedDict):
    """Something fixed to a gun, and a row of the rules if it has a `kind`. None means the kind's own figure."""

    name: str
    mass: Number | None
    cost: Number | None
    kind: str | None


class GunChoices(TypedDict):
    """What is chosen for any gun, an underslung one included. `capacity` is that of each of the `linked` guns."""

    calibre: str
    mods: tuple[str, ...]
    feed: str
    capacity: int
    linked: int
    ammo: tuple[str, ...]
    form: str
    attachments: tuple[Attachment, ...]


class WeaponChoices(GunChoices):
    """A whole design: one gun, and perhaps another that hangs under it."""

    underslung: GunChoices | None


class Situation(TypedDict):
    """Who fires, how and at what. None means the gun's first mode, Toughness by scale, or no defence."""

    mode: str | None
    underslung: bool
    aim: bool
    at_area: bool
    attacks: int
    skill: int
    strength: int
    shooter_scale: int
    proficient: bool
    auto_proficient: bool
    launcher_proficient: bool
    superheavy_proficient: bool
    far_shot: bool
    double_tap: bool
    cover: int
    stance: int
    concealment: int
    armour: int
    toughness: int | None
    target_scale: int
    defence: int | None
    evasion: bool
