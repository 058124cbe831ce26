"""The columns of `darkness.toml`, and its rows sorted for quick use."""

from designer.core.fields import Amount, Flag, Text, Whole
from designer.core.form import Form
from designer.core.options import Choice, Option
from designer.core.rules import RuleBook, Table

SIDES = 10
FAILURE_SIDES = 6
MOST_ROUNDS = 10_000
BANDS = ("short", "medium", "long")
DAMAGE_TYPES = {"bashing": "Bashing", "lethal": "Lethal", "aggravated": "Aggravated"}
BURDENS = {"within": "Within limit", "overloaded": "Overloaded", "immobile": "Immobile"}
HIDING_PLACES = {
    "none": "Too big",
    "coat": "Long coat",
    "clothing": "Clothing",
    "holster": "Holster",
    "pocket": "Pocket",
}

_NAME = Text("name", "Name", longest=60)
_HELP = Text("help", "Description", longest=400, help="Shown as its tooltip, and in Help.")
_RELIABLE = Flag("reliable", "Never jams or breaks")


def _count(key: str, label: str, least: int = 0, most: int = 10, help: str = "") -> Whole:
    return Whole(key, label, least, least=least, most=most, help=help)


def _penalty(key: str, label: str, most: int = 0, help: str = "") -> Whole:
    return Whole(key, label, most, least=-10, most=most, help=help)


ACTIONS = Table(
    "actions",
    "Actions",
    Form(
        _NAME,
        Text("printed", "In the stat block", longest=60, help="If blank, the name."),
        _HELP,
        Flag("bursts", "Fires bursts"),
        Whole("reload", "Turns to reload", 1, most=20),
        _count("free_rounds", "Rounds loaded free each turn"),
        _RELIABLE,
        Flag("melee", "A melee weapon"),
    ),
    noun="action",
    summary={},
)

MODES = Table(
    "modes",
    "Modes of fire",
    Form(
        _NAME,
        _count("rounds", "Rounds", 1, 1000),
        Whole("dice", "Dice", 0, least=-10, most=10),
        _count("targets", "Most targets", 1, 20),
        _count("spread", "Spread", most=100, help="The targets must stand within a square this many metres wide."),
        Choice("rating", "Strength rating used", "short", options=[Option(band, band.capitalize()) for band in BANDS]),
    ),
    summary={"Rounds": ("rounds",), "Dice": ("dice",), "Most targets": ("targets",), "Spread in metres": ("spread",)},
)

TRAITS = Table(
    "traits",
    "Traits",
    Form(
        _NAME,
        _HELP,
        _count("medium_relief", "Medium range penalty lessened by"),
        _count("long_relief", "Long range penalty lessened by"),
        _count("range_divisor", "Range penalty ÷", 1, 4, "Only the largest counts. Above 1, this is a scope."),
        Flag("free_with_scope", "With a scope, no penalty out to long range"),
        Amount("range_percent", "Range", 0, most=200, unit="%", help="Added to all three ranges; these add up."),
        _count("strength_relief", "Strength rating lowered by", help="Once deployed. Only the largest counts."),
        _RELIABLE,
    ),
    noun="trait",
    summary={},
)

SIZES = Table(
    "sizes",
    "Sizes",
    Form(
        _NAME,
        _count("size", "Size", most=100, help="Added to Durability for Structure."),
        Choice("hidden", "Concealment", "none", options=[Option(*place) for place in HIDING_PLACES.items()]),
        _count("most_hidden", "Most that one person conceals", most=100),
        Flag("one_hand", "Can be fired in one hand"),
    ),
    noun="size",
    required=("name", "size"),
    summary={"Concealment": ("hidden",), "Most concealed": ("most_hidden",), "One hand": ("one_hand",)},
)

ATTACK = Table(
    "attack",
    "Attack and damage",
    Form(
        _count("success_at", "Lowest face that succeeds", 2, SIDES),
        _count("chance_at", "Lowest face that succeeds on a chance die", 2, SIDES),
        _penalty("each_target", "Dice for each target", help="When there are two or more."),
        _penalty("weak", "Too little Strength", help="Dice for each dot short of the rating."),
        _count("most_short", "Most dots short that can still attack"),
        _penalty("armour", "Dice for each point of armour", help="After armour piercing is taken off."),
        _penalty("one_hand", "Fired in one hand", help="Added to automatic damage."),
        Whole("least_damage", "Least automatic damage", 0, least=-1, most=0),
        _count("least_armour", "Least armour that softens damage"),
        _count("bashing_per_health", "Bashing damage that counts as 1 towards Down", 1, 4),
        _count("melee_targeted", "Dice for a targeted melee attack"),
    ),
    single=True,
)

RANGE = Table(
    "range",
    "Range",
    Form(
        _penalty("medium", "Medium range"),
        _penalty("long", "Long range"),
        Whole("step", "A step past long range", 100, least=1, most=1000, unit="m"),
        _penalty("each_step", "Dice for each step", -1),
        _penalty("piercing", "Past long range", help="Added to armour piercing."),
        _count("empty_steps", "Steps with no dice left", most=1, help="Counted in the absolute maximum range."),
        Whole("melee", "Reach of a melee weapon", 1, least=1, most=10, unit="m"),
    ),
    single=True,
)

FAILURE = Table(
    "failure",
    "Dramatic failure",
    Form(
        Flag("any_pool", "On any pool", help="No successes and a 1. Otherwise only on a chance die."),
        _count("jam_faces", "Faces of the d6 that jam", most=FAILURE_SIDES),
        _count("catastrophe_faces", "Faces that are catastrophic", most=FAILURE_SIDES, help="These come first."),
    ),
    single=True,
)

HEAT = Table(
    "heat",
    "Overheating",
    Form(_count("turns", "Turns that heat is counted for", 1, 60), Flag("counts_reloads", "Reloading takes its turns")),
    single=True,
)

CARRYING = Table(
    "carrying",
    "Carrying",
    Form(
        Amount("per_strength", "Load per dot of Strength", 25, least=1, most=1000, unit="lb"),
        _count("extra_dots", "Extra dots' worth carried when overloaded"),
        _penalty("overloaded", "Overloaded", help="Dice, on every action."),
        _count("melee_one_hand", "Extra Strength for a melee weapon in one hand"),
    ),
    single=True,
)

TABLES = (ACTIONS, MODES, TRAITS, SIZES, ATTACK, RANGE, FAILURE, HEAT, CARRYING)


class Catalogue:
    """One rule book's tables by name. It hashes by identity, so it can key a cache."""

    def __init__(self, book: RuleBook) -> None:
        self.actions, self.modes = book.rows["actions"], book.rows["modes"]
        self.traits, self.sizes = book.rows["traits"], book.rows["sizes"]
        self.attack, self.range, self.failure = map(book.section, ("attack", "range", "failure"))
        self.heat, self.carrying = book.section("heat"), book.section("carrying")
