from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from product import InvalidInput

from designer.core.stats import LESS, MORE
from designer.finder.question import Requirement, parse_requirement, typed
from designer.systems import search_for


@pytest.fixture(scope="module")
def search(games):
    return search_for(games["semiautomagic"])


@pytest.mark.parametrize(
    ("text", "key", "sense", "limit"),
    [
        ("cost<=1000", "cost", LESS, 1000),
        ("  COST  < =  $ 1,000.50 \r\n", "cost", LESS, Fraction("1000.5")),
        ("cost\u00a0≤\u00a01,000,000", "cost", LESS, 10**6),
        ("Mass Loaded<=2.3 KG", "mass_loaded", LESS, Fraction(23, 10)),
        ("range-increment>=.5m", "range_increment", MORE, Fraction(1, 2)),
        ("cost<=1,5", "cost", LESS, Fraction(3, 2)),
        ("capacity>=30+1", "capacity", MORE, 31),
        ("mass_loaded<=500 g", "mass_loaded", LESS, Fraction(1, 2)),
        ("hit@0.1km>=50%", "hit@100", MORE, Fraction(1, 2)),
        ("effort<=Standard", "effort", LESS, "standard"),
        ("damage_die>=d8", "damage_die", MORE, 8),
        ("damage_bonus>=+10", "damage_bonus", MORE, 10),
        ("perception_dc>=DC −8", "perception_dc", MORE, -8),
        ("HIT @ 12.5 m >= 50 %", "hit@12.5", MORE, Fraction(1, 2)),
        ("hit@35>=5/6", "hit@35", MORE, Fraction(5, 6)),
        (f"hit@35>={5 / 6}", "hit@35", MORE, Fraction(5, 6)),
        ("hit@35>=0.8334", "hit@35", MORE, Fraction("0.8334")),
    ],
)
def test_requirements_as_people_type_them(search, text, key, sense, limit):
    found = parse_requirement(search, text)
    assert (found.quantity.key, found.sense, found.limit) == (key, sense, limit)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cost", "KEY<=VALUE"),
        ("cost<1000", "KEY<=VALUE"),
        ("1<=cost<=2", "KEY<=VALUE"),
        ("cots<=1", 'nearest is "cost"'),
        ("cost<=", "expected a number"),
        ("cost<=nan", "expected a number"),
        ("cost<=1e999", "expected a number"),
        ("cost<=25/50/100", "more than one"),
        ("mass_loaded<=1,000", "ambiguous"),
        ("mass_loaded<=$3", "expected a number"),
        ("mass_loaded<=3 m", "kg"),
        ("cost<=1/0", "zero"),
        ("effort<=2", "light, standard, heavy, superheavy"),
        ("hit>=0.5", "needs a distance"),
        ("hit@>=0.5", "distance"),
        ("hit@-1>=0.5", "outside the limits"),
        ("hit@35>=50", "0% to 100%"),
        ("cost@35<=1", "does not change with distance"),
        ("jamming<=1", "no order"),
        ("cost<=" + "9" * 5000, "limit is 200"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals_name_the_cause(search, text, cause):
    with pytest.raises(InvalidInput) as refusal:
        parse_requirement(search, text)
    assert cause in str(refusal.value)


JUNK = st.lists(st.sampled_from([*"0123456789.,/$%+-−@e_ \t\n\0²٣<=", "kg", "inf", "light"]), max_size=8).map("".join)


@settings(max_examples=500)
@given(st.sampled_from(["cost", "effort", "hit@", "hit@3", "recoil", ""]), st.just("") | JUNK, JUNK | st.text())
def test_any_text_is_understood_or_refused_in_one_line(search, key, before, after):
    try:
        found = parse_requirement(search, f"{key}{before}<={after}")
    except InvalidInput as refusal:
        assert len(str(refusal).splitlines()) == 1
    else:
        assert isinstance(found.limit, int | Fraction | str)


@given(
    st.sampled_from(["cost", "recoil", "damage@"]),
    st.sampled_from([MORE, LESS]),
    st.fractions(-99, 99, max_denominator=999),
)
def test_a_suggested_requirement_reads_back_exactly(search, key, sense, limit):
    requirement = Requirement(search.quantities[key].at(Fraction(25, 2)), sense, limit)
    assert parse_requirement(search, typed(requirement)) == requirement
