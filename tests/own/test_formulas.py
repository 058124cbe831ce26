"""Dice notation, against rolling every face of every die."""

import math
import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from designer.core.errors import InvalidInput
from designer.core.formula import written
from designer.systems.own.chances import Roller, chance_to_reach, mean
from designer.systems.own.formulas import filled_in, parse

NAMES = {"skill": 3, "defence": 7, "dex": 2, "stärke": 4}
COMPARE = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}


def chances(text, **values):
    ways = Roller().ways(filled_in(parse(text, NAMES), NAMES | values))
    return {result: Fraction(count, sum(ways.values())) for result, count in ways.items()}


def attack(hit, damage="0", **values):
    known = NAMES | values
    hit, damage = parse(hit, known, compares=True), parse(damage, [*known, "margin"])
    return Roller().attack(filled_in(hit, known), filled_in(damage, known))


def enumerated(sides, result):
    rolls = list(product(*(range(1, each + 1) for each in sides)))
    return {value: Fraction(count, len(rolls)) for value, count in Counter(result(*roll) for roll in rolls).items()}


@pytest.mark.parametrize(
    ("hit", "skill", "chance"),
    [
        ("3d6 <= 10", 0, 0.5),
        ("2d20kl + 3 >= 13", 0, 0.3025),
        ("max(1d8x, 1d6x) >= 4", 0, 0.8125),
        ("max(d8!, d6!) >= 4", 0, 0.8125),
        ("(skill)d6cs>=5 >= 2", 6, 0.648834),
        ("1d(skill) >= 4", 8, 0.625),
        ("13 <= 1D20 + SKILL", 3, 0.55),
        ("1d20 − 2 × skill ≥ 10", 1, 0.45),
        ("(skill - 4)d6cs>=5 >= 1", 3, 0),
        ("skill >= 3", 3, 1),
    ],
)
def test_worked_chances(hit, skill, chance):
    assert attack(hit, skill=skill).hit == pytest.approx(chance, abs=5e-7)


@pytest.mark.parametrize(
    ("text", "sides", "result"),
    [
        ("4d6kh3", [6] * 4, lambda *dice: sum(dice) - min(dice)),
        ("3d4kl2 - d4", [4] * 4, lambda a, b, c, d: a + b + c - max(a, b, c) - d),
        ("3d4cs>=1", [4] * 3, lambda *dice: 3),
        ("3d4cs>=5", [4] * 3, lambda *dice: 0),
        ("2d6kh5", [6, 6], operator.add),
        ("3d6cs<=dex", [6] * 3, lambda *dice: sum(die <= 2 for die in dice)),
        ("3d6cs>(skill + 1)", [6] * 3, lambda *dice: sum(die > 4 for die in dice)),
        ("d6 / 2", [6], lambda die: Fraction(die, 2)),
        ("-d6 * -2 + stärke", [6], lambda die: 2 * die + 4),
        ("10 - (d4 - d4) - 1", [4, 4], lambda a, b: 9 - a + b),
        ("24 / d4 / 2", [4], lambda die: Fraction(12, die)),
        ("(skill / 2)d(defence / 2)", [3], lambda die: die),
        ("min(dex, 5)dmax(2, skill)", [3, 3], operator.add),
    ],
)
def test_each_kind_of_dice(text, sides, result):
    assert chances(text) == enumerated(sides, result)


def random_formula(rng, sides, depth=3):
    """Gives a formula's text and the same as a function of its dice, whose sizes are added to `sides`."""
    kind = rng.choice(["number", "dice", "dice"] + ["operator", "operator", "function"] * 2 * bool(depth))
    if kind == "operator":
        (left, first), (right, second) = (random_formula(rng, sides, depth - 1) for _ in range(2))
        sign, operation = rng.choice([("+", operator.add), ("-", operator.sub), ("*", operator.mul)])
        return f"({left} {sign} {right})", lambda roll: operation(first(roll), second(roll))
    if kind == "function":
        (left, first), name = random_formula(rng, sides, depth - 1), rng.choice(["min", "max", "floor", "ceil"])
        if name in ("floor", "ceil"):
            return f"{name}({left} / 3)", lambda roll: getattr(math, name)(Fraction(first(roll), 3))
        right, second = random_formula(rng, sides, depth - 1)
        return f"{name}({left}, {right})", lambda roll: {"min": min, "max": max}[name](first(roll), second(roll))
    if kind == "number" or len(sides) > 3:
        text, value = rng.choice([*NAMES.items(), ("0", 0), ("1", 1), ("5", 5)])
        return text, lambda roll: value
    count, size, start = rng.randint(1, 3), rng.randint(2, 4), len(sides)
    sides += [size] * count
    picks = {"": sum, "kh": max, "kl2": lambda dice: sum(sorted(dice)[:2]), "cs>=2": lambda d: len(d) - d.count(1)}
    pick = rng.choice(list(picks))
    return f"{count}d{size}{pick}", lambda roll: picks[pick](roll[start : start + count])


@pytest.mark.parametrize("seed", range(4))
def test_random_attacks_match_enumeration(seed):
    rng = random.Random(seed)
    for _ in range(40):
        sides, sign = [], rng.choice(list(COMPARE))
        (left, first), (right, second), (damage, third) = (random_formula(rng, sides, 2) for _ in range(3))

        def outcome(*roll, first=first, second=second, third=third, sign=sign):
            hit = COMPARE[sign](first(roll), second(roll))
            return hit, max(third(roll) + abs(first(roll) - second(roll)), 0) * hit

        expected = enumerated(sides, outcome)
        hit, ways = attack(f"{left} {sign} {right}", f"{damage} + margin")
        assert hit == sum(chance for (hits, _), chance in expected.items() if hits), (left, sign, right)
        assert mean(ways) == sum(dealt * chance for (_, dealt), chance in expected.items()), damage
        pairs = product(expected.items(), repeat=2)
        assert chance_to_reach(ways, 9, 2) == sum(p * q for ((_, a), p), ((_, b), q) in pairs if a + b >= 9)


def test_a_written_formula_reads_back_the_same():
    rng = random.Random(1)
    for _ in range(300):
        formula = parse(random_formula(rng, [])[0], NAMES)
        assert parse(written(formula), NAMES) == formula


@pytest.mark.parametrize("sides", [2, 4, 6, 10, 100])
def test_an_exploding_die_is_within_a_millionth_of_its_true_average(sides):
    average = sum(result * chance for result, chance in chances(f"1d{sides}x").items())
    assert average == pytest.approx((sides + 1) / 2 * sides / (sides - 1), abs=1e-6)


def test_several_exploding_dice_add_up_as_single_ones_do():
    assert chances("3d4x") == chances("d4x + d4x + d4x")
    assert chances("2d10xcs>=8") == chances("d10xcs>=8 + d10xcs>=8")


def test_a_counted_die_that_explodes_is_one_more_die():
    found = chances("1d10xcs>=8")
    assert (found[0], found[1]) == (Fraction(7, 10), Fraction(2, 10) + Fraction(7, 100))
    assert chances("1d10cs>=8!") == found


def test_many_attacks_on_much_health_agree_with_the_binomial():
    exact = sum(Fraction(math.comb(50, hits), 2**50) for hits in range(25, 51))
    assert chance_to_reach({0: 1, 40: 1}, 1000, 50) == pytest.approx(exact, abs=1e-11)
    assert chance_to_reach({Fraction(1, 2): 1, 2: 1}, Fraction(5, 2), 2) == Fraction(3, 4)


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("1d20 + skil", 8, 'unknown name "skil"; the nearest is "skill"'),
        ("flor(d6 / 2)", 1, 'the nearest is "floor"'),
        ("1d20 +", 7, "expected a number, a name or dice"),
        ("(1d20 + 1", 10, "expected a closing bracket"),
        ("2d6 3", 5, 'did not expect "3"'),
        ("1.5", 2, 'did not expect ".5"'),
        ("d6 >= 3", 4, "not a comparison"),
        ("max(d6)", 1, "two amounts"),
        ("1 + 101d6", 8, "rolls 101 dice; the limit is 100"),
        ("d1001", 1, "1 to 1,000 sides"),
        ("1d1x", 2, "2 to 1,000 sides"),
        ("(d4)d6", 5, "plain numbers"),
        ("d6 / (2 - 2)", 4, "divides by zero"),
        ("9" * 13, 1, "past the limit"),
        ("(" * 11 + "1" + ")" * 11, 11, "nest more than 10"),
        ("1+" * 100 + "1", 0, "the limit is 200"),
        ("__import__('os')", 12, "did not expect"),
    ],
)
def test_a_mistake_has_its_place(text, column, cause):
    with pytest.raises(InvalidInput) as refusal:
        parse(text, NAMES)
    (issue,) = refusal.value.issues
    assert issue.column == column and cause in issue.cause


@pytest.mark.parametrize(
    "text",
    ["(skill)d6", "1d(skill)", "100d1000", "100d100kh50", "d1000 * d1000", "50d20x", "d1000 / d999", "6 / (d4 - 1)"],
)
def test_a_roll_past_the_limits_is_refused(text):
    with pytest.raises(InvalidInput):
        chances(text, skill=10**6)


@pytest.mark.parametrize("text", ["100d6", "40d10xcs>=8", "10d10xkh6", "10d100", "d100 - d100", "12d6x"])
def test_the_largest_rolls_of_real_games_are_within_the_limits(text):
    assert sum(chances(text).values()) == 1


def test_random_text_is_worked_out_or_refused():
    rng, worked = random.Random(0), 0
    pieces = [
        *"ddd((()))+-*/,x! ",
        "kh",
        "kl",
        "cs",
        ">=",
        "<",
        "skill",
        "max(",
        "floor(",
        "\0",
        "é",
        "²",
        "٣",
        "\ud800",
    ]
    pieces += ["0", "1", "2", "6", "20", "999", "2d6", "d8"] * 2
    for _ in range(6000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 7)))
        try:
            assert sum(chances(text).values()) == 1
            worked += 1
        except InvalidInput as refusal:
            assert 0 <= refusal.issues[0].column <= len(text) + 1
    assert worked > 300
