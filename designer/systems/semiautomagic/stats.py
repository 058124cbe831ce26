"""The names of Semiautomagic's figures."""

from designer.core.stats import LESS, MORE, Stat

EFFORTS = {"light": "Light", "standard": "Standard", "heavy": "Heavy", "superheavy": "Superheavy"}
HANDS = {"one": "One", "two": "Two", "mounted": "Mounted", "needs-mount": "Needs a mount"}

STATS = (
    Stat(
        "damage",
        "Damage",
        better=MORE,
        help="Rolled for each hit, and set against Toughness to see whether it wounds or starts the target dying.",
        ranked_by="damage_average",
    ),
    Stat("cost", "Cost", "$", LESS, "With attachments and any underslung weapon, but no ammunition."),
    Stat("mass_empty", "Empty mass", "kg", LESS, "With no ammunition, attachments or underslung weapon."),
    Stat("mass_loaded", "Loaded mass", "kg", LESS, "With ammunition, attachments and any underslung weapon."),
    Stat(
        "range_increment",
        "Range",
        "m",
        MORE,
        "The increment: each doubling past it is a penalty to attack.",
    ),
    Stat("range_max", "Maximum range", "m", MORE, "No attack is possible beyond it."),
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
    Stat(
        "armour_piercing",
        "Armour piercing",
        help="Each point wounds on 1 less damage, but needs 1 more to start the target dying.",
    ),
    Stat("capacity", "Capacity", better=MORE, help="Rounds in the magazine, or in all of them if guns are linked."),
    Stat("ammo_cost", "Cost of ten rounds", "$", LESS),
    Stat("ammo_mass", "Mass of ten rounds", "kg", LESS),
    Stat("reload", "Reload", "s", LESS, "The time to fill one gun, by the quickest way."),
    Stat("reload_round", "Load one round", "s", LESS),
    Stat("reload_join", "Join two belts", "s", LESS),
    Stat("jamming", "Jamming"),
    Stat("scale", "Weapon scale", help="The calibre's scale, which sets the size of a blast or an area of Auto fire."),
    Stat("physical_scale", "Physical scale", help="Its size as an object, which sets its own Toughness."),
    Stat("form", "Form", words={"pistol": "Pistol", "longarm": "Longarm"}),
    Stat("blast_scale", "Blast scale", better=MORE, part_of="blast_area"),
    Stat("blast_area", "Blast area", "m", MORE, "The width of the blast."),
    Stat("line_scale", "Line of fire scale", better=MORE, part_of="line_area"),
    Stat("line_area", "Line of fire", "m", MORE, "The length of the line."),
    Stat("scatter", "Scatter square", "m", LESS, "A missed area attack lands 1d6 of these away for each increment."),
)

MODE_STATS = (
    Stat("rounds", "Rounds", help="Fired in one attack."),
    Stat("recoil", "Recoil", better=LESS, help="Sets the effort when it is greater than the loaded mass."),
    Stat(
        "effort",
        "Effort",
        better=LESS,
        help="How hard it is to wield: the greater of loaded mass and recoil, against the shooter's Strength.",
        words=EFFORTS,
    ),
    Stat("hands", "Hands", better=LESS, help="Heavy takes two, and Superheavy a mount.", words=HANDS),
    Stat(
        "attack_bonus",
        "Attack",
        better=MORE,
        help="The first figure is added to the attack roll, and the second to the DC of the target's defence.",
        signed=True,
        paired_with="defence_bonus",
    ),
    Stat("defence_bonus", "Defence DC", better=MORE, help="Added to the DC of the target's defence.", signed=True),
    Stat(
        "hits",
        "Hits",
        better=MORE,
        help="The most hits in one attack. Each point that the roll beats the Target by is one more hit.",
    ),
    Stat(
        "area_scale", "Area scale", better=MORE, help="Auto can attack an area instead of one target.", part_of="area"
    ),
    Stat("area", "Area", "m", MORE, "The width of the area that Auto can attack instead of one target."),
    Stat("perception_dc", "Heard", better=MORE, help="The Perception DC to hear it; higher is quieter.", prefix="DC "),
)

METRICS = (
    Stat("hit", "Hit", "%", MORE, "The attack roll reaches the Target, and no defence cancels it."),
    Stat("wound", "Wound", "%", MORE, "At least one hit does enough damage to wound."),
    Stat("dying", "Dying", "%", MORE, "At least one hit does enough damage to start the target dying."),
    Stat("damage", "Expected damage", "", MORE, "The average over all hits, with a miss counting 0."),
    Stat("down", "Down", "%", MORE, "The target is dying after the number of attacks that you set."),
    Stat("needs", "Roll needed", "", LESS, "The lowest roll of the die that hits.", suffix="+"),
)
