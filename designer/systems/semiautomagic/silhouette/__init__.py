"""The picture of a gun: a body that suits it, with its barrels and fittings put on.

The bore lies along y = 0, with the muzzle to the right. The parts are in `resources/silhouette/`.
"""

from functools import lru_cache

from designer.core.silhouette import Piece
from designer.systems.semiautomagic.figures import Weapon
from designer.systems.semiautomagic.silhouette.appearance import Appearance, appearance_of
from designer.systems.semiautomagic.silhouette.body import Body
from designer.systems.semiautomagic.silhouette.fittings import fitted
from designer.systems.semiautomagic.silhouette.longarms import longarm
from designer.systems.semiautomagic.silhouette.mounted import mounted
from designer.systems.semiautomagic.silhouette.pistols import pistol


def silhouette(weapon: Weapon) -> tuple[Piece, ...]:
    return _pieces(appearance_of(weapon))


@lru_cache(maxsize=16)
def _pieces(gun: Appearance) -> tuple[Piece, ...]:
    body = _body(gun)
    pieces = fitted(body, gun)
    if body.elevation or body.shrink != 1:
        by = body.shrink
        pieces = [
            Piece(part, x * by, y * by, across * by, down * by, opacity, body.elevation)
            for part, x, y, across, down, opacity, _ in pieces
        ]
    return (Piece(body.mount), *pieces) if body.mount else tuple(pieces)


def _body(gun: Appearance) -> Body:
    if gun.pistol and gun.scale <= 1:
        return pistol(gun)
    crewed = gun.scale == 1 and (gun.automatic or gun.feed in ("linked", "muzzle"))
    return mounted(gun) if gun.scale > 1 or crewed or gun.rotary else longarm(gun)
