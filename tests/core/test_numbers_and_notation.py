from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from product import PLAIN, Notation, plain

from designer.core.numbers import exact, power, ratio
from designer.core.stats import Stat

NUMBERS = st.integers(-1000, 1000) | st.fractions(-1000, 1000, max_denominator=50)


def test_a_typed_number_is_exact():
    assert exact(0.1) == Fraction(1, 10) and exact(1e-7) == Fraction(1, 10**7)
    assert type(exact(3.0)) is int


@given(NUMBERS, NUMBERS.filter(bool))
def test_ratio_is_exact_and_whole_when_it_can_be(top, bottom):
    expected = Fraction(top) / bottom
    assert ratio(top, bottom) == expected
    assert type(ratio(top, bottom)) is (int if expected.denominator == 1 else Fraction)


@given(NUMBERS.filter(bool), st.integers(-4, 4))
def test_power_is_never_a_float(base, exponent):
    assert power(base, exponent) == Fraction(base) ** exponent and not isinstance(power(base, exponent), float)


def test_plain_data_has_only_json_types():
    found = plain({"a": (Fraction(4, 2), Fraction(1, 4)), "b": {"c": None, "d": True}})
    assert found == {"a": [2, 0.25], "b": {"c": None, "d": True}} and type(found["a"][0]) is int


@given(st.integers(-(10**9), 10**9), st.integers(0, 4))
def test_rounding_agrees_with_decimal(units, places):
    expected = (Decimal(units) / 1000).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    assert Decimal(Notation(group="").number(Fraction(units, 1000), places)) == expected


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        ("1234.5", "$", "$1,234.50"),
        ("1275", "$", "$1,275"),
        ("-3", "$", "-$3"),
        ("0.025", "kg", "0.025 kg"),
        ("2.675", "", "2.68"),
        ("-0.001", "", "0"),
        ("91/216", "%", "42.1%"),
        ("0", "%", "0%"),
        ("1", "%", "100%"),
        ("0.0001", "%", "<0.1%"),
        ("0.9999", "%", ">99.9%"),
        ("3", "dots", "●●●"),
        ("0", "dots", "0"),
        ("4", "rounds", "4 rounds"),
    ],
)
def test_amounts(value, unit, text):
    assert PLAIN.amount(Fraction(value), unit) == text


def test_separators_and_signs():
    german = Notation(decimal=",", group=".", minus="−")
    assert german.number(Fraction("-1234567.5")) == "−1.234.567,5"
    assert [PLAIN.number(value, signed=True) for value in (2, 0, -2)] == ["+2", "+0", "-2"]


@pytest.mark.parametrize(
    ("units", "unit", "text"),
    [
        ("metric", "ft", "30.48 m"),
        ("metric", "yd", "91.44 m"),
        ("metric", "lb", "45.36 kg"),
        ("metric", "m", "100 m"),
        ("imperial", "m", "328.1 ft"),
        ("imperial", "kg", "220.46 lb"),
        ("game", "ft", "100 ft"),
    ],
)
def test_units(units, unit, text):
    assert Notation(units).amount(100, unit) == text


def test_a_stat_shows_and_ranks_words_flags_and_nothing():
    stat = Stat("effort", "Effort", prefix="d", words={"light": "Light", "heavy": "Heavy"})
    assert [PLAIN.show(value, stat) for value in ("heavy", "other", True, None, 6)] == [
        "Heavy",
        "other",
        "Yes",
        "–",
        "d6",
    ]
    assert [stat.rank(value) for value in ("light", "heavy", "other", None, 6)] == [0, 1, None, None, 6]
