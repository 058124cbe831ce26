"""A figure recalled from another gun is the one that this gun would have been given."""

import random

import pytest
from random_designs import random_choices, random_situation

from designer.storage.games import Games
from designer.systems.semiautomagic import figures, modes
from designer.systems.semiautomagic.parts import Gun

MEMOISED = figures._body, figures.ranges, figures._damage, figures._feeding, modes._firing


def neighbours(game, choices, situation, rng):
    """Each differs in one thing, so that whatever a function reads without declaring it gets a stale result."""
    for key in ("mods", "ammo"):
        field = game.form.fields[key]
        for option in field.by_id:
            yield {**choices, key: field.toggled(choices[key], option)}, situation
    for key, value in random_choices(game, rng, extreme=True).items():
        yield {**choices, key: value}, situation
    for key, value in random_situation(game, rng, extreme=True).items():
        yield choices, {**situation, key: value}


@pytest.mark.parametrize("seed", range(4))
def test_a_memoised_figure_and_its_steps_are_those_of_the_bare_function(seed):
    game, rng = Games()["semiautomagic"], random.Random(seed)
    for _ in range(10):
        for choices, situation in neighbours(game, random_choices(game, rng), random_situation(game, rng), rng):
            for underslung in (False, True):
                gun = Gun(game.catalogue, game.form.usable(choices)[0], underslung)
                for function in MEMOISED:
                    assert function(gun, situation) == function.__wrapped__(gun, situation), function.__name__
