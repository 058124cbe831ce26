"""The attack roll and its odds."""

from functools import lru_cache, partial

from designer.core.derived import Derived, Standing, Term, Working, chosen, unless
from designer.core.notation import PLAIN, TYPESET
from designer.core.numbers import Number
from designer.core.odds import LazyValues, Odds
from designer.core.rules import RuleRow
from designer.core.slopes import Slopes, rising, unordered
from designer.systems.exalted import dice
from designer.systems.exalted.choices import Situation
from designer.systems.exalted.figures import Weapon, rolled
from designer.systems.exalted.rolls import attack_roll
from designer.systems.exalted.tables import SIDES

_ONE_SUCCESS = Term(1, "One success hits")
_DOWN = Term(
    None,
    "The target is down at 0 health levels, and wounds do not lower its dodge",
    Standing.ASSUMED,
    "The text does not say when a target drops.",
)


def band_edges(weapon: Weapon) -> list[Number]:
    return [weapon.choices["range"] * band.number("multiple") for band in weapon.catalogue.bands]


def hindrance(weapon: Weapon, mode: str) -> str:
    """Why this mode cannot be fired at any distance, if it cannot."""
    if mode not in weapon.modes:
        return f"A {weapon.kind.name} weapon has no {weapon.catalogue.modes[mode].name} mode."
    if not weapon.modes[mode].values["attacks"].value:
        return "Switching mode leaves no Rate this turn."
    return "" if weapon.modes[mode].values["uses"].value else "A clip is too small for this mode."


def damage_dice(weapon: Weapon, situation: Situation) -> Derived[int]:
    """Before the attack's successes are added, so it may be below zero."""
    return weapon.raw_damage.minus(*unless(0, chosen(situation["soak"], "Soak")))


def odds_in_band(weapon: Weapon, mode: str, situation: Situation, band: RuleRow) -> Odds:
    catalogue = weapon.catalogue
    rules, cover = catalogue.attack, catalogue.covers[situation["cover"]]
    splashes = catalogue.modes[mode].flag("splashes")
    lost_dice, lost_successes = _range_penalties(band)
    pool = rolled(weapon.pools[mode].plus(*lost_dice))
    needed = rules.whole_term("splash_needs") if splashes else _ONE_SUCCESS
    sheltered = () if splashes else unless(0, cover.whole_term("successes", f"{cover.name} cover"))
    difficulty = Derived.start(needed).minus(*sheltered, *lost_successes)
    damage = damage_dice(weapon, situation)
    workings = [
        Working("Attack dice", pool, ""),
        Working("Successes needed", difficulty, ""),
        Working("Damage dice, before the successes left", damage, ""),
    ]
    dodged_by = 0
    if situation["dodge"]:
        workings.insert(2, Working("Dodge dice", Derived.start(chosen(situation["dodge"], "Dodge dice")), ""))
        if splashes:
            area = Derived.start(chosen(weapon.choices["area"], "Area")).at_least(Term(1, "A dodge needs a success"))
            workings.insert(3, Working("Successes that dodge it", area, ""))
            dodged_by = area.value
    faces, fewest = _faces(rules), rules.whole_term("least_damage_dice")
    contest = dice.Contest(pool.value, difficulty.value - needed.amount, needed.amount, situation["dodge"], dodged_by)
    stopped = splashes and cover.flag("stops_splash")
    wounding = dice.Damage(damage.value, fewest.amount, 0 if stopped else SIDES + 1 - rules.whole("damage_at"))
    hit, levels = dice.outcome(faces, contest, wounding)
    down = partial(dice.down, faces, contest, wounding, situation["health"], situation["attacks"])
    caveats = (*_house_dice(rules), _DOWN)
    conditions: tuple[str, ...] = ()
    if stopped:
        conditions = (f"{cover.name} cover stops splash damage.",)
        workings[-1] = Working("Damage dice", Derived.start(Term(0, f"{cover.name} cover stops splash damage")), "")
    if levels and damage.value + needed.amount < fewest.amount and fewest.standing >= Standing.ASSUMED:
        caveats += (fewest._replace(label=f"A hit rolls at least {fewest.amount} of its damage dice"),)
    botch = dice.botch(faces, pool.value)
    values = LazyValues({"hit": hit, "damage": levels, "down": down, "pool": pool.value, "botch": botch})
    skill = situation["dexterity"] + situation["firearms"] + situation["specialty"]
    modifier = weapon.pools[mode].value + band.whole("dice") - skill
    roll = attack_roll(rules, catalogue.modes[mode], band, modifier, pool.value, difficulty.value)
    if not pool.value:
        reason = "No dice are left in the pool."
        return Odds(values, tuple(workings), reason, caveats, conditions, for_others=roll)
    return Odds(values, tuple(workings), "", caveats, conditions, roll)


def slopes(situation: Situation) -> dict[str, Slopes]:
    """Which ratings move each kind of odds, for the finder. House rules may make any band the best."""
    pool = rising("accuracy") | unordered("range")
    if situation["switched"]:
        pool |= unordered("rate")
    hit = pool | rising("area") if situation["dodge"] else pool
    damage = hit | rising("damage")
    return {"hit": hit, "damage": damage, "down": damage, "pool": pool, "botch": pool | unordered("accuracy")}


@lru_cache(maxsize=16)
def _range_penalties(band: RuleRow) -> tuple[tuple[Term[int], ...], tuple[Term[int], ...]]:
    """The dice and the successes that this band adds, where it adds any."""
    extent = band.source("multiple")

    def penalty(column: str) -> tuple[Term[int], ...]:
        amount, multiple = TYPESET.number(band.whole(column), signed=True), PLAIN.number(band.number("multiple"))
        label = f"A shot out to {multiple} × Range is at {amount} {column}"
        return (Term(band.whole(column), label, *max(band.source(column), extent)),) if band.whole(column) else ()

    return penalty("dice"), penalty("successes")


@lru_cache(maxsize=8)
def _faces(rules: RuleRow) -> dice.Faces:
    none, two = rules.whole("success_at") - 1, int(rules.flag("tens_double"))
    return dice.Faces(none, SIDES - none - two, two)


@lru_cache(maxsize=8)
def _house_dice(rules: RuleRow) -> tuple[Term, ...]:
    """How the dice are read, which is in no working and so must be named if a house rule changes it."""
    terms = (
        rules.whole_term("success_at", f"A die succeeds from {rules.whole('success_at')}"),
        rules.flag_term("tens_double", f"A 10 is {'two successes' if rules.flag('tens_double') else 'one success'}"),
        rules.whole_term("damage_at", f"A damage die counts from {rules.whole('damage_at')}"),
    )
    return tuple(term for term in terms if term.standing >= Standing.ASSUMED)
