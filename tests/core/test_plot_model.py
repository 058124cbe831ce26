import random
from dataclasses import replace

import pytest
from product import PLAIN, Design
from random_designs import random_design

from designer.core.results.plot import DistanceScale, PlotModel, every_shot, matching_lines, plot_odds, spaced_ticks
from designer.systems import NAMES


def shots(games, *mods):
    game = games["semiautomagic"]
    return every_shot(game.evaluate(Design(game.id, "Gun", {**game.form.defaults, "mods": mods})))


def test_a_preview_is_matched_by_key_and_not_by_name(games):
    semi, auto = shots(games, "semi", "auto-1")
    assert matching_lines([semi, auto], [replace(auto, name=semi.name)]) == [1]
    assert matching_lines([semi], [replace(auto, name=semi.name), semi]) == [1, 0]


def test_only_a_line_that_would_change_has_a_ghost(games):
    game, now = games["semiautomagic"], shots(games, "semi")
    plot = plot_odds(DistanceScale.of(game.axis, now), game.metrics[0], PLAIN, now, shots(games, "semi", "auto-1"))
    assert [index for index, _ in plot.ghosts] == [1]


def test_crowded_labels_give_way_to_the_farther_one():
    plot = PlotModel([], [], (0, 100), [(0, "0"), (5, "5"), (10, "10"), (50, "50"), (100, "100")], [])
    assert [text for _, text in spaced_ticks(plot, 200, lambda text: 6 * len(text))] == ["0", "10", "50", "100"]


@pytest.mark.parametrize("system", NAMES)
def test_every_point_is_within_the_axes_on_either_distance_scale(games, system):
    rng, game = random.Random(7), games[system]
    for _ in range(10):
        series = every_shot(game.evaluate(random_design(game, rng, True)))
        for metric in game.plottable():
            scales = (DistanceScale.of(game.axis, series, in_columns) for in_columns in (False, True))
            true, equal = (plot_odds(scale, metric, PLAIN, series) for scale in scales)
            assert true.y_ticks == equal.y_ticks
            for plot in (true, equal):
                for xs, ys in plot.lines:
                    assert all(plot.x_range[0] <= x <= plot.x_range[1] for x in xs)
                    assert all(plot.y_ticks[0][0] <= y <= plot.y_ticks[-1][0] + 1e-9 for y in ys)
