"""How a table of rolls gives way when it is too wide. The widths are searched, since fonts differ."""

import pytest

from designer.gui.printing.play_text import RollLine, Rolls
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


def single(*edges, unit=""):
    distances = tuple(f"{edge} ft" for edge in edges)
    return Rolls(distances, (RollLine("Single", "", ("1",) * len(edges)),), unit, tuple(map(str, edges)), "ft")


def test_the_unit_is_said_once_before_the_table_is_split():
    roomy, tight, *_ = headings_as_it_narrows(single(100, 200, 300, 400))
    assert roomy == [["", "100 ft", "200 ft", "300 ft", "400 ft"]]
    assert tight == [["Range, ft", "100", "200", "300", "400"]]


def test_distances_keep_their_units_if_the_corner_is_taken():
    rolls = single(100, 200, 300, 400, unit="Dice")
    _, tight, *_ = headings_as_it_narrows(rolls)
    assert tight == [[rolls.unit, *rolls.distances[:2]], [rolls.unit, *rolls.distances[2:]]]
