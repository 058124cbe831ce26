"""What the user chooses: the weapon, and who fires it at what."""

from functools import partial

from designer.core.fields import Amount, Choices, Field, Flag, Text, Whole
from designer.core.form import Form, Nested, Records
from designer.core.game import SHOOTER, SHOT, TARGET
from designer.core.notation import Notation
from designer.core.numbers import as_number
from designer.core.options import Choice, Option, Toggles
from designer.core.rules import RuleRow
from designer.systems.semiautomagic.modes import rate
from designer.systems.semiautomagic.parts import Catalogue, Part
from designer.systems.semiautomagic.tables import HIGHEST_OWN_AUTO, MOST_LINKED, MOST_ROUNDS

_LABELS = Notation(minus="−")
_FORMS = [
    Option("auto", "By scale", "A pistol at adjusted scale -1 or less, which is our assumption."),
    Option("pistol", "Pistol"),
    Option("longarm", "Longarm"),
]
_ATTACHMENT = Form(
    Text("name", "Name", longest=100),
    Amount("mass", "Mass", 0, unit="kg"),
    Amount("cost", "Cost", 0, most=100_000_000, unit="$"),
)


def design_form(catalogue: Catalogue) -> Form:
    fields = _gun_fields(catalogue)
    follow_on = partial(_suit_capacity, catalogue)
    gun_form = Form(*fields, follow_on=follow_on)
    slings = tuple(part.id for part in catalogue.mods.values() if "slings" in part.effects)[:1]
    underslung = Nested(
        "underslung",
        "Underslung weapon",
        form=gun_form,
        first={**gun_form.defaults, "calibre": "12ga", "mods": ("compact", "shotgun", *slings), "capacity": 3},
        group="Extras",
        help="A second weapon hung under this one. Its mass and cost are added.",
    )
    return Form(*fields, underslung, follow_on=follow_on)


def _suit_capacity(catalogue: Catalogue, choices: Choices, changes: Choices) -> Choices:
    """A new feed brings a capacity that suits it, unless the user has set one that it can hold."""
    if changes.keys() != {"feed"} or changes["feed"] not in catalogue.feeds:
        return changes
    feed = catalogue.feeds[str(changes["feed"])].row
    capacity = as_number(choices["capacity"])
    if capacity == 1:
        capacity = feed.whole("first_capacity")
    return {**changes, "capacity": min(capacity, feed.whole("most_rounds") or capacity)}


def _gun_fields(catalogue: Catalogue) -> list[Field]:
    calibres = [_calibre_option(row) for row in sorted(catalogue.calibres.values(), key=lambda row: row.whole("scale"))]
    mods = [_part_option(part) for part in catalogue.mods.values()]
    ammo = [_part_option(part) for part in catalogue.ammo.values()]
    feeds = [_part_option(part) for part in catalogue.feeds.values()]
    linked = "Guns fired together. Three give Burst, and each doubling adds a level of Auto."
    return [
        Choice("calibre", "Calibre", "9mm", options=calibres, table="calibres", sections="Scale", group="Calibre"),
        Toggles("mods", "Modifications", options=mods, table="mods"),
        Choice("feed", "Feed", "internal", options=feeds, table="feeds", group="Feed"),
        Whole("capacity", "Rounds", 1, least=1, most=MOST_ROUNDS, group="Feed", help="In each gun."),
        Whole("linked", "Guns", 1, least=1, most=MOST_LINKED, group="Feed", help=linked),
        Toggles("ammo", "Ammunition", options=ammo, table="ammo"),
        Choice("form", "Form", "auto", options=_FORMS, buttons=True, group="Form"),
        Records("attachments", "Attachments", form=_ATTACHMENT, noun="attachment", group="Extras"),
    ]


def _calibre_option(row: RuleRow) -> Option:
    help = f"Damage bonus {row.whole('damage'):+}, recoil {_LABELS.number(row.number('recoil'))}."
    return Option(row.id, row.name, help, _LABELS.amount(row.number("cost"), "$"), _LABELS.number(row.whole("scale")))


def _part_option(part: Part) -> Option:
    row = part.row
    prices = []
    if row.number("cost_percent"):
        prices.append(_LABELS.number(row.number("cost_percent"), signed=True) + "%")
    if row.values.get("cost_flat"):
        prices.append(_LABELS.amount(row.number("cost_flat"), "$", signed=True))
    price, help = " ".join(prices) or "+0%", row.text("help")
    if "unpriced" in part.effects:
        price = "unpriced"
        help += " Not priced in the rules, so it costs nothing."
    if part.table == "feeds":
        return Option(part.id, part.name, help, price)
    return Option(part.id, part.name, help, price, row.text("group"), row.text("family"))


def situation_form(catalogue: Catalogue) -> Form:
    autos = [f"auto-{level}" for level in range(1, HIGHEST_OWN_AUTO + MOST_LINKED.bit_length())]
    modes = [Option(mode, rate(catalogue, mode).name) for mode in ("single", "semi", "double-tap", "burst", *autos)]
    scale = "0 is a human; each step doubles the size."
    cover = "0 to 3 for cover, and 1 more if crouching or 2 if prone."
    toughness = "Unless set, that of an unarmoured creature of the target's scale: 9 for a human, and 3 more a scale."
    defence = "The bonus of a defence roll. It cancels a hit, but only lessens the damage of Blast and Dragon rounds."
    return Form(
        Choice("mode", "Mode", options=modes, group=SHOT),
        Flag("underslung", "Fire the underslung weapon", group=SHOT, when=_has_underslung),
        Whole("skill", "Skill", 2, least=-10, most=30, group=SHOOTER, help="The Ranged Skill bonus."),
        Whole("strength", "Strength", 3, most=len(catalogue.strengths) - 1, group=SHOOTER, help="3 is average."),
        Whole("shooter_scale", "Scale", 0, least=-10, most=10, group=SHOOTER, help=scale),
        Flag("proficient", "Firearms", True, group=SHOOTER, help="Proficiency; -1/-1 without it."),
        Flag("auto_proficient", "Automatics", True, group=SHOOTER, help="Proficiency with Burst and Auto."),
        Flag("launcher_proficient", "Launchers", True, group=SHOOTER, help="Proficiency with Low-Powered rounds."),
        Flag("far_shot", "Far Shot", group=SHOOTER, help="A technique that doubles the range increment."),
        Flag("double_tap", "Double Tap", group=SHOOTER, help="A technique: Semi fires as a Burst of two rounds."),
        Whole("cover", "Cover", 0, most=5, group=TARGET, help=cover),
        Whole(
            "toughness",
            "Toughness",
            None,
            least=-30,
            most=100,
            absent="By scale",
            usual=9,
            group=TARGET,
            help=toughness,
        ),
        Whole("target_scale", "Scale", 0, least=-10, most=10, group=TARGET, help=scale),
        Whole("defence", "Defence", None, least=-10, most=30, absent="None", group=TARGET, help=defence),
        Flag("evasion", "Evasion", group=TARGET, help="A technique: a defence cancels an area attack too."),
    )


def _has_underslung(choices: Choices) -> bool:
    return choices["underslung"] is not None
