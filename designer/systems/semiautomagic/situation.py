"""What the user sets for the odds: the shot, who fires it and at what."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from designer.core.forms.fields import Choices, Field, Flag, Whole
from designer.core.forms.form import Form
from designer.core.forms.loads import LOADS, Loads
from designer.core.forms.options import Choice, Option
from designer.core.game import SHOOTER, SHOT, TARGET
from designer.core.results.down import attacks_field
from designer.systems.semiautomagic.choices import GunChoices, WeaponChoices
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
    area = "Auto or Blast rounds: one hit on each creature in the area, whatever its cover, without the mode's bonus."
    return [
        Choice("mode", "Mode", options=modes, group=SHOT),
        Flag("underslung", "Fire the underslung weapon", group=SHOT, when=lambda gun: bool(gun["underslung"])),
        loads.picker(SHOT),
        Flag("aim", "Aimed", group=SHOT, help=aim),
        Flag("at_area", "At an area", group=SHOT, help=area, when=partial(_can_fire_at_area, catalogue)),
        attacks_field(),
    ]


def _shooter_fields(catalogue: Catalogue) -> list[Field]:
    sizes = catalogue.creatures.names
    strength = "Sets how much mass and recoil count as Light, Standard and Heavy. 3 is average."
    scale = f"{_SCALE} Each step is −1 to attack, but can wield heavier guns."

    def proficiency(key: str, label: str, weapons: str) -> Flag:
        return Flag(key, label, True, group=SHOOTER, help=f"Proficiency with {weapons}. Lacking it is a penalty.")

    return [
        Whole("skill", "Skill", 2, least=-10, most=30, group=SHOOTER, help="The Ranged Skill bonus."),
        Whole("strength", "Strength", 3, most=len(catalogue.strengths) - 1, group=SHOOTER, help=strength),
        Whole("shooter_scale", "Shooter's scale", 0, least=-10, most=10, names=sizes, group=SHOOTER, help=scale),
        proficiency("proficient", "Firearms", "firearms"),
        proficiency("auto_proficient", "Automatics", "Burst and Auto fire"),
        proficiency("launcher_proficient", "Launchers", "grenade launchers, which fire Low-Powered rounds"),
        proficiency("superheavy_proficient", "Superheavy", "Superheavy firearms, which are fired from a mount"),
        Flag("far_shot", "Far Shot", group=SHOOTER, help="A technique that lengthens the range increment."),
        Flag("double_tap", "Double Tap", group=SHOOTER, help="A technique: Semi fires as a short Burst."),
    ]


def _target_fields(catalogue: Catalogue) -> list[Field]:
    figure, stances = partial(Whole, group=TARGET), catalogue.stances.names
    scale = f"{_SCALE} Each step makes it 1 easier to hit, and tougher."
    toughness = f"Before armour. By scale, it is {catalogue.damage.whole('toughness')} for a human."
    armour = "Added to Toughness. Field plate counts as a breastplate. The modern armours are assumed."
    cover = "Light is up to half covered, Medium three quarters. Heavy gives Evasion, and Total counts as invisible."
    stance = "Crouching or lying prone adds to the Target score. Behind cover it makes the cover better instead."
    hidden = "Added to the Target score, for a target that is hard to see."
    defence = "The bonus to its defence roll. Success cancels a hit, or lessens an area attack's damage."
    return [
        figure("target_scale", "Target's scale", 0, least=-10, most=10, names=catalogue.creatures.names, help=scale),
        figure("toughness", "Toughness", None, least=-30, most=100, absent="By scale", usual=9, help=toughness),
        figure("armour", "Armour", 0, most=MOST_ARMOUR, names=catalogue.armours.names, help=armour),
        figure("cover", "Cover", 0, most=MOST_COVER, names=catalogue.covers.names, help=cover),
        figure("stance", "Stance", 0, most=max(stances), names=stances, help=stance),
        figure("concealment", "Concealment", 0, most=MOST_CONCEALMENT, names=catalogue.concealments.names, help=hidden),
        figure("defence", "Defence", None, least=-10, most=30, absent="None", help=defence),
        Flag("evasion", "Evasion", group=TARGET, help="A technique: a defence cancels an area attack too."),
    ]


def _can_fire_at_area(catalogue: Catalogue, choices: Choices) -> bool:
    """Says whether the gun, or the one slung under it, has Auto or any load of Blast rounds."""
    gun = cast(WeaponChoices, choices)
    if gun.get("underslung") and _can_fire_at_area(catalogue, cast(Choices, gun["underslung"])):
        return True
    loads = [gun, *cast(Sequence[GunChoices], choices.get(LOADS, ()))]
    ammo = [catalogue.ammo[id] for load in loads for id in load["ammo"] if id in catalogue.ammo]
    mods = [catalogue.mods[id] for id in gun["mods"] if id in catalogue.mods]
    return any(part.row["auto_level"] for part in mods) or any(part.row["area"] == "blast" for part in ammo)
