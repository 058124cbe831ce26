"""The attack roll and its odds."""

from bisect import bisect_left
from functools import lru_cache, partial

from designer.core.attack import Attack as AttackRoll
from designer.core.derived import Standing, Term, Working
from designer.core.numbers import Number
from designer.core.odds import Odds
from designer.systems.darkness import dice, reach, rolls
from designer.systems.darkness.choices import Situation
from designer.systems.darkness.figures import Weapon
from designer.systems.darkness.pool import Attack, rolled
from designer.systems.darkness.tables import Catalogue

_SHARES = {2: "half", 3: "a third", 4: "a quarter"}
_IMMOBILE = Term(
    None,
    "Immobile under this load, but can still attack",
    Standing.ASSUMED,
    "The text lets such a load be carried only briefly, and gives it no penalty beyond that of being overloaded.",
)
_DOWN = Term(
    None,
    "The target is down when damage fills its Health",
    Standing.ASSUMED,
    "The text does not say when a target drops. Jams and healing between attacks are left out.",
)


class Firing:
    """One attack with what all its distances share worked out once: a large pool has dozens of bands."""

    def __init__(self, weapon: Weapon, attack: Attack, situation: Situation) -> None:
        self.gun, self.attack = weapon.gun, attack
        self.inner = [edge.value for edge in weapon.edges]
        self.step = self.gun.catalogue.range.whole("step")
        self._roll = (self.gun.choices["again"], weapon.damage.value, self.gun.can_jam)
        self._situation = situation
        note = rolls.damage_note(weapon, self.gun.choices["damage_type"])
        self._attack_roll = partial(
            rolls.attack_roll, self.gun.catalogue.attack, attack.mode, self.gun.choices["again"], note
        )
        shared = (Working("Strength needed", attack.rating, ""), Working("Automatic damage", weapon.damage, ""))
        near, far = (armour.damage_type for armour in weapon.armours)
        self._near = (attack.near, (*shared, Working("Damage type", near, "")), near.value.lower())
        self._far = (attack.far, (*shared, Working("Damage type", far, "")), far.value.lower())
        self._caveats = _caveats(self.gun.catalogue, self.gun.can_jam)
        if weapon.stats["burden"].value == "immobile":
            self._caveats += (_IMMOBILE,)

    def edges(self) -> list[Number]:
        inner = list(dict.fromkeys(self.inner))
        if self.gun.melee or self.attack.reason:
            return inner
        return [*inner, *reach.outer_edges(self.gun.traits, self.attack.far.value, inner[-1])]

    def odds(self, distance: Number) -> Odds | str:
        """The odds, or why there is no shot."""
        if self.attack.reason:
            return self.attack.reason
        if distance <= self.inner[-1]:
            band = bisect_left(self.inner, distance)
            pool, workings, kind = self._near
            penalties = [reach.range_penalty(self.gun.traits, band)] if band else []
        elif self.gun.melee:
            return "Out of reach."
        else:
            pool, workings, kind = self._far
            steps_begun = -((self.inner[-1] - distance) // self.step)
            penalties = [reach.range_penalty(self.gun.traits, reach.LONG + steps_begun)]
            if pool.value + penalties[0].amount <= 0:
                return "No dice are left, and past long range there is no chance die."
        pool = rolled(pool.plus(*penalties))
        for_range = penalties[0].amount if penalties else 0
        roll = self._attack_roll(pool.value, self.attack.before_target + for_range, self.attack.weapon_dice + for_range)
        to_drop, conditions = self._situation["health"], self.attack.conditions
        per_health = self.gun.catalogue.attack.whole("bashing_per_health")
        if kind == "bashing" and per_health > 1:
            to_drop *= per_health
            conditions += (f"Bashing damage counts {_SHARES[per_health]} towards Down.",)
        values = dice.chances(self.gun.catalogue, pool.value, *self._roll, to_drop, self._situation["attacks"], kind)
        return Odds(values, (Working("Attack dice", pool, ""), *workings), "", self._caveats, conditions, roll)

    def for_others(self, distance: Number) -> AttackRoll | None:
        """The weapon's own dice out to long range, whoever holds it."""
        if not self.attack.open_to_others or distance > self.inner[-1]:
            return None
        band = bisect_left(self.inner, distance)
        for_range = reach.range_penalty(self.gun.traits, band).amount if band else 0
        return self._attack_roll(0, 0, self.attack.weapon_dice + for_range)


@lru_cache(maxsize=16)
def _caveats(catalogue: Catalogue, can_jam: bool) -> tuple[Term, ...]:
    """How the dice are read, which is in no working."""
    attack, failure = catalogue.attack, catalogue.failure
    terms: list[Term] = [
        attack.whole_term("success_at", f"A die succeeds from {attack.whole('success_at')}"),
        attack.whole_term("chance_at", f"A chance die succeeds from {attack.whole('chance_at')}"),
    ]
    if can_jam:
        dramatic = "no successes and a 1" if failure.flag("any_pool") else "a 1 on a chance die"
        terms += [
            failure.flag_term("any_pool", f"A dramatic failure is {dramatic}"),
            failure.whole_term("jam_faces", f"{failure.whole('jam_faces')} in 6 dramatic failures jam"),
            failure.whole_term("catastrophe_faces", f"{failure.whole('catastrophe_faces')} in 6 are catastrophic"),
        ]
    terms.append(_DOWN)
    return tuple(term for term in terms if term.standing >= Standing.ASSUMED)
