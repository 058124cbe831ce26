"""What the user chooses: the weapon, and who does what with it."""

from designer.core.fields import Flag, Text, Whole
from designer.core.form import Form
from designer.core.game import SHOOTER, SHOT, TARGET
from designer.core.options import Choice, Option
from designer.core.rules import RuleRow
from designer.systems.small_arms.stats import range_difficulty
from designer.systems.small_arms.tables import FARTHEST_EFFECTIVE, Catalogue

_NAMED_RANGES = 6


def design_form(catalogue: Catalogue) -> Form:
    kind = "Pistol, shotgun, assault rifle and so on."
    reach = f"Counted in range categories past {catalogue.categories[0]}. {range_difficulty(catalogue)}"
    rarity = "Each point is +1 difficulty to identify the weapon."
    complexity = "Of its modifications: each point is +1 difficulty to identify them. 0 if it has none."
    categories = dict(enumerate(catalogue.categories[:_NAMED_RANGES]))
    fire = [_fire_option(row) for row in catalogue.fire.values()]
    return Form(
        Text("class", "Class", "rifle", longest=100, group="Class", help=kind),
        Whole(
            "effective_range",
            "Effective range",
            2,
            most=FARTHEST_EFFECTIVE,
            names=categories,
            group="Range",
            help=reach,
        ),
        Choice("fire", "Fire", "semi", options=fire, table="fire", buttons=True, group="Fire"),
        Whole("rarity", "Rarity", 0, most=20, group="Identify", help=rarity),
        Whole("complexity", "Complexity", 0, most=20, group="Identify", help=complexity),
    )


def _fire_option(row: RuleRow) -> Option:
    more = ", and each additional success suppresses more" if row.flag("sustained") else ""
    return Option(row.id, row.name, f"{row.text('equipment').capitalize()} equipment for suppressing fire{more}.")


def situation_form(catalogue: Catalogue) -> Form:
    levels = {level: row.name for level, row in catalogue.proficiencies.items()}
    dice = ", ".join(f"{row.name} {row.whole('dice')}" for row in catalogue.proficiencies.values())
    specialized = f"+{catalogue.dice.whole('specialization')} dice for a specialization in Small Arms."
    area = "To suppress a group: +1 difficulty for each area category past Adjacent."
    return Form(
        Choice(
            "action", "Action", options=[Option(row.id, row.name) for row in catalogue.actions.values()], group=SHOT
        ),
        Whole(
            "proficiency", "Combat", 3, least=1, most=len(levels), names=levels, group=SHOOTER, help=f"Dice: {dice}."
        ),
        # With fewer dice every rifle runs out at the same category, and effective range never shows in the odds.
        Flag("specialized", "Specialized", True, group=SHOOTER, help=specialized),
        Whole("area", "Area", 0, most=10, names={0: "Adjacent"}, group=TARGET, help=area),
    )
