"""A weapon's figures, in the hands of one character."""

from collections.abc import Mapping
from typing import NamedTuple

from designer.core.derived import Derived, Term, chosen, unless
from designer.core.fields import Choices
from designer.core.rules import RuleRow
from designer.systems.msf_high import ammunition
from designer.systems.msf_high.chances import all_ones, average_total
from designer.systems.msf_high.dice import DamageDice, Pool, attack_pool, damage_dice
from designer.systems.msf_high.dice_text import DiceText, Mistyped, read_dice
from designer.systems.msf_high.kinds import has
from designer.systems.msf_high.tables import Book

_AS_CHOSEN = {"speed": "Speed", "burst": "Burst", "capacity": "Rounds", "weight": "Weight", "tech": "Tech level"}


class Damage(NamedTuple):
    """One shot's damage: the dice, and what the ammunition adds."""

    dice: DamageDice
    extra: tuple[Term, ...]

    @property
    def bonus(self) -> int:
        return self.dice.bonus + sum(term.amount for term in self.extra)


class Weapon(NamedTuple):
    """`damage` is None if the text is mistyped or the ammunition is harmless."""

    book: Book
    choices: Choices
    ammo: tuple[RuleRow, ...]
    written: DiceText | Mistyped
    damage: Damage | None
    pool: Pool
    most_shots: int
    stats: Mapping[str, Derived]


def weapon(book: Book, choices: Choices, situation: Choices) -> Weapon:
    ammo = ammunition.loaded(book, choices)
    written = read_dice(choices["damage"])
    pool = attack_pool(book, situation["skill"], situation["stat"])
    stats = _stats(book, choices, situation, ammo, pool)
    stats["damage"] = Derived.start(chosen(str(written) if isinstance(written, DiceText) else None, "Damage"))
    extra = ammunition.extra_damage(book, ammo, situation["soak_dice"])
    if extra:
        stats["extra_damage"] = extra
    damage = None
    if harmless := [row.term("harmless") for row in ammo if row["harmless"]]:
        stats["damage_average"] = Derived.start(harmless[0]._replace(amount=0))
    elif isinstance(written, DiceText):
        dice = damage_dice(book, written, situation["stat"], situation["strength"])
        damage = Damage(dice, (extra.as_term("Ammunition"),) if extra else ())
        stats["damage_average"] = damage_of_a_hit(book, damage)
    else:
        stats["damage_average"] = Derived.start(chosen(None, "The damage is mistyped"))
    most_shots = choices["burst"] if has(choices, "burst") else 1
    if book.burst["spends_each_shot"]:
        most_shots = min(most_shots, choices["capacity"])
    return Weapon(book, choices, ammo, written, damage, pool, most_shots, stats)


def damage_of_a_hit(book: Book, damage: Damage, *burst: Term) -> Derived:
    """The average. Rolls that would fall under the least damage are made up to it, which shows as a last step."""
    total = damage.dice.average.plus(*damage.extra, *burst)
    least = book.damage.term("least", "Low rolls raised to the least damage")
    floored = average_total(damage.dice.sets, damage.bonus + sum(term.amount for term in burst), least.amount)
    return total if floored == total.value else total.plus(least._replace(amount=floored - total.value))


def takes_second_hand(book: Book, choices: Choices) -> bool:
    hands = choices["hands"]
    one_handed = hands.denominator == 1 and hands <= book.attack["one_handed_most"] and not choices["two_handed"]
    return one_handed and choices["kind"] != "siege"


def _stats(
    book: Book, choices: Choices, situation: Choices, ammo: tuple[RuleRow, ...], pool: Pool
) -> dict[str, Derived]:
    stats = {key: Derived.start(chosen(choices[key], key.capitalize())) for key in ("cost", "hands")}
    stats |= {key: Derived.start(chosen(choices[key], label)) for key, label in _AS_CHOSEN.items() if has(choices, key)}
    if has(choices, "range"):
        stats["range"] = Derived.start(chosen(choices["range"], "Range"))
        stats["range"] = stats["range"].times(*unless(1, book.attack.term("range_unit")))
        stats["ammo_cost"] = ammunition.cost_of_ten(book, choices, ammo)
        stats["attacks_per_load"] = attacks_per_load(book, choices["capacity"], 1)
        stats |= ammunition.effects(ammo)
    if choices["kind"] == "siege":
        stats["pushed_smooth"] = stats["weight"].times(book.siege.term("smooth"))
        stats["pushed_rough"] = stats["weight"].times(book.siege.term("rough"))
        stats["deploy"] = Derived.start(chosen(choices["size"], "Large size"))
    elif choices["kind"] == "thrown":
        stats["range"] = stats["throwing_range"] = _throwing_range(book, choices, situation)
        stats["drop"] = Derived.start(Term(all_ones(pool.dice), "Every die shows 1", because=(pool.working,)))
        if choices["area"]:
            stats["area"] = Derived.start(chosen(choices["area"], "Radius"))
    elif choices["kind"] == "melee":
        stats["range"] = Derived.start(book.attack.term("reach"))
    return stats


def attacks_per_load(book: Book, capacity: int, shots: int) -> Derived:
    rounds = Derived.start(chosen(capacity, "Rounds"))
    if shots == 1:
        return rounds
    spends = book.burst.term("spends_each_shot", "Rounds that a burst spends")
    return rounds.over(spends._replace(amount=shots if spends.amount else 1)).round_down()


def _throwing_range(book: Book, choices: Choices, situation: Choices) -> Derived:
    strength = chosen(situation["strength"], "Strength")
    reach = Derived.start(strength).times(strength).over(chosen(choices["weight"], "Weight in pounds"))
    rounding = book.throwing.term("rounds_down")
    return reach.round_down(rounding.standing) if rounding.amount else reach
