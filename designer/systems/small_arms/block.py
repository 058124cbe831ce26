"""The stat block and the roll for location."""

from designer.core.block import Block, BlockEntry, Dice, Role, Roll
from designer.core.sheet import FigureRow, Grid, Sheet
from designer.systems.small_arms.actions import farthest
from designer.systems.small_arms.locations import roll_name
from designer.systems.small_arms.tables import Catalogue
from designer.systems.small_arms.weapon import Weapon


def stat_block(sheet: Sheet[Weapon]) -> Block:
    weapon = sheet.weapon
    catalogue, choices = weapon.catalogue, weapon.choices
    ranges, identification, locations = sheet.grids
    effective = catalogue.categories[weapon.effective]
    most = catalogue.categories[farthest(catalogue.actions["attack"], weapon.effective)]
    attack, suppress = sheet.modes["attack"], sheet.modes["suppress"]
    hampers = f"adds {_effect(suppress)} to the difficulty of the target's ranged attacks"
    entries = (
        BlockEntry("Range", f"{effective} effective, {most} at most", "maximum_range", Role.REPEAT),
        BlockEntry(
            "Fire", f"{weapon.fire.name} ({weapon.fire.text('equipment')} equipment for suppression)", "equipment"
        ),
        BlockEntry("Attack difficulty", _by_category(ranges, "attack"), role=Role.MINOR),
        BlockEntry("Injury", f"severity {_effect(attack)}; takes {attack.values['span'].value}"),
        BlockEntry("Suppression difficulty", _by_category(ranges, "suppress") + _area(catalogue), role=Role.MINOR),
        BlockEntry("Suppression", f"{hampers}; takes {suppress.values['span'].value}"),
        BlockEntry("Rarity", str(choices["rarity"]), "rarity", Role.MINOR),
        BlockEntry("Complexity", str(choices["complexity"]), "complexity", Role.MINOR),
    )
    remarks = (
        BlockEntry(f"Location ({roll_name(catalogue)})", _locations(locations)),
        BlockEntry("Identify (all / base weapon / class)", _identification(identification), "identify", Role.MINOR),
        BlockEntry("Critical failure", "A misfire."),
    )
    return Block(choices["class"] or "firearm", entries, remarks)


def _effect(action: FigureRow) -> str:
    effect, extra = (action.values[key].value for key in ("effect", "per_success"))
    return f"{effect} (+{extra} for each additional success)" if extra else str(effect)


def _by_category(ranges: Grid, action: str) -> str:
    reached = [row for row in ranges.lines.values() if row.values[action].value is not None]
    difficulties = " / ".join(str(row.values[action].value) for row in reached)
    return f"{difficulties} ({' to '.join(dict.fromkeys((reached[0].name, reached[-1].name)))})"


def _area(catalogue: Catalogue) -> str:
    each = catalogue.actions["suppress"].whole("area")
    return f", +{each} for each area category past Adjacent" if each else ""


def _locations(grid: Grid) -> str:
    possible = [row for row in grid.lines.values() if row.values["roll"].value]
    return ", ".join(f"{row.values['roll'].value} {row.name}" for row in possible)


def _identification(grid: Grid) -> str:
    texts = []
    for row in grid.lines.values():
        difficulties = " / ".join(str(row.values[result].value) for result in ("all", "base", "class"))
        texts.append(f"{row.name} {difficulties}")
    return "; ".join(texts)


def location_roll(sheet: Sheet[Weapon]) -> Roll:
    catalogue = sheet.weapon.catalogue
    location = Dice(catalogue.location_roll.whole("number"), catalogue.location_roll.whole("sides"))
    return Roll("Location", (location,), note=_locations(sheet.grids[-1]))
