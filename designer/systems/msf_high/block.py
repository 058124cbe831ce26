"""The stat block, which is one row of the game's weapon table, and the dice to roll."""

from collections.abc import Iterator

from designer.core.block import Block, BlockEntry, Roll
from designer.core.errors import one_line
from designer.core.fields import Choices
from designer.core.notation import NOT_APPLICABLE, Notation, plural
from designer.systems.msf_high.attack import aim, shots_fired
from designer.systems.msf_high.burst import best_size, burst_name
from designer.systems.msf_high.kinds import has
from designer.systems.msf_high.stats import STATS
from designer.systems.msf_high.tables import TECHS
from designer.systems.msf_high.weapon import Weapon

_STATS = {stat.key: stat for stat in STATS}
_NOUNS = {"gun": "gun", "bow": "bow", "siege": "siege weapon", "thrown": "thrown weapon", "melee": "melee weapon"}


def _shown(weapon: Weapon, key: str, notation: Notation) -> str:
    return notation.show(weapon.stats[key].value, _STATS[key])


def stat_block(weapon: Weapon, notation: Notation) -> Block:
    choices = weapon.choices

    def column(label: str, key: str, starred: bool = False) -> list[BlockEntry]:
        return [BlockEntry(label, _shown(weapon, key, notation) + "*" * starred, key)] if key in weapon.stats else []

    entries = [
        BlockEntry("Skills", ", ".join(choices["skills"]) or NOT_APPLICABLE),
        BlockEntry("F/P/S", "/".join(stance[0].upper() for stance in choices["stances"]) or NOT_APPLICABLE),
        BlockEntry("Damage", weapon.stats["damage"].value or f"{one_line(choices['damage'])} (?)", "damage_average"),
        *column("Cost", "cost"),
        *column("Hands", "hands", choices["two_handed"]),
        *column("Speed", "speed"),
        *column("Ammo", "capacity", choices["self_loading"]),
        *(column("Range", "range") if has(choices, "range") else []),
        *column("Burst", "burst"),
        *column("Weight", "weight"),
    ]
    tech = f"{TECHS[choices['tech']]} " if has(choices, "tech") else ""
    kind = (tech + _NOUNS[choices["kind"]]).capitalize()
    return Block(kind, tuple(entries), tuple(_remarks(weapon, notation)), layout="row")


def _remarks(weapon: Weapon, notation: Notation) -> Iterator[BlockEntry]:
    choices = weapon.choices

    def shown(key: str) -> str:
        return _shown(weapon, key, notation)

    if choices["two_handed"]:
        yield BlockEntry("Hands*", "Needs two different hands.")
    if has(choices, "capacity"):
        if choices["self_loading"]:
            yield BlockEntry("Ammo*", "Reloading is part of the attack.")
        types = ", ".join(row.name for row in weapon.ammo) or "Plain"
        yield BlockEntry("Ammunition", f"{types}; ten cost {shown('ammo_cost')}", "ammo_cost")
        yield from _ammunition_effects(weapon, notation)
    if choices["kind"] == "siege":
        pushed = f"{shown('pushed_smooth')} on smooth ground, {shown('pushed_rough')} on rough"
        yield BlockEntry("Pushed", pushed, "pushed_smooth")
        rounds = f"{shown('deploy')} full {plural('round', choices['size'])}"
        yield BlockEntry("Deploy", f"{rounds}. Fires once a round at most, and can arc over cover.", "deploy")
    if choices["kind"] == "thrown":
        rules, strength = weapon.book.throwing, weapon.stats["range"][0].result
        yield BlockEntry("Thrown", f"Up to {shown('range')} at Strength {strength}", "throwing_range")
        if "area" in weapon.stats:
            escape = f"others in it roll Agility against {rules['area_oppose']}"
            yield BlockEntry(
                "Area", f"{shown('area')} radius; {escape}, more if the throw doubles its difficulty", "area"
            )
        special = ["Explodes when used, and cannot be recovered."] * choices["explodes"]
        special += [f"Returns next round from a miss that rolled {rules['returns_at']} or more."] * choices["returns"]
        if special:
            yield BlockEntry("Special", " ".join(special))


def _ammunition_effects(weapon: Weapon, notation: Notation) -> Iterator[BlockEntry]:
    for row in weapon.ammo:
        parts = ["Deals no damage."] * row["harmless"]
        if row["soak_damage"]:
            parts.append(f"Deals {row['soak_damage']} to the target's soak first.")
        if row["damage_bonus"] or row["per_soak_die"]:
            bonus, each = (notation.number(row[column], signed=True) for column in ("damage_bonus", "per_soak_die"))
            parts.append(f"{bonus} damage" + (f", {each} for each soak die." if row["per_soak_die"] else "."))
        if row["follow_up"]:
            parts.append(f"+{row['follow_up']} to hit next round.")
        if row["suppression"]:
            most = notation.number(-row["suppression"])
            parts.append(f"Each round of hits is {notation.number(-1)} to the target's actions, up to {most}.")
        if text := " ".join([*parts, row["remark"]]).strip():
            yield BlockEntry(row.name, text)


def dice_rolls(weapon: Weapon, situation: Choices) -> Iterator[Roll]:
    """For one shot, the burst in the situation and a full burst."""
    rules, bonus, pool = weapon.book.burst, aim(weapon, situation, 0).value, weapon.pool.dice
    picked = shots_fired(weapon, situation, best_size(weapon, situation["difficulty"] - bonus))
    note = f"hits on {situation['difficulty']} or more"
    note += "; all 1s drop it" if weapon.choices["kind"] == "thrown" else ""
    for shots in sorted({1, picked, weapon.most_shots}):
        suffix = f", {burst_name(shots).lower()}" if shots > 1 else ""
        yield Roll(f"Attack{suffix}", (pool,), bonus + rules["to_hit"] * (shots - 1), note, ask=pool.keep == "highest")
        if (damage := weapon.damage) and damage.dice.sets:
            yield Roll(f"Damage{suffix}", damage.dice.sets, damage.bonus + rules["damage"] * (shots - 1), "before soak")
