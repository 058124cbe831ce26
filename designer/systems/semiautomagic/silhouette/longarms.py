"""Guns fired from the shoulder."""

from designer.core.silhouette import Piece
from designer.systems.semiautomagic.silhouette.appearance import Appearance
from designer.systems.semiautomagic.silhouette.body import Body, bar, belt, sized

_HANDGUARD, _FORE_END = 80, 60
_ROUNDS_IN_BOX = 45


def longarm(gun: Appearance) -> Body:
    if gun.feed == "muzzle":
        return _musket(gun)
    if gun.feed == "linked":
        return _machine_gun(gun)
    if gun.feed == "cylinder":
        return _revolving_launcher(gun) if gun.launcher or gun.scale > 0 else _revolving_rifle(gun)
    if gun.scale > 0 or gun.automatic or (gun.feed == "box" and gun.self_loading):
        return _submachine_gun(gun) if gun.scale < 0 else _service_rifle(gun)
    if gun.feed == "internal" and (gun.shotgun or gun.launcher):
        return _break_action(gun) if gun.capacity <= 2 else _pump_action(gun)
    return _sporting_rifle(gun)


def _musket(gun: Appearance) -> Body:
    muzzle, bore = 100 + 170 * gun.barrel_length, gun.bore(6)
    fore_end = muzzle - 136
    pieces = [Piece("stock-musket"), Piece("flintlock"), Piece("guard", 2, 18)]
    pieces += [Piece("fore-end", 100, 0, fore_end / _FORE_END), bar(muzzle - 40, muzzle - 8, 6, 2)]
    pieces += [Piece("clamp", 100 + fore_end * share, 3.6, 0.9, 0.8) for share in (0.5, 0.97)]
    return Body(pieces, 20, muzzle, bore, (72, -bore / 2), (104, 11), "flare" if gun.shotgun else "", "bead")


def _sporting_rifle(gun: Appearance) -> Body:
    pieces = [Piece("stock-sporter"), Piece("action-bolt"), Piece("guard", 0, 19)]
    if not gun.self_loading:
        pieces.append(Piece("bolt-handle"))
    if gun.feed == "box":
        pieces.append(_magazine(gun, 50, 17))
    elif gun.capacity > 5:
        pieces.append(bar(166, 150 + 80 * gun.barrel_length, 5, 4))
    elif gun.capacity > 1:
        pieces.append(bar(34, 66, 19, 3.4))
    return Body(pieces, 68, 135 + 120 * gun.barrel_length, gun.bore(5.4), (34, -6), (92, 13), front_sight="bead")


def _pump_action(gun: Appearance) -> Body:
    muzzle, bore = 90 + 140 * gun.barrel_length, gun.bore(5)
    tube = min(162 + 7 * gun.capacity, muzzle - 8)
    pieces = [Piece("stock-butt"), Piece("action-pump"), Piece("guard", 4, 17), Piece("pump", 92)]
    pieces += [bar(70, 93, 8.6, 6), bar(153, tube, 8.6, 6), Piece("clamp", tube - 7, 4, 1, 0.8)]
    return Body(pieces, 70, muzzle, bore, (42, -8), (96, 18), front_sight="bead")


def _break_action(gun: Appearance) -> Body:
    pieces = [Piece("stock-butt"), Piece("action-break"), Piece("guard", 4, 17), Piece("fore-end", 52, 3, 1.2, 1.1)]
    muzzle = 60 + (120 if gun.launcher else 180) * gun.barrel_length
    return Body(pieces, 42, muzzle, gun.bore(7 if gun.launcher else 5.4), (48, -5), (62, 13), front_sight="bead")


def _revolving_rifle(gun: Appearance) -> Body:
    pieces = [Piece("stock-butt", 2, 8), sized("revolver-frame", 0, 0, 0.8), Piece("fore-end", 49, 1, 1.3)]
    return Body(pieces, 48, 70 + 150 * gun.barrel_length, gun.bore(6), (32, -10), (56, 11), front_sight="bead")


def _revolving_launcher(gun: Appearance) -> Body:
    pieces = [Piece("stock-sliding"), Piece("grip"), Piece("launcher-frame")]
    bore = gun.bore(8)
    if not gun.underslung:
        pieces.append(Piece("fore-grip", 138, bore / 2))
    return Body(pieces, 120, 130 + 80 * gun.barrel_length, bore, (84, -17), (126, bore / 2), front_sight="bead")


def _submachine_gun(gun: Appearance) -> Body:
    guard = 34 * gun.barrel_length + 8
    pieces = [Piece("stock-wire"), Piece("grip"), Piece("receiver-short")]
    pieces.append(Piece("handguard", 87, 0, guard / _HANDGUARD))
    if gun.feed == "box":
        stick = Piece("magazine-stick", 69, 20, 1, 0.45 + gun.capacity / 80)
        pieces.append(Piece("drum", 74, 46) if gun.capacity > _ROUNDS_IN_BOX else stick)
    front = 87 + guard
    pieces += [Piece("rear-sight", 30, -11), Piece("bead", front, -9, 1.2, 1.8)]
    return Body(pieces, front, front + 18 * gun.barrel_length, gun.bore(6), (48, -11), (92, 9))


def _service_rifle(gun: Appearance) -> Body:
    heavy = gun.scale > 0
    stock = "stock-sliding" if gun.size < 0 else "stock-fixed"
    if heavy or gun.accuracy >= 2:
        stock = "stock-marksman"
    guard = (104 if heavy else 80) * gun.barrel_length
    front = 92 + guard
    pieces = [Piece(stock), Piece("grip"), Piece("receiver")]
    pieces.append(Piece("handguard", 92, 0, guard / _HANDGUARD, 1.2 if heavy else 1))
    if gun.feed == "box":
        pieces.append(_magazine(gun, 70, 22))
    if heavy:
        if "bipod" not in gun.attachments:
            pieces.append(Piece("bipod", front - 14, 9))
    elif gun.attachments.isdisjoint(("scope", "reflex-sight")):
        pieces += [Piece("rear-sight", 30, -11), Piece("front-post", front + 14)]
    muzzle = front + (84 if heavy else 52) * gun.barrel_length
    tip = "" if gun.launcher else "flash-hider"
    if gun.shotgun:
        tip = "choke"
    return Body(pieces, front, muzzle, gun.bore(7.5 if heavy else 5.4), (48, -11), (100, 9), tip)


def _machine_gun(gun: Appearance) -> Body:
    guard = 84 * gun.barrel_length
    front = 107 + guard
    pieces = [Piece("stock-fixed"), Piece("grip"), Piece("receiver-belt"), belt(78, 13, gun.capacity)]
    pieces += [Piece("shroud", 107, 0, guard / _HANDGUARD), bar(106, front - 10, 9.4, 4)]
    muzzle = front + 56 * gun.barrel_length
    return Body(pieces, front, muzzle, gun.bore(6), (38, -12), (110, 10), "flash-hider", "bead")


def _magazine(gun: Appearance, x: float, y: float) -> Piece:
    if gun.capacity > (12 if gun.shotgun else _ROUNDS_IN_BOX):
        return Piece("drum", x + 4, y + 21)
    if gun.capacity > 20:
        return Piece("magazine-curved", x, y, 1, 0.5 + gun.capacity / 75)
    return Piece("magazine-box", x, y, 1, 0.6 + gun.capacity / 36 + (0.25 if gun.scale > 0 else 0))
