"""The rows of a loadout's table, and the edits that can be made to them."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from designer.core.bill import Bill, BilledWeapon, BillItem
from designer.core.game import Evaluation
from designer.core.loadout import Gear, Loadout, Rounds, WeaponLine
from designer.core.loads import find_load
from designer.core.notation import Notation
from designer.gui.printing.play_figures import large_figures

WEAPON, ROUNDS, GEAR = "weapon", "rounds", "gear"


class Line(NamedTuple):
    """One row: a weapon, its rounds of one load, or gear.

    Attributes:
        place: Among the loadout's weapons or, for gear, among its gear.
        quantity: As it is typed, so for rounds it is those with each copy of the weapon.
        weapon: With this row's load in it. None for gear and for a missing weapon.
        rounds_place: Among that weapon's rounds, or None for a `load` of which it has none yet.
    """

    kind: str
    place: int
    name: str
    quantity: int
    item: BillItem
    weapon: Evaluation | None = None
    load: str = ""
    rounds_place: int | None = None


def weapon_lines(billed: BilledWeapon, place: int) -> Iterator[Line]:
    """Each of the weapon's loads has a row, to type a count in. A shop's stock is spared the empty ones."""
    line, weapon = billed.line, billed.weapon
    yield Line(WEAPON, place, billed.item.name, line.quantity, billed.item, weapon)
    wants_rounds = billed.uses_rounds and not line.stocked
    if weapon is None or not (line.rounds or wants_rounds):
        return
    loads = weapon.sheet.loads
    carried = []
    for rounds_place, (rounds, loaded, item) in enumerate(billed.loads):
        load = find_load(loads, rounds.load)
        name = load.name if load else rounds.load or "Rounds"
        key = load.key if load else rounds.load
        carried.append(Line(ROUNDS, place, name, rounds.quantity, item, loaded, key, rounds_place))
    names = {load.key: load.name for load in loads} or {"": "Rounds"}
    for key, name in names.items():
        of_this_load = [each for each in carried if each.load == key]
        yield from of_this_load or [Line(ROUNDS, place, name, 0, BillItem(name, 0), weapon.with_load(key), key)]
    yield from (each for each in carried if each.load not in names)


def gear_lines(bill: Bill) -> Iterator[Line]:
    for place, item in enumerate(bill.gear):
        yield Line(GEAR, place, item.name, item.quantity, item)


def lead_figures(weapon: Evaluation, notation: Notation) -> str:
    """Damage and range, as a card has them. A knife has no range."""
    _, game, sheet = weapon
    damage, reach, *_ = game.card.large
    is_number = not isinstance(sheet.stats[damage].value, str)
    entries = game.block(sheet, notation).entries if is_number else ()  # Slow, and only a number needs it.
    texts = []
    for entry in large_figures(game, game.shots(sheet)[0], entries, notation):
        if entry.stat in (damage, reach):
            texts.append(f"{entry.label} {entry.text}" if entry.text.isdigit() else entry.text)
    return " · ".join(texts)


def with_quantity(loadout: Loadout, line: Line, quantity: int) -> Loadout:
    if line.kind == GEAR:
        return with_gear(loadout, line.place, loadout.gear[line.place]._replace(quantity=quantity))
    held = loadout.weapons[line.place]
    if line.kind == WEAPON:
        return with_weapon(loadout, line.place, held._replace(quantity=quantity))
    rounds = list(held.rounds)
    place = len(rounds) if line.rounds_place is None else line.rounds_place
    rounds[place : place + 1] = [Rounds(quantity, line.load)] if quantity else []
    return with_weapon(loadout, line.place, held._replace(rounds=tuple(rounds)))


def with_weapon(loadout: Loadout, place: int, weapon: WeaponLine) -> Loadout:
    return loadout._replace(weapons=(*loadout.weapons[:place], weapon, *loadout.weapons[place + 1 :]))


def with_gear(loadout: Loadout, place: int, gear: Gear) -> Loadout:
    return loadout._replace(gear=(*loadout.gear[:place], gear, *loadout.gear[place + 1 :]))


def without(loadout: Loadout, lines: Collection[Line]) -> Loadout:
    gone = {(line.kind, line.place, line.rounds_place) for line in lines}
    weapons = []
    for place, weapon in enumerate(loadout.weapons):
        if (WEAPON, place, None) not in gone:
            rounds = [each for at, each in enumerate(weapon.rounds) if (ROUNDS, place, at) not in gone]
            weapons.append(weapon._replace(rounds=tuple(rounds)))
    gear = [each for place, each in enumerate(loadout.gear) if (GEAR, place, None) not in gone]
    return loadout._replace(weapons=tuple(weapons), gear=tuple(gear))
