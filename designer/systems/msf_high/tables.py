"""The columns of `msf-high.toml`, and the names of the figures that are worked out from it."""

from fractions import Fraction

from designer.core.forms.fields import Amount, Flag, Text
from designer.core.forms.options import Choice
from designer.core.rules.book import RuleBook
from designer.core.shorthand import DESCRIPTION, options, section, table, whole
from designer.core.stats import LESS, MORE, Stat

TECHS = {"primitive": "Primitive", "early": "Early", "modern": "Modern", "future": "Future"}
"""From the earliest to the latest."""

DICE_TEXT_HELP = "2d6 is the higher of two dice, 2+d6 the sum of two, and 2dAcc or 2dStr uses that stat's die."

TABLES = (
    table(
        "ammo",
        "Ammunition",
        DESCRIPTION,
        Text("group", "Row in the builder", "Ammo", longest=20, help="The heading of the row that its button is in."),
        Text(
            "family", "Exclusive family", longest=40, help="Any word. A load has only one of the types that share it."
        ),
        Choice("tech", "Earliest tech level", "primitive", options=options(TECHS)),
        Amount("cost_percent", "Cost", 0, least=-100, most=100_000, unit="%", help="Of the price of plain rounds."),
        whole("soak_damage", "Damage to soak", 0, 100),
        whole("damage_bonus", "Damage bonus", -50, 50),
        whole("per_soak_die", "Damage for each soak die", -10, 10),
        whole("follow_up", "To hit next round", 0, 20),
        whole("suppression", "Suppression limit", 0, 20),
        Flag("harmless", "Deals no damage"),
        Text("effect", "Effect in a word or two", longest=30, help="Shown on its button, beside the price."),
        Text("remark", "Remark", longest=400, help="Printed in the stat block."),
        noun="ammunition type",
        summary={"Cost": ("cost_percent",), "Tech level": ("tech",)},
    ),
    section(
        "prices",
        "Price of ammunition",
        Amount("ten", "Ten plain rounds", 1, unit="$"),
        Amount("costly", "Costly siege shot ×", 1, most=1000),
        Flag("percentages_add", "Percentages add up", help="Otherwise each is of the price so far."),
    ),
    table(
        "stat_dice",
        "The die for a stat",
        whole("up_to", "Highest stat", 0, 100),
        whole("sides", "Sides", 2, 20),
        whole("plus", "Added to each roll", -1, 10),
        summary={"Stat up to": ("up_to",)},
    ),
    section(
        "attack",
        "Attack roll",
        whole("difficulty", "Usual difficulty", 1, 100),
        Flag("explodes", "Attack dice explode"),
        whole("unskilled_dice", "Dice at skill 0", 1, 10, "The lowest is kept."),
        whole("stat_per_plus", "Stat points for each +1 past the table", 1, 20),
        Amount("range_unit", "Feet in a unit of range", 1, least=Fraction(1, 10), most=10),
        whole("range_penalty", "To hit, each further increment", -10, 0),
        whole("free_increments", "Increments with no penalty", 0, 10),
        whole("plotted_increments", "Increments plotted", 1, 20),
        whole("reach", "Reach of a melee weapon", 1, 100, unit="ft"),
        whole("second_hand", "To hit, with a second hand", 0, 20),
        whole("one_handed_most", "Most hand actions of a one-handed weapon", 1, 20),
    ),
    section(
        "burst",
        "Burst",
        whole("to_hit", "To hit, each further shot", -10, 0),
        whole("damage", "Damage, each further shot", 0, 20),
        Flag("spends_each_shot", "Each shot spends a round", help="Otherwise a whole burst spends one."),
    ),
    section(
        "damage",
        "Damage",
        Flag("explodes", "Damage dice explode"),
        whole("smallest_exploding", "Smallest die that explodes", 2, 20),
        whole("least", "Least damage of a hit", 0, 10),
        whole("worst_ammo", "Worst modifier from ammunition", -100, 0),
    ),
    section(
        "throwing",
        "Throwing",
        Flag("rounds_down", "Range rounds down"),
        whole("spot", "Difficulty of a spot", 0, 50),
        whole("spot_step", "Distance for each +1", 1, 100, unit="ft"),
        whole("plotted_steps", "Steps of difficulty plotted", 1, 50),
        whole("drift", "Drift of any miss", 0, 100, unit="ft"),
        whole("further_drift", "Further drift", 0, 100, unit="ft"),
        whole("drift_margin", "Margin for each further drift", 1, 20),
        whole("area_oppose", "Agility roll to leave an area", 0, 50),
        whole("returns_at", "Roll at which a weapon returns", 0, 50),
    ),
    section(
        "siege",
        "Pushing a siege weapon",
        Amount("smooth", "Weight on smooth ground ×", 1, most=1),
        Amount("rough", "Weight on rough ground ×", 1, most=1),
    ),
    section("character", "A new character", Amount("money", "Starting money", 0, unit="$")),
)


class Catalogue:
    """One rule book's tables by name. It hashes by identity, so it can key a cache."""

    def __init__(self, rules: RuleBook) -> None:
        self.ammo = rules.rows["ammo"]
        self.stat_dice = sorted(rules.rows["stat_dice"].values(), key=lambda row: row.whole("up_to"))
        self.prices, self.attack, self.burst = map(rules.section, ("prices", "attack", "burst"))
        self.damage, self.throwing, self.siege = map(rules.section, ("damage", "throwing", "siege"))


_ATTACKS = Stat("attacks_per_load", "Attacks per reload", "", MORE, "Attacks before it must be reloaded.")

STATS = (
    Stat("cost", "Cost", "$", LESS, "The price of the weapon."),
    Stat("damage", "Damage", "", MORE, DICE_TEXT_HELP, ranked_by="damage_average"),
    Stat("damage_average", "Average damage", "", MORE, "Of one shot or blow that hits, before soak."),
    Stat("range", "Range", "ft", MORE, "Each further increment is harder. A throw or a blow goes no farther."),
    Stat("hands", "Hands", "", LESS, "Hand actions for one attack."),
    Stat("speed", "Speed", "", MORE, "Added to initiative while it is held.", signed=True),
    Stat("tech", "Tech level", "", MORE, "Limits the ammunition that it can use.", words=TECHS),
    Stat("burst", "Burst", "", MORE, "The most shots in one attack."),
    Stat("capacity", "Ammo", "", MORE, "Attacks before it must be reloaded."),
    _ATTACKS,
    Stat("ammo_cost", "Cost of ten rounds", "$", LESS, "With all of this load's types."),
    Stat("soak_damage", "Damage to soak", "", MORE, "Dealt to the target's soak before the rest."),
    Stat("extra_damage", "Ammunition damage", "", MORE, "Against the target's soak dice.", signed=True),
    Stat("follow_up", "To hit next round", "", MORE, "In the round after a tracer is fired.", signed=True),
    Stat(
        "suppression", "Suppression limit", "", MORE, "The target's penalty grows with each round of hits, up to this."
    ),
    Stat("weight", "Weight", "lb", LESS, "As carried or thrown."),
    Stat("pushed_smooth", "Pushed, smooth", "lb", LESS, "Its weight when pushed over flat, hard ground."),
    Stat("pushed_rough", "Pushed, rough", "lb", LESS, "Its weight when pushed over uneven ground."),
    Stat("deploy", "Rounds to deploy", "", LESS, "Collapsing it takes as long."),
    Stat("throwing_range", "Throwing range", "ft", MORE, "Strength squared ÷ the weight in pounds.", part_of="range"),
    Stat("area", "Radius", "ft", MORE, "Of its area of effect."),
    Stat("drop", "Dropped", "%", LESS, "Every attack die shows 1, and it lands at the thrower's feet."),
)

BURST_COLUMNS = (
    Stat("to_hit", "To hit", "", MORE, "Added to the attack roll.", signed=True),
    Stat("damage_bonus", "Damage", "", MORE, "Added once, if the attack hits.", signed=True),
    _ATTACKS,
)

METRICS = (
    Stat("hit", "Hit", "%", MORE, "The roll equals or beats the difficulty."),
    Stat("damage", "Expected damage", "", MORE, "Before soak, with a miss counting 0."),
    Stat("best_burst", "Best burst", help="The smallest number of shots that gives the most expected damage."),
    Stat("spot", "Hit a spot", "%", MORE, "Thrown weapons: it lands on the spot that was aimed at."),
    Stat("drift", "Expected drift", "ft", LESS, "Thrown weapons: how far it lands from the spot aimed at, on average."),
)
