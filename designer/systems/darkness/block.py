"""The stat block, labelled and ordered as the text's own example is, and the dice to roll."""

from collections.abc import Iterator

from designer.core.block import Block, BlockEntry, Dice, Roll
from designer.core.notation import Notation, plural
from designer.systems.darkness.figures import Weapon
from designer.systems.darkness.gun import Gun
from designer.systems.darkness.reach import LONG, range_penalty
from designer.systems.darkness.tables import BANDS, DAMAGE_TYPES, SIDES

_NONE = "N/A"


def stat_block(weapon: Weapon, notation: Notation) -> Block:
    gun, choices = weapon.gun, weapon.gun.choices
    action, heat = gun.action["printed"] or gun.action.name, None if gun.melee else choices["overheating"]
    entries = (
        BlockEntry("Damage", _damage(gun, notation), "damage"),
        BlockEntry("Ammunition", _NONE if gun.melee else choices["ammunition"] or _NONE),
        BlockEntry("Armor piercing", str(choices["armour_piercing"]), "armour_piercing"),
        BlockEntry("Range", _ranges(weapon, notation), "range_max" if gun.melee else "range_long"),
        BlockEntry("Action", action),
        BlockEntry("Strength Rating", _ratings(gun)),
        BlockEntry("Size", gun.size.name, "concealment"),
        BlockEntry("Durability", str(choices["durability"]), "structure"),
        BlockEntry("Round Capacity", _NONE)
        if gun.melee
        else BlockEntry("Round Capacity", str(choices["capacity"]), "capacity"),
        BlockEntry("Weight", notation.amount(choices["weight"], "lb"), "load"),
        BlockEntry("Initiative Modifier", notation.number(choices["initiative"], signed=True), "initiative"),
        BlockEntry("Overheating", f"{heat} {plural('round', heat)}" if heat else _NONE),
        BlockEntry("Extra Capabilities", " ".join(_capabilities(gun, notation)) or "None"),
    )
    if gun.melee:
        return Block("Melee weapon", entries, bullet="-")
    farthest = notation._replace(group="").amount(weapon.stats["range_max"].value, "m")
    remark = BlockEntry("Absolute Maximum Range", f"{farthest} with a pool of {weapon.dice.value}", "range_max")
    return Block(f"{action.capitalize()} firearm", entries, (remark,), bullet="-")


def _damage(gun: Gun, notation: Notation) -> str:
    choices = gun.choices
    letter, again = DAMAGE_TYPES[choices["damage_type"]][0], choices["again"]
    rating = f"{notation.number(choices['bonus'], signed=True)}{letter} ({choices['damage']}{letter})"
    return rating if again == SIDES else f"{rating}, ({again} again)"


def _ranges(weapon: Weapon, notation: Notation) -> str:
    """The text leaves its own unit unsaid."""
    keys = ["range_max"] if weapon.gun.melee else [f"range_{band}" for band in BANDS]
    unit, factor = notation.conversion("m")
    ranges = "/".join(notation._replace(group="").number(weapon.stats[key].value * factor, 0) for key in keys)
    return ranges if unit == "m" else f"{ranges} {unit}"


def _ratings(gun: Gun) -> str:
    short, *bursts = (str(gun.choices[f"strength_{band}"]) for band in BANDS)
    return short if gun.melee else "/".join([short, *(rating if gun.automatic else "-" for rating in bursts)])


def _capabilities(gun: Gun, notation: Notation) -> Iterator[str]:
    """Worded from the figures, so that they stay true under house rules."""
    traits = gun.traits
    if traits.rows:
        yield ", ".join(row.name for row in traits.rows) + "."
    if not gun.melee:
        if traits.scope or traits.effects("medium_relief") or traits.effects("long_relief"):
            medium, long = (notation.number(range_penalty(traits, band).amount) for band in (LONG - 1, LONG))
            further = "".join(f", and is divided by {scope.amount} beyond" for scope in traits.scope)
            yield f"The range penalty is {medium} at medium and {long} at long range{further}."
        if traits.reliable:
            yield "Never jams."
        if free := gun.action["free_rounds"]:
            yield f"Loads {free} {plural('round', free)} a turn as a free action."
    for mount in traits.mount:
        yield f"The Strength rating is {mount.amount} lower once deployed."
    if gun.choices["extra"]:
        yield gun.choices["extra"]


def dice_rolls(weapon: Weapon) -> Iterator[Roll]:
    """One roll is both attack and damage. A mode that cannot be used has none."""
    rules = weapon.gun.catalogue.attack
    again = max(weapon.gun.choices["again"], rules["success_at"])
    kind, automatic = weapon.armours[0].damage_type.derived.value.lower(), weapon.stats["damage"].value
    note = f"each success is one {kind} damage" + (f"; a hit adds {automatic}" if automatic else "")
    for line in weapon.modes.values():
        if pool := line.values["pool"].value:
            dice = Dice(pool, SIDES, explode_at=again, success_at=rules["success_at"])
            yield Roll(f"{line.name} attack", (dice,), note=note, ask=True)
        elif pool == 0:
            yield Roll(f"{line.name} attack (chance die)", (Dice(1, SIDES, success_at=rules["chance_at"]),), note=note)
