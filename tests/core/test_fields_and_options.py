from fractions import Fraction

import pytest
from product import PLAIN, Amount, Choice, Flag, InvalidInput, Option, Text, Whole

from designer.core.forms.fields import Words
from designer.core.forms.options import Toggles

FLAG = Flag("flag", "Flag")
MASS = Amount("mass", "Mass", 1, least=Fraction(1, 10), most=50, unit="kg")
LEVEL = Whole("level", "Level", None, least=-2, most=5, absent="Unset", names={1: "Novice"})
NAME = Text("name", "Name", longest=5)
TAGS = Words("tags", "Tags", longest=5)
CALIBRE = Choice("calibre", "Calibre", "9mm", options=[Option("9mm", "Nine"), Option(".50BMG", "Fifty")])
MODS = Toggles(
    "mods",
    "Mods",
    options=[Option("semi", "Semi"), Option("small", "Small", family="size"), Option("big", "Big", family="size")],
)


@pytest.mark.parametrize(
    ("field", "raw", "value"),
    [
        (FLAG, True, True),
        (MASS, 0.1, Fraction(1, 10)),
        (MASS, 50, 50),
        (LEVEL, 3.0, 3),
        (LEVEL, None, None),
        (NAME, " a\u00a0", "a"),
        (Text("notes", "Notes", verbatim=True), " a\n", " a\n"),
        (TAGS, ["a", " a", "", "b"], ("a", "b")),
        (CALIBRE, " .50bmg ", ".50BMG"),
        (CALIBRE, "Other", "other"),
        (MODS, ["BIG", "big", "semi"], ("big", "semi")),
    ],
)
def test_reads(field, raw, value):
    assert field.read(raw) == value and type(field.read(raw)) is type(value)


@pytest.mark.parametrize(
    ("field", "raw", "cause"),
    [
        (FLAG, 1, "expected true or false, found 1"),
        (MASS, True, "expected a number, found true"),
        (MASS, "2", 'found the text "2"'),
        (MASS, None, "found null"),
        (MASS, 0.09, "outside the limits, 0.1 to 50"),
        (MASS, float("nan"), "outside the limits"),
        (MASS, float("inf"), "outside the limits"),
        (MASS, 10**400, "outside the limits"),
        (LEVEL, 1.5, "expected a whole number"),
        (NAME, "abcdef", "the limit is 5"),
        (NAME, {}, "found a table"),
        (TAGS, "a", "expected a list"),
        (TAGS, ["a"] * 201, "the limit is 200"),
        (CALIBRE, None, "found null"),
        (MODS, [["semi"]], "found a list"),
    ],
)
def test_refuses(field, raw, cause):
    with pytest.raises(InvalidInput, match=cause):
        field.read(raw)


@pytest.mark.parametrize(
    ("field", "text", "value"),
    [
        (FLAG, " TRUE ", True),
        (MASS, " 2.5 ", Fraction(5, 2)),
        (MASS, "2,5", Fraction(5, 2)),
        (LEVEL, "+2", 2),
        (LEVEL, "1+1", 2),
        (LEVEL, "unset", None),
        (TAGS, "a, b,", ("a", "b")),
        (CALIBRE, "9MM", "9mm"),
        (MODS, "Semi, big,", ("semi", "big")),
    ],
)
def test_parses(field, text, value):
    assert field.parse(text) == value


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [(FLAG, "yes", "true or false"), (MASS, "2/5/7", "a number"), (MASS, "", "a number"), (CALIBRE, "9m", 'is "9mm"')],
)
def test_refuses_typed_text(field, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        field.parse(text)


def test_shows():
    shown = [(FLAG, False), (MASS, 2), (LEVEL, 1), (LEVEL, 2), (LEVEL, None), (CALIBRE, "9mm"), (MODS, ("big", "x"))]
    assert [field.show(value, PLAIN) for field, value in shown] == [
        "no",
        "2 kg",
        "Novice",
        "2",
        "Unset",
        "Nine",
        "Big, x",
    ]


def test_when_hides_a_field():
    field = Flag("flag", "Flag", when=lambda choices: choices["on"])
    assert (field.shown({"on": True}), field.shown({"on": False}), FLAG.shown({})) == (True, False, True)


def test_an_unknown_choice_falls_back_and_offers_the_nearest():
    value, (violation,) = CALIBRE.usable(".50bm")
    assert (value, violation.severity, violation.fixes[0].changes) == ("9mm", "error", {"calibre": ".50BMG"})


def test_toggling_drops_the_rest_of_the_family_and_keeps_unknown_parts():
    assert MODS.toggled(("x", "small", "semi"), "big") == ("semi", "big", "x")
    assert MODS.toggled(("semi", "big"), "big") == ("semi",)


def test_usable_toggles_are_in_the_options_order_with_a_fix_for_each_issue():
    value, (unknown, clash) = MODS.usable(("big", "semii", "small"))
    assert value == ("small", "big")
    assert [set(fix.changes["mods"]) for fix in unknown.fixes] == [{"semi", "small", "big"}, {"small", "big"}]
    assert [set(fix.changes["mods"]) for fix in clash.fixes] == [{"small", "semii"}, {"big", "semii"}]


@pytest.mark.parametrize(("typed", "value"), [("half", 2), (" Half-Cover ", 2), ("none", 0), ("3", 3), ("-1", -1)])
def test_a_whole_number_is_typed_by_its_name(typed, value):
    cover = Whole("cover", "Cover", 0, least=-1, most=5, names={0: "None", 1: "Light cover", 2: "Half cover"})
    assert cover.parse(typed) == value
    with pytest.raises(InvalidInput, match="one of None, Light cover, Half cover"):
        cover.parse("cover")
