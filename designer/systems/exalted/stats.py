"""The names of Exalted's figures."""

from designer.core.stats import LESS, MORE, Stat

STATS = (
    Stat("points", "Points", "", LESS, "Construction points spent."),
    Stat("resources", "Resources", "dots", LESS, "Its cost: the fewest dots that buy its points."),
    Stat("points_left", "Points left", "", MORE, "Still to spend without raising Resources."),
    Stat("customisation", "Price of the work", "dots", LESS, "The Resources that customising the weapon costs."),
    Stat("accuracy", "Accuracy", "", MORE, "Dice added to the attack.", signed=True),
    Stat(
        "damage", "Damage", "", MORE, "Lethal damage dice, added to Perception and the attack's successes.", suffix="L"
    ),
    Stat("raw_damage", "Raw damage", "", MORE, "Perception + Damage: the dice before successes and soak."),
    Stat("rate", "Rate", "", MORE, "Attacks in one turn."),
    Stat("range", "Range", "yd", MORE, "No penalty within it."),
    Stat("range_max", "Maximum range", "yd", MORE, "No shot is possible beyond it."),
    Stat("area", "Area", "yd", MORE, "The radius of a splash, and the successes that dodge it."),
    Stat("shells", "Shells", "", MORE, "In a clip. In play, count each mode's uses instead."),
)

MODE_STATS = (
    Stat("pool", "Pool", "", MORE, "Attack dice within Range, with any aim."),
    Stat("targets", "Targets", "", MORE, "One roll is applied to this many, who each dodge and take damage apart."),
    Stat("attacks", "Attacks", "", MORE, "In this turn: Rate, less any loss for switching mode."),
    Stat("units", "Clip used", "", LESS, "The parts of a clip that one attack spends."),
    Stat("uses", "Uses a clip", "", MORE, "Attacks from one clip in this mode alone."),
)

METRICS = (
    Stat("hit", "Hit", "%", MORE, "A success is left after cover and the dodge."),
    Stat("damage", "Expected damage", "", MORE, "Health levels for each target, with a miss counting 0."),
    Stat("down", "Down", "%", MORE, "The attacks take all of the target's health levels."),
    Stat("pool", "Pool", "", MORE, "Attack dice at this distance."),
    Stat("botch", "Botch", "%", LESS, "No die succeeds, and at least one shows a 1."),
)
