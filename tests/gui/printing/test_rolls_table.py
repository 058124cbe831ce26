"""How a table of rolls gives way when it is too wide. The widths are searched, since fonts differ."""

import pytest

from designer.gui.printing.play_figures import RollLine, Rolls
from designer.gui.printing.rolls import rolls_table

pytestmark = pytest.mark.usefixtures("qapp")


def headings_as_it_narrows(rolls):
    seen = []
    for width in range(900, 200, -5):
        rows = [[each.text for each in row.texts] for row in rolls_table(rolls, width, 24)]
        headings = [row for row in rows if row and row[0] != "Single"]
        if headings not in seen:
            seen.append(headings)
    return seen


def single(*distances, unit=""):
    return Rolls(distances, (RollLine("Single", "", ("1",) * len(distances)),), unit)


def test_the_unit_is_said_once_before_the_table_is_split():
    roomy, tight, *_ = headings_as_it_narrows(single("100 ft", "200 ft", "300 ft", "400 ft"))
    assert roomy == [["", "100 ft", "200 ft", "300 ft", "400 ft"]]
    assert tight == [["Range, ft", "100", "200", "300", "400"]]


@pytest.mark.parametrize(
    "rolls", [single("250 m", "500 m", "1 km", "2 km"), single("100 m", "200 m", "300 m", "400 m", unit="Dice")]
)
def test_distances_keep_their_units_if_those_differ_or_the_corner_is_taken(rolls):
    _, tight, *_ = headings_as_it_narrows(rolls)
    assert tight == [[rolls.unit, *rolls.distances[:2]], [rolls.unit, *rolls.distances[2:]]]
