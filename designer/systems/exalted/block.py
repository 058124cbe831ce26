"""The stat block and the dice to roll."""

from collections.abc import Iterator

from designer.core.block import Block, BlockEntry, Dice, Roll
from designer.core.fields import Choices
from designer.core.notation import Notation, plural
from designer.core.sheet import FigureRow
from designer.systems.exalted.attack import damage_dice
from designer.systems.exalted.figures import Weapon
from designer.systems.exalted.tables import SIDES


def stat_block(weapon: Weapon, notation: Notation) -> Block:
    value = {key: figure.value for key, figure in weapon.stats.items()}

    def yards(key: str) -> str:
        """The game's table leaves its own unit unsaid."""
        converted = notation.conversion("yd")[0] != "yd"
        return notation.amount(value[key], "yd") if converted else notation.number(value[key])

    entries = (
        BlockEntry("Acc", notation.number(value["accuracy"], signed=True), "accuracy"),
        BlockEntry("Dmg", f"{value['damage']}L", "damage"),
        BlockEntry("Rate", str(value["rate"]), "rate"),
        BlockEntry("Range", yards("range"), "range"),
        BlockEntry("Class", weapon.kind.name),
        BlockEntry("Area", yards("area") if value["area"] else "-", "area"),
        BlockEntry("Cost", notation.amount(value["resources"], "dots"), "resources"),
    )
    remarks = [BlockEntry(line.name, _mode(weapon, key, line, notation)) for key, line in weapon.modes.items()]
    remarks.append(BlockEntry("Clip", f"{notation.number(value['shells'])} shells", "shells"))
    if "customisation" in value:
        price = notation.amount(value["customisation"], "dots")
        remarks.append(BlockEntry("Customised", f"the work costs Resources {price}", "customisation"))
    return Block(f"{weapon.kind.name} class firearm", entries, tuple(remarks), layout="row")


def _mode(weapon: Weapon, key: str, line: FigureRow, notation: Notation) -> str:
    mode, targets, uses = weapon.catalogue.modes[key], line.values["targets"].value, line.values["uses"].value
    parts = [f"{notation.number(mode['dice'], signed=True)} dice"] if mode["dice"] else []
    parts += ["may aim"] if mode["aims"] else []
    if mode["splashes"]:
        parts.append(f"dodged at difficulty {max(weapon.stats['area'].value, 1)}")
    elif targets > 1:
        parts.append(f"up to {targets} targets")
    return ", ".join([*parts, f"{uses} {plural('use', uses)} a clip"])


def dice_rolls(weapon: Weapon, situation: Choices) -> Iterator[Roll]:
    rules = weapon.catalogue.attack
    double_at = SIDES if rules["tens_double"] else None
    for line in weapon.modes.values():
        if pool := line.values["pool"].value:
            attack = Dice(pool, SIDES, success_at=rules["success_at"], double_at=double_at)
            yield Roll(f"{line.name} attack", (attack,), note="no successes and a 1 is a botch", ask=True)
    before = damage_dice(weapon, situation).value
    damage = Dice(max(before + 1, rules["least_damage_dice"], 1), SIDES, success_at=rules["damage_at"])
    note = f"lethal; roll the successes left {'plus' if before >= 0 else 'less'} {abs(before)} dice"
    yield Roll("Damage", (damage,), note=note, ask=True)
