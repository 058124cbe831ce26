"""The columns of `msf-high.toml`, and that file's rows sorted for use."""

from fractions import Fraction

from designer.core.fields import Amount, Flag, Text, Whole
from designer.core.form import Form
from designer.core.options import Choice, Option
from designer.core.rules import RuleBook, Table

TECHS = {"primitive": "Primitive", "early": "Early", "modern": "Modern", "future": "Future"}
"""From the earliest to the latest."""

_NAME = Text("name", "Name", longest=60)


def _whole(key: str, label: str, least: int, most: int, help: str = "", unit: str = "") -> Whole:
    return Whole(key, label, min(max(0, least), most), least=least, most=most, help=help, unit=unit)


AMMO = Table(
    "ammo",
    "Ammunition",
    Form(
        _NAME,
        Text("help", "Description", longest=400, help="Shown as its tooltip, and in Help."),
        Text("group", "Row in the builder", "Ammo", longest=20, help="The heading of the row that its button is in."),
        Text(
            "family",
            "Exclusive family",
            longest=40,
            help="Any word. A load can have only one of the types that share it.",
        ),
        Choice("tech", "Earliest tech level", "primitive", options=[Option(*pair) for pair in TECHS.items()]),
        Amount("cost_percent", "Cost", 0, least=-100, most=100_000, unit="%", help="Of the price of plain rounds."),
        _whole("soak_damage", "Damage to soak", 0, 100),
        _whole("damage_bonus", "Damage bonus", -50, 50),
        _whole("per_soak_die", "Damage for each soak die", -10, 10),
        _whole("follow_up", "To hit next round", 0, 20),
        _whole("suppression", "Suppression limit", 0, 20),
        Flag("harmless", "Deals no damage"),
        Text("effect", "Effect in a word or two", longest=30, help="Shown on its button, beside the price."),
        Text("remark", "Remark", longest=400, help="Printed in the stat block."),
    ),
    noun="ammunition type",
    summary={"Cost": ("cost_percent",), "Tech level": ("tech",)},
)

PRICES = Table(
    "prices",
    "Price of ammunition",
    Form(
        Amount("ten", "Ten plain rounds", 1, unit="$"),
        Amount("costly", "Costly siege shot ×", 1, most=1000),
        Flag("percentages_add", "Percentages add up", help="Otherwise each is of the price so far."),
    ),
    single=True,
)

STAT_DICE = Table(
    "stat_dice",
    "The die for a stat",
    Form(
        _NAME,
        _whole("up_to", "Highest stat", 0, 100),
        _whole("sides", "Sides", 2, 20),
        _whole("plus", "Added to each roll", -1, 10),
    ),
    summary={"Stat up to": ("up_to",)},
)

ATTACK = Table(
    "attack",
    "Attack roll",
    Form(
        _whole("difficulty", "Usual difficulty", 1, 100),
        Flag("explodes", "Attack dice explode"),
        _whole("unskilled_dice", "Dice at skill 0", 1, 10, "The lowest is kept."),
        _whole("stat_per_plus", "Stat points for each +1 past the table", 1, 20),
        Amount("range_unit", "Feet in a unit of range", 1, least=Fraction(1, 10), most=10),
        _whole("range_penalty", "To hit, each further increment", -10, 0),
        _whole("free_increments", "Increments with no penalty", 0, 10),
        _whole("plotted_increments", "Increments plotted", 1, 20),
        _whole("reach", "Reach of a melee weapon", 1, 100, unit="ft"),
        _whole("second_hand", "To hit, with a second hand", 0, 20),
        _whole("one_handed_most", "Most hand actions of a one-handed weapon", 1, 20),
    ),
    single=True,
)

BURST = Table(
    "burst",
    "Burst",
    Form(
        _whole("to_hit", "To hit, each further shot", -10, 0),
        _whole("damage", "Damage, each further shot", 0, 20),
        Flag("spends_each_shot", "Each shot spends a round", help="Otherwise a whole burst spends one."),
    ),
    single=True,
)

DAMAGE = Table(
    "damage",
    "Damage",
    Form(
        Flag("explodes", "Damage dice explode"),
        _whole("smallest_exploding", "Smallest die that explodes", 2, 20),
        _whole("least", "Least damage of a hit", 0, 10),
        _whole("worst_ammo", "Worst modifier from ammunition", -100, 0),
    ),
    single=True,
)

THROWING = Table(
    "throwing",
    "Throwing",
    Form(
        Flag("rounds_down", "Range rounds down"),
        _whole("spot", "Difficulty of a spot", 0, 50),
        _whole("spot_step", "Distance for each +1", 1, 100, unit="ft"),
        _whole("plotted_steps", "Steps of difficulty plotted", 1, 50),
        _whole("drift", "Drift of any miss", 0, 100, unit="ft"),
        _whole("further_drift", "Further drift", 0, 100, unit="ft"),
        _whole("drift_margin", "Margin for each further drift", 1, 20),
        _whole("area_oppose", "Agility roll to leave an area", 0, 50),
        _whole("returns_at", "Roll at which a weapon returns", 0, 50),
    ),
    single=True,
)

SIEGE = Table(
    "siege",
    "Pushing a siege weapon",
    Form(
        Amount("smooth", "Weight on smooth ground ×", 1, most=1), Amount("rough", "Weight on rough ground ×", 1, most=1)
    ),
    single=True,
)

CHARACTER = Table("character", "A new character", Form(Amount("money", "Starting money", 0, unit="$")), single=True)

TABLES = (AMMO, PRICES, STAT_DICE, ATTACK, BURST, DAMAGE, THROWING, SIEGE, CHARACTER)


class Catalogue:
    """One rule book's tables by name. It hashes by identity, so it can key a cache."""

    def __init__(self, rules: RuleBook) -> None:
        self.ammo = rules.rows["ammo"]
        self.stat_dice = sorted(rules.rows["stat_dice"].values(), key=lambda row: row.whole("up_to"))
        self.prices = rules.section("prices")
        self.attack = rules.section("attack")
        self.burst = rules.section("burst")
        self.damage = rules.section("damage")
        self.throwing = rules.section("throwing")
        self.siege = rules.section("siege")
