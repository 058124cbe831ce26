"""The columns of `exalted.toml`, and the names of the figures that are worked out from it."""

from designer.core.forms.fields import Amount, Flag, Whole
from designer.core.forms.options import Choice
from designer.core.rules.book import RuleBook, RuleRow
from designer.core.shorthand import DESCRIPTION, options, section, table, whole
from designer.core.stats import LESS, MORE, Stat

SIDES = 10
SKILLS = {"dexterity": "Dexterity", "firearms": "Firearms", "specialty": "Specialty"}
_MODES = {"single": "Single", "burst": "Burst", "strafe": "Strafe", "splash": "Splash"}
_SHARES = "These are added and rounded up. There is always at least one target."

TABLES = (
    section(
        "prices",
        "Points",
        whole("accuracy", "Points for each Accuracy", 1, 10),
        whole("damage", "Points for each Damage", 1, 10),
        whole("rate", "Points for each Rate", 1, 10),
        whole("area", "Points for each yard of Area", 1, 10),
        whole("range", "Points for each step of Range", 1, 10),
        Whole("range_step", "A step of Range", 50, least=10, most=500, unit="yd"),
        whole("free_range", "Free Range", 50, 500, unit="yd"),
        whole("free_rate", "Free Rate", 0, 5),
    ),
    section(
        "resources",
        "Resources",
        whole("base_points", "Points before the first dot", 0, 20),
        whole("points_a_dot", "Points per dot", 1, 10),
        whole("most_ordinary", "Most Resources without great wealth", 1, 10),
        whole("most", "Most Resources that mortals can make", 1, 10),
        whole("labour", "Labour", 0, 10, "Added to the rise in Resources when a weapon is customised."),
        whole("least_rise", "Least rise charged for", 0, 10),
    ),
    table(
        "classes",
        "Classes",
        DESCRIPTION,
        whole("points", "Points", 0, 20),
        Choice("first_mode", "First mode", "single", options=options(_MODES)),
        Choice("second_mode", "Second mode", "none", options=options({"none": "None", **_MODES})),
        whole("shells", "Shells in a clip", 1, 1000, "Flavour only: play counts shots."),
        Flag("has_area", "Has an Area"),
        summary={"Points": ("points",), "Modes": ("first_mode", "second_mode"), "Shells": ("shells",)},
    ),
    table(
        "modes",
        "Modes of fire",
        whole("dice", "Dice", -20, 20),
        whole("units", "Clip used per attack", 1, 100, "In shots. A full clip's shots are under Attack and damage."),
        *(Amount(f"per_{key}", f"Targets per dot of {name}", 0, most=10, help=_SHARES) for key, name in SKILLS.items()),
        Flag("aims", "May aim"),
        Flag("splashes", "Strikes the whole Area"),
        summary={
            "Dice": ("dice",),
            "May aim": ("aims",),
            "Clip used": ("units",),
            "Targets per dot of Dexterity": ("per_dexterity",),
            "Of Firearms": ("per_firearms",),
            "Of specialty": ("per_specialty",),
        },
    ),
    table(
        "covers",
        "Cover",
        whole("successes", "Successes", -20, 0),
        Flag("stops_splash", "Stops splash damage"),
        summary={"Successes": ("successes",), "Stops splash damage": ("stops_splash",)},
    ),
    table(
        "bands",
        "Range bands",
        Amount("multiple", "Ends at Range ×", 1, least=1, most=20),
        whole("dice", "Dice", -20, 20),
        whole("successes", "Successes", -20, 0),
        summary={"Ends at Range": ("multiple",), "Dice": ("dice",), "Successes": ("successes",)},
    ),
    section(
        "attack",
        "Attack and damage",
        whole("success_at", "Lowest face that succeeds", 2, SIDES),
        Flag("tens_double", "A 10 is two successes", help="On attacks and dodges; never on damage."),
        whole("damage_at", "Lowest face that deals damage", 2, SIDES),
        whole("least_damage_dice", "Fewest damage dice", 0, 20),
        whole("aim", "Dice for each turn of aiming", 0, 5),
        whole("switching", "Rate after switching mode", -20, 0),
        whole("clip", "Shots in a clip", 1, 1000),
        whole("splash_needs", "Successes to land a splash", 1, 20),
    ),
)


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


STATS = (
    Stat("points", "Points", "", LESS, "Construction points spent."),
    Stat("resources", "Resources", "dots", LESS, "Its cost, which is set by the construction points spent."),
    Stat("points_left", "Points left", "", MORE, "Still to spend without raising Resources."),
    Stat("customisation", "Price of the work", "dots", LESS, "The Resources that customising the weapon costs."),
    Stat("accuracy", "Accuracy", "", MORE, "Dice added to the attack.", signed=True),
    Stat("damage", "Damage", "", MORE, "Lethal dice, added to Perception and the attack's successes.", suffix="L"),
    Stat("raw_damage", "Raw damage", "", MORE, "Perception + Damage: the dice before successes and soak."),
    Stat("rate", "Rate", "", MORE, "Attacks in one turn."),
    Stat("range", "Range", "yd", MORE, "No penalty out to here."),
    Stat("range_max", "Maximum range", "yd", MORE, "No shot is possible beyond it."),
    Stat("area", "Area", "yd", MORE, "The radius of a splash, and the difficulty to dodge it."),
    Stat("clip", "Shots in a clip", "", MORE, "What is counted in play. A burst or a strafe spends several."),
    Stat("shells", "Shells", "", MORE, "Shells in a clip, which are only flavour."),
)

MODE_STATS = (
    Stat("pool", "Pool", "", MORE, "Attack dice within Range, with any aim."),
    Stat("targets", "Targets", "", MORE, "One roll attacks this many. Each dodges and takes damage separately."),
    Stat("attacks", "Attacks", "", MORE, "Attacks this turn: the Rate, less any loss for switching mode."),
    Stat("units", "Clip used", "", LESS, "How much of a clip one attack spends, counted in single shots."),
    Stat("uses", "Uses per clip", "", MORE, "Attacks from one clip in this mode alone."),
)

METRICS = (
    Stat("hit", "Hit", "%", MORE, "A success is left after cover and the dodge."),
    Stat("damage", "Expected damage", "", MORE, "Health levels for each target, with a miss counting 0."),
    Stat("down", "Down", "%", MORE, "The number of attacks that you set takes all of the target's health levels."),
    Stat("pool", "Pool", "", MORE, "Attack dice at this distance."),
    Stat("botch", "Botch", "%", LESS, "No die succeeds, and at least one shows a 1."),
)
