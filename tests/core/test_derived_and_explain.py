from fractions import Fraction
from itertools import permutations

from product import PLAIN, Notation, Standing, caveats

from designer.core.derived import Derived, Term, Working, chosen, unless
from designer.core.odds import Odds
from designer.core.results.explain import explain, explain_working
from designer.core.stats import Stat

MASS = Stat("mass", "Mass", "kg")
GUESS = Term(2, "Guess", Standing.ASSUMED, "No rule.")


def start(amount):
    return Derived.start(Term(amount, "Base"))


def rows(derived, stat=MASS, notation=PLAIN):
    return [(row.label, row.amount, row.result) for row in explain(derived, stat, notation)]


def test_each_step_holds_the_result_so_far():
    derived = start(7).plus(Term(3, "a")).minus(Term(1, "b")).times(Term(3, "c")).over(Term(2, "d")).round_up()
    assert [step.result for step in derived] == [7, 10, 9, 27, Fraction(27, 2), 14]
    assert start(Fraction(-1, 2)).round_down().value == -1


def test_verbs_take_no_terms_and_leave_the_original_alone():
    base = start(1)
    assert base.plus().minus().times().plus_percent() == base
    assert (base.plus(GUESS).value, base.value) == (3, 1)


def test_percentages_given_together_add_up_in_any_order():
    terms = [Term(percent, "p") for percent in (50, -25, Fraction(25, 2))]
    assert {start(80).plus_percent(*order).value for order in permutations(terms)} == {110}
    assert start(80).plus_percent(terms[0]).plus_percent(terms[1]).value == 90


def test_a_limit_shows_only_when_it_bites():
    assert start(2).at_least(GUESS) == start(2).at_most(GUESS) == start(2)
    assert rows(start(1).at_least(GUESS))[1] == ("Guess", "at least 2 kg", "2 kg")
    assert rows(start(3).at_most(GUESS))[1] == ("Guess", "at most 2 kg", "2 kg")


def test_standing_is_the_least_official_at_any_depth():
    inner = Derived.start(chosen(1, "Mine"))
    assert inner.standing is Standing.CHOSEN
    outer = start(0).plus(start(1).plus(inner.times(GUESS).as_term("Inner")).as_term("Middle"))
    assert (outer.value, outer.standing) == (3, Standing.ASSUMED)


def test_unless_drops_neutral_terms():
    assert list(unless(0, Term(0, "a"), GUESS)) == list(unless(1, Term(1, "a"), GUESS)) == [GUESS]


def test_rows_say_what_a_percentage_is_of_and_keep_small_amounts():
    derived = start(4).plus_percent(Term(50, "Big"), Term(-25, "Light")).plus(Term(Fraction(1, 4000), "Pellet"))
    assert rows(derived.times(Term(2, "Twin")).over(Term(4, "Share")).round_down()) == [
        ("Base", "", "4 kg"),
        ("Big", "+50% of 4 kg", "6 kg"),
        ("Light", "-25% of 4 kg", "5 kg"),
        ("Pellet", "+0.00025 kg", "5.00025 kg"),
        ("Twin", "× 2", "10.0005 kg"),
        ("Share", "÷ 4", "2.50013 kg"),
        ("Rounded down", "", "2 kg"),
    ]


def test_rows_convert_amounts_but_not_factors():
    derived = start(10).times(Term(2, "Twin"))
    assert rows(derived, Stat("range", "Range", "ft"), Notation("metric"))[1] == ("Twin", "× 2", "6.096 m")


def test_a_nested_figure_opens_in_its_own_unit():
    rounds = start(5).times(GUESS).as_term("Rounds", "")
    row = explain(start(1).times(rounds), MASS, PLAIN)[1]
    assert row.standing is Standing.ASSUMED
    assert [(part.label, part.result, part.note) for part in row.parts] == [
        ("Base", "5", ""),
        ("Guess", "10", "No rule."),
    ]


def test_a_working_of_one_step_is_not_repeated_under_itself():
    assert explain_working(Working("Base", start(3)), MASS, PLAIN).parts == ()
    row = explain_working(Working("Total", start("heavy"), ""), MASS, PLAIN)
    assert (row.label, row.result, len(row.parts)) == ("Total", "heavy", 1)


def test_caveats_are_the_assumptions_and_house_rules_each_once():
    ruled, house = Term(1, "Ruled", Standing.RULING), Term(1, "House", Standing.HOUSE)
    odds = Odds({}, (Working("Roll", start(1).plus(ruled, Derived.start(house).as_term("Deep"), GUESS)),), "", (GUESS,))
    assert caveats([odds, odds]) == [GUESS, house]
