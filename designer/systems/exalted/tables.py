"""The columns of `exalted.toml`, and its rows sorted for quick use."""

from designer.core.fields import Amount, Flag, Text, Whole
from designer.core.form import Form
from designer.core.options import Choice, Option
from designer.core.rules import RuleBook, RuleRow, Table

SIDES = 10
_NAME = Text("name", "Name", longest=60)
_MODES = [Option(mode, mode.capitalize()) for mode in ("single", "burst", "strafe", "splash")]


def _count(key: str, label: str, least: int = 0, most: int = 20, help: str = "") -> Whole:
    return Whole(key, label, least, least=least, most=most, help=help)


def _modifier(key: str, label: str, most: int = 20) -> Whole:
    return Whole(key, label, 0, least=-20, most=most)


def _share(trait: str) -> Amount:
    help = "These are added and rounded up. There is always at least one target."
    return Amount(f"per_{trait.lower()}", f"Targets per dot of {trait}", 0, most=10, help=help)


PRICES = Table(
    "prices",
    "Points",
    Form(
        _count("accuracy", "Points for each Accuracy", 1, 10),
        _count("damage", "Points for each Damage", 1, 10),
        _count("rate", "Points for each Rate", 1, 10),
        _count("area", "Points for each yard of Area", 1, 10),
        _count("range", "Points for each step of Range", 1, 10),
        Whole("range_step", "A step of Range", 50, least=10, most=500, unit="yd"),
        Whole("free_range", "Free Range", 50, least=50, most=500, unit="yd"),
        _count("free_rate", "Free Rate", most=5),
    ),
    single=True,
)

RESOURCES = Table(
    "resources",
    "Resources",
    Form(
        _count("base_points", "Points before the first dot"),
        _count("points_a_dot", "Points per dot", 1, 10),
        _count("most_ordinary", "Most Resources without great wealth", 1, 10),
        _count("most", "Most Resources that mortals can make", 1, 10),
        _count("labour", "Labour", most=10, help="Added to the rise in Resources when a weapon is customised."),
        _count("least_rise", "Least rise charged for", most=10),
    ),
    single=True,
)

CLASSES = Table(
    "classes",
    "Classes",
    Form(
        _NAME,
        Text("help", "Description", longest=400, help="Shown as its tooltip, and in Help."),
        _count("points", "Points"),
        Choice("first_mode", "First mode", "single", options=_MODES),
        Choice("second_mode", "Second mode", "none", options=[Option("none", "None"), *_MODES]),
        _count("shells", "Shells in a clip", 1, 1000, "Flavour only: play counts shots."),
        Flag("has_area", "Has an Area"),
    ),
    summary={"Points": ("points",), "Modes": ("first_mode", "second_mode"), "Shells": ("shells",)},
)

MODES = Table(
    "modes",
    "Modes of fire",
    Form(
        _NAME,
        _modifier("dice", "Dice"),
        _count("units", "Clip used per attack", 1, 100, "In shots. A full clip's shots are under Attack and damage."),
        _share("Dexterity"),
        _share("Firearms"),
        _share("specialty"),
        Flag("aims", "May aim"),
        Flag("splashes", "Strikes the whole Area"),
    ),
    summary={
        "Dice": ("dice",),
        "May aim": ("aims",),
        "Clip used": ("units",),
        "Targets per dot of Dexterity": ("per_dexterity",),
        "Of Firearms": ("per_firearms",),
        "Of specialty": ("per_specialty",),
    },
)

COVERS = Table(
    "covers",
    "Cover",
    Form(_NAME, _modifier("successes", "Successes", 0), Flag("stops_splash", "Stops splash damage")),
    summary={"Successes": ("successes",), "Stops splash damage": ("stops_splash",)},
)

BANDS = Table(
    "bands",
    "Range bands",
    Form(
        _NAME,
        Amount("multiple", "Ends at Range ×", 1, least=1, most=20),
        _modifier("dice", "Dice"),
        _modifier("successes", "Successes", 0),
    ),
    summary={"Ends at Range": ("multiple",), "Dice": ("dice",), "Successes": ("successes",)},
)

ATTACK = Table(
    "attack",
    "Attack and damage",
    Form(
        _count("success_at", "Lowest face that succeeds", 2, SIDES),
        Flag("tens_double", "A 10 is two successes", help="On attacks and dodges; never on damage."),
        _count("damage_at", "Lowest face that deals damage", 2, SIDES),
        _count("least_damage_dice", "Fewest damage dice"),
        _count("aim", "Dice for each turn of aiming", most=5),
        _modifier("switching", "Rate after switching mode", 0),
        _count("clip", "Shots in a clip", 1, 1000),
        _count("splash_needs", "Successes to land a splash", 1),
    ),
    single=True,
)

TABLES = (PRICES, RESOURCES, CLASSES, MODES, COVERS, BANDS, ATTACK)


class Catalogue:
    """One rule book's tables by name. `modes_of` has the modes of each class."""

    def __init__(self, book: RuleBook) -> None:
        self.prices, self.resources, self.attack = map(book.section, ("prices", "resources", "attack"))
        self.classes, self.covers, self.modes = book.rows["classes"], book.rows["covers"], book.rows["modes"]
        self.bands = sorted(book.rows["bands"].values(), key=lambda band: band.number("multiple"))
        self.modes_of = {row.id: self._modes_of(row) for row in self.classes.values()}

    def _modes_of(self, weapon_class: RuleRow) -> dict[str, RuleRow]:
        listed = (weapon_class.text("first_mode"), weapon_class.text("second_mode"))
        return {mode: self.modes[mode] for mode in listed if mode != "none"}
