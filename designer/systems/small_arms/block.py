"""The stat block and the dice to roll."""

from collections.abc import Iterator

from designer.core.block import Block, BlockEntry, Dice, Roll
from designer.core.sheet import FigureRow, Grid, Sheet
from designer.systems.small_arms.actions import group_difficulty
from designer.systems.small_arms.locations import roll_name
from designer.systems.small_arms.tables import Book


def stat_block(book: Book, sheet: Sheet) -> Block:
    value = {key: figure.value for key, figure in sheet.stats.items()}
    ranges, identification, locations = sheet.grids
    effective, most = (book.categories[value[key]] for key in ("effective_range", "maximum_range"))
    attack, suppress = sheet.modes["attack"], sheet.modes["suppress"]
    hampers = f"adds {_effect(suppress)} to the difficulty of the target's ranged attacks"
    fire = book.fire[value["fire"]].name
    entries = (
        BlockEntry("Range", f"{effective} effective, {most} at most", "maximum_range"),
        BlockEntry("Fire", f"{fire} ({value['equipment']} equipment for suppression)", "equipment"),
        BlockEntry("Attack difficulty", _by_category(ranges, "attack")),
        BlockEntry("Injury", f"severity {_effect(attack)}; takes {attack.values['span'].value}"),
        BlockEntry("Suppression difficulty", _by_category(ranges, "suppress") + _area(book)),
        BlockEntry("Suppression", f"{hampers}; takes {suppress.values['span'].value}"),
        BlockEntry("Rarity", str(value["rarity"]), "rarity"),
        BlockEntry("Complexity", str(value["complexity"]), "complexity"),
    )
    remarks = (
        BlockEntry(f"Location ({roll_name(book)})", _locations(locations)),
        BlockEntry("Identify (all / base weapon / class)", _identification(identification), "identify"),
        BlockEntry("Critical failure", "A misfire."),
    )
    return Block(value["class"] or "firearm", entries, remarks)


def _effect(action: FigureRow) -> str:
    effect, extra = (action.values[key].value for key in ("effect", "per_success"))
    return f"{effect} (+{extra} for each additional success)" if extra else str(effect)


def _by_category(ranges: Grid, action: str) -> str:
    reached = [line for line in ranges.lines.values() if line.values[action].value is not None]
    difficulties = " / ".join(str(line.values[action].value) for line in reached)
    return f"{difficulties} ({' to '.join(dict.fromkeys((reached[0].name, reached[-1].name)))})"


def _area(book: Book) -> str:
    each = book.actions["suppress"]["area"]
    return f", +{each} for each area category past Adjacent" if each else ""


def _locations(grid: Grid) -> str:
    return ", ".join(f"{roll} {line.name}" for line in grid.lines.values() if (roll := line.values["roll"].value))


def _identification(grid: Grid) -> str:
    return "; ".join(
        f"{line.name} {' / '.join(str(line.values[result].value) for result in ('all', 'base', 'class'))}"
        for line in grid.lines.values()
    )


def dice_rolls(book: Book, sheet: Sheet) -> Iterator[Roll]:
    pool = (Dice(sheet.stats["pool"].value, book.dice["sides"], success_at=book.dice["success_at"]),)
    for key, action in book.actions.items():
        needed = group_difficulty(action, sheet.choices["effective_range"], 0, sheet.situation["area"]).value
        note = f"difficulty {needed} at {book.categories[0]}; effect {_effect(sheet.modes[key])}"
        yield Roll(action.name, pool, note=note, ask=True)
    location = Dice(book.location_roll["number"], book.location_roll["sides"])
    yield Roll("Location", (location,), note=_locations(sheet.grids[-1]))
