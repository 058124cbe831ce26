import pytest
from product import PLAIN, Notation

from designer.export.plot import ExportedPlot


def drawn(plot):
    return plot.drawing(400, 300, 10, lambda text: 6 * len(text))


def test_steps_are_exact_and_fall_at_the_labelled_edges(carbine):
    _, lines, labels = drawn(ExportedPlot(carbine, "hit", PLAIN))
    at = {label.text: label for label in labels}
    semi, auto = (line for line in lines if len(line.points) > 2)
    assert [x for x, _ in semi.points] == pytest.approx(
        [at[edge].x for edge in ("0", "15", "15", "30", "30", "60", "60", "120")]
    )
    height, floor = at["0%"].y - at["100%"].y, max(y for _, y in auto.points)
    # Skill 2 and a d6 against 4, with -1 for each doubling of the range.
    assert [(floor - y) / height for _, y in semi.points[::2]] == pytest.approx([5 / 6, 4 / 6, 3 / 6, 2 / 6])
    assert semi.dashes != auto.dashes


def test_every_metric_of_every_game_stays_inside_the_box(awkward):
    for metric in awkward.game.metrics:
        shading, lines, labels = drawn(ExportedPlot(awkward, metric.key, PLAIN))
        points = [*shading, *(point for line in lines for point in line.points), *(label[:2] for label in labels)]
        assert all(0 <= x <= 400.001 and 0 <= y <= 300 for x, y in points)


def test_the_title_and_caption_say_what_is_shown(carbine):
    plot = ExportedPlot(carbine, "a metric of another game", Notation("imperial"))
    assert plot.title == "Hit by distance (ft)"
    assert "49.2" in [label.text for label in drawn(plot).labels]
    assert "Skill 2" in plot.caption
    assert "Assumed: A natural 1 or 6 is not special" in plot.caption
