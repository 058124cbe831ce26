"""A weapon's figures, in the hands of one character."""

from collections.abc import Mapping
from typing import NamedTuple

from designer.core.derived import Derived, Standing, Term, chosen, unless
from designer.core.numbers import Number
from designer.core.rules import RuleRow
from designer.systems.msf_high import ammunition
from designer.systems.msf_high.caveats import caveats, conditions
from designer.systems.msf_high.chances import all_ones, average_total
from designer.systems.msf_high.choices import Situation, WeaponChoices
from designer.systems.msf_high.dice import DamageDice, Pool, attack_pool, damage_dice
from designer.systems.msf_high.dice_text import DiceText, Mistyped, read_dice
from designer.systems.msf_high.kinds import BASE_FIGURES, has
from designer.systems.msf_high.skills import skill_used
from designer.systems.msf_high.tables import Catalogue

_SAMPLE = Term(None, "The base figures are ours, not the game's", Standing.ASSUMED)


class Damage(NamedTuple):
    """One shot's damage: the dice, and what the ammunition adds."""

    dice: DamageDice
    extra: tuple[Term[int], ...]

    @property
    def bonus(self) -> int:
        return self.dice.bonus + sum(term.amount for term in self.extra)


class Weapon(NamedTuple):
    """A weapon in the hands of one character.

    `damage` is None if the text is mistyped or the ammunition is harmless. `reach` is the range increment of a weapon
    that shoots, and the limit of a throw or a blow. `effects` are those of the ammunition.
    """

    catalogue: Catalogue
    choices: WeaponChoices
    ammo: tuple[RuleRow, ...]
    effects: Mapping[str, Derived[int]]
    written: DiceText | Mistyped
    damage: Damage | None
    pool: Pool
    reach: Number
    most_shots: int
    stats: Mapping[str, Derived]
    caveats: tuple[Term, ...]
    conditions: tuple[str, ...]


def weapon(catalogue: Catalogue, choices: WeaponChoices, situation: Situation) -> Weapon:
    ammo = ammunition.loaded(catalogue, choices)
    effects = ammunition.effects(ammo)
    written = read_dice(choices["damage"])
    skill = skill_used(choices["skills"], situation["skill_used"])
    pool = attack_pool(catalogue, situation["skill"], skill, situation["stat"])
    reach = _reach(catalogue, choices, situation)
    stats = _stats(catalogue, choices, ammo, pool, reach)
    stats |= effects
    stats["damage"] = Derived.start(chosen(str(written) if isinstance(written, DiceText) else None, "Damage"))
    extra = ammunition.extra_damage(catalogue, ammo, situation["soak_dice"])
    if extra:
        stats["extra_damage"] = extra
    if choices["sample"]:
        for key in stats.keys() & BASE_FIGURES:
            if stats[key].standing is Standing.CHOSEN:
                stats[key] = Derived.start(_SAMPLE.with_amount(stats[key].value))
    damage = None
    harmless = [row for row in ammo if row.flag("harmless")]
    if harmless:
        stats["damage"] = Derived.start(harmless[0].term("harmless").with_amount("0"))
        stats["damage_average"] = Derived.start(harmless[0].term("harmless").with_amount(0))
    elif isinstance(written, DiceText):
        dice = damage_dice(catalogue, written, situation["stat"], situation["strength"])
        damage = Damage(dice, (extra.as_term("Ammunition"),) if extra else ())
        stats["damage_average"] = damage_of_a_hit(catalogue, damage)
    else:
        stats["damage_average"] = Derived.start(chosen(None, "The damage is mistyped"))
    most_shots = choices["burst"] if has(choices, "burst") else 1
    if catalogue.burst.flag("spends_each_shot"):
        most_shots = min(most_shots, choices["capacity"])
    assumed = caveats(catalogue, choices["kind"], bool(choices["area"]), isinstance(written, Mistyped))
    said = tuple(conditions(choices, situation["skill_used"], skill, ammo))
    return Weapon(
        catalogue, choices, ammo, effects, written, damage, pool, reach.value, most_shots, stats, assumed, said
    )


def damage_of_a_hit(catalogue: Catalogue, damage: Damage, *burst: Term[int]) -> Derived[Number]:
    """The average. Rolls that would fall under the least damage are made up to it, which shows as a last step."""
    total = damage.dice.average.plus(*damage.extra, *burst)
    least = catalogue.damage.whole_term("least", "Low rolls raised to the least damage")
    floored = average_total(damage.dice.sets, damage.bonus + sum(term.amount for term in burst), least.amount)
    return total if floored == total.value else total.plus(least.with_amount(floored - total.value))


def takes_second_hand(catalogue: Catalogue, choices: WeaponChoices) -> bool:
    hands = choices["hands"]
    one_handed = (
        hands.denominator == 1 and hands <= catalogue.attack.whole("one_handed_most") and not choices["two_handed"]
    )
    return one_handed and choices["kind"] != "siege"


def _stats(
    catalogue: Catalogue, choices: WeaponChoices, ammo: tuple[RuleRow, ...], pool: Pool, reach: Derived[Number]
) -> dict[str, Derived]:
    weight = Derived.start(chosen(choices["weight"], "Weight"))
    of_some_kinds: dict[str, Term] = {
        "speed": chosen(choices["speed"], "Speed"),
        "burst": chosen(choices["burst"], "Burst"),
        "capacity": chosen(choices["capacity"], "Ammo"),
        "weight": chosen(choices["weight"], "Weight"),
        "tech": chosen(choices["tech"], "Tech level"),
    }
    stats: dict[str, Derived] = {
        "cost": Derived.start(chosen(choices["cost"], "Cost")),
        "hands": Derived.start(chosen(choices["hands"], "Hands")),
        **{key: Derived.start(term) for key, term in of_some_kinds.items() if has(choices, key)},
        "range": reach,
    }
    if has(choices, "range"):
        stats["ammo_cost"] = ammunition.cost_of_ten(catalogue, choices, ammo)
        stats["attacks_per_load"] = attacks_per_load(catalogue, choices["capacity"], 1)
    if choices["kind"] == "siege":
        stats["pushed_smooth"] = weight.times(catalogue.siege.number_term("smooth"))
        stats["pushed_rough"] = weight.times(catalogue.siege.number_term("rough"))
        stats["deploy"] = Derived.start(chosen(choices["size"], "Large size"))
    elif choices["kind"] == "thrown":
        stats["throwing_range"] = reach
        stats["drop"] = Derived.start(Term(all_ones(pool.dice), "Every die shows 1", because=(pool.working,)))
        if choices["area"]:
            stats["area"] = Derived.start(chosen(choices["area"], "Radius"))
    return stats


def attacks_per_load(catalogue: Catalogue, capacity: int, shots: int) -> Derived[int]:
    rounds = Derived.start(chosen(capacity, "Ammo"))
    if shots == 1:
        return rounds
    spends = catalogue.burst.flag_term("spends_each_shot", "Ammo that a burst spends")
    return rounds.over(spends.with_amount(shots if spends.amount else 1)).round_down()


def _reach(catalogue: Catalogue, choices: WeaponChoices, situation: Situation) -> Derived[Number]:
    if has(choices, "range"):
        return Derived.start(chosen(choices["range"], "Range")).times(
            *unless(1, catalogue.attack.number_term("range_unit"))
        )
    if choices["kind"] == "melee":
        return Derived.start(catalogue.attack.whole_term("reach"))
    strength = chosen(situation["strength"], "Strength")
    reach = Derived.start(strength).times(strength).over(chosen(choices["weight"], "Weight in pounds"))
    rounding = catalogue.throwing.flag_term("rounds_down")
    return reach.round_down(rounding.standing) if rounding.amount else reach
