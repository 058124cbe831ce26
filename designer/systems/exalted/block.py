"""The stat block and the damage roll."""

from designer.core.attack import successes as successes_text
from designer.core.block import Block, BlockEntry, Dice, Role, Roll
from designer.core.notation import Notation, plural
from designer.core.numbers import as_number
from designer.core.sheet import FigureRow
from designer.systems.exalted.attack import damage_dice
from designer.systems.exalted.choices import Situation
from designer.systems.exalted.figures import Weapon
from designer.systems.exalted.tables import SIDES

_MOST_CASES = 30


def stat_block(weapon: Weapon, notation: Notation) -> Block:
    value = {key: figure.value for key, figure in weapon.stats.items()}

    def yards(key: str) -> str:
        """The game's table leaves its own unit unsaid."""
        converted = notation.conversion("yd")[0] != "yd"
        return notation.amount(value[key], "yd") if converted else notation.number(value[key])

    entries = (
        BlockEntry("Acc", notation.number(value["accuracy"], signed=True), "accuracy", Role.MINOR),
        BlockEntry("Dmg", f"{value['damage']}L", "damage", Role.REPEAT),
        BlockEntry("Rate", str(value["rate"]), "rate"),
        BlockEntry("Range", yards("range"), "range", Role.REPEAT),
        BlockEntry("Class", weapon.kind.name, role=Role.MINOR),
        BlockEntry(
            "Area", yards("area") if value["area"] else "-", "area", Role.PLAY if value["area"] else Role.REPEAT
        ),
        BlockEntry("Cost", notation.amount(value["resources"], "dots"), "resources", Role.PRICE),
    )
    remarks = [
        BlockEntry(row.name, _mode(weapon, key, row, notation), role=Role.REPEAT) for key, row in weapon.modes.items()
    ]
    remarks.append(BlockEntry("Clip", f"{notation.number(value['shells'])} shells", "shells", Role.REPEAT))
    if "customisation" in value:
        price = notation.amount(value["customisation"], "dots")
        remarks.append(BlockEntry("Customised", f"the work costs Resources {price}", "customisation", Role.PRICE))
    return Block(f"{weapon.kind.name} class firearm", entries, tuple(remarks), layout="row")


def _mode(weapon: Weapon, key: str, row: FigureRow, notation: Notation) -> str:
    mode = weapon.catalogue.modes[key]
    targets, uses = row.values["targets"].value, as_number(row.values["uses"].value)
    parts = [f"{notation.number(mode.whole('dice'), signed=True)} dice"] if mode.whole("dice") else []
    parts += ["may aim"] if mode.flag("aims") else []
    if mode.flag("splashes"):
        parts.append(f"dodged at difficulty {max(weapon.stats['area'].value, 1)}")
    elif targets != 1:
        parts.append(f"up to {targets} targets")
    return ", ".join([*parts, f"{uses} {plural('use', uses)} per clip"])


def damage_roll(weapon: Weapon, situation: Situation) -> Roll:
    """Each success left on the attack is one more die, so there is a case for each number that the pool can roll."""
    rules = weapon.catalogue.attack
    base, fewest = damage_dice(weapon, situation).value, rules.whole("least_damage_dice")
    largest_pool = max(pool.value for pool in weapon.pools.values())
    most_successes = 2 * largest_pool if rules.flag("tens_double") else largest_pool
    cases = []
    for successes in range(1, min(max(most_successes, 1), _MOST_CASES) + 1):
        dice = Dice(max(base + successes, fewest), SIDES, success_at=rules.whole("damage_at"))
        cases.append(Roll(successes_text(successes), (dice,)))
    note = f"lethal; roll a die for each success left, {'plus' if base >= 0 else 'less'} {abs(base)}"
    if fewest:
        note += f", and at least {fewest}"
    return Roll("Damage", cases[0].dice, note=note, ask=True, cases=tuple(cases))
