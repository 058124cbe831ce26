from xml.etree import ElementTree

import pytest

from designer.core.sheet import Piece
from designer.export.silhouette import frame, silhouette_svg


def test_no_pieces_give_no_picture():
    assert silhouette_svg([], "black") == ""


def test_the_svg_stands_alone_in_one_colour(games):
    game = games["semiautomagic"]
    pieces = game.silhouette(game.sheet({"calibre": "155mm"}))
    colour = '"><script>'
    root = ElementTree.fromstring(silhouette_svg(pieces, colour))
    assert (root.get("fill"), len(root)) == (colour, len(pieces))
    inner = {name for group in root for element in group.iter() for name in element.attrib}
    assert inner <= {"d", "transform", "opacity", "fill-opacity"}


def test_a_small_picture_is_centred_in_a_frame_of_the_least_size():
    assert frame([Piece("bar", 10, 20, 100, 4)]) == (60 - 150, 20 - 52, 300, 104)


def test_the_frame_holds_a_raised_barrel():
    box = frame([Piece("bar", 0, 0, 1000, 0.001, elevation=30)])
    assert box == pytest.approx((-1, -501, 868.03, 502), abs=0.01)
