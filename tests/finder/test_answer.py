from fractions import Fraction

import pytest
from product import PLAIN, Design, Games, finish

from designer.core.stats import LESS, MORE
from designer.finder.answer import find
from designer.finder.question import Goal, Question, parse_quantity, parse_requirement
from designer.systems import search_for

CARBINE = {"calibre": "5.56", "mods": ["semi", "auto-1", "compact"], "feed": "box", "capacity": 30}


def asking(game, goal="range_increment", *requirements, sense=MORE, start=CARBINE, situation=None, **rest):
    search = search_for(game)
    question = Question(
        Design(game.id, "Start", game.form.read(start)),
        situation or {},
        Goal(parse_quantity(search, goal), sense),
        tuple(parse_requirement(search, text) for text in requirements),
        **{key: frozenset(ids) for key, ids in rest.items()},
    )
    return search, question


def ask(game, *arguments, **options):
    return finish(find(*asking(game, *arguments, **options)))


def actions(game, answer):
    """What each remedy asks for, having checked that it works."""
    for remedy in answer.remedies:
        assert finish(find(search_for(game), remedy.question)).builds
    return [[blocker.action(game, PLAIN) for blocker in remedy.blockers] for remedy in answer.remedies]


@pytest.fixture
def game(games):
    return games["semiautomagic"]


def test_the_longest_range_under_1000_that_stays_standard_on_semi(game):
    answer = ask(game, "range_increment", "cost<=1000", "effort<=standard", situation={"mode": "semi"})
    best = answer.builds[0]
    # 10 m × 1.5 × 1.75, for $75 × (1 + 0.25 + 0.5 + 3 + 0.5); 9mm and 5.7 reach as far for more.
    assert (best.goal, best.cost) == (Fraction("26.25"), Fraction("393.75"))
    assert best.evaluation.design.choices == game.form.read(
        {**CARBINE, "calibre": ".32", "mods": ["semi", "oversized", "accurized-3"]}
    )
    assert answer.proven
    assert answer.frontier[-1] == best
    assert len(answer.builds) == 6
    assert {"9mm", "5.7"} <= {build.base.id for build in answer.builds}
    assert ".45" not in {build.base.id for build in answer.builds}
    assert all(build.why for build in answer.builds[1:])


def test_the_starting_calibre_wins_a_tie_with_its_twin(game):
    for calibre in ("5.56", ".357"):
        best = ask(game, "cost", "damage_bonus>=10", sense=LESS, start={**CARBINE, "calibre": calibre}).builds[0]
        assert best.base.id == calibre


def test_with_the_calibre_kept_runners_up_do_without_a_part(game):
    answer = ask(game, "cost", "range_increment>=30", sense=LESS, keep=["calibre"])
    assert [(each.components, each.cost, each.why) for each in answer.builds] == [
        (("oversized",), 600, ""),
        (("accurized-2",), 900, "Without Oversized"),
    ]


def test_a_host_with_no_mount_gets_the_cheapest(game):
    start = {**CARBINE, "underslung": {"mods": ["underslung"]}}
    assert "bayonet-lug" in ask(game, start=start).builds[0].components


def test_twenty_sights_that_all_need_a_rail_are_still_proven():
    sights = {
        f"sight-{n}": {"name": f"Sight {n}", "cost_flat": 10 * n, "range_percent": n, "needs": ["accessory-rail"]}
        for n in range(1, 21)
    }
    game = Games({"semiautomagic": {"mods": sights}})["semiautomagic"]
    stock = [part.id for part in search_for(game).parts if part.id not in (*sights, "accessory-rail")]
    answer = ask(game, "range_increment", "cost<=1000", keep=["calibre"], forbid=stock)
    # $450 for the gun and $50 for the rail leave $500, which buys 50%; three sights are the fewest that make 50.
    best = answer.builds[0]
    assert (answer.proven, best.goal, best.cost, len(best.components)) == (True, 30, 1000, 4)


def test_either_of_two_clashing_requirements_can_give_way(game):
    answer = ask(game, "range_increment", "cost<=100", "damage_bonus>=12", situation={"mode": "semi"})
    # A .444 is $600 × (1 + 0.25 + 0.5 - 0.25 - 0.5), and a 9mm built the same way is $100.
    assert actions(game, answer) == [["Cost at most $600"], ["Damage bonus at least +8"]]
    assert answer.remedies[0].blockers[0].nearest == 600


def test_two_impossible_requirements_must_give_way_together(game):
    answer = ask(game, "range_increment", "damage_bonus>=28", "mass_empty>=0", "capacity>=31")
    assert actions(game, answer) == [["Damage bonus at least +27", "Capacity at least 30"]]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"situation": {"mode": "auto-3"}}, [["Hold 40 rounds"], ["Fire Auto 2"]]),
        ({"situation": {"mode": "auto-5"}}, [["Fire Auto 2"]]),
        (
            {"start": {"feed": "muzzle"}, "insist": ["auto-1"], "forbid": ["semi", "burst"]},
            [["Hold 5 rounds with Internal feed"], ["Allow Semi"], ["Do without Auto 1"]],
        ),
        ({"start": {"ammo": ["flechette"]}, "forbid": ["smoothbore"]}, [["Remove Flechette"], ["Allow Smoothbore"]]),
        ({"insist": ["compact", "oversized"]}, [["Do without Compact"], ["Do without Oversized"]]),
        ({"start": {"ammo": ["ap-1", "ap-2"]}}, [["Keep AP 1"]]),
        ({"start": {"calibre": "phaser"}, "keep": ["calibre"]}, [["Vary the calibre"]]),
        (
            {"start": {"ammo": ["subsonic"]}, "insist": ["shotgun"], "situation": {"mode": "burst"}},
            [["Hold 3 rounds", "Remove Subsonic"]],
        ),
    ],
)
def test_what_is_in_the_way_when_it_is_no_requirement(game, options, expected):
    assert actions(game, ask(game, **options)) == expected


def test_the_magazine_and_a_requirement_in_the_way_together(game):
    answer = ask(game, "range_increment", "cost<=100", start={"capacity": 10}, situation={"mode": "auto-2"})
    # $37.50 × (1 + 5 - 0.25 - 0.5)
    assert actions(game, answer) == [["Hold 20 rounds", "Cost at most $196.88"], ["Fire Auto 1"]]


def test_a_goal_that_no_build_has(game):
    ((blockers, question),) = ask(game, "blast_area").remedies
    assert question is None
    assert "Blast area" in blockers[0].describe(game, PLAIN)


def test_exalted_spends_a_resources_budget(games):
    answer = ask(games["exalted"], "damage", "resources<=3", "range>=150", "rate>=2", start={})
    # Resources r buys 3r + 4 points, of which Range and Rate take 4.
    assert [(build.cost, build.goal) for build in answer.frontier] == [(1, 3), (2, 6), (3, 9)]


@pytest.mark.parametrize("requirement", ["cost<=2000", "cost<=1"])
def test_progress_rises_in_many_steps(game, requirement):
    steps = list(find(*asking(game, "hit@35", requirement, "effort<=standard")))
    assert len(steps) > 100
    assert steps == sorted(steps)
    assert 0 <= steps[0] < steps[-1] <= 1


def test_what_a_dialog_is_built_from_is_consistent(games):
    searches = list(filter(None, map(search_for, games.values())))
    assert {search.game.id for search in searches} == {"semiautomagic", "exalted"}
    for search in searches:
        assert {search.cost_key, search.default_goal, *search.default_requirements} <= search.quantities.keys()
        assert [field.key for field in search.keepable] == list(search.keep_keys)


def house_ruled(**tables):
    return Games({"semiautomagic": tables})["semiautomagic"]


def test_a_larger_frame_is_lighter_once_the_percentages_pass_minus_100():
    mods = {"a": {"name": "A", "mass_percent": -100}, "b": {"name": "B", "mass_percent": -100, "mass_flat": 20}}
    best = ask(house_ruled(mods=mods), "mass_empty", sense=LESS, keep=["calibre"], insist=mods).builds[0]
    # 4 kg × 2 × (1 - 2 - 0.4) + 20 kg
    assert (best.goal, best.components) == (Fraction("8.8"), ("oversized", "lightweight-2", "a", "b"))


def test_a_step_down_raises_a_die_that_is_below_the_smallest():
    game = house_ruled(damage={"die": 2}, mods={"soft": {"name": "Soft", "die_steps": -1}})
    assert ask(game, "damage_die", forbid=["shotgun"]).builds[0].goal == 4


def test_a_shorter_range_hits_more_when_distance_is_a_bonus():
    game = house_ruled(attack={"band_penalty": 1})
    answer = ask(game, "hit@35", keep=["calibre"], forbid=["shotgun"], situation={"mode": "single", "cover": 4})
    # In the last band, 1d6 + 2 + 3 against 8.
    assert answer.builds[0].goal == Fraction(4, 6)


def test_effort_in_a_mode_that_no_part_left_can_give(game):
    others = [part.id for part in search_for(game).parts if part.id != "crude"]
    answer = ask(game, "range_increment", "effort<=light", forbid=others, situation={"mode": "semi"})
    assert actions(game, answer) == [["Allow Semi"], ["Fire Single"]]
