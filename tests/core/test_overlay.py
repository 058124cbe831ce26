import tomllib
from fractions import Fraction

import pytest
from product import Amount, Choice, Form, InvalidInput, Option, Standing, Text, Whole, plain

from designer.core.derived import Term
from designer.core.forms.fields import Words
from designer.core.rules.book import Table
from designer.core.rules.overlay import rule_book

NAME = Text("name", "Name")
KIND = Choice("kind", "Kind", "part", options=[Option("part", "Part"), Option("sight", "Sight")])
MOD = Form(NAME, KIND, Amount("cost", "Cost", 0, most=500), Words("needs", "Needs"))
TABLES = (
    Table("mods", "Mods", MOD, noun="mod", required=("name", "cost"), links={"needs": ("mods",)}),
    Table("modes", "Modes", Form(NAME)),
    Table("attack", "Attack", Form(Whole("die", "Sides", 6), Whole("target", "Target", 0)), single=True),
)
SHIPPED = tomllib.loads("""
mods.Auto = { name = "Auto", cost = 200, ruling.cost = "The prose." }
mods.scope = { name = "Scope", cost = 0.1 }
modes.single.name = "Single"
attack = { die = 6, target = 4, assumed.target = "No rule." }

[rulings.auto-cost]
name = "Price of Auto"
why = "It has two."
options.prose.name = "Prose"
options.table = { name = "Table", set.mods.auto.cost = 50 }
""")


def book(house=""):
    return rule_book(TABLES, SHIPPED, tomllib.loads(house))


def auto_cost(house):
    return book(house).rows["mods"]["Auto"].term("cost")


def test_shipped_figures_carry_their_standing_and_reason():
    rules = book()
    assert rules.rows["mods"]["scope"].term("cost") == Term(Fraction(1, 10), "Scope")
    assert auto_cost("") == Term(200, "Auto", Standing.RULING, "The prose.")
    assert rules.section("attack").term("target") == Term(4, "Target", Standing.ASSUMED, "No rule.")
    assert (rules.overlay, rules.answer("auto-cost")) == ({}, "prose")


def test_a_house_rule_merges_by_key_in_any_case_and_marks_only_what_it_changes():
    rules = book('MODS.AUTO = { Cost = 70, name = "Auto" }\nattack.target = 4')
    row = rules.rows["mods"]["Auto"]
    assert row.term("cost") == Term(70, "Auto", Standing.HOUSE)
    assert row.source("name").standing is Standing.PUBLISHED
    assert rules.section("attack").source("target").standing is Standing.ASSUMED
    assert auto_cost("").amount == 200


def test_another_answer_to_a_ruling_sets_its_figures_under_any_house_rule():
    assert auto_cost('rulings.auto-cost = "Table"') == Term(50, "Auto", Standing.HOUSE, "Price of Auto: Table")
    assert auto_cost('rulings.auto-cost = "prose"') == auto_cost("")
    assert auto_cost('rulings.auto-cost = "table"\nmods.auto.cost = 9').amount == 9


def test_a_new_row_is_wholly_a_house_rule():
    row = book('mods.Lamp = { name = "Lamp", cost = 5, needs = ["AUTO"] }').rows["mods"]["lamp"]
    assert (row["kind"], row.source("kind").standing) == ("part", Standing.HOUSE)


def test_an_overlay_reads_back_as_itself():
    rules = book('rulings.auto-cost = "table"\nmods.lamp = { name = "Lamp", cost = 0.3 }\nattack.die = 8')
    assert rule_book(TABLES, SHIPPED, plain(rules.overlay)).overlay == rules.overlay


def test_changes_list_each_differing_figure():
    changes = book().changes_to(book('attack.die = 8\nmods.lamp = { name = "Lamp", cost = 5 }'))
    assert [(change.row_id, change.column, change.before, change.after) for change in changes] == [
        ("lamp", "name", None, "Lamp"),
        ("lamp", "cost", None, 5),
        ("", "die", 6, 8),
    ]


@pytest.mark.parametrize(
    ("house", "message"),
    [
        ("mod.auto.cost = 1", 'mod: unknown table "mod"; the nearest is "mods"'),
        ("mods = 3", "mods: expected a table"),
        ("mods.auto.cots = 1", 'mods.auto.cots: unknown key "cots"; the nearest is "cost"'),
        ("mods.auto.cost = 501", "mods.auto.cost: 501 is outside the limits"),
        ('mods.auto.cost = "2 * 3"', "mods.auto.cost: expected a number"),
        ('mods.auto.kind = "site"', 'mods.auto.kind: unknown value "site"'),
        ('mods.auto.needs = ["scop"]', 'mods.Auto.needs: unknown id "scop"'),
        ("mods.scop.cost = 1", 'the nearest is "scope"; a new one needs a name'),
        ('mods.lamp.name = "Lamp"', "mods.lamp: a new mod needs cost"),
        ("mods.5.56.cost = 1", 'needs quotes, as in "5.56"'),
        ('modes.burst.name = "Burst"', 'modes.burst: unknown entry "burst"'),
        ('rulings.auto-cost = "neither"', "rulings.auto-cost: unknown value"),
    ],
)
def test_a_bad_house_rule_names_its_key_and_cause(house, message):
    with pytest.raises(InvalidInput) as caught:
        book(house)
    assert message in str(caught.value)


def test_issues_in_several_tables_are_reported_together():
    with pytest.raises(InvalidInput) as caught:
        book("mods.auto.cost = -1\nattack.die = true")
    assert [issue.key for issue in caught.value.issues] == ["mods.auto.cost", "attack.die"]
