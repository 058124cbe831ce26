import sys

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLabel, QPushButton

from designer.core.notation import PLAIN
from designer.core.plot import every_shot
from designer.export.plot import ExportedPlot
from designer.gui.plot.canvas import Canvas
from designer.gui.plot.view import OddsPlot
from designer.storage.bundled import preset_files
from designer.storage.design_file import decode_design


def preset(games, system, name):
    [file] = [file for file in preset_files(system) if file.name == f"{name}.weapon"]
    return games[system].evaluate(decode_design(file.read_bytes(), games))


@pytest.fixture
def plot(app):
    plot = OddsPlot(app.session.preferences, "own-")
    yield plot
    plot.deleteLater()


def test_a_slight_chance_has_one_scale_on_screen_and_in_exports(games, plot):
    pistol = preset(games, "darkness", "M1911 Pistol")
    plot.load_canvas()
    plot.show_series(pistol.game, every_shot(pistol))
    metrics = plot.findChild(QComboBox, "own-metric")
    metrics.setCurrentIndex(metrics.findText("5+ successes"))
    on_screen = [text for _, text in plot.canvas.getAxis("left")._tickLevels[0]]
    drawing = ExportedPlot(pistol, metrics.currentData(), PLAIN).drawing(400, 300, 10, len)
    assert on_screen == [label.text for label in drawing.labels if label.anchor == "end"] == ["0%", "5%", "10%", "15%"]


@pytest.mark.parametrize(("typed", "metres"), [("30+5", 35), ("0.1km", 100), ("7,5", 7.5)])
def test_the_distance_is_read_like_any_typed_figure(app, typed, metres):
    app.type("distance", typed)
    assert app.find("distance").value() == app.session.preferences.marker(app.session.game) == metres


def test_a_named_distance_is_typed_as_its_number(games, plot):
    rifle = preset(games, "small-arms", "Assault rifle")
    plot.show_series(rifle.game, every_shot(rifle))
    box = plot.findChild(QDoubleSpinBox, "own-distance")
    box.selectAll()
    QTest.keyClicks(box, "2\r")
    assert (plot.marker, box.text()) == (2, "2: Close +2")


def test_the_legend_is_buttons_and_keeps_lines_of_one_name_apart(games, plot):
    carbine = preset(games, "semiautomagic", "Carbine")
    plot.show_series(carbine.game, [each._replace(name="R&D") for each in every_shot(carbine)])
    assert [button.text() for button in plot.legend.findChildren(QPushButton)] == ["R&&D: 83.3%", "R&&D: 100%"]


@pytest.mark.parametrize("method", ["__init__", "draw"])
def test_a_canvas_that_fails_hides_nothing_else(games, plot, monkeypatch, method):
    def fail(*arguments):
        raise RuntimeError("no graphics")

    reported = []
    monkeypatch.setattr(Canvas, method, fail)
    monkeypatch.setattr(sys, "excepthook", lambda kind, failure, trace: reported.append(str(failure)))
    carbine = preset(games, "semiautomagic", "Carbine")
    plot.load_canvas()
    for _ in range(2):
        plot.show_series(carbine.game, every_shot(carbine))
    assert plot.legend.readings == [("Semi", "83.3%"), ("Auto 1", "100%")]
    assert plot.findChild(QLabel, "own-plot-failure").text() == "The plot cannot be drawn: no graphics"
    assert reported == ["no graphics"]
