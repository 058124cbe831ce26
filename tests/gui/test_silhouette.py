import random

import numpy as np
import pytest
from product import decode_design, preset_files, resource
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgRenderer
from random_designs import random_choices

from designer.core.sheet import Piece
from designer.export.silhouette import frame, silhouette_svg
from designer.gui.widgets.silhouette import paint_silhouette

INK = QColor("#ff0000")
pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture(scope="module")
def presets(games):
    game = games["semiautomagic"]
    designs = [decode_design(file.read_bytes(), games) for file in preset_files(game.id)]
    return {design.name: game.silhouette(game.sheet(design.choices)) for design in designs}


def pixels(width, height, paint):
    """Rows of red, green, blue and alpha."""
    image = QImage(width, height, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter)
    return np.frombuffer(image.constBits(), np.uint8).reshape(height, width, 4).astype(int)


def painted(pieces, width=430, height=84, colour=INK):
    return pixels(width, height, lambda painter: paint_silhouette(painter, QRectF(0, 0, width, height), pieces, colour))


def islands(inked):
    """How many separate patches of ink there are, found by joining each row's runs to those above."""
    parents, above = [], []

    def root(run):
        while parents[run] != run:
            run = parents[run]
        return run

    for row in inked:
        runs = []
        for start, end in np.flatnonzero(np.diff(row, prepend=False, append=False)).reshape(-1, 2).tolist():
            runs.append((start, end, run := len(parents)))
            parents.append(run)
            for other_start, other_end, other in above:
                if other_start <= end and start <= other_end:
                    parents[root(other)] = run
        above = runs
    return sum(run == parent for run, parent in enumerate(parents))


def test_no_part_floats(games, presets):
    game, rng, guns = games["semiautomagic"], random.Random(5), list(presets.items())
    names = ("scope", "red dot", "silencer", "bayonet", "bipod", "grip", "lamp")
    for _ in range(250):
        choices = random_choices(game, rng) | {"capacity": rng.choice([1, 6, 30, 200]), "linked": rng.choice([1, 1, 4])}
        choices["attachments"] = tuple({"name": name, "mass": 0, "cost": 0} for name in rng.sample(names, 2))
        guns.append((choices, game.silhouette(game.sheet(choices))))
    assert [name for name, pieces in guns if islands(painted(pieces, 860, 168)[..., 3] > 20) != 1] == []


def test_every_preset_is_centred_and_whole(presets):
    for name, pieces in presets.items():
        image = pixels(470, 124, lambda painter, of=pieces: paint_silhouette(painter, QRectF(20, 20, 430, 84), of, INK))
        rows, columns = np.nonzero(image[..., 3])
        assert 20 <= rows.min() < rows.max() < 104 and 20 <= columns.min() < columns.max() < 450, name
        assert abs(columns.min() + columns.max() - 469) < 10 and abs(rows.min() + rows.max() - 123) < 10, name


@pytest.mark.parametrize("size", [(430, 84), (300, 300)])
def test_a_pistol_is_not_blown_up(presets, size):
    pistol, rifle = (painted(presets[name], *size)[..., 3].any(axis=0).sum() for name in ("Sidearm", "Assault rifle"))
    assert pistol < rifle / 2


def test_it_has_one_colour_and_obeys_its_alpha(presets):
    image = painted(presets["Carbine"])
    assert image[..., 3].max() == 255
    assert not image[..., 1:3].any()
    faint = painted(presets["Carbine"], colour=QColor(255, 0, 0, 51))[..., 3]
    assert np.median(faint[image[..., 3] == 255]) == pytest.approx(51, abs=1)


def test_the_painter_and_the_svg_agree(presets):
    for name, pieces in presets.items():
        box = frame(pieces)
        renderer = QSvgRenderer(silhouette_svg(pieces, "red").encode())
        target = QRectF(0, 0, box.width, box.height)
        from_svg = pixels(600, 160, lambda painter, svg=renderer, to=target: svg.render(painter, to))
        direct = pixels(600, 160, lambda painter, of=pieces, to=target: paint_silhouette(painter, to, of, INK))
        assert abs(from_svg - direct)[..., 3].sum() < direct[..., 3].sum() / 50, name


def test_every_part_can_be_painted():
    parts = [file.name.removesuffix(".svg") for file in resource("silhouette").iterdir()]
    assert [part for part in parts if not painted([Piece(part)]).any()] == []


def test_it_stays_vector_in_a_pdf_and_leaves_the_painter_alone(presets, tmp_path):
    writer = QPdfWriter(str(tmp_path / "gun.pdf"))
    with QPainter(writer) as painter:
        for pieces in (*presets.values(), ()):
            paint_silhouette(painter, QRectF(0, 0, 4000, 800), pieces, INK)
        assert painter.transform().isIdentity()
        assert painter.opacity() == 1
    assert b"/Subtype /Image" not in (tmp_path / "gun.pdf").read_bytes()


@pytest.mark.parametrize("side", [16, 32, 256])
def test_the_icon_is_a_light_gun_on_a_dark_tile(side):
    image = pixels(side, side, QSvgRenderer(resource("icons", "app.svg").read_bytes()).render)
    assert (image[..., 3] == 255).mean() > 0.85
    assert 0.05 < (image.min(axis=2) > 200).mean() < 0.4
