"""The names of MSF High's figures."""

from designer.core.stats import LESS, MORE, Stat
from designer.systems.msf_high.tables import TECHS

_ATTACKS = Stat("attacks_per_load", "Attacks per reload", better=MORE, help="Attacks before it must be reloaded.")

STATS = (
    Stat("cost", "Cost", "$", LESS, "The price of the weapon."),
    Stat(
        "damage",
        "Damage",
        help="2d6 is the higher of two dice, and 2+d6 the sum of two. dAcc and dStr are that stat's die.",
        better=MORE,
        ranked_by="damage_average",
    ),
    Stat("damage_average", "Average damage", better=MORE, help="Of one shot or blow that hits, before soak."),
    Stat(
        "range",
        "Range",
        "ft",
        MORE,
        "No penalty out to here, then −1 to hit for each further increment. A throw or a blow goes no farther.",
    ),
    Stat("hands", "Hands", better=LESS, help="Hand actions for one attack."),
    Stat("speed", "Speed", better=MORE, help="Added to initiative while it is held.", signed=True),
    Stat("tech", "Tech level", better=MORE, help="Limits the ammunition that it can use.", words=TECHS),
    Stat("burst", "Burst", better=MORE, help="The most shots in one attack."),
    Stat("capacity", "Ammo", better=MORE, help="Attacks before it must be reloaded. A whole burst spends one."),
    _ATTACKS,
    Stat("ammo_cost", "Cost of ten rounds", "$", LESS, "With all of this load's types."),
    Stat("soak_damage", "Damage to soak", better=MORE, help="Dealt to the target's soak before the rest."),
    Stat("extra_damage", "Ammunition damage", better=MORE, help="Against the target's soak dice.", signed=True),
    Stat("follow_up", "To hit next round", better=MORE, help="In the round after a tracer is fired.", signed=True),
    Stat(
        "suppression",
        "Suppression limit",
        better=MORE,
        help="The target's penalty grows by 1 for each round that it is hit, up to this.",
    ),
    Stat("weight", "Weight", "lb", LESS, "As carried or thrown."),
    Stat("pushed_smooth", "Pushed, smooth", "lb", LESS, "Its weight when pushed over flat, hard ground."),
    Stat("pushed_rough", "Pushed, rough", "lb", LESS, "Its weight when pushed over uneven ground."),
    Stat("deploy", "Rounds to deploy", better=LESS, help="Collapsing it takes as long."),
    Stat(
        "throwing_range",
        "Throwing range",
        "ft",
        MORE,
        "Strength squared, divided by the weight in pounds.",
        part_of="range",
    ),
    Stat("area", "Radius", "ft", MORE, "Of its area of effect."),
    Stat("drop", "Dropped", "%", LESS, "Every attack die shows 1, and it lands at the thrower's feet."),
)

BURST_COLUMNS = (
    Stat("to_hit", "To hit", better=MORE, help="Added to the attack roll.", signed=True),
    Stat("damage_bonus", "Damage", better=MORE, help="Added once, if the attack hits.", signed=True),
    _ATTACKS,
)

METRICS = (
    Stat("hit", "Hit", "%", MORE, "The roll equals or beats the difficulty."),
    Stat("damage", "Expected damage", "", MORE, "Before soak, with a miss counting 0."),
    Stat("best_burst", "Best burst", help="The smallest number of shots that gives the most expected damage."),
    Stat("spot", "Hit a spot", "%", MORE, "Thrown weapons: it lands on the spot that was aimed at."),
    Stat("drift", "Expected drift", "ft", LESS, "Thrown weapons: how far it lands from the spot aimed at, on average."),
)
