"""Measures how long a window is kept from its events."""

import time

from PySide6.QtCore import QEventLoop, Qt, QTimer


def longest_stall(finished, action=lambda: None):
    """Does the action and runs the event loop until `finished()`. Returns the longest gap between its turns."""
    loop, timer = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    last, longest = time.perf_counter(), 0

    def turn():
        nonlocal last, longest
        now = time.perf_counter()
        last, longest = now, max(longest, now - last)
        if finished():
            loop.quit()

    timer.timeout.connect(turn)
    timer.start()
    action()
    loop.exec()
    timer.stop()
    return longest
