"""What the user chooses: the stat block, and who attacks what with it."""

from collections.abc import Callable
from fractions import Fraction

from designer.core.descriptions import description
from designer.core.down import attacks_field, health_field
from designer.core.fields import Amount, Choices, Field, Flag, Text, Whole
from designer.core.form import Form
from designer.core.game import SHOOTER, SHOT, TARGET
from designer.core.notation import counted_dice
from designer.core.options import Choice, Option, Toggles
from designer.core.rules import RuleRow
from designer.systems.darkness.tables import DAMAGE_TYPES, MOST_ROUNDS, Catalogue

Condition = Callable[[Choices], bool]

_MOST_RANGE = 100_000
_MOST_WEIGHT = 100_000


def _action_conditions(catalogue: Catalogue) -> tuple[Condition, Condition, Condition]:
    """Whether a weapon is melee, is a firearm, and fires bursts."""
    melee = {row.id for row in catalogue.actions.values() if row.flag("melee")}
    automatic = {row.id for row in catalogue.actions.values() if row.flag("bursts")} - melee
    return (
        lambda choices: choices["action"] in melee,
        lambda choices: choices["action"] not in melee,
        lambda choices: choices["action"] in automatic,
    )


def design_form(catalogue: Catalogue) -> Form:
    _, firearm, automatic = _action_conditions(catalogue)

    def reach(band: str, default: int, help: str) -> Whole:
        key, label = f"range_{band}", f"{band.capitalize()} range"
        return Whole(key, label, default, least=1, most=_MOST_RANGE, unit="m", group="Range", help=help, when=firearm)

    def penalty(band: str) -> str:
        return counted_dice(catalogue.range.whole(band), signed=True)

    def strength(band: str, label: str, default: int, modes: str, when: Condition | None = None) -> Whole:
        help = f"The Strength needed for {modes}."
        return Whole(f"strength_{band}", label, default, most=20, group="Strength", help=help, when=when)

    actions = [Option(row.id, row.name, description(row)) for row in catalogue.actions.values()]
    sizes = [Option(row.id, row.name) for row in catalogue.sizes.values()]
    traits = [_trait_option(row) for row in catalogue.traits.values()]
    size = "1/L or less can be fired in one hand, and 2/L or less concealed."
    return Form(
        Choice(
            "action", "Action", "semi", options=actions, table="actions", buttons=True, captioned=False, group="Action"
        ),
        *_damage_fields(),
        reach("short", 50, "No penalty out to here."),
        reach("medium", 100, f"{penalty('medium')} out to here, before traits."),
        reach(
            "long",
            200,
            f"{penalty('long')} out to here, before traits. Past it, more dice are lost until none is left.",
        ),
        strength("short", "Strength rating", 2, "single attacks and short bursts"),
        strength("medium", "For medium bursts", 2, "medium bursts", automatic),
        strength("long", "For long bursts", 3, "long bursts", automatic),
        *_ammunition_fields(catalogue, firearm),
        Choice("size", "Size", "2/L", options=sizes, table="sizes", group="Frame", help=size),
        Whole(
            "durability",
            "Durability",
            3,
            most=20,
            group="Frame",
            help="Successes that an attack on the weapon must beat to damage it.",
        ),
        Amount("weight", "Weight", 6, most=_MOST_WEIGHT, unit="lb", group="Frame", help="Without ammunition."),
        Whole(
            "initiative",
            "Initiative",
            0,
            least=-10,
            most=10,
            group="Other",
            help="Added to Initiative while it is drawn.",
        ),
        Whole(
            "cost",
            "Cost in dots",
            None,
            most=10,
            absent="Not set",
            usual=2,
            group="Other",
            help="The Resources needed to buy it. The rules give no prices.",
        ),
        Toggles("traits", "Traits", options=traits, table="traits"),
        Text(
            "extra",
            "Capabilities",
            longest=2000,
            group="Capabilities",
            help="Anything else that it does, for the stat block.",
        ),
    )


def _trait_option(row: RuleRow) -> Option:
    option = Option(row.id, row.name, description(row), group="Traits")
    if row.whole("strength_relief"):
        return option._replace(group="Mount", effect=f"−{row.whole('strength_relief')} Strength rating")
    if row.whole("range_divisor") > 1:
        return option._replace(effect=f"range penalty ÷ {row.whole('range_divisor')}")
    if row.whole("long_relief"):
        return option._replace(effect=f"{counted_dice(row.whole('long_relief'), signed=True)} at long range")
    return option._replace(effect="never jams") if row.flag("reliable") else option


def _damage_fields() -> list[Field]:
    types = [Option(*pair) for pair in DAMAGE_TYPES.items()]
    agains = {face: f"{face}-again" for face in (10, 9, 8)}
    again = "A die showing this or more is rolled again."
    piercing = (
        "Ignores this much armour. Armour at least as high turns lethal damage to bashing, and aggravated to lethal."
    )
    softened = "Armour that equals or beats the armour piercing makes it one step milder."
    return [
        Whole(
            "bonus",
            "Dice bonus",
            2,
            least=-10,
            most=20,
            group="Damage",
            help="Dice added to the attack: the +3 of +3L (1L).",
        ),
        Whole(
            "damage",
            "Automatic damage",
            1,
            most=30,
            group="Damage",
            help="Added to the successes of a hit: the 1 of +3L (1L).",
        ),
        Whole("armour_piercing", "Armour piercing", 1, most=30, group="Damage", help=piercing),
        Choice(
            "damage_type",
            "Damage type",
            "lethal",
            options=types,
            buttons=True,
            captioned=False,
            group="Damage type",
            help=softened,
        ),
        Whole("again", "Again", 10, least=8, most=10, names=agains, group="Again", help=again),
    ]


def _ammunition_fields(catalogue: Catalogue, firearm: Condition) -> list[Field]:
    magazine = "The weight of one full magazine."
    heat = f"It stops working once this many rounds are fired in {catalogue.heat.whole('turns')} turns."
    fields: list[Field] = [
        Text("ammunition", "Calibre", "9mm", longest=100, help="Printed in the stat block; it changes no figure."),
        Whole("capacity", "Rounds", 20, least=1, most=MOST_ROUNDS, help="Fired between reloads."),
        Amount("magazine_weight", "Magazine weight", Fraction(3, 4), most=_MOST_WEIGHT, unit="lb", help=magazine),
        Whole("overheating", "Overheats at", None, least=1, most=MOST_ROUNDS, absent="Never", usual=90, help=heat),
    ]
    for field, group in zip(fields, ("Ammunition", "Magazine", "Magazine", "Heat"), strict=True):
        field.group, field.page, field.when = group, "Ammunition", firearm
    return fields


def situation_form(catalogue: Catalogue) -> Form:
    melee, firearm, _ = _action_conditions(catalogue)
    mounts = {row.id for row in catalogue.traits.values() if row.whole("strength_relief")}

    def has_mount(choices: Choices) -> bool:
        traits = choices["traits"]
        return isinstance(traits, tuple) and not mounts.isdisjoint(traits)

    modes = [Option(row.id, row.name) for row in catalogue.modes.values()]
    targets = "Targets of one burst, each with its own roll. With two or more, every roll is −1 die per target."
    magazines = "Magazines carried, the one in the weapon included."
    return Form(
        Choice("mode", "Mode", options=modes, group=SHOT),
        Whole("targets", "Targets", 1, least=1, most=20, group=SHOT, help=targets),
        Flag(
            "one_handed",
            "One hand",
            group=SHOT,
            help="−1 automatic damage, and only for a firearm of size 1/L or less.",
        ),
        Flag(
            "deployed",
            "Mount set up",
            group=SHOT,
            help="The bipod or tripod is deployed, which lowers the Strength rating.",
            when=has_mount,
        ),
        attacks_field(),
        Whole("dexterity", "Dexterity", 3, most=15, group=SHOOTER, help="Dots in the Attribute.", when=firearm),
        Whole("firearms", "Firearms", 3, most=15, group=SHOOTER, help="Dots in the Skill.", when=firearm),
        Whole("weaponry", "Weaponry", 3, most=15, group=SHOOTER, help="Dots in the Skill.", when=melee),
        Whole(
            "strength",
            "Strength",
            3,
            most=20,
            group=SHOOTER,
            help="1 below the weapon's rating is −2 dice; 2 below can't attack.",
        ),
        Whole("magazines", "Magazines", 1, most=1000, group=SHOOTER, help=magazines, when=firearm),
        Amount("other_load", "Other gear", 0, unit="lb", group=SHOOTER, help="The weight of all else carried."),
        Whole(
            "armour", "Armour", 0, most=30, group=TARGET, help="−1 die for each point above armour piercing (assumed)."
        ),
        health_field("Health", "The damage that drops the target (assumed). Bashing counts half."),
        Whole(
            "defence", "Defence", 0, most=15, group=TARGET, help="−1 die to a melee attack for each point.", when=melee
        ),
    )
