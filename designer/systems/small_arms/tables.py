"""What Small Arms declares: the columns of its rule file, what the user chooses, and the names of its figures."""

from typing import TypedDict

from designer.core.forms.fields import Flag, Text, Whole, Words
from designer.core.forms.form import Form
from designer.core.forms.options import Choice, Option
from designer.core.game import SHOOTER, SHOT, TARGET
from designer.core.rules.book import RuleBook, RuleRow
from designer.core.shorthand import options, section, table, whole
from designer.core.stats import LESS, MORE, Stat

_FARTHEST_EFFECTIVE = 20
_MOST_BEYOND = 5
_NAMED_RANGES = 6
_EQUIPMENT = {"poor": "Poor", "standard": "Standard"}

TABLES = (
    section(
        "categories",
        "Range categories",
        Words("names", "Names", longest=30, help="From the nearest outwards. Later ones count on from the last."),
    ),
    table(
        "actions",
        "Actions",
        Text("span", "Span", longest=30, help="How long it takes."),
        whole("base", "Base difficulty", 0, 20),
        whole("within", "Each category within effective range", 0, 10),
        whole("beyond", "Each category beyond it", 0, 10),
        whole("most_beyond", "Most categories beyond it", 0, _MOST_BEYOND),
        whole("area", "Each area category past Adjacent", 0, 10),
        whole("effect", "Effect of a success", 0, 20),
        whole("per_success", "Each additional success", 0, 10),
        summary={
            "Takes": ("span",),
            "Base difficulty": ("base",),
            "Per category within effective range": ("within",),
            "Per category beyond it": ("beyond",),
            "Most categories beyond it": ("most_beyond",),
        },
    ),
    table(
        "fire",
        "Fire modes",
        Choice("equipment", "Equipment for suppression", "standard", options=options(_EQUIPMENT)),
        Flag("sustained", "Additional successes suppress"),
        noun="fire mode",
        summary={"Equipment for suppression": ("equipment",), "Additional successes suppress more": ("sustained",)},
    ),
    table("proficiencies", "Proficiency", whole("dice", "Dice", 1, 30), summary={"Dice": ("dice",)}),
    section(
        "dice",
        "Skill roll",
        whole("sides", "Sides", 2, 20),
        whole("specialization", "Dice for a specialization", 0, 20),
        whole("success_at", "Lowest face that succeeds", 1, 20),
        whole("per_difficulty", "Successes for each point of difficulty", 1, 5),
        Flag("above_difficulty", "Additional successes are above the difficulty", help="Otherwise above the first."),
        Flag("best_result", "Identifying gives only the best result", help="Otherwise every result reached."),
    ),
    section("location_roll", "Location roll", whole("number", "Dice", 1, 5), whole("sides", "Sides", 2, 100)),
    table(
        "locations",
        "Injury locations",
        whole("up_to", "Highest roll", 1, 500),
        noun="location",
        needs="up_to",
        summary={"Roll up to": ("up_to",)},
    ),
    table(
        "evidence",
        "Evidence",
        whole("difficulty", "Difficulty", 0, 20),
        noun="kind of evidence",
        needs="difficulty",
        summary={"Difficulty to identify": ("difficulty",)},
    ),
)


class Catalogue:
    """One rule book's tables by name, with a name for every range category."""

    def __init__(self, rules: RuleBook) -> None:
        self.actions, self.fire, self.evidence = rules.rows["actions"], rules.rows["fire"], rules.rows["evidence"]
        self.dice, self.location_roll = rules.section("dice"), rules.section("location_roll")
        self.proficiencies = dict(enumerate(rules.rows["proficiencies"].values(), start=1))
        self.locations = sorted(rules.rows["locations"].values(), key=lambda row: row.whole("up_to"))
        named = rules.section("categories").words("names") or ("Close",)
        unnamed = range(1, _FARTHEST_EFFECTIVE + _MOST_BEYOND + 2 - len(named))
        self.categories: tuple[str, ...] = (*named, *(f"{named[-1]} +{step}" for step in unnamed))


# Written as a call because `class` is a keyword.
GunChoices = TypedDict(
    "GunChoices", {"class": str, "effective_range": int, "fire": str, "rarity": int, "complexity": int}
)


class Situation(TypedDict):
    """Who does what with the weapon."""

    action: str | None
    proficiency: int
    specialized: bool
    area: int


def design_form(catalogue: Catalogue) -> Form:
    reach = f"Counted in range categories past {catalogue.categories[0]}. {_range_difficulty(catalogue)}"
    rarity = "Each point is +1 difficulty to identify the weapon."
    complexity = "Of its modifications: each point is +1 difficulty to identify them. 0 if it has none."
    names = dict(enumerate(catalogue.categories[:_NAMED_RANGES]))
    fire = [_fire_option(row) for row in catalogue.fire.values()]
    return Form(
        Text("class", "Class", "rifle", longest=100, group="Class", help="Pistol, shotgun, assault rifle and so on."),
        Whole(
            "effective_range", "Effective range", 2, most=_FARTHEST_EFFECTIVE, names=names, group="Range", help=reach
        ),
        Choice("fire", "Fire", "semi", options=fire, table="fire", buttons=True, group="Fire"),
        Whole("rarity", "Rarity", 0, most=20, group="Identify", help=rarity),
        Whole("complexity", "Complexity", 0, most=20, group="Identify", help=complexity),
    )


def _fire_option(row: RuleRow) -> Option:
    more = ", and each additional success suppresses more" if row.flag("sustained") else ""
    return Option(row.id, row.name, f"{row.text('equipment').capitalize()} equipment for suppressing fire{more}.")


def _range_difficulty(catalogue: Catalogue) -> str:
    within, beyond = map(catalogue.actions["attack"].whole, ("within", "beyond"))
    return f"An attack is +{within} difficulty for each category out to here, and +{beyond} for each beyond."


def situation_form(catalogue: Catalogue) -> Form:
    levels = {level: row.name for level, row in catalogue.proficiencies.items()}
    dice = ", ".join(f"{row.name} {row.whole('dice')}" for row in catalogue.proficiencies.values())
    specialized = f"+{catalogue.dice.whole('specialization')} dice for a specialization in Small Arms."
    each_area = catalogue.actions["suppress"].whole("area")
    area = f"To suppress a group: +{each_area} difficulty for each area category past Adjacent."
    return Form(
        Choice("action", "Action", options=options(catalogue.actions), group=SHOT),
        Whole(
            "proficiency", "Combat", 3, least=1, most=len(levels), names=levels, group=SHOOTER, help=f"Dice: {dice}."
        ),
        # With fewer dice every rifle runs out at the same category, and effective range never shows in the odds.
        Flag("specialized", "Specialized", True, group=SHOOTER, help=specialized),
        Whole("area", "Area", 0, most=10, names={0: "Adjacent"}, group=TARGET, help=area),
    )


def weapon_stats(catalogue: Catalogue) -> tuple[Stat, ...]:
    """Declares the stats, which follow the names that the rules in force give to categories and fire modes."""
    past = f"{catalogue.categories[0]} +"
    fire = {row.id: row.name for row in catalogue.fire.values()}
    return (
        Stat("damage", "Base severity", "", MORE, "The same for every firearm. Each additional success adds to it."),
        Stat("class", "Class", help="The kind of firearm, such as pistol or shotgun."),
        Stat("effective_range", "Effective range", "", MORE, _range_difficulty(catalogue), prefix=past),
        Stat("maximum_range", "Maximum range", "", MORE, "The farthest category that it can attack.", prefix=past),
        Stat("fire", "Fire", "", MORE, "Its fire mode, which matters only for suppressing fire.", words=fire),
        Stat("equipment", "Suppression", "", MORE, "Its grade as equipment for suppressing fire.", words=_EQUIPMENT),
        Stat("rarity", "Rarity", "", MORE, "Makes the weapon harder to identify."),
        Stat("complexity", "Complexity", "", MORE, "Makes its modifications harder to identify."),
        Stat("identify", "To identify", "", MORE, "The difficulty of learning all about it, with the weapon in hand."),
        Stat("pool", "Dice", "", MORE, "What this character rolls."),
    )


MODE_STATS = (
    Stat("nearest", "Close up", "", LESS, "The difficulty in the nearest category."),
    Stat("effective", "At effective", "", LESS, "The difficulty at the effective range."),
    Stat("farthest", "At maximum", "", LESS, "The difficulty in the last category that it reaches."),
    Stat("effect", "Effect", "", MORE, "The injury's severity, or what is added to the target's difficulty."),
    Stat("per_success", "Per success", "", MORE, "Added to the effect for each additional success.", signed=True),
    Stat("span", "Takes", help="How long it takes."),
)

RANGE_COLUMNS = (
    Stat("attack", "Attack", "", LESS, "The difficulty of an attack."),
    Stat("suppress", "Suppress", "", LESS, "The difficulty of suppressing one character."),
)

IDENTIFY_COLUMNS = (
    Stat("all", "All", "", MORE, "The difficulty of identifying the weapon and its modifications."),
    Stat("base", "Base", "", MORE, "The difficulty of identifying the base weapon, and that it is modified."),
    Stat("class", "Class", "", MORE, "The difficulty of identifying its class."),
    Stat("all_chance", "All %", "%", LESS, "The chance that this character identifies it and its modifications."),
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
