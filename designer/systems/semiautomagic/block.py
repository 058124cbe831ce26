"""The stat block and the dice to roll."""

from collections.abc import Iterator

from designer.core.block import Block, BlockEntry, Dice, Roll
from designer.core.fields import Choices
from designer.core.notation import Notation, plural
from designer.systems.semiautomagic.attack import attack_bonus, band_edges
from designer.systems.semiautomagic.effort import EFFORTS
from designer.systems.semiautomagic.figures import Weapon
from designer.systems.semiautomagic.parts import Gun


def stat_block(weapon: Weapon, notation: Notation) -> Block:
    gun, stats = weapon.gun, weapon.stats

    def amount(key: str, unit: str = "") -> str:
        return notation.amount(stats[key].value, unit)

    ammunition = ", ".join([gun.calibre.name, *(part.name for part in gun.ammo)])
    entries = [
        BlockEntry("Cost", amount("cost", "$"), "cost"),
        BlockEntry("Mass", f"{amount('mass_loaded', 'kg')} loaded, {amount('mass_empty', 'kg')} empty", "mass_loaded"),
        BlockEntry("Damage", _damage(weapon, notation), "damage_bonus"),
        BlockEntry("Range", _range(weapon, notation), "range_increment"),
        *(BlockEntry(mode.name, _mode(weapon, key, notation)) for key, mode in weapon.modes.items()),
        *_areas(weapon, notation),
        BlockEntry("Magazine", _magazine(weapon, notation), "capacity"),
        BlockEntry("Reload", _reload(weapon, notation), "reload"),
        BlockEntry("Jamming", stats["jamming"].value, "jamming"),
        BlockEntry("Ammunition", f"{ammunition}; ten cost {amount('ammo_cost', '$')}", "ammo_cost"),
        BlockEntry("Scale", f"{amount('scale')} (physical {amount('physical_scale')})", "physical_scale"),
    ]
    return Block(_kind(weapon), tuple(entries), tuple(_remarks(weapon, notation)))


def _kind(weapon: Weapon) -> str:
    gun = weapon.gun
    calibre = f"{gun.linked} × linked {gun.calibre.name}" if gun.linked > 1 else gun.calibre.name
    if gun.is_underslung:
        return calibre
    # The rules know only pistols and longarms, but nobody would call a howitzer either.
    heavy = gun.calibre["scale"] > 1 and gun.choices["form"] == "auto"
    return f"{calibre} {'heavy weapon' if heavy else weapon.stats['form'].value}"


def _damage(weapon: Weapon, notation: Notation) -> str:
    stats = weapon.stats
    if weapon.gun.has("harmless"):
        return f"none ({stats['damage_type'].value})"
    bonus = notation.number(stats["damage_bonus"].value, signed=True)
    parts = [f"1d{stats['damage_die'].value}{bonus} {stats['damage_type'].value}"]
    if stats["armour_piercing"].value:
        parts.append(f"AP {notation.number(stats['armour_piercing'].value)}")
    per_band = sum(term.amount for term in weapon.gun.effects("damage_per_band"))
    if per_band and len(band_edges(weapon)) > 1:
        parts.append(f"{notation.number(per_band, signed=True)} a range band")
    return ", ".join(parts)


def _range(weapon: Weapon, notation: Notation) -> str:
    increment, most = weapon.stats["range_increment"].value, weapon.stats["range_max"].value
    at_most = f"{notation.amount(most, 'm')} at most"
    return at_most if increment == most else f"{notation.amount(increment, 'm')} increment, {at_most}"


def _mode(weapon: Weapon, mode: str, notation: Notation) -> str:
    shortfall = weapon.shortfall(mode)
    if shortfall:
        return f"no shot: {shortfall}"
    value = {key: figure.value for key, figure in weapon.modes[mode].values.items()}
    parts = [
        f"{notation.number(value['attack_bonus'], signed=True)}/{notation.number(value['defence_bonus'])}",
        f"recoil {notation.number(value['recoil'])} ({EFFORTS[value['effort']]})",
    ]
    if value["rounds"] > 1:
        parts.append(f"{notation.number(value['rounds'])} rounds")
    if value["hits"] > 1:
        parts.append(f"up to {value['hits']} hits")
    if "area" in value:
        parts.append(f"or an area {notation.amount(value['area'], 'm')} across")
    parts.append(f"heard at DC {notation.number(value['perception_dc'])}")
    return ", ".join(parts)


def _areas(weapon: Weapon, notation: Notation) -> Iterator[BlockEntry]:
    stats = weapon.stats
    for shape, label, extent in (("blast", "Blast", "across"), ("line", "Line of fire", "long")):
        key = f"{shape}_area"
        if key in stats:
            scale = notation.number(stats[f"{shape}_scale"].value)
            yield BlockEntry(label, f"{notation.amount(stats[key].value, 'm')} {extent} (scale {scale})", key)
    if "scatter" in stats:
        square = notation.amount(stats["scatter"].value, "m")
        yield BlockEntry("Scatter", f"1d6 × {square} an increment, if an area is missed", "scatter")


def _magazine(weapon: Weapon, notation: Notation) -> str:
    total, linked = weapon.stats["capacity"].value, weapon.gun.linked
    each = f" ({linked} × {notation.number(total // linked)})" if linked > 1 else ""
    return f"{weapon.gun.feed.name}, {notation.number(total)} {plural('round', total)}{each}"


def _reload(weapon: Weapon, notation: Notation) -> str:
    gun, stats = weapon.gun, weapon.stats
    parts = []
    if "reload" in stats:
        whole = notation.amount(stats["reload"].value, "s")
        parts.append(f"{whole} a gun" if gun.linked > 1 else whole)
    if "reload_round" in stats and gun.choices["capacity"] > 1:
        each = notation.amount(stats["reload_round"].value, "s")
        parts.append(f"or {each} a loose round" if gun.has("reload") else f"at {each} a round")
    if "reload_join" in stats:
        parts.append(f"{notation.amount(stats['reload_join'].value, 's')} to join belts")
    return ", ".join(parts) or "at once"


def _remarks(weapon: Weapon, notation: Notation) -> Iterator[BlockEntry]:
    gun = weapon.gun
    if gun.mods:
        yield BlockEntry("Modifications", ", ".join(part.name for part in gun.mods))
    attachments = gun.choices["attachments"]
    if attachments:
        named = (f"{item['name'] or 'Attachment'} ({notation.amount(item['mass'], 'kg')})" for item in attachments)
        yield BlockEntry("Attachments", ", ".join(named))
    if weapon.underslung:
        yield BlockEntry("Underslung", _underslung(weapon.underslung, notation))
    special = _special(gun)
    mounted = [mode.name for mode in weapon.modes.values() if mode.values["effort"].value == "superheavy"]
    if mounted:
        special.append(f"Needs a mount on {' and '.join(mounted)}, usually 4SA to set up.")
    if special:
        yield BlockEntry("Special", " ".join(special))


def _underslung(underslung: Weapon, notation: Notation) -> str:
    """Its whole stat block, on one line."""
    parts = [
        ", ".join([_kind(underslung), *(part.name for part in (*underslung.gun.mods, *underslung.gun.ammo))]),
        _damage(underslung, notation),
        _range(underslung, notation),
        *(f"{mode.name} {_mode(underslung, key, notation)}" for key, mode in underslung.modes.items()),
        *(f"{area.label} {area.text}" for area in _areas(underslung, notation)),
        _magazine(underslung, notation),
        f"reload {_reload(underslung, notation)}",
        *(remark.removesuffix(".") for remark in _special(underslung.gun)),
    ]
    return "; ".join(parts)


def _special(gun: Gun) -> list[str]:
    remarks = list(dict.fromkeys(term.amount for term in gun.effects("remark")))
    if gun.has("launched"):
        remarks.append("Needs Grenade Launcher proficiency.")
    return remarks


def dice_rolls(weapon: Weapon, situation: Choices, prefix: str = "") -> Iterator[Roll]:
    attack_die = (Dice(1, weapon.gun.catalogue.attack["die"]),)
    for key, mode in weapon.modes.items():
        if weapon.shortfall(key):
            continue
        hits = mode.values["hits"].value
        note = f"one more hit for each point of margin, up to {hits}" if hits > 1 else ""
        yield Roll(f"{prefix}{mode.name} attack", attack_die, attack_bonus(weapon, key, situation, 0).value, note)
    if not weapon.gun.has("harmless"):
        die, bonus = weapon.stats["damage_die"].value, weapon.stats["damage_bonus"].value
        yield Roll(f"{prefix}Damage", (Dice(1, die),), bonus, "for each hit")
    if weapon.underslung:
        yield from dice_rolls(weapon.underslung, situation, "Underslung: ")
