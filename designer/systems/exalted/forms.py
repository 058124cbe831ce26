"""What the user chooses: the weapon, and who fires it at what."""

from collections.abc import Mapping
from functools import partial
from typing import Literal, TypedDict

from designer.core.forms.fields import Choices, Flag, Whole
from designer.core.forms.form import Form
from designer.core.forms.options import Choice, Option
from designer.core.game import SHOOTER, SHOT, TARGET
from designer.core.notation import counted, counted_dice
from designer.core.results.down import attacks_field, health_field
from designer.core.rules.book import RuleRow, description
from designer.core.shorthand import options
from designer.systems.exalted.tables import Catalogue

MOST_RATING = 30
MOST_RANGE = 5000

Rating = Literal["accuracy", "damage", "rate", "range", "area"]

# Written as a call because `class` is a keyword.
GunChoices = TypedDict(
    "GunChoices",
    {
        "class": str,
        "accuracy": int,
        "damage": int,
        "rate": int,
        "range": int,
        "area": int,
        "customised_from": int | None,
    },
)


class Situation(TypedDict):
    """Who fires at what, and how."""

    mode: str | None
    aim: int
    switched: bool
    attacks: int
    dexterity: int
    firearms: int
    specialty: int
    perception: int
    cover: str
    soak: int
    dodge: int
    health: int


def design_form(catalogue: Catalogue) -> Form:
    prices = catalogue.prices

    def rating(key: str, default: int, does: str, group: str, least: int = 0, unit: str = "") -> Whole:
        help = f"{does} Each costs {counted(prices.whole(key), 'point')}."
        return Whole(key, key.capitalize(), default, least=least, most=MOST_RATING, unit=unit, group=group, help=help)

    classes = [_class_option(catalogue, row) for row in catalogue.classes.values()]
    free, step, points = map(prices.whole, ("free_range", "range_step", "range"))
    reach = f"{free} yards are free; each {step} more costs {counted(points, 'point')}."
    never = "Not customised"
    before = "For a customised weapon: its Resources before the work. This sets the price of the work."
    return Form(
        Choice("class", "Class", "semi", options=classes, table="classes", buttons=True, group="Class"),
        rating("accuracy", 2, "Dice added to the attack.", "Attack"),
        rating("damage", 3, "Dice of lethal damage.", "Attack"),
        rating("rate", 2, "Attacks in one turn.", "Attack", least=1),
        Whole("range", "Range", 100, least=50, most=MOST_RANGE, step=step, unit="yd", group="Reach", help=reach),
        rating("area", 0, "Launch only: a splash's radius, and the difficulty to dodge it.", "Reach", unit="yd"),
        Whole("customised_from", "Resources before", least=1, most=10, absent=never, group="Customised", help=before),
        follow_on=partial(_area_follows_class, catalogue),
    )


def _class_option(catalogue: Catalogue, row: RuleRow) -> Option:
    modes = ", ".join(mode.name.lower() for mode in catalogue.modes_of[row.id].values())
    return Option(row.id, row.name, description(row), counted(row.whole("points"), "point"), effect=modes)


def _area_follows_class(catalogue: Catalogue, choices: Choices, changes: Choices) -> Choices:
    if changes.keys() != {"class"} or changes["class"] not in catalogue.classes:
        return changes
    has_area = catalogue.classes[str(changes["class"])].flag("has_area")
    return changes if has_area == bool(choices["area"]) else {**changes, "area": int(has_area)}


def situation_form(catalogue: Catalogue) -> Form:
    def modes_of(choices: Choices) -> Mapping[str, RuleRow]:
        return catalogue.modes_of.get(str(choices["class"]), catalogue.modes)

    def can_aim(choices: Choices) -> bool:
        return any(mode.flag("aims") for mode in modes_of(choices).values())

    def can_switch(choices: Choices) -> bool:
        return len(modes_of(choices)) > 1

    covers = [
        Option(row.id, row.name, f"+{-row.whole('successes')} difficulty to hit.") for row in catalogue.covers.values()
    ]
    aim = f"{counted_dice(catalogue.attack.whole('aim'), signed=True)} for each turn spent aiming, up to Perception."
    switched = f"−{-catalogue.attack.whole('switching')} Rate in the turn that the mode of fire is changed."
    return Form(
        Choice("mode", "Mode", options=options(catalogue.modes), group=SHOT),
        Whole("aim", "Turns aiming", 0, most=20, group=SHOT, help=aim, when=can_aim),
        Flag("switched", "Just switched mode", group=SHOT, help=switched, when=can_switch),
        attacks_field(),
        Whole("dexterity", "Dexterity", 3, most=20, group=SHOOTER, help="Dots in the Attribute."),
        Whole("firearms", "Firearms", 3, most=20, group=SHOOTER, help="Dots in the Ability."),
        Whole("specialty", "Specialty", 0, most=10, group=SHOOTER, help="Dice from a specialty that applies."),
        Whole("perception", "Perception", 3, most=20, group=SHOOTER, help="Adds damage dice, and limits aiming."),
        Choice("cover", "Cover", "none", options=covers, group=TARGET, help="Takes successes off the attack."),
        Whole("soak", "Soak", 0, most=100, group=TARGET, help="Lethal soak: −1 damage die for each point."),
        Whole("dodge", "Dodge dice", 0, most=60, group=TARGET, help="0 if the target does not dodge."),
        health_field("Health levels", "The levels lost that drop the target (assumed)."),
    )
