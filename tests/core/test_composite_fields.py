"""`Records` and `Nested` are put through the same cases, since they must behave alike."""

import pytest
from product import Choice, Form, Option, Whole

from designer.core.forms.form import Nested, Records
from designer.core.forms.options import Toggles


def one_round_in_a_muzzle(choices, changes):
    return {**changes, "capacity": 1} if changes == {"feed": "muzzle"} else changes


BARREL = Form(
    Choice("feed", "Feed", "box", options=[Option("box", "Box"), Option("muzzle", "Muzzle")], table="feeds"),
    Toggles("mods", "Modifications", options=[Option("semi", "Semi")], table="mods"),
    Whole("capacity", "Rounds", 3),
    follow_on=one_round_in_a_muzzle,
)
RECORDS = Form(Records("extra", "Barrels", form=BARREL, noun="barrel"))
NESTED = Form(Nested("extra", "Barrel", form=BARREL, first=BARREL.defaults))


def barrel(**changes):
    return {**BARREL.defaults, **changes}


@pytest.fixture(params=[RECORDS, NESTED], ids=["records", "nested"])
def form(request):
    return request.param


@pytest.fixture
def holding(form):
    """The choices of a weapon that holds one barrel with these changes."""
    return lambda **changes: {"extra": (barrel(**changes),) if form is RECORDS else barrel(**changes)}


def test_a_change_inside_follows_on(form, holding):
    assert form.follow_on(holding(), holding(feed="muzzle")) == holding(feed="muzzle", capacity=1)


def test_nothing_follows_from_adding_or_removing_a_record(form, holding):
    assert form.follow_on(form.defaults, holding(feed="muzzle")) == holding(feed="muzzle")
    assert form.follow_on(holding(), form.defaults) == form.defaults


def test_an_unknown_part_inside_is_left_out_and_can_be_fixed(form, holding):
    known, (violation,) = form.usable(holding(mods=("semi", "laser")))
    assert known == holding(mods=("semi",))
    assert violation.message.startswith("Barrel") and '"laser"' in violation.message
    assert violation.fixes[-1].changes == holding(mods=("semi",))


def test_an_unknown_part_inside_survives_another_change(form, holding):
    assert form.restoring(holding(capacity=9), holding(mods=("laser",))) == holding(capacity=9, mods=("laser",))


def test_parts_inside_count_as_used(form, holding):
    assert form.rows_used(holding(mods=("semi",))) == {("feeds", "box"), ("mods", "semi")}
    assert form.rows_used(form.defaults) == set()
    assert form.part_tables() == {"feeds", "mods"}


def test_an_unknown_part_survives_the_removal_of_another_record():
    original = {"extra": (barrel(capacity=9), barrel(mods=("laser",)))}
    assert RECORDS.restoring({"extra": (barrel(),)}, original) == {"extra": (barrel(mods=("laser",)),)}
