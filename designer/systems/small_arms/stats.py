"""The names of Small Arms' figures."""

from designer.core.stats import LESS, MORE, Stat
from designer.systems.small_arms.tables import EQUIPMENT, Catalogue


def range_difficulty(catalogue: Catalogue) -> str:
    attack = catalogue.actions["attack"]
    within, beyond = attack.whole("within"), attack.whole("beyond")
    return f"An attack is +{within} difficulty for each category out to here, and +{beyond} for each beyond."


def weapon_stats(catalogue: Catalogue) -> tuple[Stat, ...]:
    """These follow the names that the rules in force give to categories and fire modes."""
    past = f"{catalogue.categories[0]} +"
    fire = {row.id: row.name for row in catalogue.fire.values()}
    return (
        Stat(
            "damage",
            "Base severity",
            "",
            MORE,
            "The severity of the injury, the same for every firearm. Each additional success adds to it.",
        ),
        Stat("class", "Class", help="The kind of firearm, such as pistol or shotgun."),
        Stat("effective_range", "Effective range", "", MORE, range_difficulty(catalogue), prefix=past),
        Stat("maximum_range", "Maximum range", "", MORE, "The farthest category that it can attack.", prefix=past),
        Stat("fire", "Fire", better=MORE, help="Its fire mode, which matters only for suppressing fire.", words=fire),
        Stat("equipment", "Suppression", "", MORE, "Its grade as equipment for suppressing fire.", words=EQUIPMENT),
        Stat("rarity", "Rarity", better=MORE, help="Makes the weapon harder to identify."),
        Stat("complexity", "Complexity", better=MORE, help="Makes its modifications harder to identify."),
        Stat(
            "identify",
            "To identify",
            better=MORE,
            help="The difficulty of identifying it and its modifications, with the weapon in hand.",
        ),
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
    Stat("all", "All", better=MORE, help="The difficulty of identifying the weapon and its modifications."),
    Stat("base", "Base", better=MORE, help="The difficulty of identifying the base weapon, and that it is modified."),
    Stat("class", "Class", better=MORE, help="The difficulty of identifying its class."),
    Stat(
        "all_chance", "All %", "%", LESS, "The chance that this character identifies the weapon and its modifications."
    ),
    Stat("base_chance", "Base %", "%", LESS, "The chance that this character identifies only the base weapon."),
    Stat("class_chance", "Class %", "%", LESS, "The chance that this character identifies only its class."),
)

LOCATION_COLUMNS = (
    Stat("roll", "Roll", help="The totals that give this location."),
    Stat("chance", "Chance", "%", help="For any one injury."),
)

METRICS = (
    Stat("hit", "Success", "%", MORE, "The successes reach the difficulty."),
    Stat("damage", "Expected severity", "", MORE, "Of the injury from an attack, with a miss counting 0."),
    Stat("suppression", "Expected suppression", "", MORE, "Added to the difficulty of the target's ranged attacks."),
    Stat("difficulty", "Difficulty", "", LESS, "The difficulty of the action at this range."),
)
