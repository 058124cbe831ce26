import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from product import InvalidInput, Notation

from designer.core.forms.parsing import parse_number

ENGLISH = Notation(minus="−")
GERMAN = Notation(decimal=",", group=".", minus="−")
FRENCH = Notation(decimal=",", group="\u202f", minus="−")
SWISS = Notation(decimal=".", group="’", minus="−")
LOCALES = [ENGLISH, GERMAN, FRENCH, SWISS]
seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)


@pytest.mark.parametrize(
    ("text", "unit", "meant"),
    [
        ("30+1", "", "31"),
        (" 30 + 1 ", "", "31"),
        ("+2", "", "2"),
        ("−1", "", "-1"),
        ("- 1", "", "-1"),
        ("6,5", "kg", "6.5"),
        ("6.5", "kg", "6.5"),
        ("0,250", "kg", "0.25"),
        ("0.250", "kg", "0.25"),
        (".5", "kg", "0.5"),
        ("1234,567", "kg", "1234.567"),
        ("1,234.5", "kg", "1234.5"),
        ("1.234,5", "kg", "1234.5"),
        ("1,000,000", "", "1000000"),
        ("1\u00a0500", "", "1500"),
        ("-$5", "$", "-5"),
        ("$-5", "$", "-5"),
        ("5 $", "$", "5"),
        ("50m", "m", "50"),
        ("1KM", "m", "1000"),
        ("1km + 50m", "m", "1050"),
        ("150 yards", "yd", "150"),
        ("30 ft.", "yd", "10"),
        ("250g", "kg", "0.25"),
        ("8 oz", "lb", "0.5"),
        ("50 %", "%", "50"),
        ("•••", "dots", "3"),
        ("\uff13\uff10", "", "30"),
        ("\u200e30\n", "", "30"),
    ],
)
@pytest.mark.parametrize("notation", [*LOCALES, None])
def test_what_can_mean_one_thing_means_it_in_every_locale(text, unit, meant, notation):
    assert parse_number(text, unit, notation) == Fraction(meant)


@pytest.mark.parametrize(
    ("notation", "with_comma", "with_stop"), [(ENGLISH, 1500, 1.5), (GERMAN, 1.5, 1500), (FRENCH, 1.5, 1.5)]
)
def test_one_mark_before_three_digits_follows_the_locale(notation, with_comma, with_stop):
    assert parse_number("1,500", "kg", notation) == with_comma
    assert parse_number("1.500", "kg", notation) == with_stop


def test_without_a_locale_a_comma_groups_only_money():
    assert parse_number("$1,275", "$") == 1275
    assert parse_number("1.500", "kg") == 1.5
    with pytest.raises(InvalidInput, match="ambiguous"):
        parse_number("1,500", "kg")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "more than one") for text in ("25/50/100", "2(9)", "1/2", "25-50", "25 50", "1.2.3", "2d6", "1e3")),
        *((text, "more than one") for text in ("1,500,5", "10, 200", "2x3", "1_000")),
        *((text, "a number in m") for text in ("5kg", "$5", "5%", "5k")),
        *((text, "expected a number") for text in ("-", "30+", "2²", "1½", "nan", "inf", "--1", ".")),
        ("", "nothing"),
        ("9" * 101, "the limit is 100"),
    ],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        parse_number(text, "m", ENGLISH)


def test_fractions_are_read_on_request():
    assert parse_number("5/6", fractions=True) == Fraction(5, 6)
    with pytest.raises(InvalidInput, match="divides by zero"):
        parse_number("5/0", fractions=True)


@seeded
@given(st.integers(-(10**11), 10**11), st.sampled_from(LOCALES), st.sampled_from(["", "$", "kg", "m"]))
def test_whatever_the_window_writes_is_read_back(hundredths, notation, unit):
    number = Fraction(hundredths, 100)
    assert parse_number(notation.amount(number, unit), unit, notation) == number


@seeded
@given(st.text("0123456789.,' +-/()$%mk", max_size=9) | st.text(max_size=9), st.sampled_from([*LOCALES, None]))
def test_any_text_is_refused_or_read_with_no_digit_lost(text, notation):
    try:
        number = parse_number(text, "", notation)
    except InvalidInput as invalid:
        assert str(invalid)
    else:
        if "+" not in text and "\uff0b" not in text:
            digits = int("".join(re.findall(r"\d", text)))
            assert any(abs(number) * 10**places == digits for places in range(10))


@seeded
@given(st.integers(0, 999), st.sampled_from("/()-x*:;|&~d"), st.integers(0, 999), st.sampled_from(LOCALES))
def test_two_figures_never_run_together(first, between, second, notation):
    with pytest.raises(InvalidInput):
        parse_number(f"{first}{between}{second}", "", notation)
