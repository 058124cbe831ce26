"""Handguns. They are drawn at nearly twice a longarm's scale, or they would be too small to read."""

from designer.core.silhouette import Piece
from designer.systems.semiautomagic.silhouette.appearance import Appearance
from designer.systems.semiautomagic.silhouette.body import Body, bar, belt, sized

_SLIDE = 118
_ROUNDS_IN_GRIP, _ROUNDS_IN_STICK = 15, 40


def pistol(gun: Appearance) -> Body:
    # A Compact gun of a rifle's calibre is still a large pistol.
    length = max(gun.barrel_length + 0.2 * (gun.scale + 1) + (0.25 if gun.scale >= 0 else 0), 0.7)
    bore = min(gun.bore(9 + max(gun.scale, -2)), 18)
    if gun.feed == "muzzle":
        body = _flintlock(gun, length, bore)
    elif gun.feed == "cylinder":
        body = _revolver(length, bore)
    elif gun.feed == "internal" and gun.capacity <= 2 and not gun.self_loading:
        return _derringer(length, bore)
    else:
        body = _automatic(gun, length, bore)
    if gun.scale + gun.size < -1:
        return body._replace(shrink=0.76)
    return body._replace(shrink=0.92) if gun.scale < 0 else body


def _flintlock(gun: Appearance, length: float, bore: float) -> Body:
    muzzle = 80 + 55 * length
    pieces = [Piece("pistol-stock"), Piece("flintlock", 0, -2), Piece("guard", 12, 19), bar(92, muzzle - 8, 8, 2.4)]
    tip = "flare" if gun.shotgun else ""
    return Body(pieces, 20, muzzle, bore, (64, -bore / 2), (54, 13), tip, zoom=0.75)


def _revolver(length: float, bore: float) -> Body:
    muzzle = 60 + 62 * length
    ejector = bar(60, 60 + 42 * length, bore / 2 + 3, 7, 0.6)
    pieces = [Piece("revolver-grip"), ejector, Piece("revolver-frame")]
    return Body(pieces, 60, muzzle, bore + 2, (40, -12), (63, bore / 2 + 5), front_sight="bead", zoom=0.75)


def _derringer(length: float, bore: float) -> Body:
    muzzle = 32 + 72 * length
    return Body([Piece("derringer")], 30, muzzle, bore + 1, (44, -bore / 2), (46, bore / 2), "", "bead", 0.7)


def _automatic(gun: Appearance, length: float, bore: float) -> Body:
    front = _SLIDE * (0.48 + 0.6 * length)
    pieces = [Piece("pistol-frame"), Piece("slide", stretch_x=front / _SLIDE), bar(84, front - 5, 14.3, 9.4)]
    pieces.append(bar(85, front - 6, 9, 4, 0.6))
    if gun.feed == "linked":
        pieces.append(belt(94, 17, gun.capacity))
    elif gun.feed == "box" and gun.capacity > _ROUNDS_IN_STICK:
        pieces.append(sized("drum", 9, 84, 0.8))
    elif gun.feed == "box":
        beyond = max(gun.capacity - _ROUNDS_IN_GRIP, 0)
        pieces.append(Piece("pistol-magazine", 11, 71, 1, 1 + beyond / 30) if beyond else bar(-8, 31, 74, 4.4, 0.6))
    protrudes = 14 if gun.automatic or gun.lug else 3
    if gun.barrels > 1:
        protrudes = 26
    tip = "choke" if gun.shotgun else ""
    return Body(pieces, front - 2, front + protrudes, bore, (front / 2, -11), (76, 18), tip, zoom=0.75)
