"""When Python collects garbage, so that it never holds up a click for long."""

import gc

from PySide6.QtCore import QTimer

from designer.gui.state.session import Session

# A full collection holds up the window for 40 ms with 5,000 weapons, and Python would start one after every ten.
_COLLECTIONS_BETWEEN_FULL_ONES = 2000
_MS_AFTER_A_CHANGE = 100


def resume_collecting(session: Session) -> None:
    """The last step of start-up. What it made lives as long as the program, so collections need not look at it."""
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], _COLLECTIONS_BETWEEN_FULL_ONES)
    gc.enable()
    # Python counts objects made less those freed. Full caches free as many as they make, so it would wait too long.
    timer = QTimer(session, singleShot=True, interval=_MS_AFTER_A_CHANGE)
    timer.timeout.connect(lambda: gc.collect(generation=1))

    def collect_soon() -> None:
        if not timer.isActive():
            timer.start()

    session.changed.connect(collect_soon)
    session.preview_changed.connect(collect_soon)
