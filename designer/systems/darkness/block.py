"""The stat block, labelled and ordered as the text's own example is."""

from collections.abc import Iterator

from designer.core.block import Block, BlockEntry, Role
from designer.core.notation import Notation, counted_dice, plural
from designer.core.numbers import as_number
from designer.systems.darkness.figures import Weapon
from designer.systems.darkness.gun import Gun
from designer.systems.darkness.reach import LONG, range_penalty
from designer.systems.darkness.tables import DAMAGE_TYPES, SIDES

_NONE = "N/A"


def stat_block(weapon: Weapon, notation: Notation) -> Block:
    gun, choices = weapon.gun, weapon.gun.choices
    action = gun.action.text("printed") or gun.action.name
    heat = None if gun.melee else choices["overheating"]
    cost = choices["cost"]
    priced = [] if cost is None else [BlockEntry("Cost", notation.amount(cost, "dots"), "cost", Role.PRICE)]
    entries: tuple[BlockEntry, ...] = (
        BlockEntry("Damage", _damage(gun, notation), "damage", Role.REPEAT),
        BlockEntry("Ammunition", _NONE if gun.melee else choices["ammunition"] or _NONE, role=Role.MINOR),
        BlockEntry("Armor piercing", str(choices["armour_piercing"]), "armour_piercing"),
        BlockEntry("Range", _ranges(weapon, notation), "range_max" if gun.melee else "range_long", Role.MINOR),
        BlockEntry("Action", action, role=Role.MINOR),
        BlockEntry("Strength Rating", _ratings(gun)),
        BlockEntry("Size", gun.size.name, "concealment"),
        BlockEntry("Durability", str(choices["durability"]), "structure", Role.MINOR),
        BlockEntry("Round Capacity", _NONE)
        if gun.melee
        else BlockEntry("Round Capacity", str(choices["capacity"]), "capacity", Role.REPEAT),
        BlockEntry("Weight", notation.amount(choices["weight"], "lb"), "load", Role.MASS),
        BlockEntry("Initiative Modifier", notation.number(choices["initiative"], signed=True), "initiative"),
        BlockEntry("Overheating", f"{heat} {plural('round', heat)}" if heat else _NONE),
        *priced,
        BlockEntry("Extra Capabilities", " ".join(_capabilities(gun, notation)) or "None"),
    )
    entries = tuple(entry._replace(role=Role.REPEAT) if entry.text in (_NONE, "None") else entry for entry in entries)
    if gun.melee:
        return Block("Melee weapon", entries, bullet="-")
    farthest = notation._replace(group="").amount(as_number(weapon.stats["range_max"].value), "m")
    text = f"{farthest} with a pool of {weapon.dice.value}"
    last_die = as_number(weapon.stats["range_last_die"].value)
    if last_die != weapon.stats["range_max"].value:
        text += f"; no die is left past {notation._replace(group='').amount(last_die, 'm')}"
    remark = BlockEntry("Absolute Maximum Range", text, "range_max", Role.MINOR)
    return Block(f"{action.capitalize()} firearm", entries, (remark,), bullet="-")


def summary(weapon: Weapon, notation: Notation) -> str:
    gun = weapon.gun
    parts = [gun.action.name, rating(gun, notation)]
    if not gun.melee:
        parts.append(notation.amount(weapon.edges[0].value, "m"))
    if gun.choices["cost"]:
        parts.append(notation.amount(gun.choices["cost"], "dots"))
    return " · ".join(parts)


def rating(gun: Gun, notation: Notation) -> str:
    choices = gun.choices
    letter = DAMAGE_TYPES[choices["damage_type"]][0]
    return f"{notation.number(choices['bonus'], signed=True)}{letter} ({choices['damage']}{letter})"


def _damage(gun: Gun, notation: Notation) -> str:
    text, again = rating(gun, notation), gun.choices["again"]
    return text if again == SIDES else f"{text}, ({again} again)"


def _ranges(weapon: Weapon, notation: Notation) -> str:
    """The text leaves its own unit unsaid."""
    unit, factor = notation.conversion("m")
    ranges = "/".join(notation._replace(group="").number(edge.value * factor, 0) for edge in weapon.edges)
    return ranges if unit == "m" else f"{ranges} {unit}"


def _ratings(gun: Gun) -> str:
    short, *bursts = map(str, gun.ratings.values())
    return short if gun.melee else "/".join([short, *(rating if gun.automatic else "-" for rating in bursts)])


def _capabilities(gun: Gun, notation: Notation) -> Iterator[str]:
    """Worded from the figures, so that they stay true under house rules."""
    traits = gun.traits
    if traits.rows:
        yield ", ".join(row.name for row in traits.rows) + "."
    targeted = gun.catalogue.attack.whole("melee_targeted")
    if gun.melee and targeted:
        yield f"{counted_dice(targeted, signed=True)} to targeted attacks, such as to the head or a leg."
    if not gun.melee:
        if traits.scope or traits.effects("medium_relief") or traits.effects("long_relief"):
            medium, long = (notation.number(range_penalty(traits, band).amount) for band in (LONG - 1, LONG))
            further = "".join(f", and is divided by {scope.amount} beyond" for scope in traits.scope)
            yield f"The range penalty is {medium} at medium and {long} at long range{further}."
        if traits.reliable:
            yield "Never jams."
        free = gun.action.whole("free_rounds")
        if free:
            yield f"Loads {free} {plural('round', free)} a turn as a free action."
    for mount in traits.mount:
        yield f"The Strength rating is {mount.amount} lower once deployed."
    if gun.choices["extra"]:
        yield gun.choices["extra"]
