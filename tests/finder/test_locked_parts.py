"""What the search leaves alone keeps the parts that it depends on."""

import pytest
from finder.test_answer import CARBINE, actions, ask, house_ruled

from designer.core.stats import LESS

RAIL, LUG = "accessory-rail", "bayonet-lug"


def carrying(mods, *names):
    return {**CARBINE, "mods": mods, "attachments": [{"name": name, "mass": 0.5, "cost": 100} for name in names]}


def mounts_of_every_build(game, start, mounts=(RAIL, LUG)):
    answer = ask(game, "range_increment", "cost<=2950", start=start)
    return {frozenset(build.components).intersection(mounts) for build in answer.builds + answer.frontier}


@pytest.mark.parametrize(
    ("start", "kept"),
    [
        (carrying([RAIL], "Scope"), {RAIL}),
        (carrying([RAIL], "Zielfernrohr"), {RAIL}),
        (carrying([RAIL], ""), {RAIL}),
        (carrying([LUG], "Bayonet"), {LUG}),
        (carrying([LUG], "Bajonett"), {LUG}),
        (carrying([RAIL, LUG], "Red dot", "Bayonet"), {RAIL, LUG}),
        (carrying([RAIL, LUG], "Scope"), {RAIL}),
        (carrying([RAIL, LUG]), set()),
        ({**carrying([RAIL]), "underslung": {"mods": ["underslung"]}}, {RAIL}),
    ],
)
def test_what_carries_something_stays(games, start, kept):
    assert mounts_of_every_build(games["semiautomagic"], start) == {frozenset(kept)}


def test_a_house_ruled_mount_stays_too():
    game = house_ruled(mods={"dovetail": {"name": "Dovetail", "cost_flat": 30, "mount": True}})
    assert mounts_of_every_build(game, carrying(["dovetail"], "Scope"), ["dovetail"]) == {frozenset(["dovetail"])}


def test_a_suppressed_gun_is_given_no_muzzle_brake(games):
    def gentlest(*names):
        return ask(games["semiautomagic"], "recoil", sense=LESS, start=carrying([], *names)).builds[0].components

    assert "muzzle-brake" in gentlest()
    assert "muzzle-brake" not in gentlest("Silencer")


def test_forbidding_a_carrier_says_what_is_in_the_way(games):
    game = games["semiautomagic"]
    answer = ask(game, start=carrying([RAIL], "Scope"), forbid=[RAIL])
    assert actions(game, answer) == [["Remove the attachments"], ["Allow Accessory Rail"]]
