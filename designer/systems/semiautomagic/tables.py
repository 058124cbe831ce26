"""The columns of `semiautomagic.toml`. Each column of a part is an effect, which rules read with `Gun.effects`."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from designer.core.forms.fields import Amount, Field, Flag, Text, Whole, Words
from designer.core.forms.form import Form
from designer.core.forms.options import Choice, Option
from designer.core.rules.book import Table

HIGHEST_OWN_AUTO = 6
MOST_ROUNDS = 10_000
MOST_LINKED = 64
MOST_ARMOUR = 50
MOST_COVER = 5
MOST_CONCEALMENT = 10
_MOST_MONEY = 100_000_000
_NAME = Text("name", "Name", longest=60)
_HELP = Text("help", "Description", longest=400, help="Shown as its tooltip, and in Help.")
_EFFECT = Text("effect", "Effect in a word or two", longest=30, help="Shown on its button, beside the price.")


def _percent(key: str, label: str, help: str) -> Amount:
    return Amount(key, label, 0, least=-100, most=100_000, unit="%", help=help)


def _factor(key: str, label: str, help: str = "") -> Amount:
    return Amount(key, f"{label} ×", 1, least=Fraction(1, 100), most=100, help=help)


def _step(key: str, label: str, help: str = "") -> Whole:
    return Whole(key, label, 0, least=-50, most=50, help=help)


def _count(key: str, label: str, least: int = 1, most: int = 100, help: str = "") -> Whole:
    return Whole(key, label, least, least=least, most=most, help=help)


def _seconds(key: str, label: str) -> Amount:
    return Amount(key, label, 0, most=3600, unit="s", help="0 if this feed is not loaded that way.")


_RANGE = (
    _factor("range_base", "Base range", "Applied before the percentages."),
    _percent("range_percent", "Range", "Of the base range; these add up."),
    _factor("range_total", "Total range", "Applied last."),
)
RANGE_EFFECTS = tuple(column.key for column in _RANGE)
SHOT_EFFECTS = Form(
    *_RANGE,
    _factor("recoil_times", "Recoil", "In every mode."),
    _step("attack_bonus", "Attack bonus"),
    _step("damage_bonus", "Damage bonus"),
    _step("die_steps", "Damage die steps", "+1 turns a d6 into a d8, and −1 into a d4."),
    _step("damage_per_band", "Damage per range band"),
    _step("armour_piercing", "Armour piercing"),
    _step("hearing_dc", "Hearing DC", "Higher is quieter."),
).fields
"""What a part does to a shot, as against what it does to the gun."""

_FAMILY = "Any word. A weapon can have only one of the parts that share it."
_NEEDS = (Words("needs", "Needs one of"), Words("excludes", "Not with"))
_REMARK = Text("remark", "Remark", longest=400, help="Printed in the stat block.")
_PARTS = ("mods", "ammo")
_UNPRICED = Flag("unpriced", "Not priced in the rules")
_COST_PERCENT = _percent("cost_percent", "Cost", "Of the calibre's base cost; these add up.")


def _part_columns(group: str, price_and_mass: Sequence[Field], *rarer: Field) -> Form:
    """Puts the columns that modifications and ammunition share among their own, the most often changed first."""
    row = Text("group", "Row in the builder", group, longest=20, help="The heading of the row that its button is in.")
    family = Text("family", "Exclusive family", longest=40, help=_FAMILY)
    short = Text("short", "Short name", longest=20, help="Shown on its button in place of the name.")
    shared = (*SHOT_EFFECTS.values(), family, *_NEEDS, _REMARK, short, _EFFECT)
    return Form(_NAME, _HELP, row, *price_and_mass, *shared, *rarer)


def _choice(key: str, label: str, names: Mapping[str, str]) -> Choice:
    """Returns a column that holds one of these ids, and by default the first."""
    return Choice(key, label, next(iter(names)), options=[Option(*pair) for pair in names.items()])


def _section(key: str, label: str, *columns: Field) -> Table:
    """Returns a table that is one set of figures, with no rows."""
    return Table(key, label, Form(*columns), single=True)


CALIBRES = Table(
    "calibres",
    "Calibres",
    Form(
        _NAME,
        Whole("scale", "Scale", 0, least=-5, most=10),
        Whole("damage", "Damage bonus", 10, most=100),
        Amount("range", "Range increment", 20, least=1, unit="m"),
        Amount("mass", "Mass", 4, unit="kg"),
        Amount("recoil", "Recoil", 3),
        Amount("cost", "Cost", 300, most=_MOST_MONEY, unit="$"),
        Amount("ammo_mass", "Mass of ten rounds", Fraction(1, 10), unit="kg"),
        Amount("ammo_cost", "Cost of ten rounds", 3, unit="$"),
    ),
    noun="calibre",
    required=("name", "scale", "damage", "range", "mass", "recoil", "cost", "ammo_mass", "ammo_cost"),
    summary={
        "Scale": ("scale",),
        "Damage bonus": ("damage",),
        "Range": ("range",),
        "Mass": ("mass",),
        "Recoil": ("recoil",),
        "Cost": ("cost",),
        "Ten cost": ("ammo_cost",),
        "Ten weigh": ("ammo_mass",),
    },
)

MODS = Table(
    "mods",
    "Modifications",
    _part_columns(
        "Fittings",
        [
            _COST_PERCENT,
            Amount("cost_flat", "Flat cost", 0, least=-_MOST_MONEY, most=_MOST_MONEY, unit="$"),
            _factor("mass_base", "Base mass", "Applied before the percentages."),
            _percent("mass_percent", "Mass", "Of the base mass; these add up."),
            Amount("mass_flat", "Flat mass", 0, least=-1_000_000, unit="kg"),
        ],
        _UNPRICED,
        _choice("grants", "Gives the mode", {"none": "None", "semi": "Semi", "burst": "Burst"}),
        _count("auto_level", "Gives Auto level", 0, HIGHEST_OWN_AUTO),
        _factor("slow_fire_recoil", "Single and Semi recoil"),
        _step("slow_fire_dc", "Single and Semi hearing DC"),
        _step("form_scale", "Scale for pistol or longarm", "Compact is −1 and Oversized +1."),
        Words("waived_by", "No effect on a shot with", help="It keeps its cost and mass, as with Slugs."),
        Words("range_waived_by", "No range effect with", help="Its own range figures are waived with any of these."),
        Flag("range_waived_underslung", "No range effect while underslung"),
        Flag("mount", "Takes an underslung weapon"),
        Flag("slings", "Lets it be mounted under another"),
        Flag("unrifled", "Quicker to muzzle-load"),
        Flag("rerolls_jam", "Rerolls a jam"),
    ),
    noun="modification",
    links={"needs": _PARTS, "excludes": _PARTS, "waived_by": _PARTS, "range_waived_by": _PARTS},
    summary={"Cost": ("cost_percent", "cost_flat", "unpriced")},
)

AMMO = Table(
    "ammo",
    "Ammunition",
    _part_columns(
        "Load",
        [
            _percent("cost_percent", "Ammunition cost", "Of the calibre's cost of ten; these add up."),
            _percent("mass_percent", "Ammunition mass", "Of the calibre's mass of ten; these add up."),
        ],
        _count("damage_loss", "Damage loss", 0, help="Only the largest loss counts."),
        Text("damage_type", "Damage type", longest=40),
        _choice("area", "Area", {"none": "None", "blast": "Blast", "line": "Line of fire"}),
        Flag("harmless", "Deals no damage"),
        Flag("launched", "Needs Grenade Launcher proficiency"),
    ),
    noun="ammunition type",
    links={"needs": _PARTS, "excludes": _PARTS},
    summary={"Cost": ("cost_percent",)},
)

_DRAWINGS = {
    "lamp": "Light",
    "scope": "Scope",
    "reflex-sight": "Red dot",
    "suppressor": "Suppressor",
    "bipod": "Bipod",
    "bayonet": "Bayonet",
    "fore-grip": "Grip",
}

ATTACHMENTS = Table(
    "attachments",
    "Attachments",
    Form(
        _NAME,
        _HELP,
        Amount("cost", "Cost", 0, most=_MOST_MONEY, unit="$"),
        Amount("mass", "Mass", 0, unit="kg"),
        _count("range_relief", "Lessens the range penalty by", 0, 10),
        _count("close_bonus", "Attack bonus in the first band", 0, 10),
        _count("concealment_relief", "Lessens concealment by", 0, 10),
        *(SHOT_EFFECTS[key] for key in ("attack_bonus", "hearing_dc", "range_percent", "recoil_times")),
        Flag("supports", "Lets a Superheavy weapon be fired"),
        *_NEEDS,
        _REMARK,
        _EFFECT,
        _choice("drawing", "Drawn as", _DRAWINGS),
    ),
    noun="attachment",
    links={"needs": _PARTS, "excludes": _PARTS},
    listed_apart=True,
    summary={"Cost": ("cost",), "Mass": ("mass",)},
)

FEEDS = Table(
    "feeds",
    "Feeds",
    Form(
        _NAME,
        _HELP,
        _COST_PERCENT,
        _UNPRICED,
        _seconds("reload", "Reload all at once"),
        _seconds("reload_unrifled", "Reload with a Smoothbore"),
        _seconds("reload_round", "Load one round"),
        _seconds("reload_join", "Join two belts"),
        Flag("reliable", "Jams only once damaged"),
        _count("most_rounds", "Holds at most", 0, MOST_ROUNDS, "0 for no limit."),
        _count("usual_capacity", "Warn above", 0, MOST_ROUNDS, "A larger magazine gets a warning. 0 never warns."),
        _count("first_capacity", "Rounds to start with", 1, MOST_ROUNDS, "When a one-round gun is given this feed."),
    ),
    noun="feed",
    summary={"Cost": ("cost_percent", "unpriced"), "Reload": ("reload",), "Load one round": ("reload_round",)},
)

MODES = Table(
    "modes",
    "Rates of fire",
    Form(
        _NAME,
        _count("rounds", "Rounds an attack", most=MOST_ROUNDS),
        _factor("recoil", "Recoil"),
        _step("bonus", "Attack bonus", "On the roll, and on the defence DC."),
        _count("hits", "Most hits", most=20),
        _step("dc", "Hearing DC"),
        _step("area", "Area above the weapon's scale"),
        Whole("range_penalty", "Range penalty ×", 1, most=10),
    ),
    summary={
        "Rounds": ("rounds",),
        "Recoil": ("recoil",),
        "Attack": ("bonus",),
        "Most hits": ("hits",),
        "Hearing DC": ("dc",),
        "Area scale": ("area",),
        "Range penalty": ("range_penalty",),
    },
)

FASTER_AUTO = _section(
    "faster_auto",
    "Each Auto level above 3",
    _count("rounds", "Rounds ×", most=10),
    _factor("recoil", "Recoil"),
    _step("bonus", "Attack bonus"),
    _count("hits", "More hits", 0, 5),
    _step("dc", "Hearing DC"),
    _count("area", "Area scale", 0, 3),
)

ATTACK = _section(
    "attack",
    "Attack roll",
    _count("die", "Sides of the attack die", 2, 20),
    _step("target", "Base Target"),
    _step("defence", "Base defence DC"),
    _count("area_defence", "Damage that a defence takes off an area attack", 0),
    _count("doublings", "Doublings of range", 0, 8),
    _step("band_penalty", "Each doubling of range"),
    _step("unskilled", "Not proficient", "Added to the attack roll and to the defence DC."),
    _count("aim", "Aiming lessens the range penalty by", 0, 10),
    Flag("ties_hit", "Ties hit"),
    _factor("far_shot", "Far Shot", "Multiplies the range increment."),
    _count("double_tap_rounds", "Rounds of a Double Tap"),
    _count("linked_for_burst", "Linked guns that give Burst", 2, MOST_LINKED),
)

DAMAGE = _section(
    "damage",
    "Damage",
    _count("die", "Sides of the damage die", 2, 20),
    _count("die_step", "Sides added by each die step", 1, 10),
    _count("smallest_die", "Smallest die", 2, 20),
    _count("largest_die", "Largest die", 2, 20),
    Text("type", "A plain bullet's damage type", longest=40),
    _step("toughness", "An unarmoured human's Toughness"),
    _step("toughness_per_scale", "Toughness for each scale"),
    Flag("dying_at_toughness", "Damage equal to Toughness starts dying"),
    _count("wound_margin", "Wounds start this far below Toughness", 0),
    _step("blast_scale", "A blast's scale", "Added to the weapon's scale."),
    _step("line_scale", "A line of fire's scale", "Added to the weapon's scale."),
    _step("blast_auto_scale", "Blast on Auto", "Added to the scale of Auto's area."),
)

HANDLING = _section(
    "handling",
    "Handling",
    Amount("standard_limit", "Standard limit", 3, unit="kg", help="For a human of Strength 3."),
    _factor("per_scale", "Each scale of shooter", "Multiplies the limits."),
    _factor("light", "Light limit", "Of the Standard limit."),
    _factor("heavy", "Heavy limit", "Of the Standard limit."),
    _step("physical_scale", "From weapon scale to physical scale"),
    _step("largest_pistol", "Largest pistol scale"),
    Amount("reload_per_scale", "Reload time for each scale above 0", 3, most=3600, unit="s"),
)

STRENGTHS = Table(
    "strengths",
    "Strength",
    Form(_NAME, _factor("multiplier", "Effort limits")),
    summary={"Effort limits": ("multiplier",)},
)
SCALES = Table("scales", "Mass of each scale", Form(_NAME, Amount("mass", "Base mass", 1, unit="kg")))


def _named_values(key: str, label: str, noun: str, value: Whole, *others: Field) -> Table:
    """Returns a table of names for the values of one of the target's figures."""
    summary = {column.label: (column.key,) for column in (value, *others)}
    return Table(key, label, Form(_NAME, value, *others), noun=noun, required=("name", "value"), summary=summary)


CREATURES = _named_values("creatures", "Sizes of creature", "size", Whole("value", "Scale", 0, least=-10, most=10))
ARMOURS = _named_values("armours", "Armour", "armour", _count("value", "Added to Toughness", 0, MOST_ARMOUR))
COVERS = _named_values(
    "covers",
    "Cover",
    "kind of cover",
    _count("value", "Added to the Target", 0, MOST_COVER),
    Flag("evasion", "Gives Evasion"),
    Flag("hides", "Counts as invisible", help="Concealment does not add to it: the greater of the two counts."),
)
STANCES = _named_values("stances", "Stance", "stance", _count("value", "Steps of cover", 0, MOST_COVER))
CONCEALMENTS = _named_values(
    "concealments", "Concealment", "kind of concealment", _count("value", "Added to the Target", 0, MOST_CONCEALMENT)
)

TABLES = (
    *(CALIBRES, MODS, AMMO, ATTACHMENTS, FEEDS, MODES, FASTER_AUTO, ATTACK, DAMAGE, HANDLING, STRENGTHS, SCALES),
    *(CREATURES, ARMOURS, COVERS, STANCES, CONCEALMENTS),
)
