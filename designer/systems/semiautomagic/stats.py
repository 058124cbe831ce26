"""The names of Semiautomagic's figures."""

from designer.core.stats import LESS, MORE, Stat
from designer.systems.semiautomagic.effort import EFFORTS, HANDS

STATS = (
    Stat("damage", "Damage", better=MORE, help="Rolled for each hit.", ranked_by="damage_average"),
    Stat("cost", "Cost", "$", LESS),
    Stat("mass_empty", "Empty mass", "kg", LESS),
    Stat("mass_loaded", "Loaded mass", "kg", LESS, "With ammunition, attachments and any underslung weapon."),
    Stat("range_increment", "Range", "m", MORE, "The increment: no penalty within it, and −1 for each doubling."),
    Stat("range_max", "Maximum range", "m", MORE),
    Stat("damage_die", "Damage die", better=MORE, prefix="d", part_of="damage"),
    Stat("damage_bonus", "Damage bonus", better=MORE, signed=True, part_of="damage"),
    Stat(
        "damage_average",
        "Average damage",
        better=MORE,
        help="Of one hit, within the first range band.",
        part_of="damage",
    ),
    Stat("damage_type", "Damage type"),
    Stat("armour_piercing", "Armour piercing", help="Each point makes a wound 1 easier and dying 1 harder."),
    Stat("capacity", "Capacity", better=MORE, help="Rounds in all the linked guns."),
    Stat("ammo_cost", "Cost of ten rounds", "$", LESS),
    Stat("ammo_mass", "Mass of ten rounds", "kg", LESS),
    Stat("reload", "Reload", "s", LESS, "The quickest way to fill one gun."),
    Stat("reload_round", "Load one round", "s", LESS),
    Stat("reload_join", "Join two belts", "s", LESS),
    Stat("jamming", "Jamming"),
    Stat("scale", "Weapon scale"),
    Stat("physical_scale", "Physical scale", help="Its size as an object, for Toughness."),
    Stat("form", "Form", words={"pistol": "Pistol", "longarm": "Longarm"}),
    Stat("blast_scale", "Blast scale", better=MORE, part_of="blast_area"),
    Stat("blast_area", "Blast area", "m", MORE, "Across."),
    Stat("line_scale", "Line of fire scale", better=MORE, part_of="line_area"),
    Stat("line_area", "Line of fire", "m", MORE),
    Stat("scatter", "Scatter square", "m", LESS, "A missed area attack lands 1d6 of these away for each increment."),
)

MODE_STATS = (
    Stat("rounds", "Rounds", help="Fired in one attack."),
    Stat("recoil", "Recoil", better=LESS, help="Compared with the shooter's limits, as mass is."),
    Stat("effort", "Effort", better=LESS, help="Set by the greater of loaded mass and recoil.", words=EFFORTS),
    Stat("hands", "Hands", better=LESS, help="Heavy takes two, and Superheavy a mount.", words=HANDS),
    Stat(
        "attack_bonus",
        "Attack",
        better=MORE,
        help="Added to the attack roll at one target and, after the slash, to the DC of its defence.",
        signed=True,
        paired_with="defence_bonus",
    ),
    Stat("defence_bonus", "Defence DC", better=MORE, help="Added to the DC of the target's defence.", signed=True),
    Stat("hits", "Hits", better=MORE, help="At most: one, and one more for each point of margin."),
    Stat(
        "area_scale", "Area scale", better=MORE, help="Auto can attack an area instead of one target.", part_of="area"
    ),
    Stat("area", "Area", "m", MORE, "Across. Auto can attack this instead of one target."),
    Stat("perception_dc", "Heard", better=MORE, help="The Perception DC to hear it; higher is quieter.", prefix="DC "),
)

METRICS = (
    Stat("hit", "Hit", "%", MORE, "The attack roll reaches the Target, and no defence cancels it."),
    Stat("wound", "Wound", "%", MORE, "At least one hit's damage is over the wound threshold."),
    Stat("dying", "Dying", "%", MORE, "At least one hit's damage is over Toughness."),
    Stat("damage", "Expected damage", "", MORE, "The average over all hits, with a miss counting 0."),
    Stat("down", "Down", "%", MORE, "The target is dying within the set number of attacks."),
    Stat("needs", "Roll needed", "", LESS, "The least face of the die that hits.", suffix="+"),
)
