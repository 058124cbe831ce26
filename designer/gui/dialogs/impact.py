"""Which saved weapons a change of rules would alter, and how."""

import textwrap
from collections.abc import Generator, Iterator, Mapping

from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from designer.core.game import Evaluation, Game
from designer.core.notation import Notation, counted
from designer.gui.dialogs.frame import listing
from designer.gui.state.jobs import Job
from designer.gui.state.session import Session
from designer.gui.widgets.boxes import column
from designer.gui.widgets.text import label, tooltip

_MOST_LISTED = 200


def alterations(before: Evaluation, after: Evaluation, notation: Notation) -> Iterator[str]:
    game, old, new = after.game, before.sheet, after.sheet
    if old.legal != new.legal:
        yield "becomes legal" if new.legal else "becomes illegal"
    yield from (f"loses {line.name}" for key, line in old.modes.items() if key not in new.modes)
    yield from (f"gains {line.name}" for key, line in new.modes.items() if key not in old.modes)
    tables = [("", game.stats, old.stats, new.stats)]
    tables += [
        (f"{line.name} ", game.mode_stats, old.modes[key].values, line.values)
        for key, line in new.modes.items()
        if key in old.modes
    ]
    for prefix, stats, old_figures, new_figures in tables:
        for stat in stats:
            was, now = (figure.value if (figure := each.get(stat.key)) else None for each in (old_figures, new_figures))
            if was != now:
                yield f"{prefix}{stat.label.lower()} {notation.show(was, stat)} → {notation.show(now, stat)}"


def _odds(weapon: Evaluation) -> list[object]:
    return [(band.far, band.odds.values) for curve in weapon.game.curves(weapon.sheet) for band in curve.bands]


class ImpactList(QWidget):
    """`changed` pairs each weapon's name with what would happen to it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.changed: list[tuple[str, str]] = []
        self._heading = label(bold=True)
        self._heading.setObjectName("impact-count")
        self._list = listing("impact", "Weapons that would change", "Weapon", "Change")
        self._list.setColumnWidth(0, 190)
        self._list.setUniformRowHeights(False)
        self.job = Job(self)
        self.job.progressed.connect(lambda done: self._heading.setText(f"Checking your weapons… {done:.0%}"))
        self.setLayout(column(self._heading, self._list, spacing=4))

    def weigh(self, proposed: Mapping[str, Game]) -> None:
        """`proposed` has only the games whose rules would change."""
        self.job.start(self._check(proposed), self._show)

    def _check(self, proposed: Mapping[str, Game]) -> Generator[float, None, list[tuple[str, str]]]:
        session, changed = self._session, []
        session.read_all()
        designs = [entry.design for entry in session.weapons if entry.design and entry.design.system in proposed]
        # With the same parts under the same general rules, a weapon cannot change, and need not be worked out.
        touched = {
            system: {(c.table.key, c.row_id) for c in session.games[system].rules.changes_to(game.rules)}
            for system, game in proposed.items()
        }
        only_parts = {
            system: {table for table, _ in touched[system]} <= game.form.part_tables()
            for system, game in proposed.items()
        }
        for done, design in enumerate(designs):
            game = proposed[design.system]
            if not (only_parts[game.id] and touched[game.id].isdisjoint(game.form.rows_used(design.choices))):
                before = session.evaluate(design)
                after = game.evaluate(design, before.sheet.situation)
                said = "; ".join(alterations(before, after, session.preferences.notation))
                if said or _odds(before) != _odds(after):
                    changed.append((design.name, said or "its odds change"))
            yield done / len(designs)
        return sorted(changed, key=lambda pair: pair[0].casefold())

    def _show(self, changed: list[tuple[str, str]]) -> None:
        self.changed = changed
        listed = f"; the first {_MOST_LISTED} are listed" if len(changed) > _MOST_LISTED else ""
        self._heading.setText(
            f"{counted(len(changed), 'saved weapon')} would change{listed}"
            if changed
            else "No saved weapon would change"
        )
        self._list.clear()
        letters = max((self.width() - 220) // self.fontMetrics().horizontalAdvance("0"), 40)
        for name, change in changed[:_MOST_LISTED]:
            QTreeWidgetItem(self._list, [name, textwrap.fill(change, letters)]).setToolTip(1, tooltip(change))
