"""The floors: a bare window with one plot. Prints when it was painted, its peak memory, and its time to redraw.

Given `on-request`, it prints a time to redraw for each line that it reads, so that other work can be timed in between.
"""

import json
import os
import resource
import statistics
import sys
import time

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

CURVES, STEPS, REDRAWS, REDRAWS_ON_REQUEST = 8, 40, 60, 20


def paint_everything():
    for _ in range(4):
        QApplication.processEvents()


def time_to_redraw(count):
    times = []
    for turn in range(count):
        start = time.perf_counter()
        for place, curve in enumerate(curves):
            curve.setData(edges, heights / (1 + place + turn % 2))
        paint_everything()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def measure():
    paint_everything()
    figures = {"plot": time.monotonic(), "memory": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss}
    figures["redraw"] = time_to_redraw(REDRAWS)
    if "on-request" in sys.argv:
        for _ in sys.stdin:
            print(time_to_redraw(REDRAWS_ON_REQUEST), flush=True)
    else:
        print(json.dumps(figures), flush=True)
    os._exit(0)


if __name__ == "__main__":
    app = QApplication([])
    pg.setConfigOptions(antialias=True)
    plot = pg.PlotWidget()
    plot.resize(900, 500)
    plot.addLegend()
    plot.setRange(xRange=(0, STEPS), yRange=(0, 1))
    edges, heights = np.arange(STEPS + 1.0), np.linspace(1, 0, STEPS)
    pens = [pg.mkPen(place, width=2) for place in range(CURVES)]
    curves = [plot.plot(edges, heights, stepMode="center", pen=pen, name=str(place)) for place, pen in enumerate(pens)]
    plot.show()
    QTimer.singleShot(0, measure)
    app.exec()
