"""The stat block, which is one row of the game's weapon table."""

from collections.abc import Iterator, Sequence

from designer.core.block import Block, BlockEntry, Role
from designer.core.errors import one_line
from designer.core.loads import Load
from designer.core.notation import NOT_APPLICABLE, Notation, plural
from designer.core.rules import RuleRow
from designer.systems.msf_high import ammunition
from designer.systems.msf_high.dice_text import DiceText, Mistyped
from designer.systems.msf_high.kinds import has
from designer.systems.msf_high.stats import STATS
from designer.systems.msf_high.tables import TECHS
from designer.systems.msf_high.weapon import Weapon

_STATS = {stat.key: stat for stat in STATS}
_NOUNS = {"gun": "gun", "bow": "bow", "siege": "siege weapon", "thrown": "thrown weapon", "melee": "melee weapon"}


def _shown(weapon: Weapon, key: str, notation: Notation) -> str:
    return notation.show(weapon.stats[key].value, _STATS[key])


def _written(weapon: Weapon) -> str:
    return f"{one_line(weapon.choices['damage'])} (?)" if isinstance(weapon.written, Mistyped) else str(weapon.written)


def stat_block(weapon: Weapon, other_loads: Sequence[Load], notation: Notation) -> Block:
    choices = weapon.choices

    def column(label: str, key: str, role: Role = Role.PLAY, starred: bool = False) -> list[BlockEntry]:
        if key not in weapon.stats:
            return []
        text = _shown(weapon, key, notation)
        return [BlockEntry(label, f"{text}*" if starred else text, key, role)]

    entries = [
        BlockEntry(
            "Skills",
            ", ".join(choices["skills"]) or NOT_APPLICABLE,
            role=Role.PLAY if choices["skills"] else Role.REPEAT,
        ),
        BlockEntry(
            "F/P/S",
            "/".join(stance[0].upper() for stance in choices["stances"]) or NOT_APPLICABLE,
            role=Role.MINOR if choices["stances"] else Role.REPEAT,
        ),
        BlockEntry("Damage", _written(weapon), "damage_average", Role.REPEAT),
        *column("Cost", "cost", Role.PRICE),
        *column("Hands", "hands", starred=choices["two_handed"]),
        *column("Speed", "speed"),
        *column("Ammo", "capacity", Role.PLAY if choices["self_loading"] else Role.REPEAT, choices["self_loading"]),
        *(column("Range", "range", Role.REPEAT) if has(choices, "range") else []),
        *column("Burst", "burst", Role.MINOR),
        *column("Weight", "weight", Role.MASS),
    ]
    tech = f"{TECHS[choices['tech']]} " if has(choices, "tech") else ""
    kind = (tech + _NOUNS[choices["kind"]]).capitalize()
    loads = [_load_entry(weapon, load, notation) for load in other_loads]
    return Block(kind, tuple(entries), (*_remarks(weapon, notation), *loads), layout="row")


def summary(weapon: Weapon, notation: Notation) -> str:
    keys = ("damage", "cost") if weapon.choices["kind"] == "melee" else ("damage", "range", "cost")
    return " · ".join(_shown(weapon, key, notation) for key in keys)


def _load_entry(weapon: Weapon, load: Load, notation: Notation) -> BlockEntry:
    choices = weapon.choices.copy()
    choices["ammo"] = load.ammo
    rows = ammunition.loaded(weapon.catalogue, choices)
    price = notation.amount(ammunition.cost_of_ten(weapon.catalogue, choices, rows).value, "$")
    types = ", ".join(row.name for row in rows) or "Plain"
    cost = f"Ten cost {price}." if types == load.name else f"{types}; ten cost {price}."
    effects = filter(None, (_effect(row, notation) for row in rows))
    dice = [] if any(row.flag("harmless") for row in rows) else [f"Damage {_written(weapon)}."]
    return BlockEntry(f"With {one_line(load.name)}", " ".join([cost, *dice, *effects]), role=Role.LOAD)


def _remarks(weapon: Weapon, notation: Notation) -> Iterator[BlockEntry]:
    choices = weapon.choices

    def shown(key: str) -> str:
        return _shown(weapon, key, notation)

    if choices["sample"]:
        yield BlockEntry("Sample", "The base figures are ours, not the game's.")
    if isinstance(weapon.written, DiceText) and weapon.damage and weapon.written.keeps_best:
        yield BlockEntry("Damage dice", weapon.written.in_words())
    if choices["two_handed"]:
        yield BlockEntry("Hands*", "Needs two different hands.")
    if has(choices, "capacity"):
        if choices["self_loading"]:
            yield BlockEntry("Ammo*", "Reloading is part of the attack.")
        types = ", ".join(row.name for row in weapon.ammo) or "Plain"
        yield BlockEntry("Ammunition", f"{types}; ten cost {shown('ammo_cost')}", "ammo_cost", Role.PRICE)
        yield from _ammunition_effects(weapon, notation)
    if choices["kind"] == "siege":
        pushed = f"{shown('pushed_smooth')} on smooth ground, {shown('pushed_rough')} on rough"
        yield BlockEntry("Pushed", pushed, "pushed_smooth", Role.MASS)
        rounds = f"{shown('deploy')} full {plural('round', choices['size'])}"
        yield BlockEntry("Deploy", f"{rounds}. Fires once a round at most, and can arc over cover.", "deploy")
    if choices["kind"] == "thrown":
        rules, strength = weapon.catalogue.throwing, weapon.stats["range"].first_term.amount
        yield BlockEntry("Thrown", f"Up to {shown('range')} at Strength {strength}", "throwing_range")
        if "area" in weapon.stats:
            escape = f"others in it roll Agility against {rules.whole('area_oppose')}"
            yield BlockEntry(
                "Area", f"{shown('area')} radius; {escape}, more if the throw doubles its difficulty", "area"
            )
        special = ["Explodes when used, and cannot be recovered."] if choices["explodes"] else []
        if choices["returns"]:
            special.append(f"Returns next round from a miss that rolled {rules.whole('returns_at')} or more.")
        if special:
            yield BlockEntry("Special", " ".join(special))


def _ammunition_effects(weapon: Weapon, notation: Notation) -> Iterator[BlockEntry]:
    for row in weapon.ammo:
        text = _effect(row, notation)
        if text:
            yield BlockEntry(row.name, text)


def _effect(row: RuleRow, notation: Notation) -> str:
    parts = ["Deals no damage."] if row.flag("harmless") else []
    if row.whole("soak_damage"):
        parts.append(f"Deals {row.whole('soak_damage')} to the target's soak first.")
    if row.whole("damage_bonus") or row.whole("per_soak_die"):
        bonus, each = (notation.number(row.whole(column), signed=True) for column in ("damage_bonus", "per_soak_die"))
        parts.append(f"{bonus} damage" + (f", {each} for each soak die." if row.whole("per_soak_die") else "."))
    if row.whole("follow_up"):
        parts.append(f"+{row.whole('follow_up')} to hit next round.")
    if row.whole("suppression"):
        most = notation.number(-row.whole("suppression"))
        parts.append(f"Each round of hits is {notation.number(-1)} to the target's actions, up to {most}.")
    return " ".join([*parts, row.text("remark")]).strip()
