"""What the user sets for the odds: the shot, who fires it and at what."""

from collections.abc import Mapping
from functools import partial

from designer.core.down import attacks_field
from designer.core.fields import Choices, Field, Flag, Whole
from designer.core.form import Form
from designer.core.game import SHOOTER, SHOT, TARGET
from designer.core.loads import Loads
from designer.core.options import Choice, Option
from designer.core.rules import RuleRow
from designer.systems.semiautomagic.modes import rate
from designer.systems.semiautomagic.parts import Catalogue
from designer.systems.semiautomagic.tables import (
    HIGHEST_OWN_AUTO,
    MOST_ARMOUR,
    MOST_CONCEALMENT,
    MOST_COVER,
    MOST_LINKED,
)

_SCALE = "0 is a human, and each step up doubles the size."


def situation_form(catalogue: Catalogue, loads: Loads) -> Form:
    return Form(*_shot_fields(catalogue, loads), *_shooter_fields(catalogue), *_target_fields(catalogue))


def _shot_fields(catalogue: Catalogue, loads: Loads) -> list[Field]:
    autos = [f"auto-{level}" for level in range(1, HIGHEST_OWN_AUTO + MOST_LINKED.bit_length())]
    modes = [Option(mode, rate(catalogue, mode).name) for mode in ("single", "semi", "double-tap", "burst", *autos)]
    aim = f"{catalogue.attack.whole('aim')} less range penalty, for 2 s of aiming."
    area = "Auto only: one hit on each creature in the area, whatever its cover, without the mode's bonus."
    return [
        Choice("mode", "Mode", options=modes, group=SHOT),
        Flag("underslung", "Fire the underslung weapon", group=SHOT, when=_has_underslung),
        loads.picker(SHOT),
        Flag("aim", "Aimed", group=SHOT, help=aim),
        Flag("at_area", "At an area", group=SHOT, help=area, when=partial(_has_auto, catalogue)),
        attacks_field(),
    ]


def _shooter_fields(catalogue: Catalogue) -> list[Field]:
    sizes = _names(catalogue.creatures)
    strength = "Sets how much mass and recoil count as Light, Standard and Heavy. 3 is average."
    scale = f"{_SCALE} Each step is −1 to attack, but can wield heavier guns."

    def proficiency(key: str, label: str, weapons: str) -> Flag:
        return Flag(key, label, True, group=SHOOTER, help=f"Proficiency with {weapons}. Without it, −1/−1 to attack.")

    return [
        Whole("skill", "Skill", 2, least=-10, most=30, group=SHOOTER, help="The Ranged Skill bonus."),
        Whole("strength", "Strength", 3, most=len(catalogue.strengths) - 1, group=SHOOTER, help=strength),
        Whole("shooter_scale", "Shooter's scale", 0, least=-10, most=10, names=sizes, group=SHOOTER, help=scale),
        proficiency("proficient", "Firearms", "firearms"),
        proficiency("auto_proficient", "Automatics", "Burst and Auto fire"),
        proficiency("launcher_proficient", "Launchers", "grenade launchers, which fire Low-Powered rounds"),
        Flag("far_shot", "Far Shot", group=SHOOTER, help="A technique that doubles the range increment."),
        Flag("double_tap", "Double Tap", group=SHOOTER, help="A technique: Semi fires as a Burst of two rounds."),
    ]


def _target_fields(catalogue: Catalogue) -> list[Field]:
    sizes, armours = _names(catalogue.creatures), _names(catalogue.armours)
    covers, concealments = _names(catalogue.covers), _names(catalogue.concealments)
    scale = f"{_SCALE} Each step makes it 1 easier to hit, and tougher."
    toughness = "Before armour. By scale, it is 9 for a human and 3 more for each step up."
    armour = "Added to Toughness. Field plate counts as a breastplate."
    cover = "Added to the Target score: 0 to 3 for cover, and 1 more if crouching or 2 if prone."
    concealment = "Added to the Target score: 1 if concealed, 4 if invisible or in total darkness."
    defence = "The bonus to its defence roll. Success cancels a hit, or takes 3 damage off an area attack."
    return [
        Whole("target_scale", "Target's scale", 0, least=-10, most=10, names=sizes, group=TARGET, help=scale),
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
        Whole("armour", "Armour", 0, most=MOST_ARMOUR, names=armours, group=TARGET, help=armour),
        Whole("cover", "Cover", 0, most=MOST_COVER, names=covers, group=TARGET, help=cover),
        Whole(
            "concealment", "Concealment", 0, most=MOST_CONCEALMENT, names=concealments, group=TARGET, help=concealment
        ),
        Whole("defence", "Defence", None, least=-10, most=30, absent="None", group=TARGET, help=defence),
        Flag("evasion", "Evasion", group=TARGET, help="A technique: a defence cancels an area attack too."),
    ]


def _names(rows: Mapping[int, RuleRow]) -> dict[int, str]:
    return {value: row.name for value, row in rows.items()}


def _has_auto(catalogue: Catalogue, choices: Choices) -> bool:
    """The gun itself, or the one slung under it."""
    mods, underslung = choices["mods"], choices.get("underslung")
    if isinstance(underslung, Mapping) and _has_auto(catalogue, underslung):
        return True
    fitted = [catalogue.mods[id] for id in mods if id in catalogue.mods] if isinstance(mods, tuple) else []
    return any("auto_level" in part.effects for part in fitted)


def _has_underslung(choices: Choices) -> bool:
    return choices["underslung"] is not None
