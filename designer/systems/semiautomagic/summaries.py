"""A weapon, a way of firing it, a shooter and a target, each in a line."""

from designer.core.notation import PLAIN, Notation, counted
from designer.systems.semiautomagic.choices import Situation
from designer.systems.semiautomagic.figures import Weapon
from designer.systems.semiautomagic.parts import Catalogue, NamedValues
from designer.systems.semiautomagic.stats import EFFORTS
from designer.systems.semiautomagic.target import has_evasion, toughness_of

_PROFICIENCIES = {"proficient": "firearms", "auto_proficient": "automatics", "launcher_proficient": "launchers"}


def heading(weapon: Weapon) -> str:
    """Names the weapon's heading in lists. The rules know only pistols and longarms, so the rest is ours."""
    gun = weapon.gun
    scale = gun.calibre.whole("scale")
    if scale >= 2:
        return "Artillery"
    if "shotgun" in gun.ids:
        return "Shotguns"
    if weapon.stats["form"].value == "pistol":
        return "Handguns"
    if scale == 1 or gun.has("launched") or (scale == 0 and gun.auto_level >= 2):
        return "Heavy"
    return "Submachine guns" if scale < 0 and gun.auto_level else "Rifles"


def mode_note(weapon: Weapon, mode: str, situation: Situation) -> str:
    effort = EFFORTS[weapon.word("effort", mode)]
    parts = [counted(weapon.whole("rounds", mode).value, "round"), f"{effort} at Str {situation['strength']}"]
    hits = weapon.number("hits", mode)
    if hits == 2:
        parts.append("beat by 1: two hits")
    elif hits > 2:
        parts.append(f"up to {hits} hits")
    return " · ".join(parts)


def how_to_roll(weapon: Weapon) -> str:
    sentences = [f"Attack: 1d{weapon.gun.catalogue.attack.whole('die')} + skill + the figure above."]
    per_band = sum(weapon.gun.amounts("damage_per_band"))
    if per_band:
        sentences.append(f"{PLAIN.number(per_band, signed=True)} damage a range band.")
    if any(weapon.number("hits", mode) > 2 for mode in weapon.modes):
        sentences.append("Each point over the Target is one more hit.")
    for key, mode in weapon.modes.items():
        if "area" in mode.values:
            sentences.append(f"{mode.name} can fire at a scale {weapon.number('area_scale', key)} area.")
    return " ".join(sentences)


def shooter_line(catalogue: Catalogue, situation: Situation, notation: Notation) -> str:
    parts = [f"Skill {notation.number(situation['skill'], signed=True)}", f"Strength {situation['strength']}"]
    if situation["shooter_scale"]:
        parts.append(_size(catalogue, situation["shooter_scale"], notation))
    lacking = [name for key, name in _PROFICIENCIES.items() if not situation.get(key)]
    if len(lacking) == len(_PROFICIENCIES):
        parts.append("untrained")
    else:
        if not situation["superheavy_proficient"]:
            lacking.append("superheavy firearms")
        parts.append(f"untrained in {' and '.join(lacking)}" if lacking else "trained")
    parts += [name for key, name in (("far_shot", "Far Shot"), ("double_tap", "Double Tap")) if situation.get(key)]
    return " · ".join(parts)


def target_line(catalogue: Catalogue, situation: Situation, notation: Notation) -> str:
    toughness = toughness_of(catalogue, situation).value
    creature = _size(catalogue, situation["target_scale"], notation)
    if situation["armour"]:
        creature += f" in {_named(catalogue.armours, situation['armour'], 'armour')}"
    parts = [creature, f"Toughness {notation.number(toughness)}", _named(catalogue.covers, situation["cover"], "cover")]
    if situation["stance"]:
        parts.append(_named(catalogue.stances, situation["stance"], "stance"))
    if situation["concealment"]:
        parts.append(_named(catalogue.concealments, situation["concealment"], "concealment"))
    if situation["defence"] is not None:
        defence = f"defence {notation.number(situation['defence'], signed=True)}"
        parts.append(f"{defence} with Evasion" if has_evasion(catalogue, situation) else defence)
    return " · ".join(parts)


def _size(catalogue: Catalogue, scale: int, notation: Notation) -> str:
    return catalogue.creatures.names.get(scale, f"Scale {notation.number(scale)}")


def _named(table: NamedValues, value: int, noun: str) -> str:
    return table.names.get(value, f"{noun} +{value}").lower()
