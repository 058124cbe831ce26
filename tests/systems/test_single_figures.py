import random

import pytest
from random_designs import random_choices, random_situation

from designer.core.loads import LOAD
from designer.storage.games import Games
from designer.systems import NAMES


@pytest.mark.parametrize("system", NAMES)
def test_a_figure_worked_out_alone_is_the_one_on_the_sheet(system):
    game, rng = Games()[system], random.Random(1)
    for _ in range(40):
        choices, situation = random_choices(game, rng), random_situation(game, rng)
        loads = game.sheet(choices).loads
        situation = {**situation, LOAD: rng.choice(loads).key} if loads else situation
        sheet = game.sheet(choices, situation)
        for key in (game.stat(key).ranked_by or key for key in game.headline):
            assert game.figure(choices, situation, key) == next(iter(sheet.figures(key)), None)
