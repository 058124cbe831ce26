"""Runs probes and commands in processes of their own, beside the floors, and prints the rows of the table."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

HERE = Path(__file__).parent
# Qt's own offscreen display is too narrow for the window to open with all its panes.
PLATFORM = f"offscreen:configfile={HERE / 'screen.json'}"
ROUNDS = 5
PATIENCE_SECONDS = 600
CLOCK_READINGS = ("controls", "plot", "listed")

scratch = Path(tempfile.mkdtemp())
floors = []


def run(*command):
    """What a probe printed, with clock readings made relative to its start; `whole` is its time and `peak` its KiB.

    An argument that is a function is called, for a value that must be new each time.
    """
    home = Path(tempfile.mkdtemp(dir=scratch))
    folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"), str(home))
    env = {**os.environ, **folders, "QT_QPA_PLATFORM": PLATFORM, "PYTHONPATH": str(HERE.parent)}
    words = [str(word() if callable(word) else word) for word in command]
    with (home / "printed").open("w") as printed, (home / "errors").open("w") as errors:
        start = time.monotonic()
        process = subprocess.Popen([sys.executable, *words], stdout=printed, stderr=errors, env=env)
        watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
        watchdog.start()
        _, status, usage = os.wait4(process.pid, 0)
        whole = time.monotonic() - start
        watchdog.cancel()
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(words)}\n{(home / 'errors').read_text()[-3000:]}")
    figures = json.loads((home / "printed").read_text()) if words[0].endswith(".py") else {}
    for key in figures.keys() & CLOCK_READINGS:
        figures[key] -= start
    return figures | {"whole": whole, "peak": usage.ru_maxrss}


def floor():
    figures = run(HERE / "floor.py")
    floors.append({"S": figures["plot"], "F": figures["redraw"], "memory": figures["memory"]})
    return floors[-1]


def medians(results):
    return {key: statistics.median(each[key] for each in results) for key in results[0]}


def interleaved(*commands, rounds=ROUNDS):
    """The medians of the floor's figures and then of each command's, run turn about."""
    results = [[floor(), *(run(*command) for command in commands)] for _ in range(rounds)]
    return [medians(of_one) for of_one in zip(*results, strict=True)]


def between_floors(*command):
    """The command's figures, and the floors from just before and after it."""
    before, figures, after = floor(), run(*command), floor()
    return figures, medians([before, after])


def shown_time(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.2f} s"


def report_time(work, goal, unit, seconds, floor):
    report(work, goal, unit, seconds / floor[unit], shown_time(seconds))


def report_memory(work, goal, kib, against):
    report(work, goal, "×", kib / against, f"{kib / 1024:.0f} MiB")


def report(work, goal, unit, ratio, amount):
    wanted = verdict = ""
    if goal:
        wanted, verdict = f"{goal} {unit}", "met" if ratio <= goal else "**missed**"
    print(f"| {work} | {wanted} | {ratio:.3g} {unit} | {amount} | {verdict} |", flush=True)
