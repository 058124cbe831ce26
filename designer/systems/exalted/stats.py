"""The names of Exalted's figures."""

from designer.core.stats import LESS, MORE, Stat

STATS = (
    Stat("points", "Points", "", LESS, "Construction points spent."),
    Stat("resources", "Resources", "dots", LESS, "Its cost, which is set by the construction points spent."),
    Stat("points_left", "Points left", "", MORE, "Still to spend without raising Resources."),
    Stat("customisation", "Price of the work", "dots", LESS, "The Resources that customising the weapon costs."),
    Stat("accuracy", "Accuracy", "", MORE, "Dice added to the attack.", signed=True),
    Stat(
        "damage", "Damage", "", MORE, "Lethal damage dice, added to Perception and the attack's successes.", suffix="L"
    ),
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
    Stat(
        "targets", "Targets", "", MORE, "One roll attacks this many targets. Each dodges and takes damage separately."
    ),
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
