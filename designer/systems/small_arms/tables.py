"""The columns of `small-arms.toml`, and that file's rows sorted for use."""

from designer.core.fields import Flag, Text, Whole, Words
from designer.core.form import Form
from designer.core.options import Choice, Option
from designer.core.rules import RuleBook, Table

FARTHEST_EFFECTIVE = 20
EQUIPMENT = {"poor": "Poor", "standard": "Standard"}

_MOST_BEYOND = 5
_NAME = Text("name", "Name", longest=60)


def _whole(key: str, label: str, least: int, most: int) -> Whole:
    return Whole(key, label, least, least=least, most=most)


CATEGORIES = Table(
    "categories",
    "Range categories",
    Form(Words("names", "Names", longest=30, help="From the nearest outwards. Later ones count on from the last.")),
    single=True,
)

ACTIONS = Table(
    "actions",
    "Actions",
    Form(
        _NAME,
        Text("span", "Span", longest=30, help="How long it takes."),
        _whole("base", "Base difficulty", 0, 20),
        _whole("within", "Each category within effective range", 0, 10),
        _whole("beyond", "Each category beyond it", 0, 10),
        _whole("most_beyond", "Most categories beyond it", 0, _MOST_BEYOND),
        _whole("area", "Each area category past Adjacent", 0, 10),
        _whole("effect", "Effect of a success", 0, 20),
        _whole("per_success", "Each additional success", 0, 10),
    ),
    summary={
        "Takes": ("span",),
        "Base difficulty": ("base",),
        "Per category within effective range": ("within",),
        "Per category beyond it": ("beyond",),
        "Most categories beyond it": ("most_beyond",),
    },
)

FIRE = Table(
    "fire",
    "Fire modes",
    Form(
        _NAME,
        Choice("equipment", "Equipment for suppression", "standard", options=[Option(*p) for p in EQUIPMENT.items()]),
        Flag("sustained", "Additional successes suppress"),
    ),
    noun="fire mode",
    summary={"Equipment for suppression": ("equipment",), "Additional successes suppress more": ("sustained",)},
)

PROFICIENCIES = Table(
    "proficiencies", "Proficiency", Form(_NAME, _whole("dice", "Dice", 1, 30)), summary={"Dice": ("dice",)}
)

DICE = Table(
    "dice",
    "Skill roll",
    Form(
        _whole("sides", "Sides", 2, 20),
        _whole("specialization", "Dice for a specialization", 0, 20),
        _whole("success_at", "Lowest face that succeeds", 1, 20),
        _whole("per_difficulty", "Successes for each point of difficulty", 1, 5),
        Flag("above_difficulty", "Additional successes are above the difficulty", help="Otherwise above the first."),
        Flag("best_result", "Identifying gives only the best result", help="Otherwise every result reached."),
    ),
    single=True,
)

LOCATION_ROLL = Table(
    "location_roll",
    "Location roll",
    Form(_whole("number", "Dice", 1, 5), _whole("sides", "Sides", 2, 100)),
    single=True,
)

LOCATIONS = Table(
    "locations",
    "Injury locations",
    Form(_NAME, _whole("up_to", "Highest roll", 1, 500)),
    noun="location",
    required=("name", "up_to"),
    summary={"Roll up to": ("up_to",)},
)

EVIDENCE = Table(
    "evidence",
    "Evidence",
    Form(_NAME, _whole("difficulty", "Difficulty", 0, 20)),
    noun="kind of evidence",
    required=("name", "difficulty"),
    summary={"Difficulty to identify": ("difficulty",)},
)

TABLES = (CATEGORIES, ACTIONS, FIRE, PROFICIENCIES, DICE, LOCATION_ROLL, LOCATIONS, EVIDENCE)


class Catalogue:
    """One rule book's tables by name. It hashes by identity, so it can key a cache."""

    def __init__(self, rules: RuleBook) -> None:
        self.actions = rules.rows["actions"]
        self.fire = rules.rows["fire"]
        self.proficiencies = dict(enumerate(rules.rows["proficiencies"].values(), start=1))
        self.dice = rules.section("dice")
        self.location_roll = rules.section("location_roll")
        self.locations = sorted(rules.rows["locations"].values(), key=lambda row: row.whole("up_to"))
        self.evidence = rules.rows["evidence"]
        named = rules.section("categories").words("names") or ("Close",)
        unnamed = range(1, FARTHEST_EFFECTIVE + _MOST_BEYOND + 2 - len(named))
        self.categories: tuple[str, ...] = (*named, *(f"{named[-1]} +{step}" for step in unnamed))
