"""The names of Small Arms' figures."""

from designer.core.stats import LESS, MORE, Stat
from designer.systems.small_arms.tables import EQUIPMENT, Catalogue


def weapon_stats(catalogue: Catalogue) -> tuple[Stat, ...]:
    """These follow the names that the rules in force give to categories and fire modes."""
    past = f"{catalogue.categories[0]} +"
    fire = {row.id: row.name for row in catalogue.fire.values()}
    return (
        Stat("damage", "Base severity", "", MORE, "Of any firearm's injury. Each additional success adds to it."),
        Stat("class", "Class", help="The kind of firearm, such as pistol or shotgun."),
        Stat("effective_range", "Effective range", "", MORE, "Past this, difficulty rises faster.", prefix=past),
        Stat("maximum_range", "Maximum range", "", MORE, "The farthest category that it can attack.", prefix=past),
        Stat("fire", "Fire", better=MORE, help="Matters only to suppressing fire.", words=fire),
        Stat("equipment", "Suppression", "", MORE, "Its grade as equipment for suppressing fire.", words=EQUIPMENT),
        Stat("rarity", "Rarity", better=MORE, help="Makes the weapon harder to identify."),
        Stat("complexity", "Complexity", better=MORE, help="Makes its modifications harder to identify."),
        Stat("identify", "To identify", better=MORE, help="The difficulty of learning all, with the best evidence."),
        Stat("pool", "Dice", better=MORE, help="What this character rolls."),
    )


MODE_STATS = (
    Stat("nearest", "Close up", better=LESS, help="The difficulty in the nearest category."),
    Stat("effective", "At effective", better=LESS, help="The difficulty at the effective range."),
    Stat("farthest", "At maximum", better=LESS, help="The difficulty in the last category that it reaches."),
    Stat("effect", "Effect", better=MORE, help="The injury's severity, or what is added to the target's difficulty."),
    Stat("per_success", "Per success", "", MORE, "Added to the effect for each additional success.", signed=True),
    Stat("span", "Takes", help="How long it takes."),
)

RANGE_COLUMNS = (
    Stat("attack", "Attack", better=LESS, help="The difficulty of an attack."),
    Stat("suppress", "Suppress", better=LESS, help="The difficulty of suppressing one character."),
)

IDENTIFY_COLUMNS = (
    Stat("all", "All", better=MORE, help="The difficulty of learning the weapon and its modifications."),
    Stat("base", "Base", better=MORE, help="The difficulty of learning the base weapon, and that it is modified."),
    Stat("class", "Class", better=MORE, help="The difficulty of learning its class."),
    Stat("all_chance", "All %", "%", LESS, "The chance that this character learns all."),
    Stat("base_chance", "Base %", "%", LESS, "The chance that this character's result is the base weapon."),
    Stat("class_chance", "Class %", "%", LESS, "The chance that this character's result is the class."),
)

LOCATION_COLUMNS = (
    Stat("roll", "Roll", help="The totals that give this location."),
    Stat("chance", "Chance", "%", help="For any one injury."),
)

METRICS = (
    Stat("hit", "Success", "%", MORE, "The successes reach the difficulty."),
    Stat("damage", "Expected severity", "", MORE, "Of the injury from an attack, with a miss counting 0."),
    Stat("suppression", "Expected suppression", "", MORE, "Added to the difficulty of the target's ranged attacks."),
    Stat("difficulty", "Difficulty", "", LESS, "Of the action in this category."),
)
