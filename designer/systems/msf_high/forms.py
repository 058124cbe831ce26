"""What the user chooses: the weapon, and who uses it on what."""

from fractions import Fraction
from functools import partial
from typing import cast

from designer.core.forms.fields import Amount, Choices, Flag, Text, Whole, Words
from designer.core.forms.form import Form
from designer.core.forms.loads import LOADS, Loads
from designer.core.forms.options import Choice, Option, Toggles
from designer.core.game import SHOOTER, SHOT, TARGET
from designer.core.notation import TYPESET
from designer.core.rules.book import RuleRow, description
from designer.core.shorthand import options, with_help
from designer.systems.msf_high.choices import KINDS_WITH, TYPICAL, WeaponChoices, follow_on, has, read_skill
from designer.systems.msf_high.tables import DICE_TEXT_HELP, TECHS, Catalogue
from designer.systems.msf_high.weapon import takes_second_hand

_STANCES = ("fast", "precise", "strong")
_MOST_SHOTS = 100
_NO_LEVEL = {"ap": "No AP", "suppression": "No suppression"}
_KIND_HELP = {
    "gun": "Has Range, Ammo, Burst and a tech level, and takes special ammunition.",
    "bow": "Has Range, Ammo and Burst, but no tech level or special ammunition.",
    "siege": "Must be pushed into place and deployed. Has a weight in place of Burst and Speed.",
    "thrown": "Its range comes from its weight and the thrower's Strength.",
    "melee": "Attacks only within reach.",
}
_HELP = {
    "tech": "Its tech level, which limits the types of ammunition that it can use.",
    "damage": f"{DICE_TEXT_HELP} Sets joined by + are added, and a flat bonus comes last: 2d6+2dAcc+3.",
    "range": "No penalty out to here, then {attack[range_penalty]} to hit for each further increment of this length.",
    "burst": "The most shots at once. Each after the first is {burst[to_hit]} to hit and +{burst[damage]} damage.",
    "capacity": "Attacks before it must be reloaded. Reloading takes a hand action.",
    "self_loading": "Reloading is part of the attack, which the game marks with * after Ammo.",
    "hands": "Hand actions for one attack. 1.5 is one hand and a finger of the other.",
    "two_handed": "The actions must come from two different hands, which the game marks with * after Hands.",
    "speed": "Added to initiative while it is held.",
    "weight": "Sets how far it can be thrown, or how hard it is to push.",
    "size": "Its Large size: the full rounds that it takes to deploy or collapse.",
    "area": "The radius of its area of effect, or 0 for none.",
    "explodes": "It explodes when used, and cannot be recovered.",
    "returns": "It comes back after a miss, if the attack roll was {throwing[returns_at]} or more.",
    "costly_ammo": "Its plain ammunition costs several times the usual.",
    "skills": "The skills that can wield it. Separate them with commas, and mark a weaker one: Guns, Bows -1.",
    "sample": "The base figures are Weapon Designer's, not the game's. Change one and they are yours.",
    "shots": "How many shots to fire in one attack, up to the weapon's Burst.",
    "best_burst": "At each distance, fire the burst with the most expected damage in place of Shots.",
    "skill_used": "Which of the weapon's skills the shooter uses.",
    "skill": "Dice rolled, keeping the highest. At 0, roll {attack[unskilled_dice]} and keep the lowest.",
    "stat": "Sets the attack die, and the die that Acc stands for in damage.",
    "strength": "Sets the throwing range, and the die that Str stands for in damage.",
    "second_hand": "+{attack[second_hand]} to hit, by spending an action of the free hand.",
    "tracer_last_round": "This gun fired a tracer last round, which makes a hit easier.",
    "difficulty": "The roll to equal or beat. The rules give no usual one, so {attack[difficulty]} is assumed.",
    "soak_dice": "The target's dice of soak, which weaken Hollow-Point rounds.",
}


def design_form(catalogue: Catalogue) -> Form:
    gun = TYPICAL["gun"]
    kinds = [Option(key, key.capitalize(), help) for key, help in _KIND_HELP.items()]
    stances = [Option(key, key.capitalize(), f"Allows {key} attack stances.", group="Stances") for key in _STANCES]
    ammo = [_ammo_option(row) for row in catalogue.ammo.values()]
    usual_load = Toggles(
        "ammo", "Ammunition", options=ammo, table="ammo", priced_by="ammo_cost", none_names=_NO_LEVEL, page="Ammunition"
    )
    fields = (
        Choice("kind", "Kind", "gun", options=kinds, buttons=True, captioned=False, group="Kind"),
        Choice("tech", "Tech", "modern", options=options(TECHS), buttons=True, captioned=False, group="Tech"),
        Text("damage", "Damage", str(gun["damage"]), group="Damage"),
        Amount("range", "Range", gun["range"], least=1, most=50_000, unit="ft", group="Fire"),
        Whole("burst", "Burst", 1, least=1, most=_MOST_SHOTS, group="Fire"),
        Whole("capacity", "Ammo rating", gun["capacity"], least=1, most=10_000, group="Reloading"),
        Flag("self_loading", "Free reload", group="Reloading"),
        Flag("costly_ammo", "Costly ammunition", group="Reloading"),
        Amount("area", "Radius", 0, most=1000, unit="ft", group="Effect"),
        Flag("explodes", "Explodes", group="Effect"),
        Flag("returns", "Returns", group="Effect"),
        Amount("hands", "Hands", gun["hands"], least=1, most=20, group="Handling"),
        Flag("two_handed", "Needs both hands", group="Handling"),
        Whole("speed", "Speed", 0, least=-20, most=20, group="Handling"),
        Amount("cost", "Cost", gun["cost"], most=100_000_000, unit="$", group="Item"),
        Amount("weight", "Weight", gun["weight"], least=Fraction(1, 100), unit="lb", group="Item"),
        Whole("size", "Large size", 1, most=20, group="Item"),
        Words("skills", "Skills", longest=60, group="Skills"),
        Toggles("stances", "Stances", options=stances, captioned=False),
        Flag("sample", "Sample figures", group="Source", when=lambda choices: bool(choices["sample"])),
        usual_load,
    )
    for field in fields:
        if field.key in KINDS_WITH:
            field.when = partial(has, key=field.key)
    form = Form(*fields, Loads.beside(usual_load, "Plain"), follow_on=follow_on)
    return with_help(form, _HELP, attack=catalogue.attack, burst=catalogue.burst, throwing=catalogue.throwing)


def _ammo_option(row: RuleRow) -> Option:
    help = f"{description(row)} Needs {TECHS[row.text('tech')]} tech or later.".strip()
    price = TYPESET.number(row.number("cost_percent"), signed=True) + "%"
    level = row.name.rpartition(" ")[2]
    short = level if row.text("family") and level.isdigit() else ""
    group = row.text("group") or "Type"
    return Option(row.id, row.name, help, price, group, row.text("family"), short, _ammo_effect(row))


def _ammo_effect(row: RuleRow) -> str:
    if row.whole("soak_damage"):
        return f"{row.whole('soak_damage')} to soak"
    if row.whole("follow_up"):
        return f"+{row.whole('follow_up')} next round"
    if row.whole("suppression"):
        return f"up to −{row.whole('suppression')}"
    return row.text("effect")


def situation_form(catalogue: Catalogue, design: Form) -> Form:
    loads = design.fields[LOADS]
    assert isinstance(loads, Loads)

    def has_tracer(choices: Choices) -> bool:
        rows = [catalogue.ammo.get(held) for load in loads.all_of(choices) for held in load.ammo]
        return any(row.whole("follow_up") for row in rows if row)

    def skills(choices: Choices) -> list[str]:
        return [read_skill(text).name for text in cast(WeaponChoices, choices)["skills"]]

    def bursts(choices: Choices) -> bool:
        return has(choices, "burst") and choices["burst"] != 1

    def has_free_hand(choices: Choices) -> bool:
        return takes_second_hand(catalogue, cast(WeaponChoices, choices))

    skill_used = Text("skill_used", "Skill used", longest=60, among=skills, placeholder="First skill", group=SHOT)
    skill_used.when = lambda choices: len(skills(choices)) > 1
    form = Form(
        loads.picker(SHOT),
        Whole("shots", "Shots", 1, least=1, most=_MOST_SHOTS, group=SHOT, when=bursts),
        Flag("best_burst", "Best burst", group=SHOT, when=bursts),
        Flag("second_hand", "With second hand", group=SHOT, when=has_free_hand),
        Flag("tracer_last_round", "After tracer", group=SHOT, when=has_tracer),
        skill_used,
        Whole("skill", "Skill level", 3, most=50, group=SHOOTER),
        Whole("stat", "Accuracy", 6, most=50, group=SHOOTER),
        Whole("strength", "Strength", 6, least=1, most=50, group=SHOOTER),
        Whole("difficulty", "Difficulty", catalogue.attack.whole("difficulty"), least=1, most=100, group=TARGET),
        Whole("soak_dice", "Soak dice", 2, most=30, group=TARGET),
    )
    return with_help(form, _HELP, attack=catalogue.attack)
