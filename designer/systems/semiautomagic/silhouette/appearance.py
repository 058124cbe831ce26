"""What shows of a gun from the side."""

from typing import NamedTuple

from designer.systems.semiautomagic.attachments import attachment_kind
from designer.systems.semiautomagic.figures import Weapon

_FEEDS = ("internal", "box", "cylinder", "linked", "muzzle")


class Appearance(NamedTuple):
    """`size` is -1 if Compact and 1 if Oversized. `accuracy` is 0 to 3. `attachments` and `underslung` are names of parts."""

    scale: int
    pistol: bool
    size: int
    accuracy: float
    feed: str
    capacity: int
    linked: int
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
        return self.automatic and self.linked > 2

    def bore(self, rifled: float) -> float:
        """The barrel's thickness, given that of a plain one."""
        return rifled * (2.2 if self.launcher else 1.4 if self.shotgun else 1 + 0.08 * self.accuracy)


def appearance_of(weapon: Weapon) -> Appearance:
    """Read from effects where there is one, so that a house-ruled part shows as what it does."""
    gun = weapon.gun
    size = sum(term.amount for term in gun.effects("form_scale"))
    further = sum(part.row["range_percent"] for part in gun.mods if part.row["group"] == "Barrel")
    automatic = bool(gun.effects("auto_level"))
    underslung = weapon.underslung and ("slung-launcher" if weapon.underslung.gun.effects("launched") else "slung-gun")
    return Appearance(
        scale=gun.calibre["scale"],
        pistol=weapon.stats["form"].value == "pistol",
        size=min(max(size, -1), 1),
        accuracy=min(max(float(further) / 25, 0), 3),
        feed=gun.feed.id if gun.feed.id in _FEEDS else "box" if gun.effects("reload") else "internal",
        capacity=gun.choices["capacity"],
        linked=gun.linked,
        automatic=automatic,
        self_loading=automatic or bool(gun.effects("grants")),
        shotgun="shotgun" in gun.ids,
        launcher=bool(gun.effects("launched")),
        smoothbore=bool(gun.effects("unrifled")),
        brake=bool(gun.effects("slow_fire_recoil")),
        rail="accessory-rail" in gun.ids,
        lug="bayonet-lug" in gun.ids,
        attachments=frozenset(attachment_kind(item["name"]) or "lamp" for item in gun.choices["attachments"]),
        underslung=underslung or "",
    )
