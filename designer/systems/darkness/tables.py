"""The columns of `darkness.toml`, and the names of the figures that are worked out from it."""

from designer.core.forms.fields import Amount, Flag, Text, Whole
from designer.core.forms.options import Choice
from designer.core.rules.book import RuleBook
from designer.core.shorthand import DESCRIPTION, options, section, table, whole
from designer.core.stats import LESS, MORE, Stat

SIDES = 10
FAILURE_SIDES = 6
BANDS = {"short": "Short", "medium": "Medium", "long": "Long"}
DAMAGE_TYPES = {"bashing": "Bashing", "lethal": "Lethal", "aggravated": "Aggravated"}
BURDENS = {"within": "Within limit", "overloaded": "Overloaded", "immobile": "Immobile"}
_HIDING = {"none": "Too big", "coat": "Long coat", "clothing": "Clothing", "holster": "Holster", "pocket": "Pocket"}
_RELIABLE = Flag("reliable", "Never jams or breaks")

TABLES = (
    table(
        "actions",
        "Actions",
        Text("printed", "In the stat block", longest=60, help="If blank, the name."),
        DESCRIPTION,
        Flag("bursts", "Fires bursts"),
        Whole("reload", "Turns to reload", 1, most=20),
        whole("free_rounds", "Rounds loaded free each turn", 0, 10),
        _RELIABLE,
        Flag("melee", "A melee weapon"),
        noun="action",
        summary={},
    ),
    table(
        "modes",
        "Modes of fire",
        whole("rounds", "Rounds", 1, 1000),
        whole("dice", "Dice", -10, 10),
        whole("targets", "Most targets", 1, 20),
        whole("spread", "Spread", 0, 100, "The targets must stand within a square this many metres wide."),
        Choice("rating", "Strength rating used", "short", options=options(BANDS)),
        summary={
            "Rounds": ("rounds",),
            "Dice": ("dice",),
            "Most targets": ("targets",),
            "Spread in metres": ("spread",),
        },
    ),
    table(
        "traits",
        "Traits",
        DESCRIPTION,
        whole("medium_relief", "Medium range penalty lessened by", 0, 10),
        whole("long_relief", "Long range penalty lessened by", 0, 10),
        whole("range_divisor", "Range penalty ÷", 1, 4, "Only the largest counts. Above 1, this is a scope."),
        Flag("free_with_scope", "With a scope, no penalty out to long range"),
        Amount("range_percent", "Range", 0, most=200, unit="%", help="Added to all three ranges; these add up."),
        whole("strength_relief", "Strength rating lowered by", 0, 10, "Once deployed. Only the largest counts."),
        _RELIABLE,
        noun="trait",
        summary={},
    ),
    table(
        "sizes",
        "Sizes",
        whole("size", "Size", 0, 100, "Added to Durability for Structure."),
        Choice("hidden", "Concealment", "none", options=options(_HIDING)),
        whole("most_hidden", "Most that one person conceals", 0, 100),
        Flag("one_hand", "Can be fired in one hand"),
        noun="size",
        needs="size",
        summary={"Concealment": ("hidden",), "Most concealed": ("most_hidden",), "One hand": ("one_hand",)},
    ),
    section(
        "attack",
        "Attack and damage",
        whole("success_at", "Lowest face that succeeds", 2, SIDES),
        whole("chance_at", "Lowest face that succeeds on a chance die", 2, SIDES),
        whole("each_target", "Dice for each target", -10, 0, "When there are two or more."),
        whole("weak", "Too little Strength", -10, 0, "Dice for each dot short of the rating."),
        whole("most_short", "Most dots short that can still attack", 0, 10),
        whole("armour", "Dice for each point of armour", -10, 0, "After armour piercing is taken off."),
        whole("one_hand", "Fired in one hand", -10, 0, "Added to automatic damage."),
        whole("least_damage", "Least automatic damage", -1, 0),
        whole("least_armour", "Least armour that softens damage", 0, 10),
        whole("bashing_per_health", "Bashing damage that counts as 1 towards Down", 1, 4),
        whole("melee_targeted", "Dice for a targeted melee attack", 0, 10),
    ),
    section(
        "range",
        "Range",
        whole("medium", "Medium range", -10, 0),
        whole("long", "Long range", -10, 0),
        Whole("step", "A step past long range", 100, least=1, most=1000, unit="m"),
        whole("each_step", "Dice for each step", -10, -1),
        whole("piercing", "Past long range", -10, 0, "Added to armour piercing."),
        whole("empty_steps", "Steps with no dice left", 0, 1, "Counted in the absolute maximum range."),
        whole("melee", "Reach of a melee weapon", 1, 10, unit="m"),
    ),
    section(
        "failure",
        "Dramatic failure",
        Flag("any_pool", "On any pool", help="No successes and a 1. Otherwise only on a chance die."),
        whole("jam_faces", "Faces of the d6 that jam", 0, FAILURE_SIDES),
        whole("catastrophe_faces", "Faces that are catastrophic", 0, FAILURE_SIDES, "These come first."),
    ),
    section(
        "heat",
        "Overheating",
        whole("turns", "Turns that heat is counted for", 1, 60),
        Flag("counts_reloads", "Reloading takes its turns"),
    ),
    section(
        "carrying",
        "Carrying",
        Amount("per_strength", "Load per dot of Strength", 25, least=1, most=1000, unit="lb"),
        whole("extra_dots", "Extra dots' worth carried when overloaded", 0, 10),
        whole("overloaded", "Overloaded", -10, 0, "Dice, on every action."),
        whole("melee_one_hand", "Extra Strength for a melee weapon in one hand", 0, 10),
    ),
)


class Catalogue:
    """One rule book's tables by name. It hashes by identity, so it can key a cache."""

    def __init__(self, book: RuleBook) -> None:
        self.actions, self.modes = book.rows["actions"], book.rows["modes"]
        self.traits, self.sizes = book.rows["traits"], book.rows["sizes"]
        self.attack, self.range, self.failure = map(book.section, ("attack", "range", "failure"))
        self.heat, self.carrying = book.section("heat"), book.section("carrying")


_FARTHER = ("range_medium", "range_long")

STATS = (
    Stat("single_pool", "Dice pool", "", MORE, "Dice for a single attack at short range."),
    Stat("single_reach", "Longest shot", "m", MORE, "As far as this shooter can hit this target with a single attack."),
    Stat("rating", "Damage", "", MORE, "The dice bonus, and in brackets the automatic damage.", ranked_by="bonus"),
    Stat("bonus", "Dice bonus", "", MORE, "Dice added to the attack roll.", signed=True),
    Stat("damage", "Auto damage", "", MORE, "Automatic damage: a hit deals its successes plus this."),
    Stat("cost", "Cost", "dots", LESS, "The Resources needed to buy it, if you have set them."),
    Stat("armour_piercing", "Armour piercing", "", MORE, "Cancels this much armour."),
    Stat("range", "Range", "m", MORE, "Short, medium and long range.", part_of="range_short", followed_by=_FARTHER),
    Stat("range_short", "Short range", "m", MORE, "No penalty out to here."),
    Stat("range_medium", "Medium range", "m", MORE, "Past short range, dice are lost out to here."),
    Stat("range_long", "Long range", "m", MORE, "Past it, dice are lost until none is left."),
    Stat("range_last_die", "Farthest hit", "m", MORE, "As far as Dexterity + Firearms + the bonus leaves a die."),
    Stat("range_max", "Absolute maximum", "m", MORE, "The rules count one step past the last die, where none is left."),
    Stat("strength", "Strength", "", LESS, "The Strength needed for a single attack."),
    Stat("size", "Size", "", MORE, "Decides where it hides, and whether one hand will do.", ranked_by="concealment"),
    Stat("structure", "Structure", "", MORE, "Durability + Size: the damage that destroys the weapon."),
    Stat("concealment", "Concealment", "", MORE, "The smallest place that hides it.", words=_HIDING),
    Stat("concealed", "Number concealed", "", MORE, "How many of this size one person can hide."),
    Stat("one_handed", "One-handed use", "", MORE, "Whether it can be used in one hand."),
    Stat("capacity", "Capacity", "", MORE, "Rounds between reloads."),
    Stat("reload", "Turns to reload", "", LESS, "Each takes the place of an attack."),
    Stat("initiative", "Initiative", "", MORE, "Added while the weapon is drawn.", signed=True),
    Stat("load", "Carried", "lb", LESS, "The weapon, its magazines and any other gear."),
    Stat("load_limit", "Carrying capacity", "lb", MORE, "What this Strength carries without a penalty."),
    Stat("burden", "Burden", "", LESS, "The weight carried, against the carrying capacity.", words=BURDENS),
)

MODE_STATS = (
    Stat("pool", "Pool", "", MORE, "Dice at short range. 0 is a chance die, and a dash no attack."),
    Stat("rounds", "Rounds", "", LESS, "Fired in one attack."),
    Stat("strength", "Strength", "", LESS, "The Strength needed for this mode, after any deployed mount."),
    Stat("targets", "Targets", "", MORE, "The most targets of one attack."),
    Stat("spread", "Spread", "m", MORE, "The targets must stand within a square this wide."),
    Stat("attacks", "Attacks", "", MORE, "Attacks from one full magazine."),
    Stat("overheat", "Overheats", "", MORE, "The turn in which steady fire overheats it, if any.", prefix="turn "),
    Stat("reach", "Reach", "m", MORE, "As far as this mode can hit this target."),
)

METRICS = (
    Stat("hit", "Hit", "%", MORE, "At least one success."),
    Stat("three_plus", "3+ successes", "%", MORE, "Three or more on the dice, before automatic damage."),
    Stat("five_plus", "5+ successes", "%", MORE, "Five or more on the dice: an exceptional success."),
    Stat("damage", "Expected damage", "", MORE, "Successes + automatic damage for each target; a miss counts 0."),
    Stat("down", "Down", "%", MORE, "The attacks that you set fill the target's Health with damage."),
    Stat("damage_type", "Damage type", "", MORE, "After the target's armour.", words=DAMAGE_TYPES),
    Stat("pool", "Pool", "", MORE, "Dice at this distance; 0 is a chance die."),
    Stat("jam", "Jam", "%", LESS, "On each roll: a jam that takes one turn to clear."),
    Stat("long_jam", "Two-turn jam", "%", LESS, "On each roll: a catastrophic jam."),
    Stat("break", "Break", "%", LESS, "On each roll: the weapon breaks, and needs three successes to repair."),
)
