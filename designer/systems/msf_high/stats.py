"""The names of MSF High's figures."""

from designer.core.stats import LESS, MORE, Stat
from designer.systems.msf_high.tables import TECHS

_ATTACKS = Stat("attacks_per_load", "Attacks a reload", better=MORE, help="Before it must be reloaded.")

STATS = (
    Stat("cost", "Cost", "$", LESS, "A new character has $500."),
    Stat(
        "damage",
        "Damage",
        help="2d6 is the higher of two dice, and 2+d6 the sum of two.",
        better=MORE,
        ranked_by="damage_average",
    ),
    Stat("damage_average", "Average damage", better=MORE, help="Of one shot or blow that hits, before soak."),
    Stat("range", "Range", "ft", MORE, "The increment of a weapon that shoots; the limit of a throw or a blow."),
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
    Stat("suppression", "Most suppression", better=MORE, help="The penalty grows by 1 a round of hits, up to this."),
    Stat("weight", "Weight", "lb", LESS, "As carried or thrown."),
    Stat("pushed_smooth", "Pushed, smooth", "lb", LESS, "What it counts as on flat, hard ground."),
    Stat("pushed_rough", "Pushed, rough", "lb", LESS, "What it counts as on uneven ground."),
    Stat("deploy", "Rounds to deploy", better=LESS, help="Collapsing it takes as long."),
    Stat(
        "throwing_range", "Throwing range", "ft", MORE, "Strength squared, over the weight in pounds.", part_of="range"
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
    Stat("drift", "Expected drift", "ft", LESS, "Thrown weapons: from the spot aimed at, with a hit counting 0."),
)
