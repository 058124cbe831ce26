"""Guns on a mount, from a tripod to a railway carriage. The origin is the trunnion."""

from designer.core.silhouette import Piece
from designer.systems.semiautomagic.silhouette.appearance import Appearance
from designer.systems.semiautomagic.silhouette.body import Body, belt, sized

_SHROUD = 80


def mounted(gun: Appearance) -> Body:
    if gun.feed == "muzzle" and gun.scale > 0:
        return _cannon(gun)
    if gun.scale <= 1:
        return _tripod_gun(gun)
    if gun.scale == 2:
        return _autocannon(gun)
    if gun.scale == 3:
        return _tank_gun(gun) if gun.smoothbore else _field_gun(gun)
    return _howitzer(gun) if gun.scale == 4 else _railway_gun(gun)


def _tripod_gun(gun: Appearance) -> Body:
    if gun.rotary:
        pieces = [Piece("rotary-housing"), *_feed(gun, 31, -16, 13)]
        return Body(pieces, 46, 60 + 140 * gun.barrel_length, 5.4, (0, -26), (52, 9), mount="tripod")
    pieces = [Piece("heavy-receiver"), Piece("shroud", 47, 0, 64 / _SHROUD, 1.25), *_feed(gun, 31, -17, 13)]
    muzzle = 120 + 110 * gun.barrel_length
    return Body(pieces, 110, muzzle, gun.bore(7), (-32, -14), (54, 9), "flash-hider", mount="tripod")


def _autocannon(gun: Appearance) -> Body:
    pieces = [Piece("cannon-receiver"), *_feed(gun, -48, -14, 13)]
    if gun.barrels == 1:
        pieces.append(Piece("recoil-spring", 57))
    muzzle = 130 + 130 * gun.barrel_length
    return Body(pieces, 56, muzzle, gun.bore(7), (4, -14), (50, 7), "flash-hider", mount="pedestal", elevation=6)


def _field_gun(gun: Appearance) -> Body:
    pieces = [Piece("breech"), *_feed(gun, -44, -12, 11)]
    muzzle = 60 + 130 * gun.barrel_length
    tip = "choke" if gun.shotgun else ""
    return Body(pieces, 28, muzzle, 10, (-8, -9), (46, 17), tip, mount="field-carriage", elevation=6)


def _tank_gun(gun: Appearance) -> Body:
    muzzle = 90 + 140 * gun.barrel_length
    pieces = [Piece("mantlet"), *_feed(gun, -82, -15, 4)]
    if gun.barrels == 1:
        pieces.append(Piece("evacuator", muzzle * 0.55))
    return Body(pieces, 48, muzzle, 8, (-6, -19), (52, 3), zoom=0.6, mount="turret", elevation=2)


def _howitzer(gun: Appearance) -> Body:
    pieces = [Piece("howitzer-breech"), *_feed(gun, -48, -15, 14)]
    muzzle = 90 + 150 * gun.barrel_length
    return Body(pieces, 38, muzzle, 11, (26, -21), (60, 19), zoom=0.7, mount="howitzer-carriage", elevation=9)


def _railway_gun(gun: Appearance) -> Body:
    pieces = [Piece("howitzer-breech", -14, 0, 1.1, 0.9), *_feed(gun, -66, -13, 12)]
    muzzle = 130 + 140 * gun.barrel_length
    return Body(pieces, 28, muzzle, 11, (16, -19), (84, 5), zoom=0.6, mount="rail-carriage", elevation=7)


def _cannon(gun: Appearance) -> Body:
    muzzle, tip = 50 + 80 * gun.barrel_length, "cannon-muzzle"
    return Body([Piece("cannon")], 38, muzzle, 17, (-16, -15), (46, 10), tip, mount="cannon-carriage", elevation=5)


def _feed(gun: Appearance, x: float, above: float, below: float) -> list[Piece]:
    if gun.feed == "linked":
        return [belt(x, below, gun.capacity, 0.7)]
    if gun.feed == "cylinder":
        return [sized("drum", x, above - 6, 0.8)]
    return [Piece("shell-rack", x, above)] if gun.feed == "box" or gun.capacity > 1 else []
