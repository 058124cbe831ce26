"""What the user chooses: the stat block, and who attacks what with it."""

from collections.abc import Callable
from fractions import Fraction

from designer.core.fields import Amount, Choices, Field, Flag, Text, Whole
from designer.core.form import Form
from designer.core.game import SHOOTER, SHOT, TARGET
from designer.core.options import Choice, Option, Toggles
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
        key, label = f"range_{band}", band.capitalize()
        return Whole(key, label, default, least=1, most=_MOST_RANGE, unit="m", group="Range", help=help, when=firearm)

    def strength(band: str, label: str, default: int, modes: str, when: Condition | None = None) -> Whole:
        help = f"The Strength needed for {modes}."
        return Whole(f"strength_{band}", label, default, most=20, group="Strength", help=help, when=when)

    actions = [Option(row.id, row.name, row.text("help")) for row in catalogue.actions.values()]
    sizes = [Option(row.id, row.name) for row in catalogue.sizes.values()]
    traits = [Option(row.id, row.name, row.text("help"), group="Traits") for row in catalogue.traits.values()]
    size = "1/L or less can be fired in one hand, and 2/L or less concealed."
    return Form(
        Choice("action", "Action", "semi", options=actions, table="actions", buttons=True, group="Action"),
        *_damage_fields(),
        reach("short", 50, "No penalty out to here."),
        reach("medium", 100, "The end of medium range."),
        reach("long", 200, "The end of long range. Past it, dice are lost until none is left."),
        strength("short", "Rating", 2, "single attacks and short bursts"),
        strength("medium", "Medium burst", 2, "medium bursts", automatic),
        strength("long", "Long burst", 3, "long bursts", automatic),
        *_ammunition_fields(firearm),
        Choice("size", "Size", "2/L", options=sizes, table="sizes", group="Frame", help=size),
        Whole("durability", "Durability", 3, most=20, group="Frame", help="Successes ignored when it is attacked."),
        Amount("weight", "Weight", 6, most=_MOST_WEIGHT, unit="lb", group="Frame", help="Unloaded."),
        Whole("initiative", "Initiative", 0, least=-10, most=10, group="Frame", help="Added while it is drawn."),
        Toggles("traits", "Traits", options=traits, table="traits"),
        Text("extra", "Capabilities", longest=2000, group="Extra", help="Anything else, printed as you type it."),
    )


def _damage_fields() -> list[Field]:
    types = [Option(*pair) for pair in DAMAGE_TYPES.items()]
    again = "A die showing this or more is rolled again."
    piercing = "Armour piercing: cancels armour. Armour that matches it makes the damage one type milder."
    return [
        Whole("bonus", "Dice", 2, least=-10, most=20, group="Damage", help="Added to the attack roll."),
        Whole("damage", "Automatic", 1, most=30, group="Damage", help="Damage added to the successes of a hit."),
        Whole("armour_piercing", "AP", 1, most=30, group="Damage", help=piercing),
        Choice("damage_type", "Type", "lethal", options=types, buttons=True, group="Damage"),
        Whole("again", "Again", 10, least=8, most=10, names={10: "10", 9: "9", 8: "8"}, group="Damage", help=again),
    ]


def _ammunition_fields(firearm: Condition) -> list[Field]:
    magazine = "The weight of one full magazine."
    heat = "The rounds that stop it working if they are fired before it cools."
    fields: list[Field] = [
        Text("ammunition", "Type", "9mm", longest=100, help="Printed in the stat block; it changes no figure."),
        Whole("capacity", "Rounds", 20, least=1, most=MOST_ROUNDS, help="Fired between reloads."),
        Amount("magazine_weight", "Magazine", Fraction(3, 4), most=_MOST_WEIGHT, unit="lb", help=magazine),
        Whole("overheating", "Overheats at", None, least=1, most=MOST_ROUNDS, absent="N/A", help=heat),
    ]
    for field in fields:
        field.group, field.when = "Ammo", firearm
    return fields


def situation_form(catalogue: Catalogue) -> Form:
    melee, firearm, _ = _action_conditions(catalogue)
    mounts = {row.id for row in catalogue.traits.values() if row.whole("strength_relief")}

    def has_mount(choices: Choices) -> bool:
        traits = choices["traits"]
        return isinstance(traits, tuple) and not mounts.isdisjoint(traits)

    modes = [Option(row.id, row.name) for row in catalogue.modes.values()]
    targets = "Of one burst. Each is rolled for apart, and with two or more each costs a die."
    magazines = "Magazines carried, the one in the weapon included."
    return Form(
        Choice("mode", "Mode", options=modes, group=SHOT),
        Whole("targets", "Targets", 1, least=1, most=20, group=SHOT, help=targets),
        Flag("one_handed", "One hand", group=SHOT, help="Only a small firearm can be, and it loses automatic damage."),
        Flag("deployed", "Deployed", group=SHOT, help="The bipod or tripod is set up.", when=has_mount),
        Whole("dexterity", "Dex", 3, most=15, group=SHOOTER, help="Dexterity.", when=firearm),
        Whole("firearms", "Firearms", 3, most=15, group=SHOOTER, help="Dots in the Skill.", when=firearm),
        Whole("weaponry", "Weaponry", 3, most=15, group=SHOOTER, help="Dots in the Skill.", when=melee),
        Whole("strength", "Str", 3, most=20, group=SHOOTER, help="Strength."),
        Whole("magazines", "Mags", 1, most=1000, group=SHOOTER, help=magazines, when=firearm),
        Whole("armour", "Armour", 0, most=30, group=TARGET, help="The target's armour rating."),
        Whole("defence", "Defence", 0, most=15, group=TARGET, help="Dice off a melee attack.", when=melee),
    )
