"""The names of the figures in the World of Darkness house rules."""

from designer.core.stats import LESS, MORE, Stat
from designer.systems.darkness.tables import BURDENS, DAMAGE_TYPES, HIDING_PLACES

STATS = (
    Stat("single_pool", "Dice pool", "", MORE, "Dice for a single attack at short range."),
    Stat(
        "single_reach",
        "Longest shot",
        "m",
        MORE,
        "As far as this shooter can hit this target with a single attack.",
    ),
    Stat("bonus", "Dice bonus", "", MORE, "Dice added to the attack roll.", signed=True),
    Stat("damage", "Auto damage", "", MORE, "Automatic damage: a hit deals its successes plus this."),
    Stat("cost", "Cost", "dots", LESS, "The Resources needed to buy it, if you have set them."),
    Stat("armour_piercing", "Armour piercing", "", MORE, "Cancels this much armour."),
    Stat(
        "range",
        "Range",
        "m",
        MORE,
        "Short, medium and long range.",
        part_of="range_short",
        followed_by=("range_medium", "range_long"),
    ),
    Stat("range_short", "Short range", "m", MORE, "No penalty out to here."),
    Stat("range_medium", "Medium range", "m", MORE, "Past short range, dice are lost out to here."),
    Stat("range_long", "Long range", "m", MORE, "Past it, dice are lost until none is left."),
    Stat(
        "range_last_die",
        "Farthest hit",
        "m",
        MORE,
        "The farthest that Dexterity + Firearms + the dice bonus leaves a die to roll.",
    ),
    Stat("range_max", "Absolute maximum", "m", MORE, "The rules' maximum range: where the pool has run out of dice."),
    Stat("structure", "Structure", "", MORE, "Durability + Size: the damage that destroys the weapon."),
    Stat("concealment", "Concealment", "", MORE, "The smallest place that hides it.", words=HIDING_PLACES),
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
    Stat(
        "overheat",
        "Overheats",
        "",
        MORE,
        "The turn of steady fire in which it overheats; a dash if never.",
        prefix="turn ",
    ),
    Stat("reach", "Reach", "m", MORE, "As far as this mode can hit this target."),
)

METRICS = (
    Stat("hit", "Hit", "%", MORE, "At least one success."),
    Stat("three_plus", "3+ successes", "%", MORE, "Three or more on the dice, before automatic damage."),
    Stat("five_plus", "5+ successes", "%", MORE, "Five or more on the dice: an exceptional success."),
    Stat(
        "damage", "Expected damage", "", MORE, "Successes + automatic damage for each target, with a miss counting 0."
    ),
    Stat(
        "down", "Down", "%", MORE, "The number of attacks that you set deals enough damage to fill the target's Health."
    ),
    Stat("damage_type", "Damage type", "", MORE, "After the target's armour.", words=DAMAGE_TYPES),
    Stat("pool", "Pool", "", MORE, "Dice at this distance; 0 is a chance die."),
    Stat("jam", "Jam", "%", LESS, "On each roll: a jam that takes one turn to clear."),
    Stat("long_jam", "Two-turn jam", "%", LESS, "On each roll: a catastrophic jam."),
    Stat("break", "Break", "%", LESS, "On each roll: the weapon breaks, and needs three successes to repair."),
)
