"""What shows of a gun from the side."""

from typing import NamedTuple

from designer.systems.semiautomagic.attachments import looks_of
from designer.systems.semiautomagic.figures import Weapon
from designer.systems.semiautomagic.parts import Gun

_BARREL_ROWS = ("Accurized", "Barrel")
_FEEDS = ("internal", "box", "cylinder", "linked", "muzzle")


class Appearance(NamedTuple):
    """The features of a weapon that its picture shows.

    `size` is -1 if Compact and 1 if Oversized. `accuracy` is 0 to 3. `attachments` and `underslung` name drawings.
    """

    scale: int
    pistol: bool
    size: int
    accuracy: float
    feed: str
    capacity: int
    barrels: int
    automatic: bool
    self_loading: bool
    shotgun: bool
    launcher: bool
    smoothbore: bool
    brake: bool
    rail: bool
    lug: bool
    attachments: frozenset[str]
    underslung: str

    @property
    def barrel_length(self) -> float:
        """The barrel's length, against the usual one."""
        return 1 + 0.28 * self.size + 0.1 * self.accuracy

    @property
    def rotary(self) -> bool:
        return self.automatic and self.barrels > 2

    def bore(self, rifled: float) -> float:
        """The barrel's thickness, given that of a plain one."""
        if self.launcher:
            return rifled * 2.2
        return rifled * (1.4 if self.shotgun else 1 + 0.08 * self.accuracy)


def appearance_of(weapon: Weapon) -> Appearance:
    """Read from effects where there is one, so that a house-ruled part shows as what it does."""
    gun = weapon.gun
    size = sum(term.amount for term in gun.effects("form_scale"))
    further = sum(part.row.number("range_percent") for part in gun.mods if part.row.text("group") in _BARREL_ROWS)
    automatic = gun.has("auto_level")
    return Appearance(
        scale=gun.calibre.whole("scale"),
        pistol=weapon.stats["form"].value == "pistol",
        size=min(max(size, -1), 1),
        accuracy=min(max(float(further) / 25, 0), 3),
        feed=_feed(gun),
        capacity=gun.choices["capacity"],
        barrels=_barrels(weapon),
        automatic=automatic,
        self_loading=automatic or gun.has("grants"),
        shotgun="shotgun" in gun.ids,
        launcher=gun.has("launched"),
        smoothbore=gun.has("unrifled"),
        brake=gun.has("slow_fire_recoil"),
        rail="accessory-rail" in gun.ids,
        lug="bayonet-lug" in gun.ids,
        attachments=frozenset(looks_of(gun)),
        underslung=_underslung(weapon.underslung),
    )


def _feed(gun: Gun) -> str:
    if gun.feed.id in _FEEDS:
        return gun.feed.id
    return "box" if gun.has("reload") else "internal"


def _barrels(weapon: Weapon) -> int:
    """A shotgun or pistol that is worked by hand and holds two rounds has one in each of two barrels."""
    gun = weapon.gun
    breaks_open = "shotgun" in gun.ids or weapon.stats["form"].value == "pistol"
    holds_two = gun.feed.id == "internal" and weapon.number("capacity") == 2
    return 2 if breaks_open and holds_two and list(weapon.modes) == ["single"] else gun.linked


def _underslung(weapon: Weapon | None) -> str:
    if weapon is None:
        return ""
    return "underslung-launcher" if weapon.gun.has("launched") else "underslung-gun"
